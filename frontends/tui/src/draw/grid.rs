//! What grids of both shapes share: their size, arrow and cover.

use tilereel_plugin::{Grid, Shape};

use super::tiles::TileSize;
use super::{Painter, blocks};
use crate::font::Font;
use crate::rect::Rect;
use crate::text;

const LARGEST_PITCH: i32 = 16;
const LARGEST_BLOCK: i32 = 8;

/// How large a grid is drawn.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    Tiles(TileSize),
    /// Pixels each way.
    Blocks(i32),
}

impl Scale {
    /// The width and height of `grid` in characters. A well's floor lies just below that.
    pub(super) fn size(self, grid: &Grid) -> (i32, i32) {
        match self {
            Self::Tiles(size) => size.board(grid),
            Self::Blocks(scale) => {
                let (width, height) = blocks::size(grid, scale);
                (width + 2, height)
            }
        }
    }
}

/// Every row and column of `grid`.
pub(super) fn places(grid: &Grid) -> impl Iterator<Item = (u8, u8)> {
    (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (row, column)))
}

impl Painter<'_> {
    /// The scales at which `grid` can be played, the largest first.
    pub(super) fn scales(&self, grid: &Grid) -> Vec<Scale> {
        if grid.shape == Shape::Blocks {
            let scales = (2..=LARGEST_BLOCK).rev().filter(|&scale| self.can_scale_blocks(scale));
            scales.map(Scale::Blocks).collect()
        } else {
            (1..=LARGEST_PITCH)
                .rev()
                .map(|pitch| Scale::Tiles(TileSize::new(grid, pitch)))
                .collect()
        }
    }

    /// Draws `grid` in `area`, which has the size that `scale` gives.
    pub(super) fn grid(&mut self, area: Rect, grid: &Grid, scale: Scale) {
        match scale {
            Scale::Tiles(size) => self.tiles(area, grid, size),
            Scale::Blocks(scale) => self.well(area.inset(1, 0), grid, scale),
        }
        if let Some(arrow) = grid.arrow {
            self.arrow(area, arrow);
        }
        if let Some(cover) = &grid.cover {
            self.cover(area.inset(1, 0), cover);
        }
    }

    /// Draws `grid` as large as fits at the top of `area`: in colours alone, if nothing else does.
    pub(super) fn preview(&mut self, area: Rect, grid: &Grid) {
        let small = [2, 1].into_iter().filter(|&scale| self.can_scale_blocks(scale));
        for scale in self.scales(grid).into_iter().chain(small.map(Scale::Blocks)) {
            let (width, height) = scale.size(grid);
            let floor = i32::from(matches!(scale, Scale::Blocks(_)));
            if width > area.width || height + floor > area.height {
                continue;
            }
            let place = Rect { y: area.y, ..area.centred(width, height) };
            if let (Scale::Blocks(scale), Shape::Tiles) = (scale, grid.shape) {
                self.canvas.paint(place.inset(1, 0).pixels(), self.palette.slot);
                return self.blocks(place.inset(1, 0), grid, scale);
            }
            return self.grid(place, grid, scale);
        }
    }

    /// Lights the edge or corner that `arrow` points to.
    fn arrow(&mut self, area: Rect, (down, right): (i8, i8)) {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
        let [row, column] = [down, right].map(|step| (step.signum() + 1) as usize);
        let x = [area.x, area.x + area.width / 2, area.right() - 1][column];
        let y = [area.y, area.y + area.height / 2, area.bottom() - 1][row];
        let style = self.palette.highlight();
        let place = Rect::new(x, y, 1, 1);
        let badge = match (row, column) {
            (1, 1) => return,
            (1, 0) => Rect::new(x, y - 1, 3, 3),
            (1, _) => Rect::new(x - 2, y - 1, 3, 3),
            (_, 1) => place.inset(-(area.width / 6).max(1), 0),
            (_, 0) => Rect { width: 3, ..place },
            _ => Rect::new(x - 2, y, 3, 1),
        };
        self.canvas.fill(badge, ' ', style);
        self.canvas.fill(badge.centred(1, 1), ARROWS[row][column], style);
    }

    fn cover(&mut self, area: Rect, words: &str) {
        let letter = words.len() == 1 && self.palette.has_colour();
        if let Some(font) = Font::fitting(words, area.pixels()).filter(|_| letter) {
            return font.draw(self.canvas, area.pixels(), words, self.palette.accent.ink);
        }
        let lines = text::wrap(words, area.width).len() as i32;
        let band = area.centred(area.width, lines + 2);
        self.canvas.fill(band, ' ', self.palette.highlight());
        self.centred_paragraph(&mut band.inset(0, 1), words, self.palette.highlight());
    }
}
