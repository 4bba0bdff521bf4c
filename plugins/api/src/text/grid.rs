//! Grids in ASCII.

use super::line::{Block, Line, pad_left, pad_right, width};
use crate::{Cell, Grid, Inset, Role, Shape};

impl Grid {
    /// The cell seen in each place, row by row.
    pub fn places(&self) -> Vec<Vec<Option<&Cell>>> {
        let mut places = vec![vec![None; self.columns.into()]; self.rows.into()];
        for cell in &self.cells {
            let row = places.get_mut(usize::from(cell.at.0));
            if let Some(place) = row.and_then(|row| row.get_mut(usize::from(cell.at.1))) {
                *place = Some(cell);
            }
        }
        places
    }

    /// The arrow in words, such as `left` or `up and right`.
    pub fn arrow_in_words(&self) -> Option<&'static str> {
        let (rows, columns) = self.arrow?;
        Some(match (rows.signum(), columns.signum()) {
            (-1, -1) => "up and left",
            (-1, 0) => "up",
            (-1, 1) => "up and right",
            (0, -1) => "left",
            (0, 1) => "right",
            (1, -1) => "down and left",
            (1, 0) => "down",
            (1, 1) => "down and right",
            _ => return None,
        })
    }
}

/// The grid in its frame. If it is `ruled`, lines run between its tiles.
pub(super) fn framed(grid: &Grid, ruled: bool) -> Block {
    let columns = usize::from(grid.columns);
    let ruled = ruled && grid.shape == Shape::Tiles;
    let digits = digits(grid, if ruled { 4 } else { 3 });
    let rule = match grid.shape {
        Shape::Tiles if ruled => format!("{}+", "-".repeat(digits + 2)).repeat(columns),
        Shape::Tiles => "-".repeat((digits + 1) * columns + 1) + "+",
        Shape::Blocks => "--".repeat(columns) + "+",
    };
    let rule = Line::new("+").then(&rule);

    let mut block = vec![rule.clone()];
    for (index, row) in grid.places().iter().enumerate() {
        if ruled && index > 0 {
            block.push(rule.clone());
        }
        let line = Line::new("|");
        block.push(match grid.shape {
            Shape::Tiles if ruled => ruled_tiles(line, row, digits),
            Shape::Tiles => close_tiles(line, row, digits).then("|"),
            Shape::Blocks => squares(line, row, " .").then("|"),
        });
    }
    block.push(rule);
    if let Some(words) = &grid.cover {
        // On a rule, the words hide no tile.
        let row = match grid.shape {
            Shape::Tiles if ruled => usize::from(grid.rows / 2) * 2,
            Shape::Tiles => 0,
            Shape::Blocks => block.len() / 2,
        };
        block[row] = cover(words, block[row].width());
    }
    block
}

pub(super) fn inset(inset: &Inset) -> Block {
    let digits = digits(&inset.grid, 1);
    let rows = inset.grid.places().into_iter().map(|row| match inset.grid.shape {
        Shape::Tiles => close_tiles(Line::default(), &row, digits),
        Shape::Blocks => squares(Line::default(), &row, "  "),
    });
    [Line::new(&inset.label)].into_iter().chain(rows).collect()
}

fn digits(grid: &Grid, least: usize) -> usize {
    grid.cells.iter().map(|cell| width(&cell.text)).fold(least, usize::max)
}

fn is_new(place: &Option<&Cell>) -> bool {
    place.is_some_and(|cell| cell.role == Role::New)
}

/// A new tile stands in brackets.
fn ruled_tiles(line: Line, row: &[Option<&Cell>], digits: usize) -> Line {
    row.iter().fold(line, |line, place| {
        let text = place.map_or("", |cell| &cell.text);
        let text = if is_new(place) { format!("[{text}]") } else { format!("{text} ") };
        line.then_inked(&pad_left(&text, digits + 2), place.map(|cell| cell.ink)).then("|")
    })
}

/// With one column between tiles, a new one has only room for a star.
fn close_tiles(line: Line, row: &[Option<&Cell>], digits: usize) -> Line {
    row.iter().fold(line.then(" "), |line, place| {
        let text = pad_left(place.map_or(".", |cell| &cell.text), digits);
        let mark = if is_new(place) { "*" } else { " " };
        line.then_inked(&(text + mark), place.map(|cell| cell.ink))
    })
}

fn squares(line: Line, row: &[Option<&Cell>], empty: &str) -> Line {
    row.iter().fold(line, |line, place| {
        let square = match place.map(|cell| cell.role) {
            None => empty,
            Some(Role::Active) => "[]",
            Some(Role::Ghost) => "::",
            Some(Role::New | Role::Plain) => "##",
        };
        let solid = place.filter(|cell| cell.role != Role::Ghost);
        line.then_inked(square, solid.map(|cell| cell.ink))
    })
}

fn cover(words: &str, across: usize) -> Line {
    let inner = across.saturating_sub(2);
    let centred = pad_right(&pad_left(words, (inner + width(words)) / 2), inner);
    Line::new("|").then(&centred).then("|")
}
