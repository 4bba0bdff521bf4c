//! Writing games to files, for the `export` command and for the list of games.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use jiff::tz::TimeZone;
use tilereel_app::words::counted;
use tilereel_engine::projection::Summary;
use tilereel_engine::{Id, Log, json, reel};
use tilereel_store::{Progress, Store};

use crate::arguments::Format;
use crate::destination::{Destination, Volumes};
use crate::output::harmless_json;
use crate::spreadsheet;

/// A file of logs, as JSON or else as `.reel`.
pub(crate) struct LogFile {
    volumes: Volumes,
    format: Format,
    games: u64,
}

/// What an export has written.
pub(crate) struct Written {
    /// Such as "3 games".
    pub(crate) what: String,
    /// There are none if it went to standard output.
    pub(crate) files: Vec<PathBuf>,
}

/// The sentence that ends an export.
pub(crate) fn wrote(what: &str, files: &[PathBuf]) -> String {
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    format!("Wrote {what} to {}.", names.join(", "))
}

impl LogFile {
    /// `None` is standard output.
    pub(crate) fn new(path: Option<PathBuf>, format: Format, overwrite: bool) -> Result<Self> {
        Ok(Self { volumes: Volumes::new(path, overwrite)?, format, games: 0 })
    }

    pub(crate) fn add(&mut self, log: &Log) -> Result<()> {
        self.games += 1;
        if self.format == Format::Json {
            self.volumes.write(format!("{}\n", harmless_json(json::encode(log))).as_bytes())
        } else {
            self.volumes.write(&reel::encode(log))
        }
    }

    /// Adds the stored games that are `wanted`, or else all of them.
    pub(crate) fn add_stored(
        &mut self,
        store: &Store,
        wanted: Option<&[Summary]>,
        progress: Progress,
    ) -> Result<()> {
        let mut added = Ok(());
        let add = |log: Log| {
            added = self.add(&log);
            if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match wanted {
            Some(games) => {
                let ids: HashSet<Id> = games.iter().filter_map(|game| game.id).collect();
                store.each_log_of(&ids, progress, add)?;
            }
            None => store.each_log(progress, add)?,
        }
        added
    }

    pub(crate) fn finish(self) -> Result<Written> {
        Ok(Written { what: counted(self.games, "game"), files: self.volumes.finish()? })
    }
}

/// Writes `games` as CSV. `None` is standard output.
pub(crate) fn csv(games: &[Summary], path: Option<PathBuf>, overwrite: bool) -> Result<Written> {
    let mut destination = Destination::new(path, overwrite)?;
    spreadsheet::write(games, &TimeZone::system(), &mut destination)?;
    let files = destination.finish()?.into_iter().collect();
    Ok(Written { what: counted(games.len() as u64, "game"), files })
}
