//! The two ways of asking for a repair.

use std::path::PathBuf;

use crate::disk::names_in;
use crate::error::{Error, Result};
use crate::transaction::{PATIENCE, Transaction};
use crate::{Progress, Store};

/// What [`Store::doctor`] found and did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How many games the store now holds.
    pub games: u64,
    /// What was damaged, and what was done about it. Empty if all was well.
    pub findings: Vec<String>,
    /// How many games are gone, because no file had them.
    pub lost: u64,
    /// The folder that damaged files were put in, if any were.
    pub set_aside: Option<PathBuf>,
    /// How many games are there without their last moves, because no file had those.
    pub shortened: u64,
    /// What lies among the store's files without being one, such as a sync tool's conflicted
    /// copies. They were searched for games and left where they are. Each has a finding.
    pub strays: Vec<PathBuf>,
}

impl Store {
    /// Recovers every game that is whole in any file of the home, and derives every projection
    /// again from the logs. Gives the number of games.
    ///
    /// If some game has no sound copy, it changes nothing, and leaves that to [`doctor`](Self::doctor).
    pub fn rebuild(&self, progress: Progress) -> Result<u64> {
        let Some(mut transaction) = Transaction::lock(&self.home, PATIENCE)? else { return Ok(0) };
        transaction.rebuild(progress)?;
        transaction.write_cache()?;
        transaction.games()
    }

    /// Does what [`rebuild`](Self::rebuild) does even if something is lost, and tells what it found.
    pub fn doctor(&self, progress: Progress) -> Result<Diagnosis> {
        // Findings are gathered as warnings, apart from those that the caller has yet to take.
        let home = self.home.with_own_warnings();
        let hand_over_warnings =
            || home.take_warnings().into_iter().for_each(|it| self.home.warn(it));
        let locked = Transaction::lock(&home, PATIENCE);
        hand_over_warnings();
        let Some(mut transaction) = locked? else { return Ok(Diagnosis::default()) };
        diagnose(&mut transaction, progress).inspect_err(|_| hand_over_warnings())
    }
}

fn diagnose(transaction: &mut Transaction, progress: Progress) -> Result<Diagnosis> {
    let home = transaction.home;
    transaction.check_writable()?;
    let set_aside_before = names_in(&home.aside)?.len();
    let checked = match transaction.open_sled(false) {
        Ok(true) => transaction.database.read_all(),
        opened => opened.map(drop),
    };
    // The repair meets any other fault again.
    let damage = if let Err(Error::Database(cause)) = checked { Some(cause) } else { None };
    let repaired = transaction.repair(damage.as_deref(), true, progress)?;
    let orphans = transaction.commit_journals_and_list_orphans()?;
    transaction.write_cache()?;

    let mut diagnosis = Diagnosis { games: transaction.games()?, ..Diagnosis::default() };
    let index = transaction.database.index()?;
    let mut loss = repaired.loss.unwrap_or_default();
    orphans.into_iter().for_each(|(id, moves)| loss.expect(id, moves));
    loss.update(&index);
    loss.warn(home);
    (diagnosis.lost, diagnosis.shortened) = (loss.lost_games(), loss.shortened_games());

    for stray in &repaired.strays {
        let advice = if stray.is_needed {
            "it holds moves that could not be used, so keep it"
        } else {
            "the store has every game in it, so it can be deleted"
        };
        let path = stray.path.display();
        home.warn(format!(
            "{path} is no file of this store, but perhaps a conflicted copy; {advice}"
        ));
    }
    diagnosis.strays = repaired.strays.into_iter().map(|stray| stray.path).collect();
    diagnosis.set_aside =
        (names_in(&home.aside)?.len() > set_aside_before).then(|| home.aside.clone());
    diagnosis.findings = home.take_warnings();
    Ok(diagnosis)
}
