//! What makes the results of two games comparable.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tiles::RACE;
use crate::{Domain, Kind, OptionValue, Options, Ranking};

/// A game with the options that make its results comparable. Each has its own leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RuleSet {
    game: Kind,
    options: Options,
    #[serde(default = "first_rules")]
    rules: u32,
}

impl RuleSet {
    /// The rule set of a game whose options [`Kind::complete`] has completed, under its
    /// newest rules.
    pub fn new(game: Kind, complete: &Options) -> Self {
        let options = game
            .options()
            .iter()
            .filter(|spec| !spec.is_practice() && (game.0.matters)(spec.name, complete))
            .filter_map(|spec| Some((spec.name.to_owned(), complete.get(spec.name)?.clone())));
        Self { game, options: options.collect(), rules: game.newest_rules() }
    }

    pub(crate) fn under_rules(self, rules: u32) -> Self {
        Self { rules, ..self }
    }

    /// The version of its rules.
    pub fn rules(&self) -> u32 {
        self.rules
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

    /// The tile that its games race to, if they do.
    pub fn race(&self) -> Option<u64> {
        Some(self.options.number(RACE)).filter(|&tile| tile > 0 && self.game.has_tiles())
    }

    /// The same as a race to that tile, or as no race. A game without tiles stays as it is.
    #[must_use]
    pub fn with_race(mut self, tile: Option<u64>) -> Self {
        match tile {
            _ if !self.game.has_tiles() => {}
            Some(tile) => self.options.set(RACE, OptionValue::Number(tile)),
            None => self.options.remove(RACE),
        }
        self
    }

    /// Whether its option `name` has the `given` value, in any spelling.
    pub(crate) fn has_option(&self, name: &str, given: &OptionValue) -> bool {
        let spec = self.game.options().iter().find(|spec| spec.name == name);
        let Some(value) = spec.and_then(|spec| spec.domain.read(given)) else { return false };
        self.options.get(name).map_or(value.is_blank(), |own| *own == value)
    }

    /// Its options in a few words, such as `4x4 hard` or `marathon level 5`.
    pub fn variant(&self) -> String {
        let words = self.game.options().iter().filter_map(|spec| {
            match (spec.domain, self.options.get(spec.name)?) {
                (Domain::Number { default, .. }, &OptionValue::Number(number)) => {
                    (number != default).then(|| format!("{} {number}", spec.name))
                }
                (Domain::Numbers(_), number) => Some(format!("{number} {}", spec.name)),
                (Domain::Tile, tile) => Some(format!("{} {tile}", spec.name)),
                (_, value) => Some(value.to_string()),
            }
        });
        let mut words: Vec<String> = words.collect();
        if self.rules != self.game.newest_rules() {
            words.push(format!("rules {}", self.rules));
        }
        words.join(" ")
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(format!("{} {}", self.game, self.variant()).trim_end())
    }
}

/// The version of the rules in whatever was written before it was kept.
pub(crate) fn first_rules() -> u32 {
    1
}
