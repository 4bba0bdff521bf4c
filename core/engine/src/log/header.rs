//! Everything that is settled before a game's first move.

use serde::{Deserialize, Serialize};

use super::{Id, ReadError};
use crate::options::excerpt;
use crate::{Kind, Mark, Marks, Options, limits};

/// The start of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// Which game it is.
    pub game: Kind,
    /// The version of that game's rules by which the moves are judged, from 1.
    pub rules: u32,
    /// Its options, as they were given.
    pub options: Options,
    /// The text that the dice come from. Only a log that lists every tile can do without.
    pub seed: Option<String>,
    /// Tiles that are spawned, in order, before the dice spawn any.
    pub spawns: Vec<Spawn>,
    /// A position to start from, in place of the opening spawns.
    pub start: Option<Start>,
    /// The name that it is stored under.
    pub id: Option<Id>,
    /// Who plays.
    pub player: Option<String>,
    /// When it began, in milliseconds since 1970, in UTC.
    pub started: Option<u64>,
    /// Marks that the moves cannot show, such as [`Mark::Seeded`].
    pub marks: Marks,
    /// The game that it was forked from.
    pub parent: Option<Parent>,
    /// A referee's signature on the finished game. This crate keeps it, and does not check it.
    pub receipt: Option<String>,
    /// The tile that wins on a small board, in place of the game's own number.
    /// [`set_goal`](Self::set_goal) gives it.
    pub goal: Option<u32>,
}

impl Default for Header {
    /// Its rules are version 1, which every game has, so that `game` can be set afterwards.
    fn default() -> Self {
        Self { rules: 1, ..Self::new(Kind::default()) }
    }
}

impl Header {
    /// The header of a `game` with its newest rules and default options, and no seed yet.
    pub fn new(game: Kind) -> Self {
        Self {
            game,
            rules: game.newest_rules(),
            options: Options::default(),
            seed: None,
            spawns: Vec::new(),
            start: None,
            id: None,
            player: None,
            started: None,
            marks: Marks::default(),
            parent: None,
            receipt: None,
            goal: None,
        }
    }

    /// What a daily seed starts with. The UTC day follows, as `YYYY-MM-DD`.
    pub const DAILY: &str = "daily-";

    /// The day of a daily `seed`.
    pub fn day_of(seed: &str) -> Option<&str> {
        seed.strip_prefix(Self::DAILY)
    }

    /// Refuses a seed, a name or a receipt that is too long.
    pub fn check_limits(&self) -> Result<(), limits::Limit> {
        limits::RECEIPT.check(self.receipt.as_ref().map_or(0, String::len))?;
        limits::SEED.check(self.seed.as_ref().map_or(0, String::len))?;
        limits::NAME.check(self.player.as_ref().map_or(0, |name| name.chars().count()))
    }

    pub(super) fn is_set_up(&self) -> bool {
        let mut practice = self.game.options().iter().filter(|spec| spec.is_practice()).peekable();
        let practises = practice.peek().is_some()
            && (self.game.complete(&self.options))
                .is_ok_and(|options| practice.any(|spec| options.get(spec.name).is_some()));
        // Other programs open their games in their own ways.
        let usual = |start: &Start| self.marks.has(Mark::Foreign) && start.is_an_opening();
        practises || self.start.as_ref().is_some_and(|start| !usual(start))
    }
}

/// The game and the version of its rules that a log names, if this program knows both.
pub(super) fn known_rules(name: &str, rules: u64) -> Result<(Kind, u32), ReadError> {
    let game = Kind::named(name).ok_or_else(|| ReadError::UnknownGame(excerpt(name)))?;
    ReadError::check_version("rules", rules, game.newest_rules().into())?;
    Ok((game, rules as u32))
}

/// Where a fork comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parent {
    /// The original game.
    pub id: Id,
    /// How many of its moves the fork repeats.
    pub at: usize,
}

/// A given position of 2048 or 1024.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Start {
    /// Rows of tile values, 0 for empty.
    pub board: Vec<Vec<u32>>,
    /// The score so far, which nothing proves.
    #[serde(default)]
    pub score: u32,
    /// The moves so far, which nothing proves.
    #[serde(default)]
    pub moves: u32,
}

impl Start {
    /// A position with no history.
    pub fn new(board: Vec<Vec<u32>>, score: u32, moves: u32) -> Self {
        Self { board, score, moves }
    }

    fn is_an_opening(&self) -> bool {
        let tiles = || self.board.iter().flatten().filter(|&&value| value > 0);
        (self.score, self.moves) == (0, 0) && tiles().count() <= 2 && tiles().all(|&tile| tile <= 4)
    }
}

/// A listed tile. It is written as `[row, column, value]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u8, u8, u8)", into = "(u8, u8, u8)")]
pub struct Spawn(u8);

impl Spawn {
    const FOUR: u8 = 0x80;

    /// A 2 or a 4 at a row and a column under 10, counted from the top left.
    pub fn new(row: u8, column: u8, value: u8) -> Option<Self> {
        let four = match value {
            2 => 0,
            4 => Self::FOUR,
            _ => return None,
        };
        (row < 10 && column < 10).then(|| Self(row * 10 + column + four))
    }

    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        (byte & !Self::FOUR < 100).then_some(Self(byte))
    }

    pub(super) fn to_byte(self) -> u8 {
        self.0
    }

    /// Its row and column.
    pub fn at(self) -> (u8, u8) {
        let place = self.0 & !Self::FOUR;
        (place / 10, place % 10)
    }

    /// 2 or 4.
    pub fn value(self) -> u8 {
        if self.0 & Self::FOUR == 0 { 2 } else { 4 }
    }
}

impl TryFrom<(u8, u8, u8)> for Spawn {
    type Error = &'static str;

    fn try_from((row, column, value): (u8, u8, u8)) -> Result<Self, Self::Error> {
        Self::new(row, column, value)
            .ok_or("a spawn must be a 2 or a 4, in a row and column under 10")
    }
}

impl From<Spawn> for (u8, u8, u8) {
    fn from(spawn: Spawn) -> Self {
        (spawn.at().0, spawn.at().1, spawn.value())
    }
}
