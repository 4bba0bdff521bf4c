//! Labelled figures: on a card, in columns, or flowing along lines.

use ratatui_core::layout::Rect;
use tilereel_plugin::Field;

use crate::area::{Area, length};
use crate::painter::Painter;
use crate::text;

const GAP: u16 = 3;

fn width(field: &Field) -> u16 {
    text::width(&field.label) + 1 + text::width(&field.value)
}

/// `fields`, broken into lines of `room` columns.
pub(super) fn flow(fields: &[Field], room: u16) -> Vec<&[Field]> {
    text::flow(fields, width, GAP, room)
}

/// How many columns of fields fit across a card `room` wide, and how many lines they then take.
pub(super) fn columns(fields: &[Field], room: u16) -> (u16, u16) {
    let (count, widest) = (length(fields.len()), fields.iter().map(width).max().unwrap_or(0));
    let lines = count.div_ceil(((room + GAP).saturating_sub(4) / (widest + 1 + GAP)).max(1));
    (count.div_ceil(lines.max(1)), lines)
}

impl Painter<'_> {
    /// Draws one column of fields on a card at the top of `area`, and takes the lines that it
    /// uses. They are spread out only as far as leaves `kept` lines.
    pub(super) fn field_card(&mut self, area: &mut Rect, fields: &[Field], kept: u16) {
        if fields.is_empty() {
            return;
        }
        let margin = if area.width >= 22 { 2 } else { 1 };
        let room = area.width - 2 * margin;
        let lines = |field: &Field| if width(field) > room { 2 } else { 1 };
        let close: u16 = fields.iter().map(lines).sum();
        let spread = close + length(fields.len()) - 1;
        let airy = spread + 2 + kept <= area.height;
        let card = area.take_top(if airy { spread } else { close } + 2);
        self.card(card);
        let mut inside = card.inset(margin, 1);
        for (index, field) in fields.iter().enumerate() {
            self.field(inside.take_top(lines(field)), field, index == 0);
            inside.take_top(airy.into());
        }
    }

    /// Draws fields in columns across a card that fills `area`.
    pub(super) fn field_columns(&mut self, area: Rect, fields: &[Field]) {
        let (across, lines) = columns(fields, area.width);
        self.card(area);
        let mut inside = area.inset(2, 1);
        let share = ((inside.width + GAP) / across.max(1)).saturating_sub(GAP).min(40);
        for column in fields.chunks(lines.max(1).into()) {
            for (line, field) in inside.take_left(share).rows().zip(column) {
                self.field(line, field, false);
            }
            inside.take_left(GAP);
        }
    }

    /// Draws fields one after another, and returns the rest of the last line.
    pub(super) fn flowing_fields(&mut self, mut area: Rect, indent: u16, fields: &[Field]) -> Rect {
        area.take_left(indent);
        let mut rest = Rect { height: 1, ..area };
        for (line, fields) in area.rows().zip(flow(fields, area.width.saturating_sub(1))) {
            rest = line;
            for field in fields {
                self.field(rest.take_left(width(field)), field, false);
                rest.take_left(GAP);
            }
        }
        rest
    }

    /// The label at the top left and the value at the bottom right. Only the label is ever cut.
    fn field(&mut self, mut area: Rect, field: &Field, foremost: bool) {
        let style = if foremost { self.palette.accent } else { self.palette.text };
        let mut rest = self.write_right(area.take_bottom(1), &field.value, style.bold());
        rest.take_right(1);
        self.write(if area.height > 0 { area } else { rest }, &field.label, self.palette.dim);
    }
}
