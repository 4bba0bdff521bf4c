//! Menus and tables, which scroll to their selection.

use std::ops::Range;

use ratatui_core::layout::Rect;
use ratatui_core::text::Line;
use ratatui_core::widgets::StatefulWidget;
use ratatui_widgets::scrollbar::{Scrollbar, ScrollbarOrientation, ScrollbarState};
use ratatui_widgets::table::{self, HighlightSpacing, Row, TableState};
use tilereel_plugin::{Column, Menu, Table};

use crate::area::{Area, length};
use crate::painter::Painter;
use crate::text;

const NARROWEST_MENU: u16 = 30;
/// Settings are given this much, so that the card keeps its width as their values change.
const NARROWEST_SETTINGS: u16 = 48;
const WIDEST_NOTE: u16 = 72;
const LONGEST_NOTE: u16 = 4;

/// Left of a table's first column lies the marker, and right of its last the scroll bar.
const MARGIN: u16 = 2;
const GAP: u16 = 2;
const WIDEST_GAP: u16 = 4;
/// A text is cut to this width before any column is dropped for its sake.
const SQUEEZED: u16 = 20;

/// Which of `total` entries to show on `lines`, with `selected` as near the middle as can be.
fn scrolled(total: usize, selected: usize, lines: u16) -> Range<usize> {
    let length = total.min(lines.into());
    let start = selected.saturating_sub(length / 2).min(total - length);
    start..start + length
}

/// The lines that the longest note takes, so that nothing moves with the selection.
fn note_lines(menu: &Menu, width: u16) -> u16 {
    let lines = menu.items.iter().map(|item| text::wrap(&item.note, width.min(WIDEST_NOTE)).len());
    length(lines.max().unwrap_or(0)).min(LONGEST_NOTE)
}

/// The lines that all of `menu` takes in `width` columns.
pub(super) fn menu_height(menu: &Menu, width: u16) -> u16 {
    length(menu.items.len()) + 2 + note_lines(menu, width)
}

fn heading_lines(table: &Table) -> u16 {
    table.columns.iter().any(|column| !column.title.is_empty()).into()
}

pub(super) fn table_height(table: &Table) -> u16 {
    length(table.rows.len()) + heading_lines(table)
}

pub(super) fn table_width(table: &Table) -> u16 {
    Columns::natural(table).width()
}

/// The columns of a table that are shown, and the space between them.
struct Columns {
    widths: Vec<u16>,
    gap: u16,
}

impl Columns {
    fn natural(table: &Table) -> Self {
        let width = |(index, column): (usize, &Column)| {
            text::widest(table.rows.iter().filter_map(|row| row.get(index)).chain([&column.title]))
        };
        Self { widths: table.columns.iter().enumerate().map(width).collect(), gap: GAP }
    }

    /// Columns are dropped from the right, down to two, and long texts share what room is left.
    fn fitted(table: &Table, room: u16) -> Self {
        let natural = Self::natural(table).widths;
        let cut_to = |most: u16, count: usize| Self {
            widths: natural.iter().take(count).map(|&width| width.min(most)).collect(),
            gap: 1,
        };
        let count = (3..=natural.len()).rfind(|&count| cut_to(SQUEEZED, count).width() <= room);
        let count = count.unwrap_or(2);
        let most = (1..room).rfind(|&most| cut_to(most, count).width() <= room);
        let columns = cut_to(most.unwrap_or(1), count);
        let spare = room.saturating_sub(columns.width());
        Self { gap: (1 + spare / length(count - 1)).min(WIDEST_GAP), ..columns }
    }

    fn width(&self) -> u16 {
        let total = self.widths.iter().map(|&width| usize::from(width + self.gap)).sum();
        (length(total) + 2 * MARGIN).saturating_sub(self.gap)
    }
}

