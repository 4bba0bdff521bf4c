//! Why a game is off the main leaderboard.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One reason why a game does not rank with the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// The player chose the seed.
    Seeded,
    /// A move was taken back.
    Undo,
    /// The player took a hint or looked ahead.
    Hint,
    /// It goes on from a move of another game.
    Fork,
    /// A set-up position or piece order, or a real-time game without times.
    Custom,
    /// A program played it.
    Bot,
    /// It was played in another program.
    Foreign,
}

const NAMES: [(Mark, &str); 7] = [
    (Mark::Seeded, "seeded"),
    (Mark::Undo, "undo"),
    (Mark::Hint, "hint"),
    (Mark::Fork, "fork"),
    (Mark::Custom, "custom"),
    (Mark::Bot, "bot"),
    (Mark::Foreign, "foreign"),
];

/// A set of marks. It is written as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Mark>", into = "Vec<Mark>")]
pub struct Marks(u32);

impl Marks {
    /// The set with `mark` added.
    #[must_use]
    pub fn with(self, mark: Mark) -> Self {
        Self(self.0 | 1 << mark as u32)
    }

    /// The set with `mark` taken out.
    #[must_use]
    pub fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(1 << mark as u32))
    }

    /// Whether it holds `mark`.
    pub fn has(self, mark: Mark) -> bool {
        self.with(mark) == self
    }

    /// Whether the game is unmarked.
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Its marks, always in the same order.
    pub fn iter(self) -> impl Iterator<Item = Mark> {
        NAMES.into_iter().map(|(mark, _)| mark).filter(move |&mark| self.has(mark))
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        marks.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Vec<Mark>> for Marks {
    fn from(marks: Vec<Mark>) -> Self {
        marks.into_iter().collect()
    }
}

impl From<Marks> for Vec<Mark> {
    fn from(marks: Marks) -> Self {
        marks.iter().collect()
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.iter().map(|mark| NAMES[mark as usize].1).collect();
        formatter.pad(&names.join(", "))
    }
}
