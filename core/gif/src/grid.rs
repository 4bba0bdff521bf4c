//! Drawing a grid, of tiles or of blocks.

use tilereel_plugin::{Cell, Grid, Role, Shape};

use crate::canvas::{Canvas, Rect};
use crate::palette::{self, CHEQUER, PANEL, Rgb, SLOT, TEXT, WELL};
use crate::text::{Align, Pen, Style};

const BLOCK_PITCH: i32 = 20;
const WELL_RIM: i32 = 4;

/// A moment in the change that led to a grid.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    /// Tiles have come this share of their way.
    Sliding(f32),
    /// Full rows light up before they vanish.
    Clearing,
    Settled,
}

/// The width and height that `grid` is drawn at.
pub(crate) fn size(grid: &Grid) -> (i32, i32) {
    let (pitch, extra) = match grid.shape {
        Shape::Blocks => (BLOCK_PITCH, 2 * WELL_RIM),
        _ => tile_pitch_and_gap(grid),
    };
    (i32::from(grid.columns) * pitch + extra, i32::from(grid.rows) * pitch + extra)
}

fn tile_pitch_and_gap(grid: &Grid) -> (i32, i32) {
    let pitch = (288 / i32::from(grid.rows.max(grid.columns).max(1))).clamp(40, 92);
    (pitch, (pitch / 9).min(8))
}

pub(crate) fn draw(canvas: &mut Canvas, pen: &mut Pen, room: Rect, grid: &Grid, moment: Moment) {
    canvas.fill_rounded(room, 8, PANEL);
    match grid.shape {
        Shape::Blocks => well(canvas, room.inset(WELL_RIM), grid, moment),
        _ => board(canvas, pen, room, grid, moment),
    }
}

fn places(grid: &Grid) -> impl Iterator<Item = (u8, u8)> {
    (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (row, column)))
}

/// The square at a row and column of `room`.
fn square(room: Rect, pitch: i32, (row, column): (u8, u8)) -> Rect {
    Rect::new(room.x + i32::from(column) * pitch, room.y + i32::from(row) * pitch, pitch, pitch)
}

fn board(canvas: &mut Canvas, pen: &mut Pen, room: Rect, grid: &Grid, moment: Moment) {
    let (pitch, gap) = tile_pitch_and_gap(grid);
    let side = pitch - gap;
    let slot = |at| Rect { width: side, height: side, ..square(room.inset(gap), pitch, at) };
    let radius = side / 10;
    for at in places(grid) {
        canvas.fill_rounded(slot(at), radius, SLOT);
    }
    let mut tile = |rect: Rect, cell: &Cell| {
        let colour = palette::of(cell.ink);
        canvas.fill_rounded(rect, radius, colour);
        let style = Style(side * 7 / 16, palette::text_on(colour), Align::Centre);
        pen.write(canvas, rect.inset(side / 14), &cell.text, style);
    };
    if let (Moment::Sliding(share), Some(motion)) = (moment, &grid.motion) {
        let between = |from: i32, to: i32| from + ((to - from) as f32 * share) as i32;
        for slide in &motion.slides {
            let (from, to) = (slot(slide.cell.at), slot(slide.to));
            tile(Rect { x: between(from.x, to.x), y: between(from.y, to.y), ..from }, &slide.cell);
        }
    } else {
        for cell in &grid.cells {
            let still_growing = if cell.role == Role::New { side / 10 } else { 0 };
            tile(slot(cell.at).inset(still_growing), cell);
        }
    }
}

fn well(canvas: &mut Canvas, room: Rect, grid: &Grid, moment: Moment) {
    canvas.fill(room, WELL);
    let square = |at| square(room, BLOCK_PITCH, at);
    for at in places(grid).filter(|(row, column)| grid.chequered && (row ^ column) & 1 == 1) {
        canvas.fill(square(at), CHEQUER);
    }
    let (Moment::Clearing, Some(motion)) = (moment, &grid.motion) else {
        return blocks(canvas, room, BLOCK_PITCH, grid);
    };
    // The rows that stayed, from the floor up, tell where each block was before it came down.
    let stayed: Vec<u8> =
        (0..grid.rows).rev().filter(|row| !motion.cleared.contains(row)).collect();
    for cell in grid.cells.iter().filter(|cell| cell.role == Role::Plain) {
        let height = grid.rows.checked_sub(cell.at.0).and_then(|rows| rows.checked_sub(1));
        if let Some(&row) = height.and_then(|height| stayed.get(usize::from(height))) {
            block(canvas, square((row, cell.at.1)), palette::of(cell.ink), cell.role);
        }
    }
    for at in places(grid).filter(|(row, _)| motion.cleared.contains(row)) {
        block(canvas, square(at), TEXT, Role::Plain);
    }
}

/// The cells of `grid` as blocks, with nothing behind them.
pub(crate) fn blocks(canvas: &mut Canvas, room: Rect, pitch: i32, grid: &Grid) {
    for cell in &grid.cells {
        block(canvas, square(room, pitch, cell.at), palette::of(cell.ink), cell.role);
    }
}

fn block(canvas: &mut Canvas, square: Rect, colour: Rgb, role: Role) {
    let face = Rect { width: square.width - 1, height: square.height - 1, ..square };
    let darker = |cover| palette::mix(colour, WELL, cover);
    if role == Role::Ghost {
        canvas.fill(face, darker(2));
        canvas.fill(face.inset(2), WELL);
    } else {
        let shine = if role == Role::Active { 2 } else { 3 };
        canvas.fill(face, colour);
        canvas.fill(face.band(0, 2), palette::mix(colour, TEXT, shine));
        canvas.fill(face.band(face.height - 2, 2), darker(3));
    }
}
