//! A board of large tiles, at rest or sliding.

use ratatui_core::layout::{Margin, Offset, Rect};
use tilereel_plugin::{Cell, Grid, Motion, Role};

use crate::animation::SLIDE;
use crate::area::{Area, places};
use crate::capabilities::Charset;
use crate::font::{self, Font};
use crate::painter::Painter;
use crate::palette::{Swatch, plain};
use crate::text;

/// Tiles are never narrower, so that the board keeps its size until a value has five digits.
const NARROWEST: u16 = 4;
/// On a screen no taller than this, values stay plain text, which scripts can read.
const PLAIN_SCREEN: u16 = 24;

/// How large a board's tiles are.
#[derive(Clone, Copy)]
pub(super) struct TileSize {
    /// Lines from one tile to the next. Of its pixels, one is the tile's lip and one the gap.
    pitch: u16,
    width: u16,
}

impl TileSize {
    /// Square tiles, unless a value needs more width.
    pub(super) fn new(grid: &Grid, pitch: u16) -> Self {
        let widest = text::widest(grid.cells.iter().map(|cell| &cell.text));
        Self { pitch, width: (2 * pitch - 1).max(widest).max(NARROWEST) }
    }

    /// The board's width and height in characters.
    pub(super) fn board(self, grid: &Grid) -> (u16, u16) {
        let margin = if self.pitch == 1 { 2 } else { 1 };
        let (rows, columns) = (u16::from(grid.rows), u16::from(grid.columns));
        (columns.saturating_mul(self.width + 1).saturating_add(1), rows * self.pitch + margin)
    }
}

/// Where a board's tiles lie, in pixels.
#[derive(Clone, Copy)]
struct Placement {
    size: TileSize,
    first: Rect,
    /// The pixels of the darker edge below a face.
    lip: u16,
    lettering: Lettering,
}

/// How the values are written. A board has one way, which suits its longest value.
#[derive(Clone, Copy)]
enum Lettering {
    Text,
    Lines,
    Pixels(Font),
}

impl Placement {
    fn face(self, (row, column): (u8, u8)) -> Rect {
        let x = self.first.x + u16::from(column) * (self.size.width + 1);
        Rect { x, y: self.first.y + u16::from(row) * 2 * self.size.pitch, ..self.first }
    }
}

