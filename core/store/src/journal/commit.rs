//! Reading journals, and committing those that nobody holds.

use std::cmp::Reverse;
use std::path::Path;

use tilereel_engine::{Id, Log, ReadError};

use crate::batch::Source;
use crate::disk;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::judge::is_valid;
use crate::lock::Lock;
use crate::segment::{Reading, Segment};
use crate::transaction::Transaction;

/// A journal that nobody holds.
struct Abandoned {
    id: Id,
    /// What each of its files gives, the longer first. Mostly the second adds nothing, but files
    /// from two machines may hold different moves.
    logs: Vec<Log>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Sound,
    Damaged,
    /// It continues moves that the store does not have, and leads to this many.
    Orphaned(u32),
}

impl Transaction<'_> {
    /// Stores the games of journals that nobody holds, and reads the others.
    ///
    /// A journal goes only after its game is safe, and committing it twice adds it once.
    pub(crate) fn commit_journals(&mut self) -> Result<()> {
        self.commit_journals_and_list_orphans().map(drop)
    }

    /// The same. Gives the games whose journals continue moves that are gone, with their lengths.
    pub(crate) fn commit_journals_and_list_orphans(&mut self) -> Result<Vec<(Id, u32)>> {
        let home = self.home;
        self.journals.clear();
        let mut abandoned = Vec::new();
        for id in home.journal_ids()? {
            if !Lock::is_held(&home.replica(id)) {
                abandoned.extend(self.read_abandoned(id)?);
            } else if let Some(reading) = read_live(home, id)? {
                let log = self.complete(reading.segment)?;
                self.journals.extend(log.map(|log| log.with_id(Some(id))));
            }
        }
        let (mut batch, mut splits) = (self.batch(), Vec::new());
        for journal in &abandoned {
            for (log, source) in journal.logs.iter().zip([Source::Journal, Source::Copy(None)]) {
                splits.extend(self.add(&mut batch, log, source, None)?.split_warning());
            }
        }
        let orphan = |journal: &Abandoned| match journal.state {
            State::Orphaned(moves) => Some((journal.id, moves)),
            _ => None,
        };
        let orphans = abandoned.iter().filter_map(orphan).collect();
        match self.check_writable().and_then(|()| self.commit(batch)) {
            Ok(()) => {
                abandoned.iter().for_each(|journal| journal.retire(home));
                splits.into_iter().for_each(|warning| home.warn(warning));
            }
            // On a full or read-only disk they stay, and count as they are.
            Err(Error::Io { .. }) => {
                abandoned.iter().for_each(|journal| journal.warn(home, &home.journal(journal.id)));
                for Abandoned { id, logs, .. } in abandoned {
                    self.journals.extend(logs.into_iter().next().map(|log| log.with_id(Some(id))));
                }
            }
            Err(error) => return Err(error),
        }
        Ok(orphans)
    }

    pub(crate) fn journal_of(&self, id: Id) -> Option<&Log> {
        self.journals.iter().find(|log| log.header().id == Some(id))
    }

    /// Refuses a game that is still in a journal, which nothing else may change.
    pub(crate) fn check_committed(&self, id: Id) -> Result<()> {
        if Lock::is_held(&self.home.replica(id)) {
            return Err(Error::Live(id));
        }
        if self.journal_of(id).is_some() { Err(Error::Unfolded(id)) } else { Ok(()) }
    }

    /// Whether a journal is left over from a deleted game, as when a backup has put it back.
    fn is_deleted(&mut self, id: Id, journal: &Segment) -> Result<bool> {
        Ok(self.database.tombstones()?.cover(id, None, journal.moves())
            && self.database.index()?.find(id).is_none())
    }

    /// The better of a journal's two files. `None` if it takes a newer tilereel to read.
    fn read_abandoned(&mut self, id: Id) -> Result<Option<Abandoned>> {
        let home = self.home;
        let (bytes, replica) = (disk::read(&home.journal(id))?, disk::read(&home.replica(id))?);
        // The replica is written second, so a kill may leave it short, but never different.
        let agree = bytes.starts_with(&replica);
        let nothing = Abandoned { id, logs: Vec::new(), state: State::Sound };
        if agree && bytes.is_empty() {
            return Ok(Some(nothing));
        }
        let journal = match Segment::read(&bytes) {
            Err(newer @ (ReadError::Newer { .. } | ReadError::UnknownGame(_))) if agree => {
                home.warn(format!("game {id} is left in its journal: {newer}"));
                return Ok(None);
            }
            journal => journal.ok(),
        };
        let is_sound = agree && journal.as_ref().is_some_and(|journal| journal.fault.is_none());
        let replica = if is_sound { None } else { Segment::read(&replica).ok() };

        let (mut logs, mut orphaned, mut is_deleted) = (Vec::new(), None, false);
        for Reading { segment, size, .. } in replica.into_iter().chain(journal) {
            if self.is_deleted(id, &segment)? {
                is_deleted = true;
                continue;
            }
            let moves = segment.moves() as u32;
            match self.complete(segment)? {
                Some(log) if is_valid(&log) => logs.push((size, log)),
                Some(_) => {}
                None => orphaned = Some(State::Orphaned(moves)),
            }
        }
        let state = match orphaned {
            Some(orphaned) if logs.is_empty() => orphaned,
            _ if is_deleted && logs.is_empty() => return Ok(Some(nothing)),
            _ if is_sound && !logs.is_empty() => State::Sound,
            _ => State::Damaged,
        };
        logs.sort_by_key(|&(size, _)| Reverse(size));
        Ok(Some(Abandoned { id, logs: logs.into_iter().map(|(_, log)| log).collect(), state }))
    }
}

impl Abandoned {
    fn retire(&self, home: &Home) {
        // The replica goes first, since one without its journal means that the journal was lost.
        let files = [home.replica(self.id), home.journal(self.id)];
        if self.state == State::Sound {
            return files.iter().for_each(disk::discard);
        }
        let kept = files.iter().filter_map(|file| home.set_aside(file).ok()).last();
        self.warn(home, &kept.unwrap_or_else(|| home.journal(self.id)));
    }

    fn warn(&self, home: &Home, file: &Path) {
        let fault = match (self.state, self.logs.first()) {
            (State::Sound, _) => return,
            (State::Orphaned(_), _) => "goes on from moves that the store lacks; \
                `tilereel doctor` takes it in once they are back"
                .into(),
            (State::Damaged, Some(log)) => {
                format!(
                    "was damaged or cut short; the {} moves that are whole were kept",
                    log.len()
                )
            }
            (State::Damaged, None) => {
                "was damaged or cut short; nothing could be read from it".into()
            }
        };
        let (id, file) = (self.id, file.display());
        home.warn(format!("the journal of game {id} {fault}, and the file is {file}"));
    }
}

/// What is whole of a journal that may be being written.
pub(crate) fn read_live(home: &Home, id: Id) -> Result<Option<Reading>> {
    let reading = Segment::read(&disk::read(&home.journal(id))?);
    let fault = reading.as_ref().map_or_else(Some, |reading| reading.fault.as_ref());
    if let Some(fault) = fault.filter(|fault| !matches!(fault, ReadError::Cut { .. })) {
        home.warn(format!("the journal of game {id} cannot be read to its end: {fault}"));
    }
    Ok(reading.ok())
}
