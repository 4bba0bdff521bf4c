//! A game in progress: the events of this sitting, written to two files of their own.
//!
//! Others read the journal. Its replica holds the lock, which on Windows would keep readers out,
//! and is written second: so a journal that is shorter than its replica has lost moves.

mod commit;
mod syncer;

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::time::Duration;

use tilereel_engine::reel::Appender;
use tilereel_engine::{Event, Id, Log, limits};

pub(crate) use self::commit::read_live;
use self::syncer::Syncer;
use crate::batch::check_limits;
use crate::disk::{self, open_writable};
use crate::error::{At, Error, Result};
use crate::lock::Lock;
use crate::manifest::Manifest;
use crate::transaction::{PATIENCE, Transaction};
use crate::{Store, cache, segment};

/// How long a lock may be held by somebody who only asks whether the game is live.
const GLANCE: Duration = Duration::from_millis(200);
/// How long closing waits for the store's lock, before it leaves the commit to others.
const CLOSING: Duration = Duration::from_millis(250);

/// Saves one game as it is played. If it is dropped, the next user of the store commits it.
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
    /// Whether a failure may have left the files' cursors elsewhere than after that.
    must_seek: bool,
    file: Arc<File>,
    /// It starts with the first event, to stay off the way to the first frame.
    syncer: Option<Syncer>,
    replica: Lock,
}

impl Store {
    /// Starts saving a new game, under the ID of `log`. It neither opens sled nor waits for the
    /// disk.
    pub fn begin(&self, log: &Log) -> Result<Journal> {
        let Some(id) = log.header().id else {
            return self.begin(&log.clone().with_id(Some(Id::of(log))));
        };
        Manifest::read(&self.home)?;
        check_limits(log)?;
        Journal::create(self, id, log, Appender::begin(log))
    }

    /// Goes on saving a stored game, finished or not, unless it is live or has a receipt. For one of
    /// the latest games it does not open sled.
    pub fn resume(&self, id: Id) -> Result<(Journal, Log)> {
        let home = &self.home;
        let unknown = || Error::unknown(id.as_str());
        let mut transaction = Transaction::lock(home, PATIENCE)?.ok_or_else(unknown)?;
        let continued = |transaction: &mut Transaction, log: Log| {
            transaction.prepare_to_write()?;
            Ok((Journal::create(self, id, &log, segment::begin_continuation(&log))?, log))
        };
        if !home.has_journal(id)
            && let Some(log) = cache::stored_log(home, id)?
        {
            return continued(&mut transaction, log);
        }
        transaction.run(|transaction| {
            transaction.check_committed(id)?;
            let log = transaction.log(id)?;
            continued(transaction, log)
        })
    }

    /// Whether the game has an open [`Journal`], in any process.
    pub fn is_live(&self, id: Id) -> bool {
        Lock::is_held(&self.home.replica(id))
    }
}

impl Journal {
    fn create(store: &Store, id: Id, log: &Log, start: (Appender, Vec<u8>)) -> Result<Self> {
        if log.receipt().is_some() {
            return Err(Error::Signed(id));
        }
        let (home, (appender, bytes)) = (&store.home, start);
        let (path, replica_path) = (home.journal(id), home.replica(id));
        let replica = match open_writable(&replica_path) {
            Ok(replica) => replica,
            Err(_) => {
                home.create().and_then(|()| open_writable(&replica_path).at(&replica_path))?
            }
        };
        let replica = Lock::take(replica, GLANCE).at(&replica_path)?.ok_or(Error::Live(id))?;
        if replica.0.metadata().at(&replica_path)?.len() > 0 {
            return Err(Error::Unfolded(id));
        }
        let file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(Error::Unfolded(id));
            }
            file => file.inspect_err(|_| disk::discard(&replica_path)).at(&path)?,
        };
        let mut journal = Self {
            store: store.clone(),
            id,
            appender,
            moves: log.len(),
            notes: log.notes().len(),
            bytes,
            written: 0,
            must_seek: false,
            file: Arc::new(file),
            syncer: None,
            replica,
        };
        let undo = |_: &_| [&replica_path, &path].into_iter().for_each(disk::discard);
        journal.write().inspect_err(undo).at(&path)?;
        Ok(journal)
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
        let failure = self.take_sync_failure();
        let written = self.write().and(self.request_sync()).and(failure.map_or(Ok(()), Err));
        self.with_path(written)
    }

    /// Waits until every event is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        // The failure of an earlier sync no longer matters if this one works.
        self.take_sync_failure();
        let synced = self.write().and_then(|()| {
            let synced = disk::sync(&self.file).and_then(|()| self.store.home.sync_folders());
            synced.inspect_err(|_| self.rewind())
        });
        self.with_path(synced)
    }

    /// Makes the game safe, and commits it unless that would mean a long wait.
    pub fn close(mut self) -> Result<()> {
        let (synced, store) = (self.sync(), self.store.clone());
        drop(self);
        let commit = || match Transaction::lock(&store.home, CLOSING)? {
            Some(mut transaction) => transaction.run(|it| it.write_cache().map(drop)),
            None => Ok(()),
        };
        match commit() {
            Ok(()) | Err(Error::Busy) => {}
            Err(error) => store.home.warn(error.to_string()),
        }
        synced
    }

    fn write(&mut self) -> io::Result<()> {
        let (start, unsaved) = (self.written as u64, &self.bytes[self.written..]);
        let must_seek = std::mem::replace(&mut self.must_seek, true);
        for mut file in [&*self.file, &self.replica.0] {
            if must_seek {
                file.seek(SeekFrom::Start(start))?;
            }
            if let Err(error) = file.write_all(unsaved) {
                // Half a record would look like damage. From 0, it is a rewrite of saved moves.
                if start > 0 {
                    let _ = [&self.replica.0, &self.file].map(|file| file.set_len(start));
                }
                return Err(error);
            }
        }
        (self.written, self.must_seek) = (self.bytes.len(), false);
        Ok(())
    }

    fn request_sync(&mut self) -> io::Result<()> {
        match &self.syncer {
            Some(syncer) => syncer.request(),
            None => self.syncer = Some(Syncer::start(Arc::clone(&self.file), self.store.clone())?),
        }
        Ok(())
    }

    fn take_sync_failure(&mut self) -> Option<io::Error> {
        self.syncer.as_ref()?.take_failure().inspect(|_| self.rewind())
    }

    /// After a failed sync the system may have dropped any page, so all is written again.
    fn rewind(&mut self) {
        (self.written, self.must_seek) = (0, true);
    }

    fn with_path(&self, result: io::Result<()>) -> Result<()> {
        result.or_else(|error| Err(error).at(&self.store.home.journal(self.id)))
    }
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

        let read_only = Arc::new(File::open(store.home.journal(id)).unwrap());
        let writable = std::mem::replace(&mut journal.file, read_only);
        assert!(journal.append(&note).is_err() && journal.append(&note).is_err());
        assert_eq!(notes(), 0);
        journal.file = writable;
        journal.append(&note).unwrap();
        assert_eq!(notes(), 3);

        journal.file.set_len(5).unwrap();
        journal.syncer.as_ref().unwrap().fail(io::Error::other("the disk dropped a page"));
        assert!(journal.append(&note).is_err());
        journal.append(&note).unwrap();
        journal.close().unwrap();
        assert_eq!((notes(), store.take_warnings()), (5, vec![]));
    }
}
