//! Saving a game in the local store, as soon as that can be done.

use tilereel_app::ports::{Failure, Journal};
use tilereel_engine::{Event, Log};
use tilereel_store::Store;

#[expect(clippy::large_enum_variant, reason = "there is one for a whole game")]
pub(super) enum LocalJournal {
    Open(tilereel_store::Journal),
    /// The journal could not be made, so the game is only in memory. Each call tries again.
    Unopened(Store, Log),
}

impl Journal for LocalJournal {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        match self {
            Self::Open(journal) => journal.append(event)?,
            Self::Unopened(store, log) => {
                log.append(event.clone());
                *self = Self::Open(store.begin(log)?);
            }
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), Failure> {
        match self {
            Self::Open(journal) => journal.sync()?,
            Self::Unopened(store, log) => {
                *self = Self::Open(store.begin(log)?);
                self.sync()?;
            }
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
