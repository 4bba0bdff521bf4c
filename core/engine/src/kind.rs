//! The registry of games.

use std::fmt;
use std::sync::{PoisonError, RwLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Figure, OptionSpec, Options, PaceLimit, SetupError, Spec, blocks, tiles};

/// The games that the program has added to the built-in ones.
static REGISTERED: RwLock<Vec<Kind>> = RwLock::new(Vec::new());

/// One of the games.
#[derive(Clone, Copy)]
pub struct Kind(pub(crate) &'static Spec);

impl Kind {
    /// The built-in games, the default first.
    pub const ALL: &'static [Self] =
        &[Self(&tiles::FOUR_WAY), Self(&tiles::EIGHT_WAY), Self(&blocks::SPEC)];

    /// Adds a game to this process, so that its logs can be read, verified and ranked.
    pub fn register(spec: &'static Spec) -> Result<Self, SetupError> {
        let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
        if Self::ALL.iter().chain(&*registered).any(|kind| kind.is_named(spec.name)) {
            return Err(SetupError(format!("there is a game named {} already", spec.name)));
        }
        registered.push(Self(spec));
        Ok(Self(spec))
    }

    /// The built-in games, and then the registered ones.
    pub fn all() -> Vec<Self> {
        [Self::ALL, &REGISTERED.read().unwrap_or_else(PoisonError::into_inner)].concat()
    }

    /// The game of that name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let find = |kinds: &[Self]| kinds.iter().copied().find(|kind| kind.is_named(name));
        find(Self::ALL).or_else(|| find(&Self::all()))
    }

    fn is_named(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name.trim())
    }

    /// Its name in logs and commands.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What it is, in a line.
    pub fn about(self) -> &'static str {
        self.0.about
    }

    /// Whether it moves on by itself.
    pub fn real_time(self) -> bool {
        self.0.real_time
    }

    /// Whether it is 2048 or 1024.
    pub fn has_tiles(self) -> bool {
        std::ptr::eq(self.0, &tiles::FOUR_WAY) || std::ptr::eq(self.0, &tiles::EIGHT_WAY)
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

    /// The version of its rules that new games follow. Every earlier one stays playable.
    pub fn newest_rules(self) -> u32 {
        self.0.versions.len() as u32
    }

    /// How fast a person can play it, if it says.
    pub fn pace_limit(self) -> Option<PaceLimit> {
        self.0.pace_limit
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
        let place = |kind: &Self| Self::ALL.iter().take_while(|&listed| listed != kind).count();
        place(self).cmp(&place(other)).then_with(|| self.name().cmp(other.name()))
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
