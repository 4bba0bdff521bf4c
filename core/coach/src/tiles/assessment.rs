//! The assessment of one move.

use std::fmt;

use serde::{Serialize, Serializer};
use tilereel_engine::tiles::{Direction, Tiles};

use super::health::Scale;
use super::reason::Reason;
use super::search::Search;

/// The least health that a move of each grade gives away, worst first.
const GRADES: [(f32, Grade); 3] =
    [(35.0, Grade::Blunder), (22.0, Grade::Mistake), (14.0, Grade::Inaccuracy)];

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// It gave away a little.
    Inaccuracy,
    /// It gave away much, or risked the game on one spawn when it need not have.
    Mistake,
    /// It gave away a great deal.
    Blunder,
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A position, and the slide that was played in it. There may be millions, so it is kept small.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Assessment {
    pub(super) health: u8,
    /// The best slide, if the player slid and had a choice.
    pub(super) best: Option<Direction>,
    pub(super) grade: Option<Grade>,
    /// Only a graded slide has one.
    pub(super) reason: Option<Reason>,
    /// The points of health or of chance that the spawn took, beyond what was to be expected.
    pub(super) bad_luck: u8,
    /// The points that the slide gave away.
    pub(super) loss: f32,
}

impl Assessment {
    /// Judges `tiles`, and the slide `played` there, which comes with the game after it.
    pub(super) fn new(
        search: &mut Search,
        tiles: &Tiles,
        played: Option<(Direction, &Tiles)>,
    ) -> Self {
        let (board, variant) = (tiles.board(), tiles.variant());
        let played = played.map(|(direction, next)| (direction, next.board()));
        let Some(comparison) = search.compare(board, variant, played) else {
            return Self::default();
        };
        let scale = Scale::of(board, variant);
        let health = scale.health(comparison.best.cost);
        let position = Self { health: (health.round() as u8).max(1), ..Self::default() };
        let (Some(slide), Some((direction, _))) = (comparison.played, played) else {
            return position;
        };

        let expected = scale.health(slide.expected);
        let loss = (health - expected).max(0.0);
        let grade = GRADES.iter().find(|(least, _)| loss >= *least).map(|&(_, grade)| grade);
        let grade = if slide.reckless { grade.max(Some(Grade::Mistake)) } else { grade };
        let best = comparison.best.direction;
        Self {
            best: (crate::slides::possible(board, variant).count() > 1).then_some(best),
            grade,
            reason: grade.and_then(|_| Reason::find(board, variant, direction, best)),
            bad_luck: (expected - scale.health(slide.spawned)).round() as u8,
            loss,
            ..position
        }
    }

    /// A player who chose a graded move does not get to blame the spawn.
    pub(super) fn is_luck(&self) -> bool {
        self.grade.is_none() && f32::from(self.bad_luck) > self.loss
    }
}
