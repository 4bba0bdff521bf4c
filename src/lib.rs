//! The `tilereel` command: arguments in, an exit status out.

mod arguments;
mod commands;
mod destination;
mod exporting;
mod game_flags;
mod home;
mod interactive;
mod judgement;
mod local;
mod output;
mod sources;
mod spreadsheet;

use std::process::ExitCode;

use clap::Parser;

use arguments::Arguments;
use output::Status;

/// Carries out the command line of this process.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let status = commands::run(Arguments::parse()).unwrap_or_else(|error| output::failure(&error));
    ExitCode::from(match status {
        Status::Success => 0,
        Status::Invalid => 1,
        Status::Failed => 2,
    })
}
