//! The review of a game of 2048 or 1024: by its chances where it has them, and else by health.

mod by_chances;
mod by_health;
mod findings;
mod standing;

use tilereel_engine::Timeline;

use super::assessment::Assessment;
use crate::error::Error;
use crate::exact::TableStore;
use crate::progress::Progress;
use by_chances::GameOdds;
pub use findings::{Cause, Choice, Mistake, TilesReview, TurningPoint};

/// A spawn that takes this many points did real harm.
const REAL_HARM: u8 = 15;
/// Beside chances, health grades nothing, so it is searched only this deep.
const DEPTH_BESIDE_CHANCES: u8 = 2;

pub(crate) fn review(
    timeline: &Timeline,
    depth: Option<u8>,
    tables: Option<&dyn TableStore>,
    progress: &Progress,
) -> Result<TilesReview, Error> {
    let codes = timeline.log().codes();
    if depth.is_none()
        && let Some(odds) = GameOdds::of(timeline, tables, progress)?
    {
        let mut assessments = by_health::assess(timeline, DEPTH_BESIDE_CHANCES, progress)?;
        let turning_point = odds.grade(codes, &mut assessments);
        let review = findings(codes, &assessments, odds.accuracy(), turning_point);
        return Ok(TilesReview {
            method: Some(odds.method),
            chances: odds.into_choices(),
            ..review
        });
    }
    let depth = depth.unwrap_or_else(|| by_health::affordable_depth(timeline));
    let assessments = by_health::assess(timeline, depth, progress)?;
    let turning_point = by_health::turning_point(codes, &assessments);
    Ok(findings(codes, &assessments, by_health::accuracy(&assessments), turning_point))
}

fn findings(
    codes: &[u8],
    assessments: &[Assessment],
    accuracy: f64,
    turning_point: Option<TurningPoint>,
) -> TilesReview {
    let (mut mistakes, mut bad_luck) = (Vec::new(), Vec::new());
    for ((at, assessment), &code) in (1..).zip(assessments).zip(codes) {
        if let (Some(best), Some(grade)) = (assessment.best, assessment.grade) {
            mistakes.push(Mistake {
                at,
                played: code.into(),
                best: best.code().into(),
                grade,
                loss: assessment.loss.round() as u8,
                reason: assessment.reason,
            });
        }
        if assessment.bad_luck >= REAL_HARM && assessment.is_luck() {
            bad_luck.push(at);
        }
    }
    let health = assessments.iter().map(|assessment| assessment.health).collect();
    TilesReview {
        accuracy,
        mistakes,
        bad_luck,
        turning_point,
        health,
        method: None,
        chances: vec![],
    }
}
