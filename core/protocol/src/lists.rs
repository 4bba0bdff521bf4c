//! Lists of games, leaderboards, and the moderators' record.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tilereel_engine::{Id, Kind, Options};

use crate::{Contest, Listing};

/// A page of games, the latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Games {
    /// The games.
    pub games: Vec<Listing>,
    /// The `offset` of the next page, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

/// A page of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Leaderboard {
    /// Its game.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub game: Kind,
    /// The version of that game's rules.
    pub rules: u32,
    /// The options that its games share.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub options: Options,
    /// Its contest, if it is that of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    /// Whether it ranks programs, and not people.
    pub bots: bool,
    /// Each player's best game, the best first. A tie goes to the game that finished earlier.
    pub rows: Vec<Row>,
    /// The `offset` of the next page, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

/// A player's best game on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Row {
    /// Its place, from 1.
    pub rank: u32,
    /// The game's ID.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub id: Id,
    /// Who played it.
    pub player: String,
    /// Its points.
    pub score: u64,
    /// Its play time; on a board that ranks by time, the time that it ranks by.
    pub ms: u64,
    /// On a board that ranks by time, the same as `ms`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ranked_ms: Option<u64>,
    /// On the board of a race, the server's time to its tile, which is also the same as `ms`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tile_ms: Option<u64>,
    /// The moves that count.
    pub moves: u64,
    /// Whether its goal was reached.
    pub won: bool,
    /// When it ended.
    pub finished: u64,
    /// The game's own results, such as `largest` or `lines`.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = std::collections::HashMap<String, Value>))]
    pub results: Map<String, Value>,
}

/// A page of the public record of what moderators did, the latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Decisions {
    /// The decisions.
    pub decisions: Vec<Decision>,
    /// The `offset` of the next page, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

/// One thing that a moderator did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Decision {
    /// Its place in the record, from 1.
    pub number: u64,
    /// When it was made.
    pub made: u64,
    /// `hide`, `unhide`, `ban` or `unban`.
    pub action: String,
    /// The game's ID, or the player's name.
    pub subject: String,
    /// The moderator's reason.
    pub why: String,
}
