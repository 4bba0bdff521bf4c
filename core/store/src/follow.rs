//! Watching a game while it is played.

use std::fs;

use tilereel_engine::{Event, Id, Log};

use crate::events::{self, Position};
use crate::journal::read_live;
use crate::{Result, Store, mirror};

/// Notices when a game grows.
#[derive(Debug)]
pub struct Follower {
    store: Store,
    id: Id,
    /// The size of the file that the game was in, when it was last read.
    size: Option<Size>,
    log: Option<Log>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Size {
    Journal(u64),
    Mirror(u64),
}

impl Store {
    /// Starts following a game, live or not.
    pub fn follow(&self, id: Id) -> Result<Follower> {
        let mut follower = Follower { store: self.clone(), id, size: None, log: None };
        follower.poll()?;
        // The caller may have read the log before this did, so the first poll gives it again.
        (follower.size, follower.log) = (None, None);
        Ok(follower)
    }
}

impl Follower {
    /// The whole log at the first call, and then whenever it has grown. Otherwise it only asks
    /// for a file's size.
    pub fn poll(&mut self) -> Result<Option<Log>> {
        let home = &self.store.home;
        let size = match fs::metadata(home.journal(self.id)) {
            Ok(journal) => Size::Journal(journal.len()),
            Err(_) => Size::Mirror(mirror::length(home)?),
        };
        if self.size == Some(size) {
            return Ok(None);
        }
        let live = if self.is_live() { read_live(home, self.id)? } else { None };
        let log = live.map_or_else(|| self.store.log(self.id), Ok)?;
        self.size = Some(size);
        Ok((self.log.as_ref() != Some(&log)).then(|| self.log.insert(log).clone()))
    }

    /// The events since the last call of this or of [`poll`](Self::poll). Before either has been
    /// called, that is all of them.
    pub fn new_events(&mut self) -> Result<Vec<Event>> {
        let seen = self.log.as_ref().map(Position::end_of).unwrap_or_default();
        Ok(self.poll()?.map(|log| events::since(&log, &seen)).unwrap_or_default())
    }

    /// Whether somebody is playing the game. Once this is false, one more poll gives its last moves.
    pub fn is_live(&self) -> bool {
        self.store.is_live(self.id)
    }
}
