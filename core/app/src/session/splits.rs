//! The splits of a race, against those of the player's best game.

use tilereel_engine::Move;
use tilereel_plugin::{Field, View};

use super::Session;
use crate::context::Context;
use crate::words;

/// How many splits are shown at a time.
const ROWS: usize = 4;
const CLOCK_STEP_MS: u64 = 100;

impl Session {
    pub(crate) fn is_race(&self) -> bool {
        !self.scene.presentation().split_marks().is_empty()
    }

    /// Adds the splits to the view of a race, and lets its clock run on between moves.
    pub(crate) fn show_splits(&self, view: &mut View, context: &Context) {
        let mut ms = self.scene.game().outcome().ms;
        if self.has_running_clock(context) {
            ms += u64::from(self.timed(Move::WAIT, self.clock.read(context.now)).gap_ms);
            for time in view.fields.iter_mut().filter(|field| field.label == "Time") {
                time.value = words::tenths(ms);
            }
        }
        view.fields.extend(self.splits_at(ms));
    }

    /// When that clock next changes.
    pub(crate) fn splits_deadline(&self, context: &Context) -> Option<u64> {
        let step = CLOCK_STEP_MS - self.clock.read(context.now) % CLOCK_STEP_MS;
        self.has_running_clock(context).then_some(context.now + step)
    }

    /// The splits of a race that is over.
    pub(crate) fn final_splits(&self) -> Vec<Field> {
        self.splits_at(0)
    }

    /// A real-time game keeps its own clock, and a script or a screen reader wants none.
    fn has_running_clock(&self, context: &Context) -> bool {
        let is_watched = context.frontend.real_time && !context.frontend.piped;
        is_watched && self.is_race() && !self.log.header().game.real_time() && !self.outcome().over
    }

    /// The latest splits and the next one, at the play time `ms`.
    fn splits_at(&self, ms: u64) -> Vec<Field> {
        let (marks, splits) = (self.scene.presentation().split_marks(), self.game.splits());
        let passed = splits.last().map_or(0, |split| split.reached);
        let next = marks.partition_point(|&mark| mark <= passed);
        let first = (next + 1).min(marks.len()).saturating_sub(ROWS);
        let field = |(index, &mark): (usize, &u64)| {
            let own = splits.iter().find(|split| split.reached == mark).map(|split| split.ms);
            let best = self.best.as_ref().and_then(|best| best.split_ms(mark));
            Field::new(mark.to_string(), compared(own, best, (index == next).then_some(ms)))
        };
        marks.iter().enumerate().skip(first).take(ROWS).map(field).collect()
    }
}

/// One's `own` time with its lead or lag. Until there is one, the `best` time is in brackets, with
/// the lag once the `running` time has passed it.
fn compared(own: Option<u64>, best: Option<u64>, running: Option<u64>) -> String {
    match (own, best, running) {
        (Some(own), Some(best), _) => format!("{} {}", difference(own, best), words::tenths(own)),
        (Some(own), None, _) => words::tenths(own),
        (None, Some(best), Some(now)) if now > best => {
            format!("{} ({})", difference(now, best), words::tenths(best))
        }
        (None, Some(best), _) => format!("({})", words::tenths(best)),
        (None, None, _) => "-".into(),
    }
}

/// In seconds, with a minus for a lead.
fn difference(own: u64, best: u64) -> String {
    let (sign, ms) = (if own < best { '-' } else { '+' }, own.abs_diff(best));
    format!("{sign}{}.{}", ms / 1000, ms / 100 % 10)
}
