//! Reading journals, and folding those that nobody holds into the store.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tilereel_engine::reel::{self, Broken};
use tilereel_engine::{Id, Log, ReadError, verify};

use crate::admit::Batch;
use crate::error::{At, Error, Result};
use crate::home::{Home, if_present, names_in};
use crate::lease::Lease;
use crate::lock::Lock;

/// Every record ends with its link: these two bytes, then eight of a hash.
const LINK: [u8; 2] = [0xc4, 8];

/// What one of a journal's two files holds.
struct Reading {
    log: Option<Log>,
    size: usize,
    /// Whether every byte belongs to a whole record.
    sound: bool,
}

/// A journal that nobody holds.
struct Left {
    id: Id,
    log: Option<Log>,
    damaged: bool,
}

impl Lease<'_> {
    /// Stores the games of journals that nobody holds, and reads the others.
    ///
    /// A journal goes only after its game is safe, and folding it twice adds it once.
    pub(crate) fn fold(&mut self) -> Result<()> {
        let home = self.home;
        self.journals.clear();
        let mut left = Vec::new();
        for id in journal_ids(home)? {
            if Lock::is_held(&home.twin(id)) {
                self.journals.extend(read_live(home, id)?);
            } else {
                left.extend(read_left(home, id)?);
            }
        }
        if left.is_empty() {
            return Ok(());
        }
        let mut batch = Batch::new();
        for log in left.iter().filter_map(|left| left.log.as_ref()) {
            self.admit(&mut batch, log, is_later_self)?;
        }
        match self.commit(batch) {
            Ok(()) => left.iter().for_each(|left| left.retire(home)),
            // On a full or read-only disk they stay, and count as they are.
            Err(Error::Io { .. }) => {
                left.iter().filter(|left| left.damaged).for_each(|left| left.warn(home, None));
                self.journals.extend(left.into_iter().filter_map(|left| left.log));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub(crate) fn journal_of(&self, id: Id) -> Option<&Log> {
        self.journals.iter().find(|log| log.header().id == Some(id))
    }
}

impl Left {
    fn retire(&self, home: &Home) {
        // The twin goes first, since one without its journal means that the journal was lost.
        let files = [home.twin(self.id), home.journal(self.id)];
        if self.damaged {
            let kept = files.iter().filter_map(|file| home.set_aside(file).ok()).last();
            self.warn(home, kept.as_deref());
        } else {
            files.iter().for_each(super::remove);
        }
    }

    fn warn(&self, home: &Home, kept: Option<&Path>) {
        let saved = match &self.log {
            Some(log) => format!("the {} moves that are whole were kept", log.len()),
            None => "nothing could be read from it".into(),
        };
        let kept = kept.map_or_else(|| home.journal(self.id), Path::to_owned);
        home.warn(format!(
            "the journal of game {} was damaged or cut short; {saved}, and the file is {}",
            self.id,
            kept.display()
        ));
    }
}

/// Unlike an imported log, a journal may also have changed the player's name or the claim.
fn is_later_self(journal: &Log, stored: &Log) -> bool {
    let mut header = journal.header().clone();
    header.player.clone_from(&stored.header().player);
    header == *stored.header()
        && journal.codes().starts_with(stored.codes())
        && journal.gaps().starts_with(stored.gaps())
        && journal.notes().starts_with(stored.notes())
}

fn journal_ids(home: &Home) -> Result<BTreeSet<Id>> {
    let id =
        |name: &String| Id::parse(name.strip_suffix(".journal").or(name.strip_suffix(".twin"))?);
    Ok(names_in(&home.journals)?.iter().filter_map(id).collect())
}

/// What is whole of a journal that may be being written.
pub(crate) fn read_live(home: &Home, id: Id) -> Result<Option<Log>> {
    let path = home.journal(id);
    let Some(bytes) = if_present(fs::read(&path)).at(&path)? else { return Ok(None) };
    Ok(match reel::decode(&bytes) {
        Ok(log) => Some(log),
        Err(Broken { error, whole, .. }) => {
            if !matches!(error, ReadError::Cut { .. }) {
                home.warn(format!("the journal of game {id} cannot be read to its end: {error}"));
            }
            whole.map(|log| *log)
        }
    })
}

/// The better of a journal's two copies. `None` if there is nothing here to fold.
fn read_left(home: &Home, id: Id) -> Result<Option<Left>> {
    let read = |path: &Path| if_present(fs::read(path)).at(path).map(Option::unwrap_or_default);
    // An empty twin on its own is about to be locked, or is all that a kill left.
    let begun =
        home.journal(id).exists() || fs::metadata(home.twin(id)).is_ok_and(|it| it.len() > 0);
    if !begun || Lock::is_held(&home.twin(id)) {
        return Ok(None);
    }
    let (bytes, twin_bytes) = (read(&home.journal(id))?, read(&home.twin(id))?);
    let journal = match Reading::decode(&bytes, id) {
        Ok(journal) => journal,
        Err(newer) if bytes.starts_with(&twin_bytes) => {
            home.warn(format!("game {id} is left in its journal: {newer}"));
            return Ok(None);
        }
        Err(_) => Reading { log: None, size: 0, sound: false },
    };
    if journal.sound && bytes.starts_with(&twin_bytes) {
        return Ok(Some(Left { id, log: journal.log, damaged: false }));
    }
    let twin = Reading::decode(&twin_bytes, id).ok();
    let progress = |copy: &Reading| {
        let events = copy.log.as_ref().map(|log| log.len() + log.notes().len());
        (events, copy.sound, copy.size)
    };
    let best = twin.into_iter().chain([journal]).max_by_key(progress);
    Ok(Some(Left { id, log: best.and_then(|best| best.log), damaged: true }))
}

impl Reading {
    /// Fails only if it takes a newer tilereel to read.
    fn decode(bytes: &[u8], id: Id) -> Result<Self, ReadError> {
        let (log, sound) = match reel::decode(bytes) {
            Ok(log) => (Some(log), true),
            Err(Broken {
                error: error @ (ReadError::Newer { .. } | ReadError::UnknownGame(_)),
                ..
            }) => {
                return Err(error);
            }
            Err(Broken { error, whole, .. }) => {
                let linked = bytes.last_chunk::<10>().is_some_and(|end| end.starts_with(&LINK));
                (whole.map(|log| *log), linked && matches!(error, ReadError::Cut { .. }))
            }
        };
        let log = log.filter(|log| log.header().id == Some(id) && verify(log).is_ok());
        Ok(Self { sound: sound && log.is_some(), log, size: bytes.len() })
    }
}
