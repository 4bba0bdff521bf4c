//! Removing the damaged files and conflicted copies, in which deleted games may lie.

use std::collections::BTreeSet;
use std::path::PathBuf;

use tilereel_engine::Id;

use crate::disk;
use crate::error::{At, Result};
use crate::judge::is_valid;
use crate::mirror::Mirror;
use crate::salvage::Salvage;
use crate::transaction::Transaction;

impl Transaction<'_> {
    /// Gives the paths that it removed, and those that it had to leave. It must follow a repair,
    /// which has taken every whole game out of them.
    pub(super) fn remove_copies(
        &mut self,
        deleted: &BTreeSet<Id>,
    ) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let home = self.home;
        let mut salvage = Salvage::beyond(Mirror::open(home)?);
        for path in [disk::paths_in(&home.aside)?, home.strays()?].concat() {
            salvage.search(&path)?;
        }

        // These go on from moves that the store lacks, which may yet come back.
        let mut orphans = BTreeSet::new();
        let mut unusable = Vec::new();
        salvage.each(0, |found| {
            if !found.segment.id().is_some_and(|id| deleted.contains(&id)) {
                match self.complete(found.segment.clone())? {
                    Some(log) if is_valid(&log) => {}
                    Some(_) => unusable.push(found.place),
                    None => drop(orphans.insert(found.segment.to_journal())),
                }
            }
            Ok(())
        })?;
        unusable.into_iter().for_each(|place| salvage.places[place].is_needed = true);
        for journal in orphans {
            let path = home.free_path_aside("orphan.journal")?;
            disk::write_synced(&path, &journal)?;
            disk::sync_folder(&home.aside).at(&home.aside)?;
        }

        let (mut removed, mut left) = (Vec::new(), Vec::new());
        for place in salvage.places {
            if home.is_copy_of_own_file(&place.path) && !place.is_needed {
                disk::remove(&place.path)?;
                removed.push(place.path);
            } else if place.has_games || place.is_needed {
                left.push(place.path);
            }
        }
        home.drafts()?.iter().try_for_each(|draft| disk::remove(draft))?;
        Ok((removed, left))
    }
}
