//! The one way into the database: entries are read from the mirror, and their games replayed.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::Serialize;

use super::backend::Change;
use super::{Database, Part, encode};
use crate::entry::{Chain, Fingerprint};
use crate::error::Result;
use crate::index::Record;
use crate::judge::{as_stored, judge};
use crate::mirror::{self, Mirror, Survey};
use crate::tombstone::Tombstone;

/// A page ends with the entry that takes it past this size.
const PAGE: usize = 256 << 10;
/// How many small pages may gather before they are merged.
const SMALL_PAGES: usize = 16;
/// How many pages are replayed side by side.
const WAVE: usize = 16;

/// Is told how many games the database has so far.
type Counter<'a> = &'a dyn Fn(u64);

/// A page as it is read from the mirror.
#[derive(Default)]
struct Page {
    entries: Vec<u8>,
    last_entry: Fingerprint,
    items: Vec<Item>,
}

enum Item {
    /// A game whose latest entry is in the page. Its earlier states are not replayed.
    Game(Chain),
    /// With its offset.
    Tombstone(u64, Tombstone),
}

/// What a record does to the game of its ID.
enum Effect {
    Stores,
    Deletes,
    Nothing,
}

/// What the replays of one page give.
#[derive(Default)]
struct Replayed {
    records: Vec<(Record, Effect)>,
    summaries: Vec<u8>,
    unplayable: Vec<u64>,
}

