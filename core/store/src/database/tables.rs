//! The stored tables, brought up to date with the games that came after them.

use std::collections::BTreeSet;

use tilereel_engine::projection::{Row, Tables};

use super::{Database, EncodedSummary, decode};
use crate::error::Result;
use crate::index::{Index, Record};

impl Database<'_> {
    /// The tables of all games, with the `live` ones in place of their stored states.
    pub(crate) fn tables(&mut self, live: &[(Record, Row)]) -> Result<Tables> {
        let merged = self.merged_tables()?;
        self.tables_from(merged, self.pages.merged, live)
    }

    /// The games whose entries are at those `offsets`, found without reading the whole index.
    pub(crate) fn rows_at(&mut self, offsets: &[u64]) -> Result<Vec<Row>> {
        let pages: BTreeSet<usize> = offsets.iter().map(|&at| self.pages.page_of(at)).collect();
        let mut records = Vec::new();
        for page in pages {
            let all = self.records(page..page + 1)?.into_iter();
            records.extend(all.filter(|record| offsets.contains(&record.offset)));
        }
        self.summaries(&records)?.iter().map(EncodedSummary::row).collect()
    }

    pub(super) fn merged_tables(&mut self) -> Result<Tables> {
        if self.pages.merged == 0 {
            return Ok(Tables::default());
        }
        decode(&self.values(vec![self.pages.tables_key()])?[0])
    }

    pub(super) fn can_update_tables(&mut self) -> Result<bool> {
        let first = self.pages.merged;
        let replaced = Index::new(self.records(first..self.pages.ends.len())?).replaced;
        if replaced.iter().all(|&offset| offset >= self.pages.start_of(first)) {
            return Ok(true);
        }
        let merged = self.merged_tables()?;
        Ok(self.updated(merged, first, &[])?.is_some())
    }

    /// Updates the `tables` of the pages before `first`, or else counts every game again.
    pub(super) fn tables_from(
        &mut self,
        tables: Tables,
        first: usize,
        live: &[(Record, Row)],
    ) -> Result<Tables> {
        match self.updated(tables, first, live)? {
            Some(tables) => Ok(tables),
            None => Ok(self.updated(Tables::default(), 0, live)?.expect("nothing is taken back")),
        }
    }

    fn updated(
        &mut self,
        mut tables: Tables,
        first: usize,
        live: &[(Record, Row)],
    ) -> Result<Option<Tables>> {
        let stored = self.records(first..self.pages.ends.len())?;
        let Index { mut records, mut replaced, tombstones, .. } = Index::new(stored);
        // The tables cannot tell which games a deleted one had kept out of them.
        let mut deleted = tombstones.iter().filter_map(|tombstone| tombstone.replaces);
        if deleted.any(|offset| offset < self.pages.start_of(first)) {
            return Ok(None);
        }
        let resumed: Vec<u64> = live.iter().filter_map(|(record, _)| record.replaces).collect();
        records.retain(|record| !resumed.contains(&record.offset));
        replaced.extend(resumed);
        replaced.retain(|&offset| offset < self.pages.start_of(first));

        for summary in self.summaries(&records)? {
            tables.add(&summary.row()?);
        }
        live.iter().for_each(|(_, row)| tables.add(row));
        for offset in replaced {
            for earlier in self.rows_at(&[offset])? {
                let Some(rest) = tables.without(&earlier) else { return Ok(None) };
                tables = rest;
            }
        }
        Ok(Some(tables))
    }
}
