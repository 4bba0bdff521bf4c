//! Contests.

use serde::{Deserialize, Serialize};
use tilereel_engine::{Kind, Options};

/// A contest; if it repeats, one of its rounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Contest {
    /// Its name.
    pub name: String,
    /// The game that is played in it.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub game: Kind,
    /// The version of that game's rules.
    pub rules: u32,
    /// The game's options, complete.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub options: Options,
    /// From when games can start.
    pub opens: u64,
    /// When its games end, with the score that they have.
    pub closes: u64,
    /// Whether a game can start now.
    pub open: bool,
    /// How many games a player may start, if that is limited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempts: Option<u32>,
    /// How many of them the token's player has left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempts_left: Option<u32>,
    /// How often it repeats, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<Period>,
    /// Which round this is, from 1, if it repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
}

/// The time from one round of a contest to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Period {
    /// 24 hours.
    Day,
    /// 7 days.
    Week,
}

/// A page of contests: those that are open or to come, and then the past ones, the latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Contests {
    /// Of one that repeats, the round that is open, or else the next.
    pub contests: Vec<Contest>,
    /// The server's time.
    pub now: u64,
    /// The `offset` of the next page, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}
