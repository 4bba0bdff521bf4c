//! What each slide of one position is worth.

mod playouts;
mod question;

use serde::{Serialize, Serializer};
use tilereel_engine::tiles::Direction;

pub use playouts::spawn;
pub use question::Question;
pub(crate) use question::{goal_in_game, strength_in_game};

/// The chance of a goal after each slide of a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The tile that the chances are of.
    pub goal: u64,
    /// Where they come from.
    #[serde(flatten)]
    pub method: Method,
    /// Each possible slide, the best first. There is none if the game is over.
    pub moves: Vec<Odds>,
}

/// Where chances come from, and so whose they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// They are true of perfect play.
    Exact,
    /// They are the network's, for a player of some strength.
    Estimate {
        /// The tile that such a player usually reaches.
        typical_tile: u64,
    },
    /// They are the share of games in which a player who looks one move ahead got there.
    Playouts {
        /// How many games were played after each slide.
        games: u32,
    },
}

/// One slide, and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// In JSON it is `move`, a character as in a log.
    #[serde(rename = "move", serialize_with = "as_code")]
    pub direction: Direction,
    /// The chance of the goal after it, from 0 to 1.
    pub chance: f64,
    /// The mean of the points to come with perfect play for points, its own included, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
}

/// The best first. Slides of equal chance keep their order.
pub(crate) fn ranked<T: Into<f64>>(slides: Vec<(Direction, T)>) -> Vec<Odds> {
    let odds =
        |(direction, chance): (_, T)| Odds { direction, chance: chance.into(), points: None };
    let mut moves: Vec<Odds> = slides.into_iter().map(odds).collect();
    moves.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    moves
}

pub(crate) fn as_code<S: Serializer>(way: &Direction, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(way.code().into())
}
