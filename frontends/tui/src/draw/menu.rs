//! Choices, with the note of the highlighted one below them.

use tilereel_plugin::{Menu, MenuItem};

use super::{Painter, scrolled};
use crate::rect::Rect;
use crate::text;

const NARROWEST: i32 = 30;
/// Settings are given this much, so that the card keeps its width as their values change.
const NARROWEST_WITH_VALUES: i32 = 48;
const WIDEST_NOTE: i32 = 72;
const LONGEST_NOTE: usize = 4;

/// The lines that the longest note takes, so that nothing moves with the selection.
fn note_lines(menu: &Menu, width: i32) -> i32 {
    let lines = menu.items.iter().map(|item| text::wrap(&item.note, width.min(WIDEST_NOTE)).len());
    lines.max().unwrap_or(0).min(LONGEST_NOTE) as i32
}

/// The lines that all of `menu` takes in `width` columns.
pub(super) fn height(menu: &Menu, width: i32) -> i32 {
    menu.items.len() as i32 + 2 + note_lines(menu, width)
}

impl Painter<'_> {
    pub(super) fn menu(&mut self, mut area: Rect, menu: &Menu) {
        let labels = text::widest(menu.items.iter().map(|item| &item.label));
        let values = text::widest(menu.items.iter().filter_map(|item| item.value.as_ref()));
        let least = if values > 0 { NARROWEST_WITH_VALUES } else { NARROWEST };
        let width = (labels + values + 12).max(least).min(area.width);
        let notes = note_lines(menu, area.width).min(area.height - 5).max(0);
        let shown = scrolled(menu.items.len(), menu.selected, area.height - notes - 2);
        let height = shown.len() as i32 + 2;
        let card = area.take_top(height).centred(width, height);
        self.card(card);
        let mut inside = card.inset(1, 1);
        if shown.len() < menu.items.len() {
            self.scroll_bar(inside.take_right(1), &shown, menu.items.len());
        }
        for (line, index) in inside.lines().zip(shown) {
            self.menu_item(line, &menu.items[index], index == menu.selected);
        }
        if let Some(item) = menu.items.get(menu.selected) {
            let mut note = area.take_top(notes).centred(area.width.min(WIDEST_NOTE), notes);
            self.centred_paragraph(&mut note, &item.note, self.palette.dim);
        }
    }

    fn menu_item(&mut self, mut line: Rect, item: &MenuItem, selected: bool) {
        let highlight = selected.then(|| self.palette.highlight());
        if let Some(style) = highlight {
            self.canvas.fill(line, ' ', style);
            self.canvas.put(line.x + 1, line.y, '▸', style);
        }
        line.take_left(3);
        let mut rest = self.canvas.write(line, &item.label, highlight.unwrap_or(self.palette.text));
        if let Some(value) = &item.value {
            rest.take_left(1);
            rest.take_right(2);
            self.canvas.write_right(rest, value, highlight.unwrap_or(self.palette.accent));
        }
    }
}
