//! A well of small blocks, and the crumbs of its cleared lines.

use tilereel_plugin::{Cell, Grid, Role};

use super::Painter;
use crate::animation::CRUMBLE_FRAMES;
use crate::canvas::Style;
use crate::rect::Rect;

/// The width and height in characters of `grid`, when a block is `scale` pixels each way.
pub(super) fn size(grid: &Grid, scale: i32) -> (i32, i32) {
    (i32::from(grid.columns) * scale, (i32::from(grid.rows) * scale + 1) / 2)
}

/// The pixels of one block. A spare half line is left at the top.
fn place(area: Rect, grid: &Grid, scale: i32, (row, column): (u8, u8)) -> Rect {
    let y = area.bottom() * 2 - (i32::from(grid.rows) - i32::from(row)) * scale;
    Rect::new(area.x + i32::from(column) * scale, y, scale, scale)
}

impl Painter<'_> {
    /// Whether blocks can be `scale` pixels. Half lines need colour, and shades to tell roles apart.
    pub(super) fn can_scale_blocks(&self, scale: i32) -> bool {
        scale % 2 == 0 || self.palette.has_shades()
    }

    /// Draws the field in `area`, with walls beside it and a floor below. Row 0 lies above them.
    pub(super) fn well(&mut self, area: Rect, grid: &Grid, scale: i32) {
        let mut field = area.pixels();
        field.take_top(place(area, grid, scale, (1, 0)).y - field.y);
        if self.palette.has_shades() {
            let walls = Rect { height: field.height + 1, ..field.inset(-1, 0) };
            self.canvas.paint(walls, self.palette.line.ink);
        } else {
            let mut walls = field.characters().inset(-1, 0);
            let floor = walls.line(walls.height);
            self.canvas.fill(walls.take_left(1), '│', self.palette.dim);
            self.canvas.fill(walls.take_right(1), '│', self.palette.dim);
            self.canvas.fill(floor, '─', self.palette.dim);
            self.canvas.put(floor.x, floor.y, '╰', self.palette.dim);
            self.canvas.put(floor.right() - 1, floor.y, '╯', self.palette.dim);
        }
        self.canvas.paint(field, self.palette.well);
        for at @ (row, column) in super::grid::places(grid).filter(|&(row, _)| row > 0) {
            let (pixels, odd) = (place(area, grid, scale, at), row % 2 != column % 2);
            if grid.chequered && self.palette.has_shades() {
                if odd {
                    self.canvas.paint(pixels, self.palette.chequer);
                }
            } else if scale > 1 && (odd || !grid.chequered) {
                let inside = pixels.characters();
                let shaded = self.palette.has_shades();
                let dot = if shaded { Style::new(self.palette.slot) } else { self.palette.line };
                self.canvas.put(inside.x + scale / 2, inside.y + inside.height / 2, '·', dot);
            }
        }
        self.blocks(area, grid, scale);
        if let (Some(frame), Some(motion)) = (self.frame, &grid.motion) {
            self.crumbs(area, grid, scale, &motion.cleared, frame);
        }
    }

    /// Draws only the filled cells.
    pub(super) fn blocks(&mut self, area: Rect, grid: &Grid, scale: i32) {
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
        self.canvas.paint(pixels, rim);
        self.canvas.paint(middle, colour);
    }

    /// Each role has characters of its own, so that none depends on colour.
    fn patterned_block(&mut self, area: Rect, cell: &Cell) {
        let swatch = self.palette.swatch(cell.ink);
        let (shaded, coloured) = (self.palette.has_shades(), self.palette.has_colour());
        let (left, right, style) = match cell.role {
            Role::Ghost if shaded => {
                ('[', ']', Style::new(swatch.face).on(self.palette.well).bold())
            }
            Role::Ghost => ('░', '░', Style::new(swatch.face)),
            Role::Active if coloured => (' ', ' ', Style::default().on(swatch.face)),
            Role::Active => ('█', '█', Style::default()),
            _ if shaded => ('▁', '▁', Style::new(swatch.edge).on(swatch.muted)),
            _ if coloured => ('[', ']', Style::new(swatch.text).on(swatch.face)),
            _ => ('[', ']', Style::default()),
        };
        for line in area.lines() {
            for x in 0..line.width {
                self.canvas.put(line.x + x, line.y, if x % 2 == 0 { left } else { right }, style);
            }
        }
    }

    /// Cleared lines flash and thin out over the live field, but never over the piece in play.
    fn crumbs(&mut self, area: Rect, grid: &Grid, scale: i32, cleared: &[u8], frame: u32) {
        let in_play = |at| grid.cells.iter().any(|cell| cell.at == at && cell.role != Role::Plain);
        let places = super::grid::places(grid).filter(|(row, _)| cleared.contains(row));
        for at @ (row, column) in places.filter(|&at| !in_play(at)) {
            let scatter = (u32::from(row) * 5 + u32::from(column) * 7) % 11;
            if scatter % CRUMBLE_FRAMES < frame {
                continue;
            }
            let pixels = place(area, grid, scale, at);
            let style = self.palette.text.on(self.palette.well);
            match frame {
                0 if self.palette.has_colour() => self.canvas.paint(pixels, style.ink),
                0 | 1 => self.canvas.fill(pixels.characters(), '▒', style),
                2 => self.canvas.fill(pixels.characters(), ':', style),
                _ => self.canvas.fill(pixels.characters(), '.', style),
            }
        }
    }
}