impl Painter<'_> {
    /// The choices on a card, and below it the note of the highlighted one.
    pub(super) fn menu(&mut self, mut area: Rect, menu: &Menu) {
        let labels = text::widest(menu.items.iter().map(|item| &item.label));
        let values = text::widest(menu.items.iter().filter_map(|item| item.value.as_ref()));
        let least = if values > 0 { NARROWEST_SETTINGS } else { NARROWEST_MENU };
        let width = (labels + values + 12).max(least).min(area.width);
        let notes = note_lines(menu, area.width).min(area.height.saturating_sub(5));
        let shown =
            scrolled(menu.items.len(), menu.selected, area.height.saturating_sub(notes + 2));
        let height = length(shown.len()) + 2;
        let card = area.take_top(height).centred(width, height);
        self.card(card);
        let mut inside = card.inset(1, 1);
        if shown.len() < menu.items.len() {
            self.scroll_bar(inside.take_right(1), &shown, menu.items.len());
        }
        for (mut line, index) in inside.rows().zip(shown) {
            let item = &menu.items[index];
            let highlight = (index == menu.selected).then(|| self.palette.highlight());
            if let Some(style) = highlight {
                self.fill(line, " ", style);
                self.write(line, " ▸", style);
            }
            line.take_left(3);
            let mut rest = self.write(line, &item.label, highlight.unwrap_or(self.palette.text));
            rest.take_left(1);
            rest.take_right(2);
            let value = item.value.as_deref().unwrap_or_default();
            self.write_right(rest, value, highlight.unwrap_or(self.palette.accent));
        }
        if let Some(item) = menu.items.get(menu.selected) {
            let note = area.take_top(notes);
            let mut note = note.centred(note.width.min(WIDEST_NOTE), note.height);
            self.centred_paragraph(&mut note, &item.note, self.palette.dim);
        }
    }

    pub(super) fn table(&mut self, mut area: Rect, table: &Table) {
        let (total, lines) = (table.rows.len(), area.height.saturating_sub(heading_lines(table)));
        let mut shown = scrolled(total, table.selected.unwrap_or(0), lines);
        // Rows that cannot be scrolled to go on in a second half, or are at least counted.
        if table.selected.is_none() && shown.len() < total {
            let (natural, half) = (Columns::natural(table), total.div_ceil(2));
            if natural.width() * 2 <= area.width && half <= shown.len() {
                self.table_rows(area.take_left(area.width / 2), table, &natural, 0..half);
                return self.table_rows(area, table, &natural, half..total);
            }
            shown.end = shown.end.saturating_sub(1);
            let more = format!("and {} more in a taller window", total - shown.len());
            self.write_centred(area.take_bottom(1), &more, self.palette.dim);
        }
        let columns = Columns::fitted(table, area.width);
        let mut area = area.centred(columns.width().min(area.width), area.height);
        self.table_rows(area, table, &columns, shown.clone());
        if table.selected.is_some() && shown.len() < total {
            self.scroll_bar(area.take_bottom(lines).take_right(1), &shown, total);
        }
    }

    fn table_rows(
        &mut self,
        mut area: Rect,
        table: &Table,
        columns: &Columns,
        shown: Range<usize>,
    ) {
        let palette = self.palette;
        let row = |texts: &[String]| {
            let cells = texts.iter().zip(&table.columns).zip(&columns.widths);
            Row::new(cells.map(|((words, column), &width)| {
                let line = Line::raw(text::fitted(words, width).into_owned());
                if column.numeric { line.right_aligned() } else { line }
            }))
        };
        let rows = shown.clone().map(|index| {
            let is_striped = index % 2 == 0 && palette.has_shades();
            let background = if is_striped { palette.panel } else { palette.page };
            row(&table.rows[index]).style(palette.text.bg(background))
        });
        let mut widget = table::Table::new(rows, columns.widths.iter().copied())
            .column_spacing(columns.gap)
            .highlight_symbol("▸ ")
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(palette.highlight());
        if heading_lines(table) > 0 {
            let titles: Vec<_> = table.columns.iter().map(|column| column.title.clone()).collect();
            widget = widget.header(row(&titles).style(palette.accent.bold()));
        }
        let selected = shown.clone().position(|index| Some(index) == table.selected);
        area.take_right(1);
        widget.render(area, self.buffer, &mut TableState::new().with_selected(selected));
    }

    /// Shows in the column `track` which of `total` entries are on screen.
    fn scroll_bar(&mut self, track: Rect, shown: &Range<usize>, total: usize) {
        Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .symbols(ratatui_core::symbols::scrollbar::VERTICAL)
            .begin_symbol(None)
            .end_symbol(None)
            .track_style(self.palette.line)
            .thumb_style(self.palette.dim)
            .render(
                track,
                self.buffer,
                &mut ScrollbarState::new(total - shown.len() + 1).position(shown.start),
            );
    }
}
