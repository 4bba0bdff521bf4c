//! The review of a game of blocks.

use serde::Serialize;
use tilereel_engine::Log;
use tilereel_engine::blocks::{Blocks, Lock, Spin};

use super::finesse::Finesse;
use super::keys::{Steering, describe};
use super::position::row;
use super::replay::{Moment, Replay};
use crate::accuracy::accuracy;
use crate::error::Error;
use crate::progress::Progress;

const CLEARS: [&str; 7] =
    ["single", "double", "triple", "quad", "mini T-spin", "T-spin", "all clear"];
const SPLIT_LINES: u64 = 10;
const MOST_PACE_POINTS: usize = 100;
const LEAST_PIECES_A_POINT: usize = 5;
/// Progress is reported after this many moves.
const PROGRESS_INTERVAL: usize = 4096;

/// How a game of blocks was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BlocksReview {
    /// The percentage of judged pieces that had no finesse fault, with one decimal.
    pub accuracy: f64,
    /// The finesse faults, in the order of the log.
    pub mistakes: Vec<Fault>,
    /// Keys of every sort for each locked piece, with two decimals.
    pub keys_per_piece: f64,
    /// Over the whole game, with two decimals; 0 if the log has no times.
    pub pieces_per_second: f64,
    /// The pace over at most 100 stretches of the game.
    pub pace: Vec<Pace>,
    /// Every kind of clear, including those that never happened.
    pub clears: Vec<Clears>,
    /// The play time at each ten lines, in milliseconds.
    pub splits: Vec<u64>,
}

/// A piece that took more keys than its placement needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The place in the log, from 1, of the piece's last move.
    pub at: usize,
    /// The piece's letter.
    pub piece: char,
    /// The keys that steered it, in words: `left, left, right`.
    pub played: String,
    /// The fewest that would have done: `left`.
    pub best: String,
    /// Always `finesse`.
    pub grade: &'static str,
}

/// The pace over one stretch of a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pace {
    /// The play time at its end.
    pub ms: u64,
    /// With two decimals.
    pub pieces_per_second: f64,
}

/// How often one kind of clear happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Clears {
    /// `single`, `double`, `triple`, `quad`, `mini T-spin`, `T-spin` or `all clear`.
    pub name: String,
    /// A lock counts as one of the first six at most, and may be an all clear besides.
    pub count: u64,
}

/// The play time at each ten lines, as far as the log is valid. Empty for any game but blocks.
pub fn splits(log: &Log) -> Vec<u64> {
    let mut splits = Vec::new();
    let mut see = |moment: Moment| {
        if let Moment::Locked(lock, blocks) = moment {
            note_split(&mut splits, lock, blocks);
        }
    };
    if let Some(mut replay) = Replay::start(log) {
        (1..).zip(log.moves()).try_for_each(|(at, step)| replay.play(at, step, &mut see));
    }
    splits
}

fn note_split(splits: &mut Vec<u64>, lock: &Lock, blocks: &Blocks) {
    splits.resize((blocks.lines() / SPLIT_LINES) as usize, lock.ms);
}

pub(crate) fn review(log: &Log, progress: &Progress) -> Result<BlocksReview, Error> {
    let mut replay = Replay::start(log).ok_or(Error::UnknownGame(log.header().game.name()))?;
    let finesse = Finesse::of(log);
    let mut counts = Counts::default();
    for (at, step) in (1..).zip(log.moves()) {
        replay.play(at, step, &mut |moment| counts.see(moment, &finesse));
        if at % PROGRESS_INTERVAL == 0 || at == log.len() {
            progress.advance(PROGRESS_INTERVAL)?;
        }
    }
    let pieces = counts.lock_times.len();
    let clears = CLEARS.iter().zip(counts.clears);
    Ok(BlocksReview {
        accuracy: accuracy((counts.judged - counts.faults.len()) as f64, counts.judged as f64),
        mistakes: counts.faults,
        keys_per_piece: ratio(counts.keys, pieces as u64),
        pieces_per_second: ratio(1000 * pieces, replay.ms()),
        pace: pace(&counts.lock_times),
        clears: clears.map(|(&name, count)| Clears { name: name.into(), count }).collect(),
        splits: counts.splits,
    })
}

