//! A game's options: what may be chosen, and the one place that checks a choice.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::tiles::FIRST_SPLIT;

/// Chosen options, by name.
// A sorted list, since there are two or three and every replay copies them several times.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Options(Vec<(String, OptionValue)>);

/// The value of one option. Text stands for any of them, as it does on a command line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged, expecting = "an option must be a whole number, a text or a list of texts")]
#[non_exhaustive]
pub enum OptionValue {
    /// A word or a size.
    Text(String),
    /// A whole number.
    Number(u64),
    /// Rows of a position, the top one first.
    Rows(Vec<String>),
}

/// An option that a game takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its name in logs, and its flag.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Its possible values.
    pub domain: Domain,
    /// What a menu shows after its value, such as `%`.
    pub unit: &'static str,
    /// Another option, and the word that it must have for this one to exist.
    condition: Option<(&'static str, &'static str)>,
}

/// The possible values of an option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Domain {
    /// `ROWSxCOLS`, each 2 to 10, by default `4x4`. One number stands for a square.
    Size,
    /// A whole number.
    #[non_exhaustive]
    Number {
        /// The smallest.
        least: u64,
        /// The largest.
        most: u64,
        /// The one that stands if none is chosen.
        default: u64,
    },
    /// One of these numbers, by default the first.
    Numbers(&'static [u64]),
    /// One of these words, by default the first.
    Choice(&'static [&'static str]),
    /// A tile from 8 up, or `off`, as it is by default.
    Tile,
    /// For practice: any run of these letters.
    Letters(&'static str),
    /// For practice: rows of a position. In one text, commas or slashes part them.
    Rows,
}

/// Why a game cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

impl SetupError {
    /// An error with that message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl Options {
    /// The value chosen for `name`.
    pub fn get(&self, name: &str) -> Option<&OptionValue> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, value)| value)
    }

    /// Chooses `value` for `name`.
    pub fn set(&mut self, name: &str, value: OptionValue) {
        match self.0.binary_search_by(|(other, _)| other.as_str().cmp(name)) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (name.to_owned(), value)),
        }
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| other != name);
    }

    /// Each name with its value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &OptionValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether nothing is chosen.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text chosen for `name`, or an empty one.
    pub fn text(&self, name: &str) -> &str {
        match self.get(name) {
            Some(OptionValue::Text(text)) => text,
            _ => "",
        }
    }

    /// The number chosen for `name`, or 0.
    pub fn number(&self, name: &str) -> u64 {
        match self.get(name) {
            Some(&OptionValue::Number(number)) => number,
            _ => 0,
        }
    }

    pub(crate) fn rows(&self, name: &str) -> &[String] {
        match self.get(name) {
            Some(OptionValue::Rows(rows)) => rows,
            _ => &[],
        }
    }

    pub(crate) fn completed(&self, game: &str, specs: &[OptionSpec]) -> Result<Self, SetupError> {
        let mut complete = Self::default();
        for (name, given) in &self.0 {
            let Some(spec) = specs.iter().find(|spec| spec.name.eq_ignore_ascii_case(name)) else {
                let names: Vec<&str> = specs.iter().map(|spec| spec.name).collect();
                let (name, names) = (excerpt(name), names.join(", "));
                return Err(SetupError(format!("{game} has no option {name}; it takes {names}")));
            };
            let value = spec.domain.read(given).ok_or_else(|| {
                let given = excerpt(&given.to_string());
                SetupError(format!("{} must be {}, not {given}", spec.name, spec.domain))
            })?;
            if !value.is_blank() {
                complete.set(spec.name, value);
            }
        }
        for spec in specs {
            let is_given = complete.get(spec.name).is_some();
            match spec.condition {
                Some((other, word)) if !spec.applies_to(&complete) => {
                    if is_given {
                        return Err(SetupError(format!("{} needs the {other} {word}", spec.name)));
                    }
                }
                _ if is_given => {}
                _ => {
                    if let Some(default) = spec.domain.default_value() {
                        complete.set(spec.name, default);
                    }
                }
            }
        }
        Ok(complete)
    }
}

impl FromIterator<(String, OptionValue)> for Options {
    fn from_iter<I: IntoIterator<Item = (String, OptionValue)>>(pairs: I) -> Self {
        let mut pairs: Vec<(String, OptionValue)> = pairs.into_iter().collect();
        // Of two with one name, the later stands.
        pairs.reverse();
        pairs.sort_by(|(one, _), (other, _)| one.cmp(other));
        pairs.dedup_by(|(one, _), (other, _)| one == other);
        Self(pairs)
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs;

        impl<'de> Visitor<'de> for Pairs {
            type Value = Options;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a map")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Options, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect()
            }
        }
        deserializer.deserialize_map(Pairs)
    }
}

