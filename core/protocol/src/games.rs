//! Starting, playing and following one game.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tilereel_engine::{Dealt, Header, Id, Kind, Mark, Move, Options, Spawn};

/// Asks for a game: either `game` with its `options`, or a `contest`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    /// `2048`, `1024` or `blocks`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub game: Option<Kind>,
    /// As in a log. Those that set a position up are refused.
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub options: Options,
    /// The name of an open contest, which settles the game and its options.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<String>,
}

/// Moves to add to a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Moves {
    /// How many moves the log has before these.
    pub at: usize,
    /// A character for each move, as in a log.
    pub moves: String,
    /// In a real-time game, each move's play time since the move before. Otherwise ignored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<Vec<u32>>,
}

/// What anybody may know of a game, apart from its position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Listing {
    /// Its ID.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub id: Id,
    /// Which game it is.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub game: Kind,
    /// The version of the rules that judges it.
    pub rules: u32,
    /// Its options, complete.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub options: Options,
    /// Who plays it.
    pub player: String,
    /// Whether the player is a program.
    pub bot: bool,
    /// The contest that it is an attempt at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<String>,
    /// The round, if that contest repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// The hex SHA-256 of `tilereel commitment:` and the seed.
    pub commitment: String,
    /// When the server made it.
    pub started: u64,
    /// When it last changed.
    pub played: u64,
    /// When the referee ends it if no more moves arrive, unless it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires: Option<u64>,
    /// Whether a moderator has taken it off the leaderboards.
    pub hidden: bool,
    /// How many moves its log has, of every sort.
    pub at: usize,
    /// The points so far.
    pub score: u64,
    /// The moves that count: not waiting, nor ending.
    pub moves: u64,
    /// The play time up to the last move.
    pub ms: u64,
    /// Whether its goal is reached.
    pub won: bool,
    /// Whether it is finished, so that its log can be had.
    pub over: bool,
    /// The time that it ranks by, if it ranks by time and is won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ranked_ms: Option<u64>,
    /// The game's own results, such as `largest` or `lines`; in a state also `board` or `field`.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = std::collections::HashMap<String, Value>))]
    pub results: Map<String, Value>,
}

impl Listing {
    /// The header of its log, but for the seed.
    pub fn header(&self) -> Header {
        let mut header = Header::new(self.game);
        header.rules = self.rules;
        header.options = self.options.clone();
        header.set_goal();
        header.id = Some(self.id);
        header.player = Some(self.player.clone());
        header.started = Some(self.started);
        header.marks = self.bot.then_some(Mark::Bot).into_iter().collect();
        header
    }
}

/// Where a game stands. Every move that it shows is durable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct State {
    /// The game and its results, with its position.
    #[serde(flatten)]
    pub listing: Listing,
    /// In the answer to a `POST` in a game of tiles: those that this request dealt, in order. Each
    /// is `[row, column, value]`, counted from 0 at the top left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<[u8; 3]>>))]
    pub spawns: Option<Vec<Spawn>>,
    /// For the player of blocks alone: the letter of every piece so far, the previews and two more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dealt: Option<String>,
    /// For the player of dig alone: the column of the hole in each row of garbage so far, from 0
    /// at the left, and in two more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    pub holes: Vec<u8>,
    /// In a real-time game that is not over: how long after `started` its play time is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub countdown_ms: Option<u64>,
    /// In a real-time game that is not over: the server's own play time, which is negative during
    /// the countdown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<i64>,
}

impl State {
    /// What it reveals, as the engine takes it.
    pub fn revealed(&self) -> Dealt {
        dealt(self.spawns.as_deref().unwrap_or_default(), self.dealt.as_deref(), &self.holes)
    }
}

/// The durable moves of a game from some place on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct History {
    /// How many moves come before these.
    pub from: usize,
    /// How many moves the log has.
    pub at: usize,
    /// A character for each move.
    pub moves: String,
    /// Each move's play time since the move before.
    pub ms: Vec<u32>,
    /// The tiles that these moves dealt, after the opening ones if `from` is 0. Each is
    /// `[row, column, value]`, counted from 0 at the top left.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<[u8; 3]>))]
    pub spawns: Vec<Spawn>,
    /// In blocks, the pieces from the first: for the player as in `dealt`, and for anybody else
    /// only those that have entered play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<String>,
    /// In dig, the holes from the first: for the player as in the state, and for anybody else
    /// only those that have risen into the field.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    pub holes: Vec<u8>,
    /// Whether the game is finished.
    pub over: bool,
}

impl History {
    /// Its moves, as the engine takes them.
    pub fn steps(&self) -> impl Iterator<Item = Move> {
        self.moves.bytes().zip(&self.ms).map(|(code, &gap_ms)| Move { code, gap_ms })
    }

    /// What it reveals, as the engine takes it.
    pub fn revealed(&self) -> Dealt {
        dealt(&self.spawns, self.pieces.as_deref(), &self.holes)
    }
}

fn dealt(spawns: &[Spawn], pieces: Option<&str>, holes: &[u8]) -> Dealt {
    let mut dealt = Dealt::default();
    dealt.spawns = spawns.to_vec();
    dealt.pieces = pieces.unwrap_or_default().to_owned();
    dealt.holes = holes.to_vec();
    dealt
}
