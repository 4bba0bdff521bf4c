//! From a view to a canvas. The layout follows from which parts a view has.

mod actions;
mod banner;
mod blocks;
mod chart;
mod fields;
mod footer;
mod game;
mod grid;
mod menu;
mod page;
mod table;
mod tiles;

use std::ops::Range;

use tilereel_plugin::View;

use crate::canvas::{Canvas, Style};
use crate::palette::Palette;
use crate::rect::Rect;
use crate::text;

/// No view is shown in fewer columns and rows.
const SMALLEST: (i32, i32) = (32, 12);

/// What every part is drawn with.
struct Painter<'a> {
    canvas: &'a mut Canvas,
    palette: &'a Palette,
    /// The frame of the grid's motion, while that is being shown.
    frame: Option<u32>,
}

/// Draws `view` on a screen of `size`. Returns false if it drew "too small" instead.
pub(crate) fn draw(
    canvas: &mut Canvas,
    size: (u16, u16),
    palette: &Palette,
    view: &View,
    frame: Option<u32>,
) -> bool {
    canvas.reset(size, palette.page, palette.is_ascii());
    let screen = canvas.area();
    let mut painter = Painter { canvas, palette, frame };
    let fits = screen.width >= SMALLEST.0
        && screen.height >= SMALLEST.1
        && match &view.grid {
            Some(grid) if view.menu.is_none() && view.table.is_none() => {
                painter.game(screen, view, grid)
            }
            _ => {
                painter.page(screen, view);
                true
            }
        };
    if !fits {
        painter.too_small(screen);
    }
    fits
}

impl Painter<'_> {
    fn too_small(&mut self, screen: Rect) {
        let size = format!("{}×{}", screen.width, screen.height);
        let mut area = screen.centred(screen.width, screen.height.min(3));
        self.centred_paragraph(&mut area, "Window too small", self.palette.accent.bold());
        self.centred_paragraph(&mut area, &size, self.palette.dim);
        self.centred_paragraph(&mut area, "Enlarge it to go on", self.palette.text);
    }

    /// Draws a heading as a tab at the left of `line`, and returns the rest of `line`.
    fn title(&mut self, line: Rect, title: &str) -> Rect {
        if title.is_empty() {
            return line;
        }
        let mut rest = self.canvas.write(line, &format!(" {title} "), self.palette.highlight());
        rest.take_left(2);
        rest
    }

    /// Wraps `words` into the top of `area`, and takes the lines that it used.
    fn paragraph(&mut self, area: &mut Rect, words: &str, style: Style) {
        for line in text::wrap(words, area.width) {
            self.canvas.write(area.take_top(1), line, style);
        }
    }

    fn centred_paragraph(&mut self, area: &mut Rect, words: &str, style: Style) {
        for line in text::wrap(words, area.width) {
            self.canvas.write_centred(area.take_top(1), line, style);
        }
    }

    /// A small heading with a rule after it.
    fn heading(&mut self, line: Rect, words: &str) {
        let mut rest = self.canvas.write(line, words, self.palette.text.bold());
        rest.take_left(1);
        self.canvas.fill(rest, '─', self.palette.line);
    }

    /// A raised area whose first and last lines are half margin, or a frame without shades.
    fn card(&mut self, area: Rect) {
        if self.palette.has_shades() {
            self.canvas.paint(area.pixels().inset(0, 1), self.palette.panel);
        } else {
            self.outline(area, self.palette.line);
        }
    }

    fn outline(&mut self, area: Rect, style: Style) {
        for (index, mut line) in (0..).zip(area.lines()) {
            let [left, middle, right] = match index {
                0 => ['╭', '─', '╮'],
                _ if index == area.height - 1 => ['╰', '─', '╯'],
                _ => ['│', ' ', '│'],
            };
            self.canvas.fill(line.take_left(1), left, style);
            self.canvas.fill(line.take_right(1), right, style);
            self.canvas.fill(line, middle, style);
        }
    }

    /// Shows in the column `track` which of `total` entries are on screen, unless all are.
    fn scroll_bar(&mut self, track: Rect, shown: &Range<usize>, total: usize) {
        if shown.len() < total {
            let height = track.height as usize;
            let length = (height * shown.len() / total).max(1).min(height);
            let start = (height - length) * shown.start / (total - shown.len());
            let thumb = Rect { y: track.y + start as i32, height: length as i32, ..track };
            self.canvas.fill(track, '│', self.palette.line);
            self.canvas.fill(thumb, '█', self.palette.dim);
        }
    }
}

/// Which of `total` entries to show on `lines`, with `selected` as near the middle as can be.
fn scrolled(total: usize, selected: usize, lines: i32) -> Range<usize> {
    let length = total.min(lines.max(0) as usize);
    let start = selected.saturating_sub(length / 2).min(total - length);
    start..start + length
}
