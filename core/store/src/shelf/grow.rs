//! The one way onto the shelf: entries are read from the mirror, and replayed.

use std::collections::HashMap;

use rayon::prelude::*;
use tilereel_engine::Id;
use tilereel_engine::projection::Summary;

use super::{Part, Shelf, VERSION, encode, head_key, version_key};
use crate::Progress;
use crate::card::Card;
use crate::db::{Change, Db};
use crate::entry::{Entry, dated};
use crate::error::Result;
use crate::ledger::Ledger;
use crate::mirror::{self, Mirror};

/// A page ends with the entry that takes it past this size.
const PAGE: usize = 256 << 10;
/// How many small pages may gather before they are merged and settled.
const UNSETTLED: usize = 16;
/// How many pages are replayed side by side.
const WAVE: usize = 16;

/// What the replays of one page give.
#[derive(Default)]
struct Replayed {
    cards: Vec<(Id, Card)>,
    summaries: Vec<u8>,
    unplayable: Vec<u64>,
}

impl Shelf<'_> {
    /// Writes what makes an empty database a shelf.
    pub(crate) fn found(&mut self) -> Result<()> {
        self.db.change(vec![(version_key(), Some(VERSION.into())), self.head_change()])
    }

    /// Takes in the entries that only the mirror has. A torn one past the ledger's length is
    /// what a kill left of an append, and ends them.
    pub(crate) fn catch_up(&mut self, ledger: Ledger, progress: Progress) -> Result<()> {
        let length = mirror::length(self.home)?;
        if length < self.end().max(ledger.length) {
            return Err(mirror::damaged(self.home));
        }
        if length == self.end() {
            return Ok(());
        }
        let (pages, settled) = (self.head.ends.len(), self.head.settled);
        if pages - settled < UNSETTLED && length - self.head.start_of(settled) < PAGE as u64 {
            self.add_pages(false, ledger, progress)?;
            // Otherwise every query would fold all the games until the next settling.
            if self.can_update_tables()? {
                return self.db.change(vec![self.head_change()]);
            }
        }
        self.settle(ledger, progress)
    }

    /// Takes in the unsettled entries again, as whole pages, and counts them into the tables.
    fn settle(&mut self, ledger: Ledger, progress: Progress) -> Result<()> {
        let (earlier_tables, first) = (self.settled_tables()?, self.head.settled);
        let (start, end) = (self.head.start_of(first), self.end());
        let mut obsolete = vec![self.head.tables_key()];
        for page in first..self.head.ends.len() {
            let parts = [Part::Logs, Part::Cards, Part::Summaries];
            obsolete.extend(parts.map(|part| self.head.key(part, page)));
        }
        self.head.ends.truncate(first);
        self.head.unplayable.retain(|&place| place < start);
        self.catalogue = None;

        self.add_pages(true, Ledger { length: ledger.length.max(end), ..ledger }, progress)?;
        let tables = encode(&self.tables_from(earlier_tables, first, &[])?);
        self.head.waste += tables.len() as u64 + (end - start);
        obsolete.retain(|key| *key != self.head.tables_key());
        let mut changes = vec![(self.head.tables_key(), Some(tables.into())), self.head_change()];
        changes.extend(obsolete.into_iter().map(|key| (key, None)));
        self.db.change(changes)
    }

    fn add_pages(&mut self, settled: bool, ledger: Ledger, progress: Progress) -> Result<()> {
        let earlier = self.catalogue()?;
        self.catalogue = None;
        let mut mirror = Mirror::open(self.home)?;
        let mut added = HashMap::new();
        loop {
            let pages = read_wave(&mut mirror, self.end())?;
            if pages.is_empty() {
                let whole = self.end() >= ledger.length;
                return if whole { Ok(()) } else { Err(mirror::damaged(self.home)) };
            }
            let replayed: Vec<Replayed> = match &pages[..] {
                [page] => vec![replay(page)],
                pages => pages.par_iter().map(|page| replay(page)).collect(),
            };
            let mut changes = Vec::new();
            for (logs, replayed) in pages.into_iter().zip(replayed) {
                let mut cards = Vec::new();
                for (id, mut card) in replayed.cards {
                    let stored = || earlier.look_up(id).map(|card| card.place);
                    card.replaces = added.insert(id, card.place).or_else(stored);
                    card.write(&mut cards);
                }
                self.head.unplayable.extend(replayed.unplayable);
                changes.extend(self.add_page(settled, logs, cards, replayed.summaries));
            }
            self.db.change(changes)?;
            let done = (earlier.cards.len() + added.len()) as u64;
            progress(done, ledger.games.max(done));
        }
    }

    fn add_page(
        &mut self,
        settled: bool,
        logs: Vec<u8>,
        cards: Vec<u8>,
        summaries: Vec<u8>,
    ) -> impl Iterator<Item = Change> {
        let page = self.head.ends.len();
        self.head.ends.push(self.end() + logs.len() as u64);
        self.head.settled += usize::from(settled);
        // In memory they would take too much room, and are read from the mirror.
        let logs = matches!(self.db, Db::Sled(_)).then_some((Part::Logs, logs));
        let parts = logs.into_iter().chain([(Part::Cards, cards), (Part::Summaries, summaries)]);
        let head = &self.head;
        parts.map(move |(part, value)| (head.key(part, page), Some(value.into())))
    }

    fn head_change(&self) -> Change {
        (head_key(), Some(encode(&self.head).into()))
    }
}

/// The next few pages of sound entries from `place` on.
fn read_wave(mirror: &mut Mirror, mut place: u64) -> Result<Vec<Vec<u8>>> {
    let (mut pages, limit) = (Vec::new(), place + (WAVE * PAGE) as u64);
    while place < limit {
        let mut page = Vec::new();
        while page.len() < PAGE && mirror.read_entry(place + page.len() as u64, &mut page)? {}
        if page.is_empty() {
            break;
        }
        place += page.len() as u64;
        pages.push(page);
    }
    Ok(pages)
}

fn replay(page: &[u8]) -> Replayed {
    let mut replayed = Replayed::default();
    for entry in Entry::run(page).filter(|entry| !entry.is_filler()) {
        let summary = entry.log().and_then(|log| Summary::of(&log).ok());
        let Some((id, summary)) = summary.and_then(|summary| Some((summary.id?, summary))) else {
            replayed.unplayable.push(entry.place);
            continue;
        };
        let summary = dated(summary, entry.stored());
        let mut card = Card::new(id, entry.place, &summary);
        card.summary_at = replayed.summaries.len() as u32;
        replayed.cards.push((id, card));
        replayed.summaries.extend(encode(&summary));
    }
    replayed
}