impl OptionValue {
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::Number(_) => false,
            Self::Rows(rows) => rows.is_empty(),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => formatter.write_str(text),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Rows(rows) => formatter.write_str(&rows.join(",")),
        }
    }
}

impl OptionSpec {
    /// An option with those fields.
    pub const fn new(name: &'static str, help: &'static str, domain: Domain) -> Self {
        Self { name, help, domain, unit: "", condition: None }
    }

    /// The same with a unit.
    #[must_use]
    pub const fn with_unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// The same for an option that exists only while an earlier one, `other`, is `word`.
    ///
    /// So a new mode can bring options that the logs of other modes never hold.
    #[must_use]
    pub const fn only_with(self, other: &'static str, word: &'static str) -> Self {
        Self { condition: Some((other, word)), ..self }
    }

    /// Whether it exists beside those `options`.
    pub fn applies_to(&self, options: &Options) -> bool {
        self.condition.is_none_or(|(other, word)| options.text(other).eq_ignore_ascii_case(word))
    }

    /// Whether choosing it sets the game up by hand, which keeps it off the leaderboard.
    pub fn is_practice(&self) -> bool {
        matches!(self.domain, Domain::Letters(_) | Domain::Rows)
    }
}

impl Domain {
    /// A [`Domain::Number`] with those fields.
    pub const fn number(least: u64, most: u64, default: u64) -> Self {
        Self::Number { least, most, default }
    }

    fn default_value(self) -> Option<OptionValue> {
        match self {
            Self::Size => Some(OptionValue::Text("4x4".into())),
            Self::Number { default, .. } => Some(OptionValue::Number(default)),
            Self::Numbers(numbers) => Some(OptionValue::Number(numbers[0])),
            Self::Choice(words) => Some(OptionValue::Text(words[0].into())),
            Self::Tile | Self::Letters(_) | Self::Rows => None,
        }
    }

    pub(crate) fn read(self, given: &OptionValue) -> Option<OptionValue> {
        if let (Self::Number { least, most, .. }, OptionValue::Number(number)) = (self, given) {
            return (least..=most).contains(number).then(|| given.clone());
        }
        let mut text = given.to_string();
        text.retain(|letter| !letter.is_whitespace());
        match self {
            Self::Size => {
                let (rows, columns) = size(&text)?;
                Some(OptionValue::Text(format!("{rows}x{columns}")))
            }
            Self::Number { least, most, .. } => {
                let number = text.parse().ok().filter(|number| (least..=most).contains(number));
                number.map(OptionValue::Number)
            }
            Self::Numbers(numbers) => {
                text.parse().ok().filter(|number| numbers.contains(number)).map(OptionValue::Number)
            }
            Self::Choice(words) => {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(&text))?;
                Some(OptionValue::Text((*word).into()))
            }
            Self::Tile if text.eq_ignore_ascii_case("off") => {
                Some(OptionValue::Text(String::new()))
            }
            Self::Tile => {
                let is_tile = |tile: &u64| tile.is_power_of_two() && *tile >= FIRST_SPLIT;
                text.parse().ok().filter(is_tile).map(OptionValue::Number)
            }
            Self::Letters(allowed) => {
                text.make_ascii_uppercase();
                let known = text.chars().all(|letter| allowed.contains(letter));
                known.then_some(OptionValue::Text(text))
            }
            Self::Rows => {
                let rows = text.split([',', '/']).filter(|row| !row.is_empty());
                Some(OptionValue::Rows(rows.map(str::to_owned).collect()))
            }
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(formatter, "N or ROWSxCOLS, each from 2 to 10"),
            Self::Number { least, most, .. } => write!(formatter, "from {least} to {most}"),
            Self::Numbers(numbers) => {
                let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
                write!(formatter, "one of {}", numbers.join(", "))
            }
            Self::Choice(words) => write!(formatter, "one of {}", words.join(", ")),
            Self::Tile => write!(formatter, "a tile from {FIRST_SPLIT} up, such as 512"),
            Self::Letters(letters) => write!(formatter, "letters out of {letters}"),
            Self::Rows => write!(formatter, "rows parted by commas, the top one first"),
        }
    }
}

/// The rows and columns that a [`Domain::Size`] names.
pub(crate) fn size(text: &str) -> Option<(u8, u8)> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| (2..=10).contains(side));
    Some((side(rows)?, side(columns)?))
}

/// A stranger's text, quoted, escaped and short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
