//! How closely a game of tiles follows the coach's own players.

use std::fmt;

use serde::Serialize;
use tilereel_engine::tiles::{Direction, Tiles};
use tilereel_engine::{Game, Log, Mark, Timeline};

use crate::Player;
use crate::tiles::{DEPTHS, covers, safe_choices};

/// A game is sampled at this many moves, however long it is.
const SAMPLE: usize = 150;
/// With fewer choices than this in the sample, a person could agree by luck.
const FEWEST: usize = 80;
/// On a board with a shorter side, most choices are plain to anybody.
const NARROWEST: u8 = 3;
/// The percentage of agreement that raises the warning.
const SUSPECT: usize = 90;
/// Up to this depth a player is cheap, and is compared with the whole sample.
const CHEAP: u8 = 2;

/// How often a game's moves are those of the coach's player that it follows most closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// How many moves were compared. Each was a choice between slides that were equally safe.
    pub choices: usize,
    /// At how many of them that player chooses the same.
    pub same: usize,
    /// Whether it is the trained network, and not the heuristic.
    pub network: bool,
    /// Its depth.
    pub depth: u8,
}

impl Agreement {
    /// Measures a valid log of 2048 or 1024, unless it is marked as a bot's or has too few choices.
    pub fn of(log: &Log) -> Option<Self> {
        if log.marks().has(Mark::Bot) || log.header().game.real_time() || log.len() < FEWEST {
            return None;
        }
        let sample = sample(&Timeline::new(log.clone()).ok()?);
        let (first, _) = sample.first()?;
        let (rows, columns) = first.board().size();
        if sample.len() < FEWEST || rows.min(columns) < NARROWEST {
            return None;
        }
        let players: &[bool] =
            if covers(first.board(), first.variant()) { &[true, false] } else { &[false] };
        let mut closest = None;
        for (depth, &network) in DEPTHS.flat_map(|depth| players.iter().map(move |it| (depth, it)))
        {
            let Some(found) = Self::with(&sample, network, depth) else { continue };
            if found.same == found.choices {
                return Some(found);
            }
            if closest.is_none_or(|closest: Self| found.same > closest.same) {
                closest = Some(found);
            }
        }
        closest
    }

    /// A sentence, if the agreement is far closer than people's.
    pub fn warning(&self) -> Option<String> {
        (self.percent() >= SUSPECT).then(|| format!("A program may have chosen the moves: {self}."))
    }

    fn percent(&self) -> usize {
        100 * self.same / self.choices
    }

    /// The agreement with one player. The costlier that is, the fewer misses make it give up.
    fn with(sample: &[(Tiles, Direction)], network: bool, depth: u8) -> Option<Self> {
        let mut player = if network { Player::new } else { Player::heuristic }(Some(depth));
        let (patience, mut misses) = (usize::from(DEPTHS.end() - depth) / 3, 0);
        for (tried, (tiles, played)) in sample.iter().enumerate() {
            misses += usize::from(player.slide(tiles) != Some(*played));
            if depth > CHEAP && misses > patience + tried / 8 {
                return None;
            }
        }
        Some(Self { choices: sample.len(), same: sample.len() - misses, network, depth })
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { choices, depth, .. } = self;
        let (percent, player) =
            (self.percent(), if self.network { "network" } else { "heuristic" });
        write!(
            formatter,
            "{percent}% of {choices} sampled choices are those of tilereel's {player} at depth {depth}"
        )
    }
}

/// Positions from all through the game at which there was a choice, with what was chosen.
fn sample(timeline: &Timeline) -> Vec<(Tiles, Direction)> {
    let codes = timeline.log().codes();
    let count = codes.len().min(SAMPLE);
    let choice = |index: usize| {
        let played = Direction::from_code(codes[index])?;
        let Game::Tiles(tiles) = timeline.after(index) else { return None };
        (safe_choices(tiles.board(), tiles.variant()) > 1).then_some((*tiles, played))
    };
    (0..count).filter_map(|place| choice(place * codes.len() / count)).collect()
}
