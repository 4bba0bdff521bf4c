//! How closely a game of tiles follows the coach's own players.

use std::fmt;

use serde::Serialize;
use tilereel_engine::tiles::{Direction, Tiles};
use tilereel_engine::{Game, Log, Mark, Timeline};

use crate::Player;
use crate::tiles::{covers, safe_choices};

/// A game is sampled at this many moves, however long it is.
const SAMPLE: usize = 200;
/// With fewer choices than this in the sample, a person could agree by luck.
const FEWEST: usize = 60;
/// The depths that are tried. A player of another depth mostly chooses as the nearest of these.
const DEPTHS: [u8; 6] = [1, 2, 3, 5, 7, 9];
/// The percentage of agreement that raises the warning.
const SUSPECT: usize = 85;
/// The next depth costs more, so it is tried only after this much agreement with the last.
const WORTH_GOING_ON: usize = 70;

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
    /// That of a valid log of 2048 or 1024, unless it is marked as a bot's or has too few choices.
    pub fn of(log: &Log) -> Option<Self> {
        if log.marks().has(Mark::Bot) || log.header().game.real_time() || log.len() < FEWEST {
            return None;
        }
        let sample = sample(&Timeline::new(log.clone()).ok()?);
        if sample.len() < FEWEST {
            return None;
        }
        let heuristic = Self::closest(&sample, false);
        let (first, _) = &sample[0];
        if !covers(first.board(), first.variant()) || heuristic.same == heuristic.choices {
            return Some(heuristic);
        }
        let network = Self::closest(&sample, true);
        Some(if network.same > heuristic.same { network } else { heuristic })
    }

    /// A sentence, if the agreement is far closer than people's.
    pub fn warning(&self) -> Option<String> {
        (self.percent() >= SUSPECT).then(|| format!("A program may have chosen the moves: {self}."))
    }

    fn percent(&self) -> usize {
        100 * self.same / self.choices
    }

    fn closest(sample: &[(Tiles, Direction)], network: bool) -> Self {
        let mut closest = Self { choices: sample.len(), same: 0, network, depth: 1 };
        for depth in DEPTHS {
            let mut player = if network { Player::new } else { Player::heuristic }(Some(depth));
            let same = sample.iter().filter(|(tiles, played)| player.slide(tiles) == Some(*played));
            let found = Self { same: same.count(), depth, ..closest };
            if found.same > closest.same {
                closest = found;
            }
            if found.same == found.choices || (depth > 1 && found.percent() < WORTH_GOING_ON) {
                break;
            }
        }
        closest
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
