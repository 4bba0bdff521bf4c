//! A game in progress: a reel without its end, written to two files of its own.
//!
//! Others read the journal. The twin holds the lock, which on Windows would keep readers out,
//! and is written second: so a journal that is shorter than its twin has lost moves.

mod fold;
mod syncer;

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use tilereel_engine::reel::Appender;
use tilereel_engine::{Event, Id, Log, limits};

pub(crate) use fold::read_live;

use self::syncer::Syncer;
use crate::Store;
use crate::admit::check_limits;
use crate::error::{At, Error, Result};
use crate::lease::Lease;
use crate::ledger::Ledger;
use crate::lock::{Lock, open_writable};

/// How long a lock may be held by somebody who only asks whether the game is live.
const GLANCE: Duration = Duration::from_millis(200);
/// How long closing waits for a lease, before it leaves the folding to others.
const CLOSING: Duration = Duration::from_millis(250);

/// Saves one game as it is played. If it is dropped, the next user of the store folds it.
#[derive(Debug)]
pub struct Journal {
    store: Store,
    id: Id,
    appender: Appender,
    moves: usize,
    notes: usize,
    /// All that the files should hold, so that they can be written again after a failure.
    bytes: Vec<u8>,
    /// How much of that both files have.
    written: usize,
    file: File,
    syncer: Syncer,
    twin: Lock,
}

impl Store {
    /// Starts saving a new game, under the ID of `log`. It neither opens sled nor waits for the
    /// disk.
    pub fn begin(&self, log: &Log) -> Result<Journal> {
        Ledger::read(&self.home)?;
        check_limits(log)?;
        match log.header().id {
            Some(id) => Journal::create(self, id, log),
            None => self.begin(&log.clone().with_id(Some(Id::of(log)))),
        }
    }

    /// Goes on saving a stored game, finished or not, unless it is live.
    pub fn resume(&self, id: Id) -> Result<(Journal, Log)> {
        self.leased(|lease| {
            if lease.journal_of(id).is_some() {
                return Err(if self.is_live(id) { Error::Live(id) } else { Error::Unfolded(id) });
            }
            let log = lease.log(id)?;
            Ok((Journal::create(self, id, &log)?, log))
        })
    }

    /// Whether the game has an open [`Journal`], in any process.
    pub fn is_live(&self, id: Id) -> bool {
        Lock::is_held(&self.home.twin(id))
    }
}

impl Journal {
    fn create(store: &Store, id: Id, log: &Log) -> Result<Self> {
        let home = &store.home;
        home.create()?;
        let (path, twin_path) = (home.journal(id), home.twin(id));
        let twin = open_writable(&twin_path).at(&twin_path)?;
        let mut twin = Lock::take(twin, &twin_path, GLANCE)?.ok_or(Error::Live(id))?;
        if path.exists() || twin.0.metadata().at(&twin_path)?.len() > 0 {
            return Err(Error::Unfolded(id));
        }

        let (appender, bytes) = Appender::begin(log);
        // Nobody may find a journal that holds only part of what is stored.
        let draft = path.with_extension("new");
        let mut write = || -> io::Result<(File, Syncer)> {
            let mut file = File::create(&draft)?;
            file.write_all(&bytes)?;
            fs::rename(&draft, &path)?;
            twin.0.write_all(&bytes)?;
            Syncer::start(file.try_clone()?, store.clone()).map(|syncer| (file, syncer))
        };
        let undo = |_: &_| [&draft, &twin_path, &path].into_iter().for_each(remove);
        let (file, syncer) = write().inspect_err(undo).at(&path)?;
        let (moves, notes, written) = (log.len(), log.notes().len(), bytes.len());
        Ok(Self {
            store: store.clone(),
            id,
            appender,
            moves,
            notes,
            bytes,
            written,
            file,
            syncer,
            twin,
        })
    }

    /// Hands `event` to the system, which keeps it even if this process is killed. It reaches
    /// the disk within a second.
    ///
    /// If the disk fails, the event is still remembered, and each later call tries it again.
    pub fn append(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Named(name) => limits::NAME.check(name.chars().count())?,
            Event::Move(_) => self.moves += 1,
            Event::Note(_) => {
                self.notes += 1;
                limits::NOTES.check(self.notes)?;
            }
            _ => {}
        }
        limits::MOVES.check(self.moves)?;
        self.appender.append(event, &mut self.bytes);
        let written = self.write();
        self.syncer.request();
        self.name(written)
    }

    /// Waits until every event is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        // The failure of an earlier sync no longer matters if this one works.
        if self.syncer.take_failure().is_some() {
            self.written = 0;
        }
        let synced = self.write().and_then(|()| {
            let synced = self.file.sync_data().and_then(|()| self.store.home.sync_folders());
            synced.inspect_err(|_| self.written = 0)
        });
        self.name(synced)
    }

    /// Makes the game safe, and folds it into sled unless that would mean a long wait.
    pub fn close(mut self) -> Result<()> {
        let (synced, store) = (self.sync(), self.store.clone());
        drop(self);
        let fold = || -> Result<()> {
            let Some(mut lease) = Lease::lock(&store.home, CLOSING)? else { return Ok(()) };
            lease.open()?;
            lease.surely(|lease| lease.fold().and_then(|()| lease.copy_bests().map(drop)))
        };
        match fold() {
            Ok(()) | Err(Error::Busy) => {}
            Err(error) => store.home.warn(error.to_string()),
        }
        synced
    }

    fn write(&mut self) -> io::Result<()> {
        // After a failed sync the system may have dropped any page, so all is written again.
        let failure = self.syncer.take_failure().inspect(|_| self.written = 0);
        let (start, unsaved) = (self.written as u64, &self.bytes[self.written..]);
        for mut file in [&self.file, &self.twin.0] {
            file.seek(SeekFrom::Start(start))?;
            if let Err(error) = file.write_all(unsaved) {
                // Half a record would look like damage. From 0, it is a rewrite of saved moves.
                let _ = (start > 0).then(|| [&self.twin.0, &self.file].map(|it| it.set_len(start)));
                return Err(error);
            }
        }
        self.written = self.bytes.len();
        failure.map_or(Ok(()), Err)
    }

    fn name(&self, result: io::Result<()>) -> Result<()> {
        result.or_else(|error| Err(error).at(&self.store.home.journal(self.id)))
    }
}

/// Removes a file that does no harm if it stays.
fn remove(path: impl AsRef<Path>) {
    let _ = fs::remove_file(path);
}

#[cfg(test)]
mod tests {
    use tilereel_engine::{Header, Note};

    use super::*;

    #[test]
    fn what_could_not_be_saved_is_saved_by_the_next_append() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path());
        let mut header = Header::default();
        header.seed = Some("42".into());
        let mut journal = store.begin(&Log::new(header)).unwrap();
        let (id, note) = (journal.id, Event::Note(Note::Hint));
        let notes = || store.log(id).unwrap().notes().len();

        let read_only = File::open(store.home.journal(id)).unwrap();
        let writable = std::mem::replace(&mut journal.file, read_only);
        assert!(journal.append(&note).is_err() && journal.append(&note).is_err());
        assert_eq!(notes(), 0);
        journal.file = writable;
        journal.append(&note).unwrap();
        assert_eq!(notes(), 3);

        journal.file.set_len(5).unwrap();
        journal.syncer.fail(io::Error::other("the disk dropped a page"));
        assert!(journal.append(&note).is_err());
        journal.append(&note).unwrap();
        journal.close().unwrap();
        assert_eq!((notes(), store.take_warnings()), (5, vec![]));
    }
}