#[derive(Default)]
struct Counts {
    piece: PieceInPlay,
    keys: usize,
    judged: usize,
    faults: Vec<Fault>,
    lock_times: Vec<u64>,
    clears: [u64; CLEARS.len()],
    splits: Vec<u64>,
}

#[derive(Default)]
struct PieceInPlay {
    steering: Steering,
    /// Soft drops, hard drops and holds, and the keys spent on a piece that was then held.
    other_keys: usize,
    /// Its latest move's place and character.
    latest: Option<(usize, u8)>,
    /// Whether it was steered on or beside the stack, as in a tuck or a spin.
    near_stack: bool,
}

impl Counts {
    fn see(&mut self, moment: Moment, finesse: &Finesse) {
        match moment {
            Moment::Before(at, code, blocks) => self.piece.play(at, code, blocks),
            Moment::Steered(blocks) => self.piece.steering.merge_run_if_stopped(blocks),
            Moment::Locked(lock, blocks) => {
                self.judge(lock, finesse);
                self.lock_times.push(lock.ms);
                note_split(&mut self.splits, lock, blocks);
                let kind = match lock.spin {
                    Spin::None => lock.lines().checked_sub(1),
                    Spin::Mini => Some(4),
                    Spin::Full => Some(5),
                };
                if let Some(kind) = kind {
                    self.clears[kind] += 1;
                }
                if lock.all_clear {
                    self.clears[6] += 1;
                }
            }
        }
    }

    fn judge(&mut self, lock: &Lock, finesse: &Finesse) {
        let piece = std::mem::take(&mut self.piece);
        let played = piece.steering.keys();
        self.keys += played.len() + piece.other_keys;
        if let (Some((at, _)), Some(best)) = (piece.latest, finesse.best(lock.cells))
            && !piece.near_stack
        {
            self.judged += 1;
            if played.len() > best.len() {
                let (piece, played, best) = (lock.piece.letter(), describe(played), describe(best));
                self.faults.push(Fault { at, piece, played, best, grade: "finesse" });
            }
        }
    }
}

impl PieceInPlay {
    fn play(&mut self, at: usize, code: u8, blocks: &Blocks) {
        match code {
            Blocks::SOFT_DROP if self.latest.is_some_and(|(_, latest)| latest == code) => {}
            Blocks::SOFT_DROP | Blocks::HARD_DROP => self.other_keys += 1,
            Blocks::HOLD => {
                let other_keys = self.other_keys + self.steering.keys().len() + 1;
                *self = Self { other_keys, ..Self::default() };
            }
            _ => {
                self.steering.tap(code);
                self.near_stack |= !is_clear_of_the_stack(blocks);
            }
        }
        self.latest = Some((at, code));
    }
}

/// Whether the rows of the falling piece, and the one below, are empty.
fn is_clear_of_the_stack(blocks: &Blocks) -> bool {
    let is_clear = |&(_, y): &(i8, i8)| row(blocks, y) | row(blocks, y - 1) == 0;
    blocks.falling().is_some_and(|(_, cells)| cells.iter().all(is_clear))
}

fn pace(lock_times: &[u64]) -> Vec<Pace> {
    let pieces = lock_times.len();
    let points = (pieces / LEAST_PIECES_A_POINT).clamp(1, MOST_PACE_POINTS);
    let (mut pieces_before, mut ms_before) = (0, 0);
    let mut pace = Vec::new();
    for end in (1..=points).map(|point| point * pieces / points) {
        if let Some(&ms) = lock_times[..end].last()
            && ms > ms_before
        {
            let pieces_per_second = ratio(1000 * (end - pieces_before), ms - ms_before);
            pace.push(Pace { ms, pieces_per_second });
            (pieces_before, ms_before) = (end, ms);
        }
    }
    pace
}

/// With two decimals, and 0 for a division by 0.
fn ratio(count: usize, per: u64) -> f64 {
    if per == 0 { 0.0 } else { (100.0 * count as f64 / per as f64).round() / 100.0 }
}
