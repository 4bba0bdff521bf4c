//! The stored tables, brought up to date with the games that came after them.

use tilereel_engine::projection::{Row, Tables};

use super::{Shelf, decode};
use crate::card::{Card, Catalogue};
use crate::error::Result;

impl Shelf<'_> {
    /// The tables of all games, with the `live` ones in place of their stored selves.
    pub(crate) fn tables(&mut self, live: &[(Card, Row)]) -> Result<Tables> {
        let settled = self.settled_tables()?;
        self.tables_from(settled, self.head.settled, live)
    }

    pub(super) fn settled_tables(&mut self) -> Result<Tables> {
        if self.head.settled == 0 {
            return Ok(Tables::default());
        }
        decode(&self.values(vec![self.head.tables_key()])?[0])
    }

    pub(super) fn can_update_tables(&mut self) -> Result<bool> {
        let first = self.head.settled;
        if Catalogue::new(self.cards(first..self.head.ends.len())?).replaced_before.is_empty() {
            return Ok(true);
        }
        let settled = self.settled_tables()?;
        Ok(self.updated(settled, first, &[])?.is_some())
    }

    /// Updates the `tables` of the pages before `first`, or else folds every game again.
    pub(super) fn tables_from(
        &mut self,
        tables: Tables,
        first: usize,
        live: &[(Card, Row)],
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
        live: &[(Card, Row)],
    ) -> Result<Option<Tables>> {
        let stored = self.cards(first..self.head.ends.len())?;
        let start = self.head.start_of(first);
        let mut replaced: Vec<u64> = live.iter().filter_map(|(card, _)| card.replaces).collect();
        let Catalogue { mut cards, replaced_before, .. } = Catalogue::new(stored);
        cards.retain(|card| !replaced.contains(&card.place));
        replaced.retain(|&place| place < start);
        replaced.extend(replaced_before);

        for packed in self.summaries(&cards)? {
            tables.add(&packed.row()?);
        }
        live.iter().for_each(|(_, row)| tables.add(row));
        for place in replaced {
            let page = self.head.page_of(place);
            let mut card = self.cards(page..page + 1)?;
            card.retain(|card| card.place == place);
            for earlier in self.summaries(&card)? {
                let Some(rest) = tables.without(&earlier.row()?.summary) else { return Ok(None) };
                tables = rest;
            }
        }
        Ok(Some(tables))
    }
}
