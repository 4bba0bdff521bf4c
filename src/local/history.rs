//! Changing and exporting the games of the local store.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use indicatif::DecimalBytes;
use tilereel_app::ports::{Failure, History};
use tilereel_app::words::counted;
use tilereel_engine::Id;
use tilereel_engine::projection::Summary;
use tilereel_store::Compaction;

use crate::arguments::Format;
use crate::exporting::{self, LogFile, Written};
use crate::home::Home;

pub(super) struct LocalHistory(pub(super) Home);

impl History for LocalHistory {
    fn rename(&self, id: Id, name: &str) -> Result<(), Failure> {
        self.0.store.rename(id, name)?;
        Ok(())
    }

    fn delete(&self, id: Id) -> Result<(), Failure> {
        self.0.delete(&[id])?;
        Ok(())
    }

    fn export(&self, games: &[Summary], file: &str) -> Result<String, Failure> {
        let Written { what, files } = self.write(games, typed_path(file)?)?;
        Ok(exporting::wrote(&what, &files))
    }

    fn compact(&self) -> Result<Vec<String>, Failure> {
        Ok(compaction_report(&self.0.compact(&|_, _| {})?))
    }
}

impl LocalHistory {
    fn write(&self, games: &[Summary], path: PathBuf) -> Result<Written> {
        ensure!(!path.exists(), "{} exists; choose another name", path.display());
        match path.extension().and_then(|ending| Format::of_ending(ending.to_str()?)) {
            Some(Format::Csv) => exporting::csv(games, Some(path), false),
            Some(format @ (Format::Reel | Format::Json)) => {
                let mut file = LogFile::new(Some(path), format, false)?;
                file.add_stored(&self.0.store, Some(games), &|_, _| {})?;
                file.finish()
            }
            _ => bail!("end the name in .csv, .reel or .json"),
        }
    }
}

/// The whole path, so that the player can find the file. No shell has expanded `~` here.
fn typed_path(typed: &str) -> Result<PathBuf> {
    let path = match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(inside), Some(home)) => home.join(inside),
        _ => typed.into(),
    };
    Ok(std::path::absolute(path)?)
}

/// What a compaction did, in sentences.
pub(crate) fn compaction_report(compaction: &Compaction) -> Vec<String> {
    let erased = match compaction.erased {
        0 => "There was no deleted game to erase.".into(),
        erased => format!("Erased {}.", counted(erased, "deleted game")),
    };
    let (games, size) = (counted(compaction.games, "game"), DecimalBytes(compaction.bytes_after));
    let saved = match compaction.bytes_saved() {
        0 => "no room was saved".into(),
        saved => format!("{} were saved", DecimalBytes(saved)),
    };
    let mut lines = vec![erased, format!("The store holds {games} in {size}; {saved}.")];
    for path in &compaction.removed {
        lines
            .push(format!("Removed {}, an old copy that the store does not need.", path.display()));
    }
    for path in &compaction.left {
        lines.push(format!("{} was left as it is, and may hold deleted games.", path.display()));
    }
    lines
}