impl Database<'_> {
    /// Takes in the entries that only the mirror has, up to what a kill left of an append.
    pub(crate) fn catch_up(&mut self, counter: Counter) -> Result<()> {
        let length = mirror::length(self.home)?;
        if length < self.end() {
            return Err(mirror::damaged(self.home));
        }
        if length == self.end() {
            return Ok(());
        }
        let (pages, merged) = (self.pages.ends.len(), self.pages.merged);
        if pages - merged < SMALL_PAGES && length - self.pages.start_of(merged) < PAGE as u64 {
            self.add_pages(false, counter)?;
            // Otherwise every query would count all the games until the next merge.
            if self.can_update_tables()? {
                return self.backend.change(vec![self.page_table_change()]);
            }
        }
        self.merge(counter)
    }

    /// Takes in the entries of the small pages again, as whole pages, and counts them in the tables.
    fn merge(&mut self, counter: Counter) -> Result<()> {
        let (earlier_tables, first) = (self.merged_tables()?, self.pages.merged);
        let (start, end) = (self.pages.start_of(first), self.end());
        let mut obsolete = vec![self.pages.tables_key()];
        for page in first..self.pages.ends.len() {
            let parts = [Part::Entries, Part::Records, Part::Summaries];
            obsolete.extend(parts.map(|part| self.pages.key(part, page)));
        }
        self.pages.ends.truncate(first);
        self.pages.unplayable.retain(|&offset| offset < start);
        self.index = None;

        self.add_pages(true, counter)?;
        if self.end() < end {
            return Err(mirror::damaged(self.home));
        }
        let tables = encode(&self.tables_from(earlier_tables, first, &[])?);
        self.pages.waste += tables.len() as u64 + (end - start);
        let tables_key = self.pages.tables_key();
        obsolete.retain(|key| *key != tables_key);
        let mut changes = vec![(tables_key, Some(tables.into())), self.page_table_change()];
        changes.extend(obsolete.into_iter().map(|key| (key, None)));
        self.backend.change(changes)
    }

    fn add_pages(&mut self, merged: bool, counter: Counter) -> Result<()> {
        let mut mirror = Mirror::open(self.home)?;
        let survey = mirror.survey(self.end())?;
        if survey.is_damaged {
            return Err(mirror::damaged(self.home));
        }
        let earlier = self.index()?;
        (self.index, self.tombstones) = (None, None);
        // Where each game that these pages touch now is, unless it is deleted.
        let mut latest = HashMap::new();
        while self.end() < survey.end {
            let pages = self.read_wave(&mut mirror, &survey)?;
            let replayed: Vec<Replayed> = match &pages[..] {
                [page] => vec![replay(page)],
                pages => pages.par_iter().map(replay).collect(),
            };
            let mut changes = Vec::new();
            for (page, replayed) in pages.into_iter().zip(replayed) {
                let mut records = Vec::new();
                for (mut record, effect) in replayed.records {
                    let id = record.id();
                    let stored = || earlier.look_up(id).map(|record| record.offset);
                    record.replaces = match effect {
                        Effect::Stores => {
                            latest.insert(id, Some(record.offset)).unwrap_or_else(stored)
                        }
                        Effect::Deletes => latest.insert(id, None).unwrap_or_else(stored),
                        Effect::Nothing => None,
                    };
                    record.write(&mut records);
                }
                self.pages.unplayable.extend(replayed.unplayable);
                changes.extend(self.add_page(merged, page, records, replayed.summaries));
            }
            self.backend.change(changes)?;
            counter((earlier.records.len() + latest.len()) as u64);
        }
        Ok(())
    }

    /// The next few pages of the mirror.
    fn read_wave(&self, mirror: &mut Mirror, survey: &Survey) -> Result<Vec<Page>> {
        let mut offset = self.end();
        let limit = survey.end.min(offset + (WAVE * PAGE) as u64);
        let mut pages = Vec::new();
        while offset < limit {
            let mut page = Page::default();
            while page.entries.len() < PAGE && offset < survey.end {
                let entry = mirror.entry(offset)?.ok_or_else(|| mirror::damaged(self.home))?;
                page.entries.extend_from_slice(&entry.bytes);
                page.last_entry = entry.fingerprint;
                if let Some(tombstone) = entry.tombstone() {
                    page.items.push(Item::Tombstone(offset, tombstone));
                } else if entry.holds_a_game() && !survey.continued.contains(&offset) {
                    let chain = Chain::ending_with(entry, |previous| mirror.entry(previous.start))?;
                    if !chain.is_whole() {
                        return Err(mirror::damaged(self.home));
                    }
                    page.items.push(Item::Game(chain));
                }
                offset = page.last_entry.end;
            }
            pages.push(page);
        }
        Ok(pages)
    }

    fn add_page(
        &mut self,
        merged: bool,
        page: Page,
        records: Vec<u8>,
        summaries: Vec<u8>,
    ) -> impl Iterator<Item = Change> {
        let number = self.pages.ends.len();
        self.pages.ends.push(page.last_entry.end);
        self.pages.last_entry = page.last_entry;
        self.pages.merged += usize::from(merged);
        let mut parts = vec![(Part::Records, records), (Part::Summaries, summaries)];
        // In memory they would take too much room, and be no second copy.
        if self.folder().is_some() {
            parts.push((Part::Entries, page.entries));
        }
        let pages = &self.pages;
        parts.into_iter().map(move |(part, value)| (pages.key(part, number), Some(value.into())))
    }
}

fn replay(page: &Page) -> Replayed {
    let mut replayed = Replayed::default();
    for item in &page.items {
        match item {
            Item::Game(chain) => replayed.add_game(chain),
            Item::Tombstone(offset, tombstone) => {
                let effect =
                    if tombstone.deletion.is_some() { Effect::Deletes } else { Effect::Nothing };
                replayed.add(Record::of_tombstone(tombstone.id, *offset), effect, tombstone);
            }
        }
    }
    replayed
}

impl Replayed {
    fn add_game(&mut self, chain: &Chain) {
        let (latest, offset) = (chain.latest(), chain.latest().fingerprint.start);
        if let Some(log) = chain.log()
            && let Some(id) = log.header().id
            && let Ok((summary, _)) = judge(&log)
        {
            let summary = as_stored(summary, latest.stored(), latest.provenance(&log));
            self.add(Record::new(id, offset, &log, &summary), Effect::Stores, &summary);
        } else {
            self.unplayable.push(offset);
        }
    }

    fn add(&mut self, mut record: Record, effect: Effect, summary: &impl Serialize) {
        record.summary_at = self.summaries.len() as u32;
        self.records.push((record, effect));
        self.summaries.extend(encode(summary));
    }
}
