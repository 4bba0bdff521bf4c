//! What is to be solved, and one step of its solution.

use std::fmt;

use tilereel_engine::tiles::{Board, Variant};

use super::shape::{Shape, Slide, holds};

/// With a smaller sum of tiles, nine cells never come to hold a tile that needs a fifth bit.
const SUM_LIMIT: u64 = 1 << 15;

/// What perfect play makes the most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The chance, from 0 to 1, of a tile at least this large.
    Tile(u64),
    /// The mean of the points that are still to come.
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Problem {
    pub(super) shape: Shape,
    /// How many spawns in 100 are fours.
    fours: u8,
    /// The exponent of the tile that is aimed at, unless points are.
    goal: Option<u8>,
}

/// How the value of a board that has just slid is to be had.
pub(super) enum Slid {
    Settled(f64),
    /// By solving the position with this sum of tiles and this key.
    Open(u32, u64),
}

impl Problem {
    pub(super) fn new(size: (u8, u8), variant: Variant, aim: Aim) -> Option<Self> {
        let Variant::FourWay { fours } = variant else { return None };
        let goal = match aim {
            Aim::Tile(tile) => Some(tile.clamp(2, 1 << 62).next_power_of_two().ilog2() as u8),
            Aim::Points => None,
        };
        Some(Self { shape: Shape::new(size)?, fours: fours.min(100), goal })
    }

    pub(super) fn variant(self) -> Variant {
        Variant::FourWay { fours: self.fours }
    }

    pub(super) fn covers(self, board: &Board) -> bool {
        Shape::new(board.size()) == Some(self.shape) && board.sum() < SUM_LIMIT
    }

    pub(super) fn counts_points(self) -> bool {
        self.goal.is_none()
    }

    /// The goal, or else the largest tile that a game can reach.
    pub(super) fn last_tile(self) -> u64 {
        1 << self.goal.map_or(u32::MAX, u32::from).min(self.shape.cells() + 1)
    }

    pub(super) fn classify(self, slid: &Board) -> Slid {
        match self.goal.map(|exponent| 1 << exponent) {
            Some(goal) if slid.largest() >= goal => Slid::Settled(1.0),
            Some(goal) if has_no_room_for(goal, slid) => Slid::Settled(0.0),
            _ => Slid::Open(slid.sum() as u32, self.shape.key(slid)),
        }
    }

    /// The exponents that can spawn, each with its share in 100.
    pub(super) fn spawns(self) -> impl Iterator<Item = (u8, u8)> {
        [(1, 100 - self.fours), (2, self.fours)].into_iter().filter(|&(_, share)| share > 0)
    }

    /// The open positions that follow `keys` when a tile of this `exponent` spawns, with repeats.
    pub(super) fn followers(self, keys: &[u64], exponent: u8) -> impl Iterator<Item = u64> {
        self.step(keys, exponent).1.into_iter().map(|slide| slide.key)
    }

    /// The values of `keys`, given that of each follower by the spawn's exponent and its own key.
    pub(super) fn values(self, keys: &[u64], follower: impl Fn(u8, u64) -> f64) -> Vec<f64> {
        let empty: Vec<usize> = keys.iter().map(|&key| self.shape.empty_count(key)).collect();
        let mut totals = vec![0.0; keys.len()];
        for (exponent, share) in self.spawns() {
            let (mut best, slides) = self.step(keys, exponent);
            for Slide { from, points, key } in slides {
                let points = if self.counts_points() { f64::from(points) } else { 0.0 };
                best[from as usize] = best[from as usize].max(points + follower(exponent, key));
            }
            let mut best = best.into_iter();
            for (total, &empty) in totals.iter_mut().zip(&empty) {
                *total += f64::from(share) * best.by_ref().take(empty).sum::<f64>();
            }
        }
        totals.into_iter().zip(empty).map(|(total, empty)| total / (100 * empty) as f64).collect()
    }

    /// For each board that a spawn makes of `keys`, 1 if it can slide to the goal and otherwise 0;
    /// and the slides of those that cannot. Nothing is better than to win at once.
    fn step(self, keys: &[u64], exponent: u8) -> (Vec<f64>, Vec<Slide>) {
        let boards = self.spawned(keys, exponent);
        let (mut won, mut slides) = (vec![0.0; boards.len()], self.shape.slides(&boards));
        if let Some(goal) = self.goal.filter(|&goal| goal < 16) {
            for slide in slides.iter().filter(|slide| holds(slide.key, goal)) {
                won[slide.from as usize] = 1.0;
            }
            slides.retain(|slide| won[slide.from as usize] == 0.0);
        }
        (won, slides)
    }

    /// Each of `keys` with a new tile on each of its empty cells in turn.
    fn spawned(self, keys: &[u64], exponent: u8) -> Vec<u64> {
        let mut boards = Vec::with_capacity(2 * keys.len());
        for &key in keys {
            for cell in self.shape.empty_cells(key) {
                boards.push(key | (cell * u64::from(exponent)));
            }
        }
        boards
    }
}

/// The name of its table.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape: Shape { rows, columns }, fours, goal } = self;
        let aim = goal.map_or("points".into(), |exponent| format!("tile{}", 1_u64 << exponent));
        write!(formatter, "{rows}x{columns}-fours{fours}-{aim}")
    }
}

/// Whether no game of 2048 gets from `board` to `goal`. On its way the sum of the tiles must come
/// to 2 or 4 less than the goal. That takes a tile for each bit of the sum, and if those fill the
/// board, all are different and nothing can merge.
fn has_no_room_for(goal: u64, board: &Board) -> bool {
    let cells = board.tile_count() + board.empty_count();
    board.sum() + 4 <= goal && (goal - 4).count_ones() >= cells
}
