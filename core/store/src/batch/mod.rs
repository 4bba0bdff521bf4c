//! Adding logs: which game each is, under which ID it goes, and how it reaches the mirror.

mod matching;

use std::collections::HashMap;

use tilereel_engine::{Id, Log, limits};

use self::matching::{Existing, Match};
use crate::disk::now;
use crate::entry::Entry;
use crate::error::Result;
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

/// The entries of one append to the mirror.
pub(crate) struct Batch {
    start: u64,
    bytes: Vec<u8>,
    /// The offset of each game's latest entry.
    offsets: HashMap<Id, u64>,
    by_origin: HashMap<u32, Vec<Id>>,
    now: u64,
}

/// How a log was taken in.
pub(crate) struct Addition {
    pub(crate) id: Id,
    pub(crate) status: Status,
    /// When the game was stored as it now is.
    pub(crate) stored: u64,
    /// The game that a new one has its beginning in common with.
    pub(crate) split_from: Option<Id>,
    /// The player of the game that was there already.
    pub(crate) stored_player: Option<String>,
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
}

impl Addition {
    /// What to tell the player if the game has split.
    pub(crate) fn split_warning(&self) -> Option<String> {
        let (id, other) = (self.id, self.split_from?);
        Some(format!("game {other} was played on in two places, and has split into it and {id}"))
    }
}

impl Transaction<'_> {
    pub(crate) fn batch(&self) -> Batch {
        let (offsets, by_origin) = Default::default();
        Batch { start: self.database.end(), bytes: Vec::new(), offsets, by_origin, now: now() }
    }

    /// Puts in `batch` whatever the store lacks of `log`. A second offer of it adds nothing.
    pub(crate) fn add(&mut self, batch: &mut Batch, log: &Log, source: Source) -> Result<Addition> {
        check_limits(log)?;
        let origin = identity::origin_hash(log);
        let (id, earlier, split_from) = match self.find_match(batch, log, origin, source)? {
            Match::Known(Existing { id, log, stored, .. }) => {
                let (status, stored_player) = (Status::AlreadyThere, log.header().player.clone());
                return Ok(Addition { id, status, stored, split_from: None, stored_player });
            }
            Match::Earlier(earlier) => (earlier.id, Some(earlier), None),
            Match::New { id, split_from } => (id, None, split_from),
        };
        let renamed = (log.header().id != Some(id)).then(|| log.clone().with_id(Some(id)));
        let log = renamed.as_ref().unwrap_or(log);
        let stored = if let Source::Copy(Some(stored)) = source { stored } else { batch.now };

        // A repair may run before the manifest has the version that continuations need, and the
        // entry before a continuation is looked for only in the mirror.
        let entry = if matches!(source, Source::Import | Source::Journal)
            && let Some(Existing { log: base, entry: Some(previous), .. }) = &earlier
            && previous.start < batch.start
            && let Some(continuation) = segment::encode_continuation(base, log)
        {
            Entry::of_continuation(batch.end(), stored, *previous, &continuation)
        } else {
            Entry::of_log(batch.end(), stored, log)
        };
        batch.offsets.insert(id, batch.end());
        batch.by_origin.entry(origin).or_default().push(id);
        batch.bytes.extend_from_slice(&entry.bytes);
        let status = if earlier.is_some() { Status::Extended } else { Status::Added };
        Ok(Addition { id, status, stored, split_from, stored_player: None })
    }

    /// Stores `batch`. Once the mirror has it on the disk it is committed, and the next
    /// transaction can do whatever else fails here.
    pub(crate) fn commit(&mut self, batch: Batch) -> Result<()> {
        if batch.bytes.is_empty() {
            return Ok(());
        }
        self.prepare_to_write()?;
        self.append(batch)?;
        self.catch_up().or_else(|error| self.recover(error))?;
        if self.database.is_wasteful() { self.restore(None) } else { Ok(()) }
    }

    pub(crate) fn append(&self, batch: Batch) -> Result<()> {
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
