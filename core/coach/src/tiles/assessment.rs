//! The assessment of one move.

use std::fmt;

use serde::{Serialize, Serializer};
use tilereel_engine::tiles::{Direction, Tiles};

use super::health::Scale;
use super::search::Search;

/// The least health that a move of each grade gives away, worst first.
const GRADES: [(f32, Grade); 3] =
    [(35.0, Grade::Blunder), (22.0, Grade::Mistake), (14.0, Grade::Inaccuracy)];

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// It gave away some health.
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
    /// The health that the spawn took, beyond what was to be expected.
    pub(super) bad_luck: u8,
    /// The health that the slide gave away.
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
        let Some(slide) = comparison.played else { return position };

        let expected = scale.health(slide.expected);
        let loss = (health - expected).max(0.0);
        let grade = GRADES.iter().find(|(least, _)| loss >= *least).map(|&(_, grade)| grade);
        let choices = variant.directions().iter().filter_map(|&way| variant.slide(board, way));
        Self {
            best: if choices.count() > 1 { Some(comparison.best.direction) } else { None },
            grade: if slide.reckless { grade.max(Some(Grade::Mistake)) } else { grade },
            bad_luck: (expected - scale.health(slide.spawned)).round() as u8,
            loss,
            ..position
        }
    }
}
