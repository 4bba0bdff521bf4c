//! Saving a game in the local store, as soon as that can be done.

use tilereel_app::ports::{Failure, Journal};
use tilereel_engine::{Event, Log};
use tilereel_store::Store;

#[expect(clippy::large_enum_variant, reason = "there is one for a whole game")]
pub(super) enum LocalJournal {
    Open(tilereel_store::Journal),
    /// The game is only in memory so far. Each call tries to make its journal.
    Unopened(Store, Log),
}

impl LocalJournal {
    pub(super) fn open(&mut self) -> Result<(), Failure> {
        if let Self::Unopened(store, log) = self {
            *self = Self::Open(store.begin(log)?);
        }
        Ok(())
    }
}

impl Journal for LocalJournal {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        match self {
            Self::Open(journal) => journal.append(event)?,
            Self::Unopened(_, log) => log.append(event.clone()),
        }
        self.open()
    }

    fn sync(&mut self) -> Result<(), Failure> {
        self.open()?;
        if let Self::Open(journal) = self {
            journal.sync()?;
        }
        Ok(())
    }

    fn close(self: Box<Self>) -> Result<(), Failure> {
        match *self {
            Self::Open(journal) => Ok(journal.close()?),
            Self::Unopened(store, log) => Ok(store.begin(&log)?.close()?),
        }
    }
}
