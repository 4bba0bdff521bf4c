//! What grids of both shapes share: their size, arrow and cover.

use ratatui_core::layout::{Margin, Rect};
use tilereel_plugin::{Grid, Shape};

use super::blocks;
use super::tiles::TileSize;
use crate::area::{Area, length};
use crate::font::Font;
use crate::painter::Painter;
use crate::text;

const LARGEST_PITCH: u16 = 32;
const LARGEST_BLOCK: u16 = 8;

/// How large a grid is drawn.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    Tiles(TileSize),
    /// Pixels each way.
    Blocks(u16),
}

impl Scale {
    /// The width and height of `grid` in characters. A well's floor lies just below that.
    pub(super) fn size(self, grid: &Grid) -> (u16, u16) {
        match self {
            Self::Tiles(size) => size.board(grid),
            Self::Blocks(scale) => {
                let (width, height) = blocks::size(grid, scale);
                (width + 2, height)
            }
        }
    }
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
            let floor = u16::from(matches!(scale, Scale::Blocks(_)));
            if width > area.width || height + floor > area.height {
                continue;
            }
            let place = Rect { y: area.y, ..area.centred(width, height) };
            if let (Scale::Blocks(scale), Shape::Tiles) = (scale, grid.shape) {
                self.paint(place.inset(1, 0).pixels(), self.palette.slot);
                return self.blocks(place.inset(1, 0), grid, scale);
            }
            return self.grid(place, grid, scale);
        }
    }

    /// Lights the edge or corner that `arrow` points to.
    fn arrow(&mut self, area: Rect, (down, right): (i8, i8)) {
        const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", " ", "→"], ["↙", "↓", "↘"]];
        let [row, column] = [down, right].map(|step| (step.signum() + 1) as usize);
        if (row, column) == (1, 1) || area.width < 3 || area.is_empty() {
            return;
        }
        let x = [area.x + 1, area.x + area.width / 2, area.right() - 2][column];
        let y = [area.y, area.y + area.height / 2, area.bottom() - 1][row];
        let across = if column == 1 { (area.width / 6).max(1) } else { 1 };
        let badge = Rect::new(x, y, 1, 1).outer(Margin::new(across, (row == 1).into()));
        let style = self.palette.highlight();
        self.fill(badge, " ", style);
        self.put(x, y, ARROWS[row][column], style);
    }

    fn cover(&mut self, area: Rect, words: &str) {
        let letter = words.len() == 1 && self.palette.has_pixels();
        if let Some(font) = Font::fitting(words, area.pixels()).filter(|_| letter) {
            return font.draw(
                self,
                area.pixels(),
                words,
                self.palette.accent.fg.unwrap_or_default(),
            );
        }
        // Over a narrow grid the band juts out, rather than break a word.
        let screen = self.buffer.area;
        let width = area.width.max(text::widest(words.split(' ')) + 2).min(screen.width);
        let band = area.centred(width, length(text::wrap(words, width).len()) + 2).clamp(screen);
        self.fill(band, " ", self.palette.highlight());
        self.centred_paragraph(&mut band.inset(0, 1), words, self.palette.highlight());
    }
}
