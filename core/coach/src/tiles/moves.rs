//! 2048 on the engine's 4x4 bitboard: the slides and spawns that the heuristic and the network share.

use tilereel_engine::tiles::bitboard::{self, SLID_ROWS, SlidRows, empty_cells, transpose};
use tilereel_engine::tiles::{Board, Direction};

use super::expectimax::Model;

/// No search spawns tiles that sum to more.
const MOST_SPAWNED: u64 = 64;

/// A way to put a cost on bitboards. That is all it takes to be a [`Model`].
pub(super) trait Evaluator {
    /// See [`Model::work`].
    const WORK: u64;

    fn moves(&self) -> &Moves;

    /// See [`Model::cost`].
    fn evaluate(&self, board: u64) -> f32;

    /// See [`Model::shortcut`].
    fn evaluate_one_spawn_ahead(&self, _slid: u64) -> Option<(f32, u64)> {
        None
    }
}

impl<E: Evaluator> Model for E {
    type Position = u64;

    fn work(&self) -> u64 {
        E::WORK
    }

    fn load(&self, board: &Board) -> u64 {
        bitboard::pack(board)
    }

    fn key(&self, board: &u64) -> u64 {
        *board
    }

    #[inline]
    fn cost(&self, &board: &u64) -> f32 {
        self.evaluate(board)
    }

    #[inline]
    fn slides(&self, &board: &u64, visit: impl FnMut(Direction, u64)) {
        self.moves().slides(board, visit);
    }

    #[inline]
    fn spawns(&self, &slid: &u64, ahead: u8, visit: impl FnMut(u64, f32, u8)) {
        self.moves().spawns(slid, ahead, visit);
    }

    #[inline]
    fn shortcut(&self, &slid: &u64) -> Option<(f32, u64)> {
        self.evaluate_one_spawn_ahead(slid)
    }
}

pub(super) struct Moves {
    pub(super) slid: &'static SlidRows,
    /// The exponents of the likelier spawn and of the other.
    pub(super) usual: u64,
    rare: u64,
    rare_chance: f32,
}

impl Moves {
    /// Whether the bitboard holds every board that a search can reach from this one.
    pub(super) fn can_follow(board: &Board) -> bool {
        bitboard::fits(board, MOST_SPAWNED)
    }

    pub(super) fn new(fours: u8) -> Self {
        let (usual, rare, percent) = if fours <= 50 { (1, 2, fours) } else { (2, 1, 100 - fours) };
        Self { slid: &SLID_ROWS, usual, rare, rare_chance: f32::from(percent) / 100.0 }
    }

    #[inline]
    fn slides(&self, board: u64, mut visit: impl FnMut(Direction, u64)) {
        let columns = transpose(board);
        let [up, down] = [false, true].map(|down| transpose(self.slid.board(columns, down)));
        let [left, right] = [false, true].map(|right| self.slid.board(board, right));
        for (direction, slid) in Direction::ALL.into_iter().zip([up, down, left, right]) {
            if slid != board {
                visit(direction, slid);
            }
        }
    }

    /// A rare spawn counts as two, so that a 4 meets the boards that two 2s lead to in the cache.
    #[inline]
    fn spawns(&self, slid: u64, ahead: u8, mut visit: impl FnMut(u64, f32, u8)) {
        let empty = empty_cells(slid);
        let share = 1.0 / empty.count_ones() as f32;
        let rare_chance = if ahead > 1 || empty.is_power_of_two() { self.rare_chance } else { 0.0 };
        for shift in bits(empty) {
            visit(slid | self.usual << shift, share * (1.0 - rare_chance), 1);
            if rare_chance > 0.0 {
                visit(slid | self.rare << shift, share * rare_chance, 2);
            }
        }
    }
}

/// The places of the bits that are set.
#[inline]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros();
        set &= set - 1;
        Some(lowest)
    })
}
