//! Adding logs: under which ID each goes, and in what order it reaches the disk.

use std::collections::HashMap;

use tilereel_engine::{Id, Log, limits, reel};

use crate::entry::Entry;
use crate::error::Result;
use crate::home::now;
use crate::lease::{Lease, UNWATCHED};
use crate::mirror;

/// What became of a log that was offered to the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is a new game.
    Added,
    /// The store has it already, or has the same game played further.
    AlreadyThere,
    /// It took the place of the same game, played less far.
    Extended,
}

/// The logs of one append to the mirror.
pub(crate) struct Batch {
    entries: Vec<u8>,
    /// Where each game's latest entry starts in `entries`.
    offsets: HashMap<Id, usize>,
    added: u64,
    now: u64,
}

/// How a log was taken in.
pub(crate) struct Admission {
    pub(crate) id: Id,
    pub(crate) status: Status,
    /// When the game was stored as it now is.
    pub(crate) stored: u64,
}

impl Batch {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), offsets: HashMap::new(), added: 0, now: now() }
    }
}

impl Lease<'_> {
    /// Puts `log` in `batch` unless it is there already. It `replaces` a log of its ID, or else
    /// goes under an ID that follows from its content, so that a second offer finds the first.
    pub(crate) fn admit(
        &mut self,
        batch: &mut Batch,
        log: &Log,
        replaces: fn(&Log, &Log) -> bool,
    ) -> Result<Admission> {
        check_limits(log)?;
        let mut ids = candidate_ids(log);
        let mut id = ids();
        let mut earlier_self = None;
        // The search goes on past an earlier self, which may have been live at the first offer.
        while let Some((holder, stored)) = self.holder(batch, id)? {
            if holder.continues(log) {
                return Ok(Admission { id, status: Status::AlreadyThere, stored });
            }
            if self.journal_of(id).is_none() && replaces(log, &holder) {
                earlier_self.get_or_insert(id);
            }
            id = ids();
        }
        let (id, status) = earlier_self.map_or((id, Status::Added), |id| (id, Status::Extended));
        let renamed = (log.header().id != Some(id)).then(|| log.clone().with_id(Some(id)));
        let (offset, reel) = (batch.entries.len(), reel::encode(renamed.as_ref().unwrap_or(log)));
        Entry::write(self.shelf.end() + offset as u64, batch.now, &reel, &mut batch.entries);
        batch.offsets.insert(id, offset);
        batch.added += u64::from(status == Status::Added);
        Ok(Admission { id, status, stored: batch.now })
    }

    /// The log that has `id`, and when it was stored.
    fn holder(&mut self, batch: &Batch, id: Id) -> Result<Option<(Log, u64)>> {
        if let Some(&offset) = batch.offsets.get(&id) {
            let log = Entry::read(&batch.entries[offset..]).and_then(|entry| entry.log());
            return Ok(log.map(|log| (log, batch.now)));
        }
        if let Some(log) = self.journal_of(id) {
            return Ok(Some((log.clone(), batch.now)));
        }
        let card = self.shelf.catalogue()?.look_up(id);
        card.map(|card| self.shelf.log(card.place)).transpose()
    }

    /// Stores `batch`. Once the mirror has it on the disk it is safe, and the next lease can do
    /// whatever else fails here.
    pub(crate) fn commit(&mut self, batch: Batch) -> Result<()> {
        if !self.home.ledger.exists() {
            self.ledger.write(self.home)?;
        }
        if batch.entries.is_empty() {
            return Ok(());
        }
        mirror::append(self.home, self.shelf.end(), &batch.entries)?;
        self.ledger.length = self.shelf.end() + batch.entries.len() as u64;
        self.ledger.games += batch.added;
        drop(batch);
        let _ = self.ledger.write(self.home);
        self.catch_up().or_else(|error| self.recover(error))?;
        if self.shelf.is_wasteful() {
            self.renew(None, UNWATCHED).or_else(|error| self.recover(error))?;
        }
        Ok(())
    }
}

/// Gives the IDs that `log` may go under, in order: its own, then hashes of its content.
fn candidate_ids(log: &Log) -> impl FnMut() -> Id {
    let (mut own, mut salt) = (log.header().id, None);
    move || {
        own.take().unwrap_or_else(|| {
            let hash = Id::of(&log.clone().with_id(salt));
            *salt.insert(hash)
        })
    }
}

/// Refuses a log that no reader would take.
pub(crate) fn check_limits(log: &Log) -> Result<()> {
    log.header().check_limits()?;
    limits::MOVES.check(log.len())?;
    Ok(limits::NOTES.check(log.notes().len())?)
}
