//! What a review of 2048 or 1024 finds.

use serde::Serialize;
use tilereel_engine::tiles::Direction;

use crate::analysis::{Method, Odds, as_code};
use crate::tiles::assessment::Grade;
use crate::tiles::reason::Reason;

/// The least points of chance that a move of each grade gives away, worst first.
pub(super) const GRADES: [(f64, Grade); 3] =
    [(20.0, Grade::Blunder), (10.0, Grade::Mistake), (3.0, Grade::Inaccuracy)];

/// How a game of 2048 or 1024 was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TilesReview {
    /// From 0 to 100, with one decimal.
    pub accuracy: f64,
    /// The graded moves in the order of the log, whether or not they were taken back.
    pub mistakes: Vec<Mistake>,
    /// The places of the moves after which the spawn, not the play, did real harm.
    pub bad_luck: Vec<usize>,
    /// Where the game went most wrong, if it did.
    pub turning_point: Option<TurningPoint>,
    /// From 0 (lost) to 100, for the position before each move of the log and after the last.
    pub health: Vec<u8>,
    /// Where the chances come from. Without any, moves are graded by health.
    #[serde(flatten)]
    pub method: Option<Method>,
    /// The chances at each slide, in the order of the log.
    pub chances: Vec<Choice>,
}

impl TilesReview {
    /// The chances at the move that has this place in the log, from 1.
    pub fn choice(&self, at: usize) -> Option<&Choice> {
        let index = self.chances.binary_search_by_key(&at, |choice| choice.at).ok()?;
        self.chances.get(index)
    }
}

/// A slide that was played, beside those that could have been.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its place in the log, from 1.
    pub at: usize,
    /// The tile that the chances are of.
    pub goal: u64,
    /// In JSON it is a character, as in a log.
    #[serde(serialize_with = "as_code")]
    pub played: Direction,
    /// The chance that it gave away against the best, from 0 to 1.
    pub cost: f64,
    /// Each possible slide, the best first.
    pub moves: Vec<Odds>,
}

impl Choice {
    /// The chance after a slide, if that is possible.
    pub fn chance(&self, direction: Direction) -> Option<f64> {
        self.moves.iter().find(|odds| odds.direction == direction).map(|odds| odds.chance)
    }

    /// Whether `direction` mends this move: it is the best, or earns no grade and gives away less
    /// than half as much.
    #[doc(hidden)]
    pub fn is_mended_by(&self, direction: Direction) -> bool {
        let Some((best, chance)) = self.moves.first().zip(self.chance(direction)) else {
            return false;
        };
        let (cost, (least_graded, _)) = (best.chance - chance, GRADES[GRADES.len() - 1]);
        direction == best.direction || 100.0 * cost < least_graded && 2.0 * cost < self.cost
    }
}

/// A move that another would have bettered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the log, from 1.
    pub at: usize,
    /// Its character in the log.
    pub played: char,
    /// The better move's.
    pub best: char,
    /// How bad it was.
    pub grade: Grade,
    /// What it gave away, out of 100: of the chance if the review has chances, or else of health.
    pub loss: u8,
    /// What the board shows against it, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
}

/// The standing move that lost the most of the chance. In a review by health, it is the one that
/// did most harm in the decline from which the game never recovered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TurningPoint {
    /// Its place in the log, from 1.
    pub at: usize,
    /// What did the harm.
    pub cause: Cause,
}

/// What harmed a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The slide.
    Play,
    /// The spawn after it.
    Luck,
}
