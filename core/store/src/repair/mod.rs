//! The one repair, which `doctor`, `rebuild` and any transaction that meets damage all run.
//!
//! It makes the mirror the union of every game that lies in any file of the home, and builds sled
//! anew from that. No file is removed before its games are in the mirror, and the manifest is
//! written last, so a repair that is killed is simply run again.

mod doctor;
mod loss;
mod union;

use std::fs;
use std::path::PathBuf;

pub use self::doctor::Diagnosis;
use self::loss::Loss;
use crate::database::Database;
use crate::error::{At, Result};
use crate::mirror::{self, Mirror};
use crate::salvage::{Place, Salvage};
use crate::transaction::{ROOM, Transaction};
use crate::{NO_PROGRESS, Progress, disk};

/// What a repair has found, before it changes anything.
struct Examination<'a> {
    /// Its places are the mirror if that had to be searched, the `generations` of sled, the stray
    /// files, and what was set aside.
    salvage: Salvage<'a>,
    generations: Vec<u64>,
    /// Whether the mirror must be written again.
    is_damaged: bool,
    /// `None` if the mirror is sound and has all that the manifest counts.
    loss: Option<Loss>,
}

/// What a repair has done.
struct Repaired {
    loss: Option<Loss>,
    /// The stray files that a player should know of.
    strays: Vec<Place>,
}

impl Examination<'_> {
    /// How many of the places are the store's own files.
    fn own_places(&self) -> usize {
        usize::from(self.loss.is_some()) + self.generations.len()
    }
}

impl<'a> Transaction<'a> {
    /// Repairs the store, unless something would be lost. That is for `doctor` to accept and tell.
    pub(crate) fn repair_if_lossless(&mut self, damage: Option<&str>) -> Result<()> {
        self.repair(damage, false, NO_PROGRESS).map(drop)
    }

    /// The same when it is asked for. It also commits the journals that nobody holds.
    pub(crate) fn rebuild(&mut self, progress: Progress) -> Result<()> {
        self.repair(None, false, progress)?;
        self.commit_journals()
    }

    fn repair(
        &mut self,
        damage: Option<&str>,
        accept_loss: bool,
        progress: Progress,
    ) -> Result<Repaired> {
        self.check_writable()?;
        self.database = Database::in_memory(self.home);
        let mut examination = self.examine()?;
        if !accept_loss && examination.loss.as_ref().is_some_and(Loss::is_any) {
            return Err(mirror::damaged(self.home));
        }
        self.set_damaged_files_aside(&examination)?;

        // A new folder, since a stuck sled may wake and write to the old one.
        let old = self.generation();
        let generation = examination.generations.iter().fold(old, |newest, &it| newest.max(it)) + 1;
        let built = self.build(generation, &mut examination, progress);
        if built.is_err() {
            self.database = Database::in_memory(self.home);
            let _ = fs::remove_dir_all(self.home.sled(generation));
        }
        built?;
        if self.database.folder().is_some() {
            self.retire_generations(&examination, damage.map(|cause| (old, cause)));
        }
        // A compaction that was killed has left it.
        disk::discard(&self.home.mirror_draft);
        self.warn_of_unplayable();

        let own = examination.own_places();
        let mut strays = examination.salvage.places.split_off(own);
        strays.retain(|Place { path, has_games, .. }| {
            let is_hidden = disk::name_of(path).starts_with('.');
            !path.starts_with(&self.home.aside) && (*has_games || !is_hidden)
        });
        Ok(Repaired { loss: examination.loss, strays })
    }

    fn examine(&mut self) -> Result<Examination<'a>> {
        let (home, mut mirror) = (self.home, Mirror::open(self.home)?);
        let survey = mirror.survey(0)?;
        let counted = self.manifest.as_ref().map_or(mirror.length, |it| it.last_entry.end);
        let is_damaged = survey.is_damaged || survey.end < counted.min(mirror.length);
        let is_complete = match &self.manifest {
            _ if is_damaged => false,
            Some(manifest) => manifest.describes(&mut mirror)?,
            None => true,
        };
        let length = if is_damaged { counted.max(mirror.length) } else { counted };

