//! Finding the stored game that a log, or a continuation, belongs to.

use std::cmp::Ordering;

use tilereel_engine::projection::Origin;
use tilereel_engine::{Event, Id, Log};

use super::siblings::Siblings;
use super::{Batch, Source};
use crate::entry::{Chain, Fingerprint};
use crate::error::{Error, Result};
use crate::identity::{self, Relation};
use crate::mirror::Mirror;
use crate::provenance::Provenance;
use crate::segment::Segment;
use crate::transaction::Transaction;

/// More games than this with one beginning are sorted, and not each compared with the others.
const FEW: usize = 8;

/// A game as the store has it.
pub(crate) struct Existing {
    pub(super) id: Id,
    pub(crate) log: Log,
    pub(crate) stored: u64,
    pub(crate) provenance: Provenance,
    /// Its latest entry, or `None` if `log` is from a journal.
    pub(super) entry: Option<Fingerprint>,
}

impl Existing {
    pub(crate) fn of(id: Id, chain: &Chain) -> Result<Self> {
        let (log, latest) = (chain.log().ok_or_else(Error::unreadable_log)?, chain.latest());
        let (stored, provenance) = (latest.stored(), latest.provenance(&log));
        Ok(Self { id, log, stored, provenance, entry: Some(latest.fingerprint) })
    }

    /// Its provenance once it has met `log`, which is the same game.
    pub(super) fn provenance_with(
        &self,
        log: &Log,
        source: Source,
        offered: Option<Provenance>,
    ) -> Provenance {
        let Some(offered) = offered else { return self.provenance };
        let mut moves = identity::compare_moves(log, &self.log);
        // A player may claim a game by an export from before its last moves.
        if source == Source::Import && offered.origin == Origin::Mine {
            moves = moves.max(Ordering::Equal);
        }
        self.provenance.merged(offered, moves)
    }
}

/// What the search for a log's game has found.
pub(super) enum Match {
    /// This game holds all that the log does.
    Known(Existing),
    /// The log is this game, played further.
    Earlier(Existing),
    New {
        id: Id,
        split_from: Option<Existing>,
    },
}