impl Painter<'_> {
    /// Draws the board in `area`, which has the size that [`TileSize::board`] gives.
    pub(super) fn tiles(&mut self, area: Rect, grid: &Grid, size: TileSize) {
        // A face starts on a half line where that puts a line of text at its very middle.
        let has_lip = self.palette.has_pixels() && size.pitch > 1;
        let halfway = has_lip && size.pitch % 2 == 1;
        let top = area.y * 2 + if halfway { 1 } else { 2 };
        let first = Rect::new(area.x + 1, top, size.width, (2 * size.pitch - 2).max(2));
        let board =
            Placement { size, first, lip: has_lip.into(), lettering: self.lettering(grid, first) };
        if self.palette.has_pixels() {
            self.slots(area, grid, board);
        } else {
            self.lattice(area, size);
        }
        match (self.frame, &grid.motion) {
            (Some(frame), Some(motion)) => self.moving_tiles(grid, motion, board, frame as usize),
            _ => grid.cells.iter().for_each(|cell| self.tile(board, board.face(cell.at), cell)),
        }
    }

    fn lettering(&self, grid: &Grid, face: Rect) -> Lettering {
        let may_be_large = self.buffer.area.height > PLAIN_SCREEN
            && !self.palette.is_ascii()
            && self.palette.charset == Charset::Unicode;
        let values = || grid.cells.iter().map(|cell| &cell.text);
        if !may_be_large || values().any(|text| !text.bytes().all(|byte| byte.is_ascii_digit())) {
            return Lettering::Text;
        }
        let longest = "0".repeat(text::widest(values()).max(NARROWEST).into());
        let room = face.centred(face.width.saturating_sub(2), face.height / 2);
        match Font::fitting(&longest, room) {
            Some(font) if self.palette.has_pixels() => Lettering::Pixels(font),
            _ if font::fits_in_lines(&longest, face.characters()) => Lettering::Lines,
            _ => Lettering::Text,
        }
    }

    fn slots(&mut self, area: Rect, grid: &Grid, board: Placement) {
        let height = u16::from(grid.rows) * 2 * board.size.pitch + 2 - board.lip;
        self.paint(Rect { y: board.first.y - 1, height, ..area }, self.palette.board);
        for at in places(grid) {
            let face = board.face(at);
            self.paint(Rect { height: face.height + board.lip, ..face }, self.palette.slot);
        }
    }

    fn lattice(&mut self, area: Rect, size: TileSize) {
        for (y, line) in (0..).zip(area.rows()) {
            let [left, between, right, stroke] = match y {
                0 => ["╭", "┬", "╮", "─"],
                _ if y == area.height - 1 => ["╰", "┴", "╯", "─"],
                _ if size.pitch > 1 && y % size.pitch == 0 => ["├", "┼", "┤", "─"],
                _ => ["│", "│", "│", " "],
            };
            for x in 0..area.width {
                let symbol = match x {
                    0 => left,
                    _ if x == area.width - 1 => right,
                    _ if x % (size.width + 1) == 0 => between,
                    _ => stroke,
                };
                self.put(line.x + x, line.y, symbol, self.palette.line);
            }
        }
    }

    fn moving_tiles(&mut self, grid: &Grid, motion: &Motion, board: Placement, frame: usize) {
        // Small tiles move by whole lines, or their text would have no line to stand on.
        let fine = self.palette.has_pixels() && board.size.pitch > 2;
        let step = if fine { 1 } else { 2 };
        if let Some(percent) = SLIDE.get(frame) {
            let (still, moving): (Vec<_>, Vec<_>) =
                motion.slides.iter().partition(|slide| slide.cell.at == slide.to);
            for slide in still.into_iter().chain(moving) {
                let (from, to) = (board.face(slide.cell.at), board.face(slide.to));
                let way = |from, to| (i32::from(to) - i32::from(from)) * percent / 100;
                let moved = Offset::new(way(from.x, to.x), way(from.y, to.y) / step * step);
                self.tile(board, from + moved, &slide.cell);
            }
            return;
        }
        let merged = |cell: &&Cell| motion.slides.iter().filter(|s| s.to == cell.at).count() > 1;
        let (merged, others): (Vec<_>, Vec<_>) = grid.cells.iter().partition(merged);
        let shrunk = board.size.pitch * if frame == SLIDE.len() { 2 } else { 1 } / 4;
        for cell in others {
            let margin = if fine && cell.role == Role::New { shrunk } else { 0 };
            self.tile(board, board.face(cell.at).inset(margin, margin), cell);
        }
        for cell in merged {
            self.tile(board, board.face(cell.at).outer(Margin::new(1, fine.into())), cell);
        }
    }

    fn tile(&mut self, board: Placement, face: Rect, cell: &Cell) {
        let swatch = self.palette.swatch(cell.ink);
        let inside = face.characters();
        let mut style = plain(swatch.text).bold();
        if self.palette.has_colour() {
            self.slab(face, board.lip, swatch);
        } else {
            style = style.reversed();
            self.fill(inside, " ", style);
        }
        if cell.role == Role::New && inside.height >= 3 {
            self.put(inside.right().saturating_sub(2), inside.y, "•", style);
        } else if cell.role == Role::New {
            style = style.underlined();
        }
        // A new tile grows from the middle, and is blank until its value fits.
        match board.lettering {
            Lettering::Text => {
                self.write_centred(inside.centred(inside.width, 1), &cell.text, style)
            }
            Lettering::Lines => font::draw_line_digits(self, inside, &cell.text, style),
            Lettering::Pixels(font) if font.fits(&cell.text, face) => {
                font.draw(self, Rect { height: face.height + 1, ..face }, &cell.text, swatch.text);
            }
            Lettering::Pixels(_) => {}
        }
    }

    /// A face, and below it a darker lip that makes it look raised.
    pub(super) fn slab(&mut self, face: Rect, lip: u16, swatch: Swatch) {
        self.paint(face, swatch.face);
        self.paint(Rect { y: face.bottom(), height: lip, ..face }, swatch.edge);
    }
}
