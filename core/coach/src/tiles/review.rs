//! The review of a game of 2048 or 1024.

use rayon::prelude::*;
use serde::Serialize;
use tilereel_engine::tiles::Direction;
use tilereel_engine::{Game, Move, Timeline};

use super::assessment::{Assessment, Grade};
use super::search::{DEFAULT_DEPTH, Search};
use crate::accuracy::accuracy;
use crate::error::Error;
use crate::progress::Progress;

/// Up to so many cells in all its positions, a log is reviewed at this depth. Beyond, at 1.
const DEPTH_BY_SIZE: [(usize, u8); 2] = [(500_000, DEFAULT_DEPTH), (5_000_000, 2)];
/// Progress is reported after this many positions.
const PROGRESS_INTERVAL: usize = 16;
/// A move that gives away this much health counts as half accurate.
const HALF_ACCURATE: f64 = 2.0;
/// A spawn that takes this much health did real harm.
const REAL_HARM: u8 = 15;
/// With this much health, a game has not turned yet.
const HEALTHY: u8 = 50;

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
    /// Where the game went wrong for good, if it did.
    pub turning_point: Option<TurningPoint>,
    /// From 0 (lost) to 100, for the position before each move of the log and after the last.
    pub health: Vec<u8>,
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
    /// The health that it gave away.
    pub loss: u8,
}

/// The move that did most harm in the decline from which the game never recovered.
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

pub(crate) fn review(
    timeline: &Timeline,
    depth: Option<u8>,
    progress: &Progress,
) -> Result<TilesReview, Error> {
    let codes = timeline.log().codes();
    let positions = codes.len() + 1;
    let depth = depth.unwrap_or_else(|| affordable_depth(timeline));

    // Runs are short enough to keep every core busy, and long enough to be worth a seek.
    let run = (positions / 256).max(PROGRESS_INTERVAL);
    let mut assessments = vec![Assessment::default(); positions];
    assessments.par_chunks_mut(run).enumerate().try_for_each_init(
        || Search::new(depth),
        |search, (index, assessments)| {
            judge_run(timeline, index * run, assessments, search, progress)
        },
    )?;

    let chosen = || assessments.iter().filter(|assessment| assessment.best.is_some());
    let accurate =
        chosen().map(|assessment| HALF_ACCURATE / (HALF_ACCURATE + f64::from(assessment.loss)));
    let (mut mistakes, mut bad_luck) = (Vec::new(), Vec::new());
    for ((at, assessment), &code) in (1..).zip(&assessments).zip(codes) {
        if let (Some(best), Some(grade)) = (assessment.best, assessment.grade) {
            let loss = assessment.loss.round() as u8;
            mistakes.push(Mistake {
                at,
                played: code.into(),
                best: best.code().into(),
                grade,
                loss,
            });
        }
        if assessment.bad_luck >= REAL_HARM && cause(assessment) == Cause::Luck {
            bad_luck.push(at);
        }
    }
    Ok(TilesReview {
        accuracy: accuracy(accurate.sum(), chosen().count() as f64),
        mistakes,
        bad_luck,
        turning_point: turning_point(codes, &assessments),
        health: assessments.iter().map(|assessment| assessment.health).collect(),
    })
}

fn affordable_depth(timeline: &Timeline) -> u8 {
    let Game::Tiles(tiles) = timeline.after(0) else { return DEFAULT_DEPTH };
    let size = timeline.log().len() * tiles.board().places().count();
    DEPTH_BY_SIZE.iter().find(|&&(most, _)| size <= most).map_or(1, |&(_, depth)| depth)
}

/// Fills in the assessments of the positions that follow the `first` moves.
fn judge_run(
    timeline: &Timeline,
    first: usize,
    assessments: &mut [Assessment],
    search: &mut Search,
    progress: &Progress,
) -> Result<(), Error> {
    let mut game = timeline.after(first);
    let mut moves = (first..).map(|index| timeline.log().move_at(index));
    for batch in assessments.chunks_mut(PROGRESS_INTERVAL) {
        for (assessment, step) in batch.iter_mut().zip(&mut moves) {
            let before = game.clone();
            if let Some(step) = step {
                game.play(step).expect("a timeline holds only possible moves");
            }
            if let (Game::Tiles(before), Game::Tiles(after)) = (&before, &game) {
                let direction = step.and_then(|step| Direction::from_code(step.code));
                *assessment = Assessment::new(
                    search,
                    before,
                    direction.map(|direction| (direction, &**after)),
                );
            }
        }
        progress.advance(batch.len())?;
    }
    Ok(())
}

/// A player who chose a graded move does not get to blame the spawn.
fn cause(assessment: &Assessment) -> Cause {
    let blameless = assessment.grade.is_none() && f32::from(assessment.bad_luck) > assessment.loss;
    if blameless { Cause::Luck } else { Cause::Play }
}

fn turning_point(codes: &[u8], assessments: &[Assessment]) -> Option<TurningPoint> {
    if assessments.last()?.health >= HEALTHY {
        return None;
    }
    let mut decline = Vec::new();
    let mut taken_back = 0;
    for (index, &code) in codes.iter().enumerate().rev() {
        match code {
            Move::END => {}
            Move::UNDO => taken_back += 1,
            _ if taken_back > 0 => taken_back -= 1,
            _ => {
                decline.push(index);
                if assessments[index].health >= HEALTHY {
                    break;
                }
            }
        }
    }
    let harm = |&index: &usize| assessments[index].loss.max(assessments[index].bad_luck.into());
    let worst = decline.into_iter().max_by(|one, other| harm(one).total_cmp(&harm(other)))?;
    Some(TurningPoint { at: worst + 1, cause: cause(&assessments[worst]) })
}