impl Transaction<'_> {
    /// Holds `log` against the games that have its IDs, and then those that began as it did.
    pub(super) fn find_match(
        &mut self,
        batch: &mut Batch,
        log: &Log,
        beginning: u32,
        source: Source,
    ) -> Result<Match> {
        let mut ids = candidate_ids(log);
        let mut free_id = ids();
        let mut others: Vec<(Existing, Relation)> = Vec::new();
        while let Some(other) = self.existing(batch, free_id, source)? {
            let relation = relation(log, &other, true, source);
            if relation == Relation::Behind
                || source == Source::Fragment && relation != Relation::Ahead
            {
                return Ok(Match::Known(other));
            }
            if source == Source::Journal && relation == Relation::Ahead && others.is_empty() {
                return Ok(Match::Earlier(other));
            }
            others.push((other, relation));
            free_id = ids();
        }
        // A game that was just played keeps the ID that its player was told.
        if source == Source::Journal && others.is_empty() {
            return Ok(Match::New { id: free_id, split_from: None });
        }

        let few = self.few_or_sort(batch, beginning, source)?;
        let sorted = batch.siblings.get(&beginning).into_iter().flat_map(|it| it.around(log));
        for id in few.into_iter().chain(sorted) {
            if others.iter().all(|(other, _)| other.id != id)
                && let Some(other) = self.existing(batch, id, source)?
            {
                match relation(log, &other, false, source) {
                    Relation::Behind => return Ok(Match::Known(other)),
                    relation => others.push((other, relation)),
                }
            }
        }
        let mut take = |wanted: Relation| {
            let at = others.iter().position(|(_, relation)| *relation == wanted)?;
            Some(others.swap_remove(at).0)
        };
        Ok(match take(Relation::Ahead) {
            Some(earlier) => Match::Earlier(earlier),
            None => Match::New { id: free_id, split_from: take(Relation::Split) },
        })
    }

    /// The games with that `beginning`, if they are few. Otherwise `batch` gets them as siblings.
    fn few_or_sort(
        &mut self,
        batch: &mut Batch,
        beginning: u32,
        source: Source,
    ) -> Result<Vec<Id>> {
        if batch.siblings.contains_key(&beginning) {
            return Ok(Vec::new());
        }
        let mut ids: Vec<Id> = self.database.index()?.with_beginning(beginning).collect();
        ids.extend(batch.by_beginning.get(&beginning).into_iter().flatten());
        if ids.len() <= FEW {
            return Ok(ids);
        }
        let mut siblings = Siblings::default();
        for id in ids {
            if let Some(game) = self.existing(batch, id, source)? {
                siblings.insert(id, &game.log);
            }
        }
        batch.siblings.insert(beginning, siblings);
        Ok(Vec::new())
    }

    pub(super) fn existing(
        &mut self,
        batch: &Batch,
        id: Id,
        source: Source,
    ) -> Result<Option<Existing>> {
        if source == Source::Import
            && let Some(log) = self.journal_of(id).cloned()
        {
            let provenance = self.provenance_of_journal(&log)?;
            return Ok(Some(Existing { id, log, stored: batch.now, provenance, entry: None }));
        }
        let chain = match batch.offsets.get(&id).and_then(|&offset| batch.entry(offset)) {
            Some(latest) => {
                let mut mirror = Mirror::open(self.home)?;
                Chain::ending_with(latest, |previous| mirror.entry(previous.start))?
            }
            None => match self.database.index()?.look_up(id) {
                Some(record) => self.database.chain(record.offset)?,
                None => return Ok(None),
            },
        };
        Existing::of(id, &chain).map(Some)
    }

    /// The whole game of `segment`. `None` if it continues moves that the store does not have.
    pub(crate) fn complete(&mut self, segment: Segment) -> Result<Option<Log>> {
        let Some(base) = segment.base else { return Ok(Some(segment.log)) };
        let index = self.database.index()?;
        let own = segment.id().and_then(|id| index.find(id));
        // A game that has split may be here under another ID.
        let same_seed = index.records.iter().copied().filter(|it| it.seed == base.seed_hash);
        for record in own.into_iter().chain(same_seed) {
            let stored = self.database.chain(record.offset)?.log();
            if let Some(log) = stored.and_then(|stored| segment.continue_from(stored)) {
                return Ok(Some(log));
            }
        }
        Ok(None)
    }
}

/// How `log` stands to `other`, given what its `source` may change. It is never `Level`.
fn relation(log: &Log, other: &Existing, same_id: bool, source: Source) -> Relation {
    let is_live = other.entry.is_none();
    match identity::compare(log, &other.log, same_id) {
        Relation::Level if !is_live && is_newer(log, other, source) => Relation::Ahead,
        Relation::Level => Relation::Behind,
        Relation::Ahead if is_live || other.log.receipt().is_some() => Relation::Split,
        relation => relation,
    }
}

/// Whether `log` should take the place of `other`, which has the same moves.
fn is_newer(log: &Log, other: &Existing, source: Source) -> bool {
    match (log.receipt(), other.log.receipt()) {
        // Anybody can sign, and must not be able to stop a game that is still to be played.
        (Some(_), None) => {
            let mut unsigned = other.log.clone();
            // Another name on an imported copy must not keep the signed one out.
            if other.provenance.origin == Origin::Imported
                && let Some(name) = &log.header().player
            {
                unsigned.append(Event::Named(name.clone()));
            }
            return log.continues(&unsigned) && identity::is_over(log);
        }
        (_, Some(_)) => return false,
        (None, None) => {}
    }
    let is_edited =
        log.header().player != other.log.header().player || log.claim() != other.log.claim();
    match (identity::compare_notes(log, &other.log), source) {
        (Ordering::Greater, Source::Import) => !identity::is_over(&other.log),
        (Ordering::Greater, _) => true,
        (Ordering::Equal, Source::Journal) => is_edited,
        (Ordering::Equal, Source::Copy(Some(stored))) => is_edited && stored > other.stored,
        _ => false,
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
