//! Whether listed tiles fell as the rules' dice would have them fall.

mod bets;
mod evidence;

use std::fmt;

use serde::Serialize;
use tilereel_engine::tiles::{Board, Direction, Tiles};
use tilereel_engine::{Game, Log};

use evidence::Evidence;

/// Each of the two tests warns at this probability, so at most 1 honest game in 5,000 is flagged.
const SUSPICIOUS: f64 = 1e-4;

/// How the listed tiles of a game fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Luck {
    /// How many were spawned.
    pub spawns: usize,
    /// How many of them were fours.
    pub fours: usize,
    /// How many fours the rules lead one to expect.
    pub expected_fours: f64,
    /// At most this share of honest games has values as unusual.
    pub fours_probability: f64,
    /// At most this share of honest games has places as unusual.
    pub placement_probability: f64,
}

impl Luck {
    pub(crate) fn of(log: &Log) -> Option<Self> {
        let listed = log.header().spawns.len();
        if listed == 0 {
            return None;
        }
        let mut game = Game::start(log.header()).ok()?;
        let mut counts = SpawnCounts::new(listed);
        let (rows, columns) = game.state::<Tiles>()?.board().size();
        counts.count(Board::new(rows, columns), game.state::<Tiles>()?);
        for step in log.moves() {
            if counts.spawns == listed {
                break;
            }
            let before = *game.state::<Tiles>()?.board();
            game.play(step).ok()?;
            if let Some(direction) = Direction::from_code(step.code) {
                counts.count(before.slide(direction).0, game.state::<Tiles>()?);
            }
        }
        (counts.spawns > 0).then(|| Self {
            spawns: counts.spawns,
            fours: counts.fours,
            expected_fours: counts.expected_percent as f64 / 100.0,
            fours_probability: counts.on_values.probability(),
            placement_probability: counts.on_places.probability(),
        })
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let tests = [
            ("The fours are too few or too many", self.fours_probability),
            ("The tiles' places look chosen", self.placement_probability),
        ];
        tests
            .into_iter()
            .filter(|&(_, probability)| probability <= SUSPICIOUS)
            .map(|(finding, probability)| format!("{finding}: {}.", how_rare(probability)))
    }
}

impl fmt::Display for Luck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { spawns, fours, expected_fours, .. } = self;
        let judged = |probability| match probability {
            ..=SUSPICIOUS => "beyond chance",
            _ => "within chance",
        };
        write!(
            formatter,
            "Fours are {fours} of {spawns} listed tiles, against {expected_fours:.0} expected: {}. \
             The placement is {}.",
            judged(self.fours_probability),
            judged(self.placement_probability)
        )
    }
}

fn how_rare(probability: f64) -> String {
    const ROUND: [&str; 3] = ["10,000", "100,000", "1,000,000"];
    let steps_past = (SUSPICIOUS / probability).log10() as usize;
    let games = ROUND[steps_past.min(ROUND.len() - 1)];
    format!("fair dice do this in at most 1 game in {games}")
}

struct SpawnCounts {
    listed: usize,
    spawns: usize,
    fours: usize,
    expected_percent: u64,
    on_values: Evidence,
    on_places: Evidence,
}

impl SpawnCounts {
    fn new(listed: usize) -> Self {
        let (on_values, on_places) = (Evidence::new(bets::ON_VALUE), Evidence::new(bets::ON_PLACE));
        Self { listed, spawns: 0, fours: 0, expected_percent: 0, on_values, on_places }
    }

    /// Counts the listed tiles that were spawned on `board` to give the position of `tiles`.
    fn count(&mut self, mut board: Board, tiles: &Tiles) {
        for at in tiles.spawned().take(self.listed - self.spawns) {
            let exponent = tiles.board().exponent(at);
            let (four, percent) = (exponent == 2, tiles.variant().percent_of_fours(&board));
            self.spawns += 1;
            self.fours += usize::from(four);
            self.expected_percent += u64::from(percent);
            self.on_values.settle(bets::on_value(four, f64::from(percent) / 100.0));
            self.on_places.settle(bets::on_place(&board, at, exponent));
            board.place(at, exponent);
        }
    }
}
