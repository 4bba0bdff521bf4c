//! Adding logs: which game each is, under which ID it goes, and how it reaches the mirror.

mod matching;
mod siblings;

use std::collections::HashMap;

use tilereel_engine::projection::Origin;
use tilereel_engine::{Id, Log, limits};

pub(crate) use self::matching::Existing;
use self::matching::Match;
use self::siblings::Siblings;
use crate::disk::now;
use crate::entry::Entry;
use crate::error::Result;
use crate::provenance::Provenance;
use crate::tombstone::Tombstone;
use crate::transaction::Transaction;
use crate::{identity, mirror, segment};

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

/// Where a log comes from, which decides what it may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// A file from anybody. It changes neither a finished game nor a live one.
    Import,
    /// A journal, which has the last word on its game's name.
    Journal,
    /// A copy that a repair found, with the time at which it was stored if that is known.
    Copy(Option<u64>),
    /// The beginning of a damaged copy. It never becomes a second game under another ID.
    Fragment,
}

impl Source {
    /// A repair may run before the manifest has the version that continuations need.
    fn can_continue(self) -> bool {
        matches!(self, Self::Import | Self::Journal)
    }
}

/// The entries of one append to the mirror.
#[derive(Default)]
pub(crate) struct Batch {
    start: u64,
    bytes: Vec<u8>,
    /// The offset of each game's latest entry.
    offsets: HashMap<Id, u64>,
    /// Its games, by their [`identity::beginning_hash`].
    by_beginning: HashMap<u32, Vec<Id>>,
    /// Its games and the stored ones likewise, for those beginnings that have many.
    siblings: HashMap<u32, Siblings>,
    now: u64,
}

/// How a log was taken in.
pub(crate) struct Addition {
    pub(crate) id: Id,
    pub(crate) status: Status,
    /// When the game was stored as it now is.
    pub(crate) stored: u64,
    pub(crate) provenance: Provenance,
    /// Whether the game was the player's own, and has become an imported one.
    pub(crate) disowned: bool,
    /// Whether the log had a receipt, and the store has that.
    pub(crate) has_receipt: bool,
    /// The game that a new one has its beginning in common with.
    pub(crate) split_from: Option<Id>,
    /// The player of the game that was there already.
    pub(crate) stored_player: Option<String>,
    /// Whether a game of its ID had been deleted.
    pub(crate) was_deleted: bool,
}

impl Batch {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    fn end(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    fn entry(&self, offset: u64) -> Option<Entry<'static>> {
        Entry::read(self.bytes.get(offset.checked_sub(self.start)? as usize..)?)
            .map(Entry::into_owned)
    }

    /// Adds the entry of `log`: as a continuation of its `earlier` self, if it can be one.
    pub(crate) fn push(
        &mut self,
        id: Id,
        log: &Log,
        stored: u64,
        provenance: Provenance,
        earlier: Option<&Existing>,
    ) {
        let named = (provenance != Provenance::implied(log, stored)).then_some(provenance);
        // The entry before a continuation is looked for only in the mirror.
        let entry = if let Some(Existing { log: base, entry: Some(previous), .. }) = earlier
            && previous.start < self.start
            && let Some(continuation) = segment::encode_continuation(base, log)
        {
            Entry::of_continuation(self.end(), stored, named, *previous, &continuation)
        } else {
            Entry::of_log(self.end(), stored, named, log)
        };
        self.offsets.insert(id, self.end());
        self.bytes.extend_from_slice(&entry.bytes);
    }

    pub(crate) fn push_tombstone(&mut self, tombstone: &Tombstone) {
        self.bytes.extend_from_slice(&Entry::of_tombstone(self.end(), self.now, tombstone).bytes);
    }

    /// The `known` game has all the moves of `log`, but that may still make it the player's own.
    fn add_known(
        &mut self,
        known: Existing,
        log: &Log,
        source: Source,
        offered: Option<Provenance>,
    ) -> Addition {
        let Existing { id, stored, mut provenance, .. } = known;
        let merged = known.provenance_with(log, source, offered);
        if merged.origin > provenance.origin && known.entry.is_some() && source != Source::Fragment
        {
            provenance = merged;
            self.push(id, &known.log, stored, provenance, source.can_continue().then_some(&known));
        }
        Addition {
            has_receipt: log.receipt().is_some() && log.receipt() == known.log.receipt(),
            stored_player: known.log.header().player.clone(),
            ..Addition::none(id, stored, provenance)
        }
    }
}

