//! What a game says about itself, so that no other code has to know it.

use crate::{Dealt, Game, Header, OptionSpec, Options, SetupError};

/// All that the rest of the program knows about a game before it is played.
///
/// Make one as a `static`, and give it to [`Kind::register`](crate::Kind::register).
#[derive(Debug)]
pub struct Spec {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) versions: &'static [StartGame],
    pub(crate) real_time: bool,
    pub(crate) options: &'static [OptionSpec],
    pub(crate) figures: &'static [Figure],
    pub(crate) matters: fn(&str, &Options) -> bool,
    pub(crate) ranking: fn(&Options) -> Ranking,
    pub(crate) pace_limit: Option<PaceLimit>,
}

/// Starts a game under one version of its rules.
pub type StartGame = fn(&Setup<'_>) -> Result<Game, SetupError>;

/// What a game starts from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// The header of its log.
    pub header: &'a Header,
    /// The header's options, checked and with the defaults filled in.
    pub options: Options,
    /// What has been dealt so far, if a referee keeps the seed.
    pub dealt: Option<&'a Dealt>,
}

impl Spec {
    /// A game of turns, with no options or figures, that ranks by score.
    ///
    /// `versions` starts it under version 1 of its rules, then 2, and so on. To change a rule, add
    /// a version: new games take the last, and each log keeps the one that it was played under.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        versions: &'static [StartGame],
    ) -> Self {
        assert!(!versions.is_empty(), "a game needs rules");
        Self {
            name,
            about,
            versions,
            real_time: false,
            options: &[],
            figures: &[],
            matters: |_, _| true,
            ranking: |_| Ranking::Score,
            pace_limit: None,
        }
    }

    /// The same for a game that moves on by itself.
    #[must_use]
    pub const fn in_real_time(self) -> Self {
        Self { real_time: true, ..self }
    }

    /// The same with options, which become flags and menu rows.
    #[must_use]
    pub const fn with_options(self, options: &'static [OptionSpec]) -> Self {
        Self { options, ..self }
    }

    /// The same with a test of whether an option has any effect, given the others. One that has
    /// none does not split the leaderboard.
    #[must_use]
    pub const fn with_relevance(self, matters: fn(&str, &Options) -> bool) -> Self {
        Self { matters, ..self }
    }

    /// The same with results of its own, the most telling first.
    #[must_use]
    pub const fn with_figures(self, figures: &'static [Figure]) -> Self {
        Self { figures, ..self }
    }

    /// The same with another way to rank.
    #[must_use]
    pub const fn with_ranking(self, ranking: fn(&Options) -> Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// The same with a pace past which the audit warns.
    #[must_use]
    pub const fn with_pace_limit(self, limit: PaceLimit) -> Self {
        Self { pace_limit: Some(limit), ..self }
    }
}

/// A result that only some games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// Its name in JSON.
    pub name: &'static str,
    /// Its name on screen.
    pub label: &'static str,
    /// Whether it takes few values, so that games are worth counting by it.
    pub milestone: bool,
}

impl Figure {
    /// A figure with those fields.
    pub const fn new(name: &'static str, label: &'static str, milestone: bool) -> Self {
        Self { name, label, milestone }
    }
}

/// What decides a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// The highest score.
    Score,
    /// The shortest time, among won games.
    Time,
}

/// How fast a person can make those moves that need a key press each, however keys repeat.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PaceLimit {
    /// What such moves are called, in the plural.
    pub name: &'static str,
    /// Whether a move is one of them, given the codes of the move before it and of the move itself.
    pub counts: fn(u8, u8) -> bool,
    /// Pairs of a count and a rate. `(50, 30)` means that no person makes 50 such moves in a row
    /// at more than 30 a second.
    pub bounds: &'static [(usize, u64)],
}

impl PaceLimit {
    /// A limit with those fields.
    pub const fn new(
        name: &'static str,
        counts: fn(u8, u8) -> bool,
        bounds: &'static [(usize, u64)],
    ) -> Self {
        Self { name, counts, bounds }
    }
}
