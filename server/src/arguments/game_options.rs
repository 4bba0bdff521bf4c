//! The flags of a contest's game, which follow from what the games say of themselves.

use clap::Args;
use tilereel_engine::{Kind, OptionValue, Options};

/// A flag for each option of any game, other than those for practice.
pub(crate) struct GameOptions(pub(crate) Options);

impl GameOptions {
    fn names() -> Vec<&'static str> {
        let options = Kind::all().into_iter().flat_map(Kind::options);
        let mut names: Vec<_> =
            options.filter(|spec| !spec.is_practice()).map(|spec| spec.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl Args for GameOptions {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |name| {
            clap::Arg::new(name).long(name).value_name("VALUE").help("As in `tilereel play`")
        };
        command.args(Self::names().into_iter().map(flag))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GameOptions {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let chosen = Self::names().into_iter().filter_map(|name| {
            Some((name.to_owned(), OptionValue::Text(matches.get_one::<String>(name)?.clone())))
        });
        Ok(Self(chosen.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}