impl Addition {
    fn none(id: Id, stored: u64, provenance: Provenance) -> Self {
        Self {
            id,
            status: Status::AlreadyThere,
            stored,
            provenance,
            disowned: false,
            has_receipt: false,
            split_from: None,
            stored_player: None,
            was_deleted: false,
        }
    }

    /// What to tell the player if the game has split.
    pub(crate) fn split_warning(&self) -> Option<String> {
        let (id, other) = (self.id, self.split_from?);
        Some(format!("game {other} was played on in two places, and has split into it and {id}"))
    }
}

impl Transaction<'_> {
    pub(crate) fn batch(&self) -> Batch {
        Batch { start: self.database.end(), now: now(), ..Batch::default() }
    }

    /// Puts in `batch` whatever the store lacks of `log`. A second offer of it adds nothing.
    ///
    /// If no provenance is `offered`, the game keeps the one that it has.
    pub(crate) fn add(
        &mut self,
        batch: &mut Batch,
        log: &Log,
        source: Source,
        offered: Option<Provenance>,
    ) -> Result<Addition> {
        check_limits(log)?;
        let beginning = identity::beginning_hash(log);
        let (mut id, mut earlier, split) = match self.find_match(batch, log, beginning, source)? {
            Match::Known(known) => return Ok(batch.add_known(known, log, source, offered)),
            Match::Earlier(earlier) => (earlier.id, Some(earlier), None),
            Match::New { id, split_from } => (id, None, split_from),
        };
        // A receipt fits only under the ID that it names.
        if let Some(signed) = log.header().id.filter(|&own| own != id && log.receipt().is_some()) {
            if self.existing(batch, signed, source)?.is_some() {
                self.home.warn(format!(
                    "another game has the ID {signed}, so game {id} is kept without its receipt"
                ));
                return self.add(batch, &log.clone().with_receipt(None), source, offered);
            }
            (id, earlier) = (signed, None);
        }
        let renamed = (log.header().id != Some(id)).then(|| log.clone().with_id(Some(id)));
        let log = renamed.as_ref().unwrap_or(log);
        let tombstones = self.database.tombstones()?;
        let last_deleted = tombstones.last_deleted(id);
        let stored = match source {
            Source::Copy(Some(stored)) => stored,
            // Even if the clock was set back, no deletion must cover a game that came after it.
            _ => batch.now.max(last_deleted.map_or(0, |at| at + 1)),
        };
        let provenance = match (&earlier, offered) {
            (Some(earlier), _) => earlier.provenance_with(log, source, offered),
            (None, Some(offered)) => offered,
            (None, None) => {
                split.as_ref().map_or(Provenance::implied(log, stored), |it| it.provenance)
            }
        };
        // This is the half of a split that was deleted here, under the ID that it got here.
        if let (Source::Copy(stored_there), None) = (source, &earlier)
            && tombstones.cover(id, stored_there, log.len())
        {
            return Ok(Addition::none(id, stored, provenance));
        }

        batch.push(id, log, stored, provenance, earlier.as_ref().filter(|_| source.can_continue()));
        batch.by_beginning.entry(beginning).or_default().push(id);
        if let Some(siblings) = batch.siblings.get_mut(&beginning) {
            siblings.insert(id, log);
        }
        let was_own = earlier.as_ref().is_some_and(|it| it.provenance.origin != Origin::Imported);
        Ok(Addition {
            id,
            status: if earlier.is_some() { Status::Extended } else { Status::Added },
            stored,
            provenance,
            disowned: was_own && provenance.origin == Origin::Imported,
            has_receipt: log.receipt().is_some(),
            split_from: split.map(|other| other.id),
            stored_player: None,
            was_deleted: earlier.is_none() && last_deleted.is_some(),
        })
    }

    /// Stores `batch`. Once the mirror has it on the disk it is committed, and the next
    /// transaction can do whatever else fails here.
    pub(crate) fn commit(&mut self, batch: Batch) -> Result<()> {
        if batch.bytes.is_empty() {
            return Ok(());
        }
        self.prepare_to_write()?;
        self.append(&batch)?;
        self.catch_up().or_else(|error| self.recover(error))?;
        if self.database.is_wasteful() { self.restore(None) } else { Ok(()) }
    }

    pub(crate) fn append(&self, batch: &Batch) -> Result<()> {
        if batch.bytes.is_empty() {
            Ok(())
        } else {
            mirror::append(self.home, batch.start, &batch.bytes)
        }
    }
}

/// Refuses a log that no reader would take.
pub(crate) fn check_limits(log: &Log) -> Result<()> {
    log.header().check_limits()?;
    limits::MOVES.check(log.len())?;
    Ok(limits::NOTES.check(log.notes().len())?)
}