        // sled itself is not asked: opening it would erase whatever follows a damaged record.
        let generations = home.generations()?;
        let mut places: Vec<PathBuf> = generations.iter().map(|&it| home.sled(it)).collect();
        places.extend(home.strays()?);
        places.extend(disk::paths_in(&home.aside).unwrap_or_default());
        let mut salvage = if is_complete { Salvage::beyond(mirror) } else { Salvage::default() };
        if !is_complete {
            salvage.search(&home.mirror)?;
        }
        places.iter().try_for_each(|place| salvage.search(place))?;
        let loss = if is_complete {
            None
        } else {
            Some(Loss::assess(self.manifest.as_ref(), &mut salvage, length)?)
        };
        Ok(Examination { salvage, generations, is_damaged, loss })
    }

    fn set_damaged_files_aside(&mut self, examination: &Examination) -> Result<()> {
        let home = self.home;
        let (mirror, manifest) = (home.mirror.display(), home.manifest.display());
        if examination.is_damaged {
            // Until it is written again, with sled beside it, no game can be read.
            let needed = ROOM + 3 * mirror::length(home)?;
            disk::check_room(&home.root, needed).at(&home.mirror)?;
            home.set_aside(&home.mirror)?;
            disk::sync_folder(&home.aside).at(&home.aside)?;
            home.warn(format!("{mirror} was damaged or cut short, and was written again"));
        } else if let Some(counted) = &self.manifest
            && !counted.describes(&mut Mirror::open(home)?)?
        {
            home.warn(format!("{mirror} was missing, older than {manifest}, or from another home"));
        }
        if self.manifest.is_none() && (home.manifest.exists() || home.mirror.exists()) {
            if home.manifest.exists() {
                let _ = home.set_aside(&home.manifest);
            }
            home.warn(format!(
                "{manifest} was damaged or missing, so the games were counted again"
            ));
        }
        Ok(())
    }

    /// Builds a database from the mirror, and adds to both what the other files have.
    fn build(
        &mut self,
        generation: u64,
        examination: &mut Examination,
        progress: Progress,
    ) -> Result<()> {
        let generation = self.build_database(generation, progress)?;
        self.recover_tombstones(&mut examination.salvage)?;
        self.recover_replaced_games()?;
        self.recover_salvage(examination)?;
        self.write_manifest(generation)
    }

    /// Builds a database from the mirror alone. Gives its `generation`, or 0 if sled cannot run.
    pub(crate) fn build_database(&mut self, generation: u64, progress: Progress) -> Result<u64> {
        let (home, folder) = (self.home, self.home.sled(generation));
        let use_sled = !disk::cannot_sync(&home.lock);
        if use_sled {
            fs::create_dir(&folder).at(&home.root)?;
            self.database = Database::create(home, folder)?;
        }
        let games = self.manifest.as_ref().map_or(0, |manifest| manifest.games);
        self.database.catch_up(&|done| progress(done, games.max(done)))?;
        Ok(if use_sled { generation } else { 0 })
    }

    /// Removes the earlier folders of sled. A damaged one, and any that is needed, are set aside.
    fn retire_generations(&self, examination: &Examination, damage: Option<(u64, &str)>) {
        let home = self.home;
        for &generation in &examination.generations {
            let folder = home.sled(generation);
            // What cannot be moved or removed now is left to the next repair.
            if damage.is_some_and(|(damaged, _)| damaged == generation) {
                let _ = home.set_aside(&folder);
            } else if examination.salvage.place(&folder).is_some_and(|place| place.is_needed) {
                let kept = home.set_aside(&folder).unwrap_or(folder);
                home.warn(format!("{} holds moves that could not be used", kept.display()));
            } else {
                let _ = fs::remove_dir_all(folder);
            }
        }
        if let Some((_, cause)) = damage {
            home.warn(format!(
                "the database was damaged ({cause}), and was restored from the second copy"
            ));
        }
    }
}
