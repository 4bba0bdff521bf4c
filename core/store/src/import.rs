//! Storing many finished logs.

use rayon::prelude::*;
use tilereel_engine::projection::Summary;
use tilereel_engine::{Invalid, Log, verify};

use crate::admit::{Batch, Status};
use crate::entry::dated;
use crate::{Result, Store};

/// Verifies and stores logs in batches. Between batches, other processes have their turn.
#[derive(Debug)]
pub struct Importer {
    store: Store,
}

/// A log that is now in the store.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The log that was offered, with the ID that its game is stored under.
    pub summary: Summary,
    /// Whether it was new.
    pub status: Status,
}

impl Store {
    /// Starts an import.
    pub fn importer(&self) -> Importer {
        Importer { store: self.clone() }
    }
}

impl Importer {
    /// Verifies `logs` on every core, and has the valid ones on the disk before it returns.
    ///
    /// A log keeps its ID, unless it has none or another game has that one. Then it gets an ID
    /// that follows from its content, so importing anything twice adds it once.
    pub fn add(&mut self, logs: Vec<Log>) -> Result<Vec<Result<Imported, Invalid>>> {
        let verdicts: Vec<_> = logs.par_iter().map(Summary::of).collect();
        let valid = || logs.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_ok());
        let mut admissions = Vec::new().into_iter();
        if valid().next().is_some() {
            self.store.home.create()?;
            admissions = self.store.leased(|lease| {
                let mut batch = Batch::new();
                let admit = |(log, _)| lease.admit(&mut batch, log, extends);
                let admissions = valid().map(admit).collect::<Result<Vec<_>>>()?;
                lease.commit(batch).map(|()| admissions.into_iter())
            })?;
        }
        let mut imported = |mut summary: Summary| {
            let admission = admissions.next().expect("every valid log was offered");
            summary.id = Some(admission.id);
            Imported { summary: dated(summary, admission.stored), status: admission.status }
        };
        Ok(verdicts.into_iter().map(|verdict| verdict.map(&mut imported)).collect())
    }

    /// Ends the import, and readies the best scores for the next game.
    pub fn finish(self) -> Result<()> {
        self.store.leased(|lease| lease.copy_bests().map(drop))
    }
}

/// A finished game is nobody's to change, not even by a note.
fn extends(log: &Log, stored: &Log) -> bool {
    log.continues(stored) && verify(stored).is_ok_and(|game| !game.outcome().over)
}
