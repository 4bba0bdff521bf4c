//! The registry of games, and the rule sets that their options make.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Domain, Game, Header, OptionSpec, OptionValue, Options, SetupError, blocks, tiles};

/// All that the rest of the program knows about a game before it is played.
pub(crate) struct Spec {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) real_time: bool,
    pub(crate) options: &'static [OptionSpec],
    pub(crate) figures: &'static [Figure],
    /// Takes the header's options completed.
    pub(crate) start: fn(&Header, &Options) -> Result<Game, SetupError>,
    /// Whether an option has any effect, given the others.
    pub(crate) matters: fn(&str, &Options) -> bool,
    pub(crate) ranking: fn(&Options) -> Ranking,
}

/// One of the games.
#[derive(Clone, Copy)]
pub struct Kind(&'static Spec);

impl Kind {
    /// Every game, the default first.
    pub const ALL: &'static [Self] =
        &[Self(&tiles::FOUR_WAY), Self(&tiles::EIGHT_WAY), Self(&blocks::SPEC)];

    /// The game of that name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Its name in logs and commands.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What it is, in a sentence.
    pub fn about(self) -> &'static str {
        self.0.about
    }

    /// Whether it moves on by itself.
    pub fn real_time(self) -> bool {
        self.0.real_time
    }

    /// The options that it takes.
    pub fn options(self) -> &'static [OptionSpec] {
        self.0.options
    }

    /// What its [`Outcome::figures`](crate::Outcome::figures) are, the most telling first.
    pub fn figures(self) -> &'static [Figure] {
        self.0.figures
    }

    /// `given`, checked, spelled in the one usual way, and with the defaults filled in.
    pub fn complete(self, given: &Options) -> Result<Options, SetupError> {
        given.completed(self.name(), self.options())
    }

    pub(crate) fn start(self, header: &Header) -> Result<Game, SetupError> {
        (self.0.start)(header, &self.complete(&header.options)?)
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Kind {}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Kind {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let place = |kind: &Self| Self::ALL.iter().position(|listed| listed == kind);
        place(self).cmp(&place(other))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| serde::de::Error::custom("unknown game"))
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

/// What decides a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// The highest score.
    Score,
    /// The shortest time, among won games.
    Time,
}

/// A game with the options that make its results comparable. Each has its own leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RuleSet {
    game: Kind,
    options: Options,
}

impl RuleSet {
    /// The rule set of a game whose options [`Kind::complete`] has completed.
    pub fn new(game: Kind, complete: &Options) -> Self {
        let options = game
            .options()
            .iter()
            .filter(|spec| !spec.is_practice() && (game.0.matters)(spec.name, complete))
            .filter_map(|spec| Some((spec.name.to_owned(), complete.get(spec.name)?.clone())));
        Self { game, options: options.collect() }
    }

    /// Its game.
    pub fn game(&self) -> Kind {
        self.game
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What decides a rank in it.
    pub fn ranking(&self) -> Ranking {
        (self.game.0.ranking)(&self.options)
    }

    /// Its options in a few words, such as `4x4 hard` or `marathon level 5`.
    pub fn variant(&self) -> String {
        let words = self.game.options().iter().filter_map(|spec| {
            match (spec.domain, self.options.get(spec.name)?) {
                (Domain::Number { default, .. }, &OptionValue::Number(number)) => {
                    (number != default).then(|| format!("{} {number}", spec.name))
                }
                (_, value) => Some(value.to_string()),
            }
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.game, self.variant())
    }
}
