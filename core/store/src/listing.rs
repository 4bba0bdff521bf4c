//! All games as one collection: those in the database, and in their place those in journals.

use tilereel_engine::projection::{Row, Tables};
use tilereel_engine::{Id, Log};

use crate::database::EncodedSummary;
use crate::disk::now;
use crate::entry::Chain;
use crate::error::{Error, Result};
use crate::index::Record;
use crate::judge::{as_stored, judge};
use crate::provenance::Provenance;
use crate::transaction::Transaction;

/// The offset of a game in a journal: after all others.
pub(crate) const UNCOMMITTED: u64 = u64::MAX;

/// A game's summary, which can outlive the transaction and is small until it is asked for.
#[derive(Clone, Debug)]
pub(crate) enum Listed {
    Committed(EncodedSummary),
    Journaled(Box<Row>),
}

impl Listed {
    pub(crate) fn row(&self) -> Result<Row> {
        match self {
            Self::Committed(summary) => summary.row(),
            Self::Journaled(row) => Ok(Row::clone(row)),
        }
    }
}

impl Transaction<'_> {
    pub(crate) fn log(&mut self, id: Id) -> Result<Log> {
        match self.journal_of(id) {
            Some(log) => Ok(log.clone()),
            None => self.chain(id)?.log().ok_or_else(Error::unreadable_log),
        }
    }

    /// The entries of a game as it was last committed.
    pub(crate) fn chain(&mut self, id: Id) -> Result<Chain> {
        let record = self.database.index()?.find(id).ok_or_else(|| Error::unknown(id.as_str()))?;
        self.database.chain(record.offset)
    }

    pub(crate) fn games(&mut self) -> Result<u64> {
        Ok(self.records(|_| true)?.len() as u64)
    }

    pub(crate) fn tables(&mut self) -> Result<Tables> {
        let journaled = self.journaled()?;
        self.database.tables(&journaled)
    }

    /// The `wanted` records, by offset.
    pub(crate) fn records(&mut self, wanted: impl Fn(&Record) -> bool) -> Result<Vec<Record>> {
        let journaled: Vec<Record> = self.journaled()?.into_iter().map(|(it, _)| it).collect();
        let current = |old: &&Record| journaled.iter().all(|it| it.replaces != Some(old.offset));
        let index = self.database.index()?;
        let records = index.records.iter().filter(current).chain(&journaled);
        Ok(records.filter(|record| wanted(record)).copied().collect())
    }

    /// The summaries of `records`, in the same order.
    pub(crate) fn list(&mut self, records: &[Record]) -> Result<Vec<Listed>> {
        let journaled = self.journaled()?;
        let committed: Vec<_> =
            records.iter().filter(|it| it.offset != UNCOMMITTED).copied().collect();
        let mut committed = self.database.summaries(&committed)?.into_iter();
        let listed = records.iter().filter_map(|record| match record.offset {
            UNCOMMITTED => {
                let (_, row) = journaled.iter().find(|(other, _)| other.id() == record.id())?;
                Some(Listed::Journaled(Box::new(row.clone())))
            }
            _ => committed.next().map(Listed::Committed),
        });
        Ok(listed.collect())
    }

    /// The games at those `places`, and all that are in journals, since these share one place.
    pub(crate) fn rows_at(&mut self, mut places: Vec<u64>) -> Result<Vec<Row>> {
        places.retain(|&place| place != UNCOMMITTED);
        let mut rows = self.database.rows_at(&places)?;
        rows.extend(self.journaled()?.into_iter().map(|(_, row)| row));
        Ok(rows)
    }

    /// That of the game in a journal, which playing on does not change.
    pub(crate) fn provenance_of_journal(&mut self, log: &Log) -> Result<Provenance> {
        let index = self.database.index()?;
        match log.header().id.and_then(|id| index.find(id)) {
            Some(record) => Ok(self.database.chain(record.offset)?.latest().provenance(log)),
            None => Ok(Provenance::PLAYED),
        }
    }

    fn journaled(&mut self) -> Result<Vec<(Record, Row)>> {
        let mut journaled = Vec::new();
        for log in &self.journals.clone() {
            if let (Some(id), Ok((summary, _))) = (log.header().id, judge(log)) {
                let summary = as_stored(summary, now(), self.provenance_of_journal(log)?);
                let mut record = Record::new(id, UNCOMMITTED, log, &summary);
                record.replaces = self.database.index()?.find(id).map(|earlier| earlier.offset);
                journaled.push((record, Row::new(UNCOMMITTED, summary)));
            }
        }
        Ok(journaled)
    }
}
