//! 2048, and eight-way 1024.

mod board;
mod direction;
mod fast;
mod goal;
mod history;
mod lanes;
mod setup;
mod splits;

use std::sync::Arc;

use serde_json::Value;

pub use board::Board;
pub use direction::Direction;
#[doc(hidden)]
pub use fast::bitboard;
pub(crate) use goal::small_board_goal;
pub use setup::Variant;
pub(crate) use setup::{EIGHT_WAY, FOUR_WAY, RACE};
#[doc(hidden)]
pub use splits::FIRST_SPLIT;

use crate::{Dealt, Dice, Impossible, Move, Outcome, Rules, Spawn, Split};
use history::History;
use splits::Splits;

/// A game of 2048 or 1024.
#[derive(Clone, Debug)]
pub struct Tiles {
    variant: Variant,
    goal: u64,
    now: Position,
    listed: Arc<[Spawn]>,
    dice: Option<Dice>,
    history: History,
    splits: Splits,
    ms: u64,
    ended: bool,
}

/// All that a slide changes, apart from the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Position {
    board: Board,
    score: u64,
    moves: u64,
    spawned: [Option<(u8, u8)>; 2],
    listed_used: usize,
}

impl Tiles {
    /// Which rules it follows.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The tile that wins it: that of its race, the goal of a small board, or the game's number.
    pub fn goal(&self) -> u64 {
        self.goal
    }

    /// Whether it is over once it is won.
    pub fn is_race(&self) -> bool {
        self.splits.race.is_some()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.now.board
    }

    /// The rows and columns of the newest tiles.
    pub fn spawned(&self) -> impl Iterator<Item = (u8, u8)> {
        self.now.spawned.into_iter().flatten()
    }

    /// Whether it is over although something may still slide.
    fn has_ended(&self) -> bool {
        self.ended || self.splits.has_finished_race()
    }

    fn is_over(&self) -> bool {
        let slides = |&direction: &Direction| self.variant.slide(self.board(), direction).is_some();
        // With a tile and an empty cell, something can always slide.
        self.has_ended()
            || self.board().empty_count() == 0 && !self.variant.directions().iter().any(slides)
    }

    fn slide(&mut self, direction: Direction) -> Result<(), Impossible> {
        let (board, points) =
            self.variant.slide(self.board(), direction).ok_or(Impossible::NothingSlides)?;
        let (score, moves) = (self.now.score + points, self.now.moves + 1);
        let mut next = Position { board, score, moves, ..self.now };
        self.spawn(&mut next, self.variant.spawns_a_move())?;
        self.now = next;
        Ok(())
    }

    /// Spawns `count` tiles, or as many as fit: from the list while it lasts, then from the dice.
    fn spawn(&mut self, position: &mut Position, count: usize) -> Result<(), Impossible> {
        position.spawned = [None; 2];
        let board = &mut position.board;
        for slot in &mut position.spawned[..count] {
            let empty = board.empty_count();
            if empty == 0 {
                break;
            }
            let fours = self.variant.percent_of_fours(board);
            let (at, four) = if let Some(listed) = self.listed.get(position.listed_used) {
                position.listed_used += 1;
                (listed.at(), listed.value() == 4)
            } else {
                let dice = self.dice.as_mut().ok_or(Impossible::NoSpawn)?;
                let at = board.nth_empty(dice.below(empty));
                (at, if self.variant.rolls_values() { dice.below(100) < fours } else { fours > 0 })
            };
            let can_happen = if four { fours > 0 } else { fours < 100 };
            if !can_happen || !board.place(at, 1 + u8::from(four)) {
                return Err(Impossible::BadSpawn);
            }
            *slot = Some(at);
        }
        Ok(())
    }
}

impl Rules for Tiles {
    fn play(&mut self, step: Move) -> Result<(), Impossible> {
        let direction = Direction::from_code(step.code)
            .filter(|&direction| (direction as usize) < self.variant.directions().len());
        match (direction, step.code) {
            (Some(direction), _) if !self.has_ended() => {
                let score = self.now.score;
                self.slide_and_remember(direction)
                    .map_err(|why| if self.is_over() { Impossible::Over } else { why })?;
                // Making a tile scores its value, so most moves need no look at the board.
                let next = self.splits.next;
                if self.now.score - score >= next && self.board().largest() == next {
                    self.splits.add(self.ms + u64::from(step.gap_ms));
                }
            }
            _ if self.is_over() => return Err(Impossible::Over),
            (_, Move::UNDO) => self.undo()?,
            (_, Move::END) => self.ended = true,
            _ => return Err(Impossible::Unknown),
        }
        self.ms += u64::from(step.gap_ms);
        Ok(())
    }

    fn play_all(&mut self, codes: &[u8], gaps: &[u32]) -> Result<(), (usize, Impossible)> {
        let mut next = 0;
        while next < codes.len() {
            let played = self.play_fast(&codes[next..], &gaps[next..]);
            // A fast path that refuses is not asked again at every move.
            let plain =
                next + played..codes.len().min(next + played + if played > 0 { 1 } else { 8 });
            next = plain.end;
            for index in plain {
                let step = Move { code: codes[index], gap_ms: gaps[index] };
                self.play(step).map_err(|why| (index, why))?;
            }
        }
        Ok(())
    }

    fn outcome(&self) -> Outcome {
        let largest = self.board().largest();
        Outcome {
            score: self.now.score,
            moves: self.now.moves,
            ms: self.ms,
            won: largest >= self.goal,
            over: self.is_over(),
            figures: vec![largest],
        }
    }

    fn position(&self) -> (&'static str, Value) {
        let (rows, columns) = self.board().size();
        let row = |row| (0..columns).map(|column| self.board().value((row, column))).collect();
        ("board", (0..rows).map(row).collect::<Vec<Value>>().into())
    }

    fn splits(&self) -> &[Split] {
        &self.splits.reached
    }

    fn listed_spawns_used(&self) -> usize {
        self.now.listed_used
    }

    fn dealt(&self) -> Dealt {
        let spawn = |at: (u8, u8)| Spawn::new(at.0, at.1, 1 << self.board().exponent(at));
        Dealt { spawns: self.spawned().filter_map(spawn).collect(), ..Dealt::default() }
    }

    fn reveal(&mut self, dealt: &Dealt) {
        self.listed = [&self.listed[..], &dealt.spawns].concat().into();
    }
}
