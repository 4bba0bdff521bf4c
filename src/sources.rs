//! What `ID|FILE` stands for: a stored game, a file, a folder, or a game with a referee.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tilereel_app::Watching;
use tilereel_client::{Api, GameAddress};
use tilereel_engine::projection::Summary;
use tilereel_engine::{Log, json, limits};
use tilereel_imports::Found;
use tilereel_protocol::Code;

use crate::home::Home;
use crate::output::InvalidGame;

/// No file that stands beside another is more than a line long.
const LARGEST_SIBLING: u64 = 4096;

/// A log that was read, but not yet judged.
pub(crate) struct Loaded {
    pub(crate) log: Log,
    /// Its format and what is worth knowing about it, if it is from a file.
    pub(crate) file: Option<(&'static str, Vec<String>)>,
}

impl Loaded {
    pub(crate) fn is_stored(&self) -> bool {
        self.file.is_none()
    }

    pub(crate) fn into_watching(self) -> Watching {
        let stored = self.is_stored();
        Watching::new(self.log, stored)
    }
}

/// Takes each log with the name of its source, or the reason why it could not be read.
pub(crate) type Visit<'a> =
    dyn FnMut(&str, Result<Loaded, tilereel_imports::Error>) -> Result<()> + 'a;

/// Visits the stored game that `source` names, or every log in the file or folder.
pub(crate) fn each_log(source: &Path, home: &Home, visit: &mut Visit<'_>) -> Result<()> {
    let text = source.to_string_lossy();
    let could_be_an_id = text.chars().all(|letter| letter.is_ascii_alphanumeric());
    if could_be_an_id && !source.is_file() {
        match home.store.resolve(&text) {
            Ok(id) => {
                return visit(id.as_str(), Ok(Loaded { log: home.store.log(id)?, file: None }));
            }
            Err(error) if !source.is_dir() => return Err(error.into()),
            Err(_) => {}
        }
    }
    files(source)?
        .iter()
        .try_for_each(|file| each_in_file(open(file)?, file, source.is_dir(), visit))
}

/// The one valid log that `source` stands for.
pub(crate) fn one_log(source: &Path, home: &Home) -> Result<Loaded> {
    let mut only = None;
    each_log(source, home, &mut |name, loaded| {
        if only.is_some() {
            bail!(
                "{} holds several games; import it, and then name one by its ID",
                source.display()
            );
        }
        only = Some(valid(name, loaded)?);
        Ok(())
    })?;
    only.with_context(|| format!("{} holds no game", source.display()))
}

/// The log, if it could be read and is valid.
pub(crate) fn valid(name: &str, loaded: Result<Loaded, tilereel_imports::Error>) -> Result<Loaded> {
    let loaded = loaded.map_err(|error| unreadable(name, &error))?;
    // The store takes in nothing that it has not replayed.
    if !loaded.is_stored() {
        summary(name, &loaded.log)?;
    }
    Ok(loaded)
}

/// The results of `log`, if every move is possible and any receipt fits it.
pub(crate) fn summary(name: &str, log: &Log) -> Result<Summary> {
    let invalid = |reason: &dyn Display| InvalidGame(format!("{name} is invalid: {reason}"));
    let mut summary = Summary::of(log).map_err(|reason| invalid(&reason))?;
    let receipt = tilereel_receipt::check(log).map_err(|reason| invalid(&reason))?;
    summary.signer = receipt.map(|receipt| receipt.kid);
    Ok(summary)
}

/// Whether `error` says that a referee's game has no log yet, since it is still being played.
pub(crate) fn is_live(error: &anyhow::Error) -> bool {
    error.downcast_ref().and_then(tilereel_client::Error::code) == Some(Code::NotOver)
}

pub(crate) fn unreadable(name: &str, error: &tilereel_imports::Error) -> anyhow::Error {
    let message = format!("{name}: {error}");
    if error.is_invalid() { InvalidGame(message).into() } else { anyhow!(message) }
}

/// The file at `path`, or all in that folder and below but the hidden ones, by name.
pub(crate) fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let shown = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let mut files = shown.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>>>()?;
    files.retain(|file| file.is_file());
    if files.is_empty() {
        bail!("{} holds no files", path.display());
    }
    Ok(files)
}

/// Visits every log in a file. In a folder, one that only goes with another file is passed over.
pub(crate) fn each_in_file(
    source: impl Read,
    path: &Path,
    in_folder: bool,
    visit: &mut Visit<'_>,
) -> Result<()> {
    let name = path.display().to_string();
    let sibling = |sibling: &str| {
        let path = path.with_file_name(sibling);
        if !path.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(LARGEST_SIBLING).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let context = tilereel_imports::Context::new(&file_name).with_sibling(&sibling);
    for found in tilereel_imports::read(BufReader::with_capacity(1 << 16, source), context) {
        if !(in_folder && found.as_ref().is_err_and(tilereel_imports::Error::is_companion)) {
            let loaded =
                |Found { log, format, remarks, .. }| Loaded { log, file: Some((format, remarks)) };
            visit(&name, found.map(loaded))?;
        }
    }
    Ok(())
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    if let Some(address) = path.to_str().filter(|text| GameAddress::is_meant(text)) {
        let GameAddress { referee, id } = GameAddress::parse(address)?;
        return Ok(Box::new(io::Cursor::new(json::encode(&Api::new(referee).log(id)?))));
    }
    let open = || -> Result<File> {
        let file = File::open(path)?;
        limits::FILE.check(file.metadata()?.len().try_into().unwrap_or(usize::MAX))?;
        Ok(file)
    };
    Ok(Box::new(open().with_context(|| format!("cannot read {}", path.display()))?))
}
