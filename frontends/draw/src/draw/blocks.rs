//! A well of small blocks, and the crumbs of its cleared lines.

use ratatui_core::layout::{Margin, Rect};
use ratatui_core::widgets::Widget;
use ratatui_widgets::block::Block;
use ratatui_widgets::borders::{BorderType, Borders};
use tilereel_plugin::{Cell, Grid, Role};

use crate::animation::CRUMBLE_FRAMES;
use crate::area::{Area, places};
use crate::capabilities::Depth;
use crate::painter::Painter;
use crate::palette::plain;

/// The width and height in characters of `grid`, when a block is `scale` pixels each way.
pub(super) fn size(grid: &Grid, scale: u16) -> (u16, u16) {
    (u16::from(grid.columns) * scale, (u16::from(grid.rows) * scale).div_ceil(2))
}

/// The pixels of one block. A spare half line is left at the top.
fn place(area: Rect, grid: &Grid, scale: u16, (row, column): (u8, u8)) -> Rect {
    let y = area.y * 2 + u16::from(grid.rows) * scale % 2 + u16::from(row) * scale;
    Rect::new(area.x + u16::from(column) * scale, y, scale, scale)
}

impl Painter<'_> {
    /// Whether blocks can be `scale` pixels. Half lines need colour, and shades to tell roles apart.
    pub(super) fn can_scale_blocks(&self, scale: u16) -> bool {
        scale.is_multiple_of(2) || self.palette.has_shades()
    }

    /// Draws the field in `area`, with walls beside it and a floor below. Row 0 lies above them.
    pub(super) fn well(&mut self, area: Rect, grid: &Grid, scale: u16) {
        let mut field = area.pixels();
        field.take_top(place(area, grid, scale, (1, 0)).y - field.y);
        let walls = field.outer(Margin::new(1, 0));
        if self.palette.has_shades() {
            let colour = self.palette.line.fg.unwrap_or_default();
            self.paint(Rect { height: field.height + 1, ..walls }, colour);
        } else {
            Block::new()
                .borders(Borders::ALL - Borders::TOP)
                .border_type(BorderType::Rounded)
                .border_style(self.palette.dim)
                .render(Rect { height: field.height + 2, ..walls }.characters(), self.buffer);
        }
        self.paint(field, self.palette.well);
        for at @ (row, column) in places(grid).filter(|&(row, _)| row > 0) {
            let (pixels, odd) = (place(area, grid, scale, at), row % 2 != column % 2);
            if grid.chequered && self.palette.has_shades() {
                if odd {
                    self.paint(pixels, self.palette.chequer);
                }
            } else if scale > 1 && (odd || !grid.chequered) {
                let inside = pixels.characters();
                let shaded = self.palette.has_shades();
                let dot = if shaded { plain(self.palette.slot) } else { self.palette.line };
                self.put(inside.x + scale / 2, inside.y + inside.height / 2, "·", dot);
            }
        }
        self.blocks(area, grid, scale);
        if let (Some(frame), Some(motion)) = (self.frame, &grid.motion) {
            self.crumbs(area, grid, scale, &motion.cleared, frame);
        }
    }

    /// Draws only the filled cells.
    pub(super) fn blocks(&mut self, area: Rect, grid: &Grid, scale: u16) {
        for cell in &grid.cells {
            let pixels = place(area, grid, scale, cell.at);
            if scale != 2 && self.palette.has_shades() {
                self.shaded_block(pixels, cell);
            } else {
                self.patterned_block(pixels.characters(), cell);
            }
        }
    }

    fn shaded_block(&mut self, pixels: Rect, cell: &Cell) {
        let swatch = self.palette.swatch(cell.ink);
        let face =
            Rect::new(pixels.x, pixels.y, (pixels.width - 1).max(1), (pixels.height - 1).max(1));
        let (rim, middle, colour) = match cell.role {
            Role::Ghost if pixels.width == 1 => (swatch.faint, face, swatch.faint),
            Role::Ghost => (swatch.faint, pixels.inset(1, 1), self.palette.well),
            Role::Active => (swatch.face, face, swatch.light),
            _ => (swatch.edge, face, swatch.muted),
        };
        self.paint(pixels, rim);
        self.paint(middle, colour);
    }

    /// Each role has characters of its own, so that none depends on colour.
    fn patterned_block(&mut self, area: Rect, cell: &Cell) {
        let swatch = self.palette.swatch(cell.ink);
        let (shaded, coloured) = (self.palette.has_shades(), self.palette.has_colour());
        let (left, right, style) = match cell.role {
            Role::Ghost if shaded => ("[", "]", plain(swatch.face).bg(self.palette.well).bold()),
            // Eight colours are all dark, and a thinner pattern of them is hardly seen.
            Role::Ghost if self.palette.depth == Depth::Eight => ("▒", "▒", plain(swatch.face)),
            Role::Ghost => ("░", "░", plain(swatch.face)),
            Role::Active if coloured => (" ", " ", plain(swatch.text).bg(swatch.face)),
            Role::Active => ("█", "█", self.palette.text),
            _ if shaded => ("▁", "▁", plain(swatch.edge).bg(swatch.muted)),
            _ => ("[", "]", plain(swatch.text).bg(swatch.face)),
        };
        for at in area.positions() {
            let symbol = if (at.x - area.x).is_multiple_of(2) { left } else { right };
            self.put(at.x, at.y, symbol, style);
        }
    }

    /// Cleared lines flash and thin out over the live field, but never over the piece in play.
    fn crumbs(&mut self, area: Rect, grid: &Grid, scale: u16, cleared: &[u8], frame: u32) {
        let in_play = |at| grid.cells.iter().any(|cell| cell.at == at && cell.role != Role::Plain);
        let places = places(grid).filter(|(row, _)| cleared.contains(row));
        for at @ (row, column) in places.filter(|&at| !in_play(at)) {
            let scatter = (u32::from(row) * 5 + u32::from(column) * 7) % 11;
            if scatter % CRUMBLE_FRAMES < frame {
                continue;
            }
            let pixels = place(area, grid, scale, at);
            let style = self.palette.text.bg(self.palette.well);
            match frame {
                0 if self.palette.has_colour() => self.paint(pixels, style.fg.unwrap_or_default()),
                0 | 1 => self.fill(pixels.characters(), "▒", style),
                2 => self.fill(pixels.characters(), ":", style),
                _ => self.fill(pixels.characters(), ".", style),
            }
        }
    }
}
