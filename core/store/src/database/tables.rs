//! The stored tables, brought up to date with the games that came after them.

use tilereel_engine::projection::{Row, Tables};

use super::{Database, decode};
use crate::error::Result;
use crate::index::{Index, Record};

impl Database<'_> {
    /// The tables of all games, with the `live` ones in place of their stored states.
    pub(crate) fn tables(&mut self, live: &[(Record, Row)]) -> Result<Tables> {
        let merged = self.merged_tables()?;
        self.tables_from(merged, self.pages.merged, live)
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
            let page = self.pages.page_of(offset);
            let mut record = self.records(page..page + 1)?;
            record.retain(|record| record.offset == offset);
            for earlier in self.summaries(&record)? {
                let Some(rest) = tables.without(&earlier.row()?.summary) else { return Ok(None) };
                tables = rest;
            }
        }
        Ok(Some(tables))
    }
}
