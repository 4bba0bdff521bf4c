//! Grades by the search, for games that have no chances.

use rayon::prelude::*;
use tilereel_engine::tiles::Direction;
use tilereel_engine::{Game, Timeline};

use super::findings::{Cause, TurningPoint};
use super::standing::standing_slides;
use crate::error::Error;
use crate::progress::Progress;
use crate::tiles::assessment::Assessment;
use crate::tiles::search::{DEFAULT_DEPTH, Search};

/// Up to so many cells in all its positions, a log is reviewed at this depth. Beyond, at 1.
const DEPTH_BY_SIZE: [(usize, u8); 2] = [(500_000, DEFAULT_DEPTH), (5_000_000, 2)];
/// Progress is reported after this many positions.
const PROGRESS_INTERVAL: usize = 16;
/// A move that gives away this much health counts as half accurate.
const HALF_ACCURATE: f64 = 2.0;
/// With this much health, a game has not turned yet.
const HEALTHY: u8 = 50;

/// One for the position before each move of the log, and one for the last.
pub(super) fn assess(
    timeline: &Timeline,
    depth: u8,
    progress: &Progress,
) -> Result<Vec<Assessment>, Error> {
    let positions = timeline.log().len() + 1;
    // Runs are short enough to keep every core busy, and long enough to be worth a seek.
    let run = (positions / 256).max(PROGRESS_INTERVAL);
    let mut assessments = vec![Assessment::default(); positions];
    assessments.par_chunks_mut(run).enumerate().try_for_each_init(
        || Search::new(depth),
        |search, (index, assessments)| {
            judge_run(timeline, index * run, assessments, search, progress)
        },
    )?;
    Ok(assessments)
}

pub(super) fn affordable_depth(timeline: &Timeline) -> u8 {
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

pub(super) fn accuracy(assessments: &[Assessment]) -> f64 {
    let chosen = || assessments.iter().filter(|assessment| assessment.best.is_some());
    let accurate =
        chosen().map(|assessment| HALF_ACCURATE / (HALF_ACCURATE + f64::from(assessment.loss)));
    crate::accuracy::accuracy(accurate.sum(), chosen().count() as f64)
}

pub(super) fn turning_point(codes: &[u8], assessments: &[Assessment]) -> Option<TurningPoint> {
    if assessments.last()?.health >= HEALTHY {
        return None;
    }
    let mut decline = Vec::new();
    for index in standing_slides(codes) {
        decline.push(index);
        if assessments[index].health >= HEALTHY {
            break;
        }
    }
    let harm = |&index: &usize| assessments[index].loss.max(assessments[index].bad_luck.into());
    let worst = decline.into_iter().max_by(|one, other| harm(one).total_cmp(&harm(other)))?;
    let cause = if assessments[worst].is_luck() { Cause::Luck } else { Cause::Play };
    Some(TurningPoint { at: worst + 1, cause })
}
