//! Watching a game while it is played.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use tilereel_engine::reel::Cursor;
use tilereel_engine::{Event, Id, Log};

use crate::disk::{self, if_present};
use crate::error::{At, Result};
use crate::events::{self, Position};
use crate::journal::read_live;
use crate::segment::Reading;
use crate::{Store, cache, mirror};

/// Notices when a game grows. While it is live, only the new bytes of its journal are read.
#[derive(Debug)]
pub struct Follower {
    store: Store,
    id: Id,
    log: Log,
    /// How far the caller has been told of it.
    told: Option<Position>,
    /// The sizes of the mirror and the journal when they were last read.
    sizes: (u64, Option<u64>),
    /// How far the journal has been read, if `log` is from a live one.
    journal: Option<(Cursor, u64)>,
}

impl Store {
    /// Starts following a game, live or not.
    pub fn follow(&self, id: Id) -> Result<Follower> {
        let sizes = self.sizes(id)?;
        let (log, journal) = self.load(id)?;
        Ok(Follower { store: self.clone(), id, log, told: None, sizes, journal })
    }

    fn sizes(&self, id: Id) -> Result<(u64, Option<u64>)> {
        Ok((mirror::length(&self.home)?, disk::size(&self.home.journal(id))?))
    }

    /// A game, and the place in its journal from which it goes on.
    fn load(&self, id: Id) -> Result<(Log, Option<(Cursor, u64)>)> {
        if self.is_live(id)
            && let Some(Reading { segment, cursor, size, .. }) = read_live(&self.home, id)?
        {
            let log = if segment.base.is_none() {
                Some(segment.log)
            } else if let Some(stored) = cache::stored_log(&self.home, id)? {
                segment.continue_from(stored)
            } else {
                self.transact(|transaction| transaction.complete(segment.clone()))?
            };
            if let Some(log) = log {
                return Ok((log, Some((cursor, size as u64))));
            }
        }
        Ok((self.log(id)?, None))
    }
}

impl Follower {
    /// The whole log at the first call, and then whenever it has grown.
    ///
    /// Each answer is a copy of the log; [`new_events`](Self::new_events) needs none.
    pub fn poll(&mut self) -> Result<Option<Log>> {
        self.refresh()?;
        let end = Some(Position::end_of(&self.log));
        let is_news = std::mem::replace(&mut self.told, end) != self.told;
        Ok(is_news.then(|| self.log.clone()))
    }

    /// The events since the last call of this or of [`poll`](Self::poll). Before either has been
    /// called, that is all of them.
    pub fn new_events(&mut self) -> Result<Vec<Event>> {
        self.refresh()?;
        let told = self.told.replace(Position::end_of(&self.log));
        Ok(events::since(&self.log, &told.unwrap_or_default()))
    }

    /// Whether somebody is playing the game. Once this is false, one more call gives its last moves.
    pub fn is_live(&self) -> bool {
        self.store.is_live(self.id)
    }

    fn refresh(&mut self) -> Result<()> {
        let sizes = self.store.sizes(self.id)?;
        if sizes != self.sizes && !self.read_on()? {
            (self.log, self.journal) = self.store.load(self.id)?;
        }
        self.sizes = sizes;
        Ok(())
    }

    /// Reads the records after the cursor, and gives whether there were any. The hash chain keeps
    /// those of a later sitting's journal from passing for them.
    fn read_on(&mut self) -> Result<bool> {
        let path = self.store.home.journal(self.id);
        let Some((cursor, offset)) = &mut self.journal else { return Ok(false) };
        let Some(mut file) = if_present(File::open(&path)).at(&path)? else { return Ok(false) };
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(*offset)).and_then(|_| file.read_to_end(&mut bytes)).at(&path)?;
        let mut rest = &bytes[..];
        // A record that is still being written is read at the next call.
        let _ = cursor.advance(&mut rest, &mut self.log);
        *offset += (bytes.len() - rest.len()) as u64;
        Ok(rest.len() < bytes.len())
    }
}
