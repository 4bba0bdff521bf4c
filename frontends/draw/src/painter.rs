//! What every part of a view is drawn with. Whatever falls off the screen is dropped.

use ratatui_core::buffer::{Buffer, Cell, CellWidth};
use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Modifier, Style};
use ratatui_core::widgets::Widget;
use ratatui_widgets::block::Block;
use ratatui_widgets::borders::BorderType;
use ratatui_widgets::fill::Fill;

use crate::area::Area;
use crate::capabilities::{Charset, Depth, ascii_sign};
use crate::palette::Palette;
use crate::text;

const LOWER_HALF: &str = "▄";
/// The modifiers that show on a space.
pub(crate) const SEEN_ON_SPACE: Modifier = Modifier::REVERSED.union(Modifier::UNDERLINED);

pub(crate) struct Painter<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) palette: &'a Palette,
    /// The frame of the grid's motion, while that is being shown.
    pub(crate) frame: Option<u32>,
}

impl Painter<'_> {
    pub(crate) fn put(&mut self, x: u16, y: u16, symbol: &str, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_symbol(symbol).set_style(style);
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        Fill::new(symbol).style(style).render(area, self.buffer);
    }

    /// Colours an area given in pixels.
    pub(crate) fn paint(&mut self, pixels: Rect, colour: Color) {
        let pixels = pixels.intersection(self.buffer.area.pixels());
        if pixels.is_empty() {
            return;
        }
        for y in pixels.y / 2..pixels.bottom().div_ceil(2) {
            let (keeps_upper, keeps_lower) = (2 * y < pixels.y, 2 * y + 1 == pixels.bottom());
            let start = self.buffer.index_of(pixels.x, y);
            for cell in &mut self.buffer.content[start..][..pixels.width.into()] {
                let upper = if keeps_upper { cell.bg } else { colour };
                let lower = match keeps_lower {
                    true if cell.symbol() == LOWER_HALF => cell.fg,
                    true => cell.bg,
                    false => colour,
                };
                *cell = if upper == lower { Cell::EMPTY } else { Cell::new(LOWER_HALF) };
                (cell.bg, cell.fg) = (upper, if upper == lower { Color::Reset } else { lower });
            }
        }
    }

    /// Writes `words` from the left of `line`, cut short if need be, and returns the rest of `line`.
    pub(crate) fn write(&mut self, mut line: Rect, words: &str, style: Style) -> Rect {
        if !line.intersection(self.buffer.area).is_empty() {
            let words = text::fitted(words, line.width);
            let (end, _) = self.buffer.set_stringn(line.x, line.y, words, line.width.into(), style);
            line.take_left(end - line.x);
        }
        line
    }

    pub(crate) fn write_centred(&mut self, line: Rect, words: &str, style: Style) {
        self.write(line.centred(text::width(words).min(line.width), line.height), words, style);
    }

    /// Writes `words` at the right of `line`, and returns the rest of `line`.
    pub(crate) fn write_right(&mut self, mut line: Rect, words: &str, style: Style) -> Rect {
        self.write(line.take_right(text::width(words)), words, style);
        line
    }

    /// Wraps `words` into the top of `area`, and takes the lines that it used.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, words: &str, style: Style) {
        for line in text::wrap(words, area.width) {
            self.write(area.take_top(1), &line, style);
        }
    }

    pub(crate) fn centred_paragraph(&mut self, area: &mut Rect, words: &str, style: Style) {
        for line in text::wrap(words, area.width) {
            self.write_centred(area.take_top(1), &line, style);
        }
    }

    /// Draws a heading as a tab at the left of `line`, and returns the rest of `line`.
    pub(crate) fn title(&mut self, line: Rect, title: &str) -> Rect {
        if title.is_empty() {
            return line;
        }
        let mut rest = self.write(line, &format!(" {title} "), self.palette.highlight());
        rest.take_left(2);
        rest
    }

    /// A raised area whose first and last lines are half margin, or a frame without shades.
    pub(crate) fn card(&mut self, area: Rect) {
        if self.palette.has_shades() {
            self.paint(area.pixels().inset(0, 1), self.palette.panel);
        } else {
            self.outline(area);
        }
    }

    pub(crate) fn outline(&mut self, area: Rect) {
        let frame = Block::bordered().border_type(BorderType::Rounded);
        frame.border_style(self.palette.line).render(area, self.buffer);
    }

    /// Leaves only what the terminal can show, and makes cells that look alike compare alike.
    pub(crate) fn finish(self) {
        let (palette, cells) = (self.palette, &mut self.buffer.content);
        for index in 0..cells.len() {
            let (before, rest) = cells.split_at_mut(index);
            let [cell, after @ ..] = rest else { break };
            // Most cells are bare background.
            if cell.fg == Color::Reset
                && cell.bg != Color::Reset
                && cell.modifier.is_empty()
                && palette.depth > Depth::Eight
            {
                continue;
            }
            if cell.symbol().len() > 1 {
                fit_symbol(cell, after.first(), palette);
            }
            if cell.bg == Color::Reset {
                // ratatui resets the right half of a wide character, which may since be bare.
                cell.bg = before.last().map_or(palette.page, |left| left.bg);
            }
            fit_colours(cell, palette.depth);
            if cell.symbol() == " " && !cell.modifier.intersects(SEEN_ON_SPACE) {
                (cell.fg, cell.modifier) = (Color::Reset, Modifier::empty());
            }
        }
    }
}

fn fit_symbol(cell: &mut Cell, right: Option<&Cell>, palette: &Palette) {
    if palette.is_ascii() || palette.charset != Charset::Unicode {
        let first = cell.symbol().chars().next().unwrap_or(' ');
        let wanted = if palette.is_ascii() { ascii_sign(first) } else { first };
        let shown = palette.charset.substitute(wanted);
        if shown != first || palette.charset == Charset::Ascii {
            cell.set_char(shown);
        }
    }
    let is_half_covered = right.is_some_and(|right| right.symbol() != " ")
        && cell.symbol() != LOWER_HALF
        && cell.cell_width() > 1;
    if is_half_covered {
        cell.set_symbol(" ");
    }
}

fn fit_colours(cell: &mut Cell, depth: Depth) {
    match (cell.fg, cell.bg) {
        (Color::Indexed(text), Color::Indexed(background)) if depth == Depth::Eight => {
            (cell.fg, cell.bg) = (Color::Indexed(text % 8), Color::Indexed(background % 8));
            // The Linux console shows an underline as cyan text, whatever is behind it.
            cell.modifier = if text >= 8 { Modifier::BOLD } else { Modifier::empty() };
        }
        // Many terminals brighten the first eight colours when bold, which spoils the contrast.
        (Color::Indexed(..8), _) => cell.modifier.remove(Modifier::BOLD),
        _ => {}
    }
}
