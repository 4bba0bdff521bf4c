//! Adding to the mirror the games that a repair has found.

use std::collections::BTreeSet;

use tilereel_engine::Id;

use super::Examination;
use crate::batch::{Source, Status};
use crate::error::{Error, Result};
use crate::judge::is_valid;
use crate::salvage::Found;
use crate::transaction::Transaction;

/// How many bytes of recovered games are appended at once.
const BATCH: usize = 8 << 20;

impl Transaction<'_> {
    /// A log in the mirror hides the earlier ones of its ID, which are nearly always its
    /// beginnings. The exception is where version 1 has mixed the entries of two homes.
    pub(super) fn recover_replaced_games(&mut self) -> Result<()> {
        let mut batch = self.batch();
        for &offset in &self.database.index()?.replaced {
            let chain = self.database.chain(offset)?;
            let log = chain.log().ok_or_else(Error::unreadable_log)?;
            let (entry, source) = (chain.latest(), Source::Copy(Some(chain.latest().stored())));
            let addition = self.add(&mut batch, &log, source, Some(entry.provenance(&log)))?;
            addition.split_warning().into_iter().for_each(|warning| self.home.warn(warning));
        }
        self.append(batch)?;
        self.database.catch_up(&|_| {})
    }

    /// Adds what was found outside the mirror. Gives the places that hold something else too.
    pub(super) fn recover_salvage(
        &mut self,
        examination: &mut Examination,
    ) -> Result<BTreeSet<usize>> {
        let (home, own) = (self.home, examination.own_places());
        let searched_mirror = examination.loss.is_some().then_some(0);
        let mut recovered = vec![BTreeSet::<Id>::new(); examination.salvage.places.len()];
        let mut keep = BTreeSet::new();
        let mut batch = self.batch();
        examination.salvage.each(
            own,
            |Found { place, segment, stored, provenance, is_fragment }| {
                if !examination.is_damaged && Some(place) == searched_mirror {
                    return Ok(());
                }
                // A continuation looks for its beginning among the games that are committed.
                if batch.size() > BATCH || segment.base.is_some() {
                    self.append(std::mem::replace(&mut batch, self.batch()))?;
                    self.database.catch_up(&|_| {})?;
                    batch = self.batch();
                }
                let Some(log) = self.complete(segment)?.filter(is_valid) else {
                    keep.insert(place);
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
        self.append(batch)?;
        self.database.catch_up(&|_| {})?;

        for (number, (place, games)) in examination.salvage.places.iter().zip(recovered).enumerate()
        {
            if place.has_unread {
                keep.insert(number);
            }
            if !games.is_empty() && Some(number) != searched_mirror {
                home.warn(format!(
                    "games recovered from {}: {}",
                    place.path.display(),
                    games.len()
                ));
            }
        }
        Ok(keep)
    }
}
