//! The model for every size, variant and tile: the engine's own board.

use tilereel_engine::tiles::{Board, Direction, Variant};

use super::cache::HASH_MULTIPLIER;
use super::cost::COSTS;
use super::expectimax::Model;

/// On an open board, this many empty cells stand for all.
const MOST_CELLS: usize = 6;
/// Where two tiles spawn at once: this many for the first, and one fewer for the second.
const MOST_CELLS_OF_TWO: usize = 4;
/// Below this, a smaller board is no quicker to slide.
const LEAST_WORK: u64 = 100;

pub(super) struct Plain {
    variant: Variant,
    cells: u64,
}

impl Plain {
    pub(super) fn of(board: &Board, variant: Variant) -> Self {
        Self { variant, cells: board.places().count() as u64 }
    }

    /// The slides after which no spawn can end the game or, if there is none, all possible ones.
    pub(super) fn safe_slides(&self, board: &Board) -> Vec<(Direction, Board)> {
        let mut slides = Vec::with_capacity(self.variant.directions().len());
        self.slides(board, |direction, slid| slides.push((direction, slid)));
        if !slides.iter().all(|(_, slid)| self.risks_loss(slid)) {
            slides.retain(|(_, slid)| !self.risks_loss(slid));
        }
        slides
    }

    fn risks_loss(&self, slid: &Board) -> bool {
        let mut risky = false;
        if slid.empty_count() as usize <= self.variant.spawns_a_move() {
            self.spawns(slid, 1, |board, _, _| {
                let stuck = |&way| self.variant.slide(&board, way).is_none();
                risky |= self.variant.directions().iter().all(stuck);
            });
        }
        risky
    }

    /// Visits each way to spawn one tile on at most `most` cells, spread evenly over the empty ones.
    fn spawn(&self, board: &Board, most: usize, mut visit: impl FnMut(Board, f32)) {
        let empty = board.empty_count() as usize;
        if empty == 0 {
            return visit(*board, 1.0);
        }
        let taken = empty.min(most);
        let fours = self.variant.percent_of_fours(board);
        let cells = board.places().filter(|&at| board.exponent(at) == 0).enumerate();
        for (_, at) in cells.filter(|(index, _)| (index * taken + empty / 2) % empty < taken) {
            for (exponent, percent) in [(1, 100 - fours), (2, fours)] {
                if percent > 0 {
                    let mut spawned = *board;
                    spawned.place(at, exponent);
                    visit(spawned, percent as f32 / (100 * taken) as f32);
                }
            }
        }
    }
}

/// Between how many slides a careful player has to choose.
pub(crate) fn safe_choices(board: &Board, variant: Variant) -> usize {
    Plain::of(board, variant).safe_slides(board).len()
}

impl Model for Plain {
    type Position = Board;

    fn work(&self) -> u64 {
        (self.cells * self.variant.directions().len() as u64).max(LEAST_WORK)
    }

    fn load(&self, board: &Board) -> Board {
        *board
    }

    fn key(&self, board: &Board) -> u64 {
        let mix = |key: u64, at| {
            (key.rotate_left(23) ^ u64::from(board.exponent(at))).wrapping_mul(HASH_MULTIPLIER)
        };
        board.places().fold(1, mix)
    }

    fn cost(&self, board: &Board) -> f32 {
        let costs = &*COSTS;
        let (rows, columns) = board.size();
        let inner = |line, lines| line > 0 && line + 1 < lines;
        let across = (0..rows).map(|row| {
            costs.line((0..columns).map(|column| board.exponent((row, column))), inner(row, rows))
        });
        let down = (0..columns).map(|column| {
            costs.line((0..rows).map(|row| board.exponent((row, column))), inner(column, columns))
        });
        across.chain(down).sum::<i64>() as f32
    }

    fn slides(&self, board: &Board, mut visit: impl FnMut(Direction, Board)) {
        for &direction in self.variant.directions() {
            if let Some((slid, _)) = self.variant.slide(board, direction) {
                visit(direction, slid);
            }
        }
    }

    fn spawns(&self, slid: &Board, _ahead: u8, mut visit: impl FnMut(Board, f32, u8)) {
        if self.variant.spawns_a_move() == 1 {
            return self.spawn(slid, MOST_CELLS, |board, chance| visit(board, chance, 1));
        }
        self.spawn(slid, MOST_CELLS_OF_TWO, |board, first| {
            self.spawn(&board, MOST_CELLS_OF_TWO - 1, |board, second| {
                visit(board, first * second, 1)
            });
        });
    }
}
