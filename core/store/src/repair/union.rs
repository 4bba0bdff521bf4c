//! Adding to the mirror the games that a repair has found.

use std::collections::BTreeSet;

use tilereel_engine::Id;

use super::Examination;
use crate::batch::{Batch, Source, Status};
use crate::error::{Error, Result};
use crate::judge::is_valid;
use crate::salvage::{Found, Salvage};
use crate::tombstone::{Tombstone, Tombstones};
use crate::transaction::Transaction;

/// How many bytes of recovered games are appended at once.
const BATCH: usize = 8 << 20;

impl Transaction<'_> {
    /// Adds the tombstones that only other files have, and gives `salvage` all of the store's.
    pub(super) fn recover_tombstones(&mut self, salvage: &mut Salvage) -> Result<()> {
        let (mut batch, known) = (self.batch(), self.database.tombstones()?);
        for tombstone in salvage.tombstones.iter() {
            if !known.contains(tombstone) && !self.is_overtaken(tombstone)? {
                batch.push_tombstone(tombstone);
            }
        }
        self.flush(&mut batch)?;
        salvage.tombstones = Tombstones::clone(&*self.database.tombstones()?);
        Ok(())
    }

    /// Whether the game that `tombstone` deleted has been stored or played on since.
    fn is_overtaken(&mut self, tombstone: &Tombstone) -> Result<bool> {
        let record = self.database.index()?.look_up(tombstone.id);
        let (Some(deletion), Some(record)) = (tombstone.deletion, record) else { return Ok(false) };
        let stored = self.database.chain(record.offset)?.latest().stored();
        Ok(stored > deletion.at || self.home.has_journal(tombstone.id))
    }

    /// A log in the mirror hides the earlier ones of its ID, which are nearly always its
    /// beginnings. The exception is where version 1 has mixed the entries of two homes.
    pub(super) fn recover_replaced_games(&mut self) -> Result<()> {
        let (mut batch, index) = (self.batch(), self.database.index()?);
        let tombstones = self.database.tombstones()?;
        for &offset in &index.replaced {
            let chain = self.database.chain(offset)?;
            let log = chain.log().ok_or_else(Error::unreadable_log)?;
            let (stored, provenance) = (chain.latest().stored(), chain.latest().provenance(&log));
            let is_deleted =
                |id| index.look_up(id).is_none() || tombstones.cover(id, Some(stored), log.len());
            if log.header().id.is_some_and(is_deleted) {
                continue;
            }
            let source = Source::Copy(Some(stored));
            let addition = self.add(&mut batch, &log, source, Some(provenance))?;
            addition.split_warning().into_iter().for_each(|warning| self.home.warn(warning));
        }
        self.flush(&mut batch)
    }

    /// Adds what was found outside the mirror. A place that holds something else too is needed.
    pub(super) fn recover_salvage(&mut self, examination: &mut Examination) -> Result<()> {
        let (home, own) = (self.home, examination.own_places());
        let searched_mirror = examination.loss.is_some().then_some(0);
        let mut recovered = vec![BTreeSet::<Id>::new(); examination.salvage.places.len()];
        let mut unusable = BTreeSet::new();
        let mut batch = self.batch();
        examination.salvage.each(
            own,
            |Found { place, segment, stored, provenance, is_fragment }| {
                if !examination.is_damaged && Some(place) == searched_mirror {
                    return Ok(());
                }
                // A continuation looks for its beginning among the games that are committed.
                if batch.size() > BATCH || segment.base.is_some() {
                    self.flush(&mut batch)?;
                }
                let Some(log) = self.complete(segment)?.filter(is_valid) else {
                    unusable.insert(place);
                    return Ok(());
                };
                let source = if is_fragment { Source::Fragment } else { Source::Copy(stored) };
                let addition = self.add(&mut batch, &log, source, provenance)?;
                if addition.status != Status::AlreadyThere {
                    recovered[place].insert(addition.id);
                    if is_fragment {
                        let (id, moves) = (addition.id, log.len());
                        home.warn(format!(
                            "of a damaged log of game {id}, {moves} moves were whole"
                        ));
                    }
                }
                // Two games that were both here before are no news.
                if Some(place) != searched_mirror {
                    addition.split_warning().into_iter().for_each(|warning| home.warn(warning));
                }
                Ok(())
            },
        )?;
        self.flush(&mut batch)?;

        for (number, place) in examination.salvage.places.iter_mut().enumerate() {
            place.is_needed |= unusable.contains(&number);
            let games = recovered[number].len();
            if games > 0 && Some(number) != searched_mirror {
                home.warn(format!("games recovered from {}: {games}", place.path.display()));
            }
        }
        Ok(())
    }

    /// Stores `batch` without touching the manifest, and begins the next one in its place.
    fn flush(&mut self, batch: &mut Batch) -> Result<()> {
        self.append(batch)?;
        self.database.catch_up(&|_| {})?;
        *batch = self.batch();
        Ok(())
    }
}
