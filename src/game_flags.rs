//! The flags that choose a game. Those of its options come from the engine's registry.

use std::collections::BTreeMap;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use tilereel_app::{NewGame, Seed};
use tilereel_engine::{Kind, OptionValue, Options, SetupError};

#[derive(Args)]
pub(crate) struct GameFlags {
    /// The game
    #[arg(value_parser = game_parser(), ignore_case = true, default_value = Kind::default().name())]
    game: Kind,
    /// Any text; the same one always brings the same tiles or pieces. Such games rank among themselves
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// The seed that everyone has on this UTC day
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// The daily seed of an earlier day, such as 2026-01-31. A game played late does not rank
    #[arg(long, value_name = "DATE", conflicts_with_all = ["seed", "daily"])]
    day: Option<String>,
    #[command(flatten)]
    options: OptionFlags,
}

impl GameFlags {
    pub(crate) fn choices(&self) -> Result<NewGame, SetupError> {
        let seed = if self.daily {
            Seed::Daily
        } else if let Some(day) = &self.day {
            Seed::Day(day.clone())
        } else {
            self.seed.clone().map_or(Seed::Random, Seed::Chosen)
        };
        Ok(NewGame::new(self.game, self.game.complete(&self.options.0)?, seed))
    }
}

pub(crate) fn game_parser() -> impl TypedValueParser<Value = Kind> {
    let names =
        Kind::all().into_iter().map(|kind| PossibleValue::new(kind.name()).help(kind.about()));
    PossibleValuesParser::new(names).try_map(|name| Kind::named(&name).ok_or("no such game"))
}

/// A flag for each option of any game, as it was typed.
pub(crate) struct OptionFlags(pub(crate) Options);

impl Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        // Games may share a flag, with one meaning or with several.
        let mut meanings: BTreeMap<&str, BTreeMap<String, Vec<&str>>> = BTreeMap::new();
        for kind in Kind::all() {
            for spec in kind.options() {
                let meaning = format!("{} ({})", spec.help, spec.domain);
                meanings
                    .entry(spec.name)
                    .or_default()
                    .entry(meaning)
                    .or_default()
                    .push(kind.name());
            }
        }
        command.args(meanings.into_iter().map(|(name, meanings)| {
            let lines =
                meanings.iter().map(|(meaning, games)| format!("{}: {meaning}", games.join(", ")));
            let help = lines.collect::<Vec<_>>().join("\n");
            Arg::new(name).long(name).value_name("VALUE").help(help).help_heading("Game options")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Kind::all().into_iter().flat_map(Kind::options).filter_map(|spec| {
            let text: &String = matches.get_one(spec.name)?;
            Some((spec.name.to_owned(), OptionValue::Text(text.clone())))
        });
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
