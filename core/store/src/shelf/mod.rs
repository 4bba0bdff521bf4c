//! What sled holds: pages of logs, their cards and summaries, and the tables.
//!
//! A key names the range of places that its value is derived from, so no value but the head ever
//! changes. One that sled has lost is therefore missing, and never out of date.

mod grow;
mod tables;

use std::ops::Range;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilereel_engine::Log;
use tilereel_engine::projection::{Row, Summary};

use crate::card::{Card, Catalogue};
use crate::db::{Bytes, Db, Key};
use crate::entry::Entry;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::mirror::{self, Mirror};

/// Raise the number when the layout or a projection changes. Any other version is rebuilt.
const VERSION: &str = concat!("2/", env!("CARGO_PKG_VERSION"));
/// The tree of small values. sled rewrites a value's neighbours with it, so large ones stay out.
const RECENT: &str = "recent";
/// sled rewrites a whole node after ten changes to it, which a tree this small never reaches.
const PAGES_A_TREE: usize = 8;

/// The pages, each given by the place at which it ends.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Head {
    ends: Vec<u64>,
    /// How many pages are final and counted in the tables. The rest are small and few.
    settled: usize,
    /// The places of logs that this version cannot replay.
    unplayable: Vec<u64>,
    /// Bytes that were replaced, and which sled may never give back.
    waste: u64,
}

/// What is kept for each page.
#[derive(Clone, Copy, Debug)]
enum Part {
    Logs,
    Cards,
    Summaries,
}

pub(crate) struct Shelf<'a> {
    home: &'a Home,
    db: Db,
    head: Head,
    catalogue: Option<Rc<Catalogue>>,
}

/// A summary that is not decoded yet, and can be taken out of the lease.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    pub(crate) card: Card,
    summaries: Bytes,
}

impl Packed {
    pub(crate) fn row(&self) -> Result<Row> {
        Ok(Row::new(self.card.place, decode(self.bytes())?))
    }

    pub(crate) fn holds(&self, summary: &Summary) -> bool {
        self.card.describes(summary) && self.bytes().starts_with(&encode(summary))
    }

    /// Its summary, and those after it in the page.
    fn bytes(&self) -> &[u8] {
        self.summaries.get(self.card.summary_at as usize..).unwrap_or_default()
    }
}

impl<'a> Shelf<'a> {
    pub(crate) fn empty(home: &'a Home, db: Db) -> Self {
        Self { home, db, head: Head::default(), catalogue: None }
    }

    /// The shelf in `db`, or `None` if another version wrote it.
    pub(crate) fn open(home: &'a Home, db: Db) -> Result<Option<Self>> {
        let mut shelf = Self::empty(home, db);
        let values = shelf.values(vec![version_key(), head_key()])?;
        if values[0] != VERSION.as_bytes() {
            return Ok(None);
        }
        shelf.head = decode(&values[1])?;
        Ok(Some(shelf))
    }

    /// The place after its last entry.
    pub(crate) fn end(&self) -> u64 {
        self.head.start_of(self.head.ends.len())
    }

    pub(crate) fn unplayable(&self) -> &[u64] {
        &self.head.unplayable
    }

    /// Whether building it anew would give back more room than its logs take.
    pub(crate) fn is_wasteful(&self) -> bool {
        self.head.waste > self.end().max(16 << 20)
    }

    pub(crate) fn catalogue(&mut self) -> Result<Rc<Catalogue>> {
        let catalogue = match self.catalogue.take() {
            Some(catalogue) => catalogue,
            None => Rc::new(Catalogue::new(self.cards(0..self.head.ends.len())?)),
        };
        Ok(Rc::clone(self.catalogue.insert(catalogue)))
    }

    /// The summaries of `cards`, in the same order.
    pub(crate) fn summaries(&mut self, cards: &[Card]) -> Result<Vec<Packed>> {
        let page_of: Vec<usize> = cards.iter().map(|card| self.head.page_of(card.place)).collect();
        let mut pages = page_of.clone();
        pages.sort_unstable();
        pages.dedup();
        let values = self.parts(Part::Summaries, pages.iter().copied())?;
        let packed = cards.iter().zip(page_of).map(|(&card, page)| Packed {
            card,
            summaries: values[pages.partition_point(|&other| other < page)].clone(),
        });
        Ok(packed.collect())
    }

    /// The page of entries that holds `place`, and where it starts.
    pub(crate) fn page_at(&mut self, place: u64) -> Result<(u64, Bytes)> {
        let page = self.head.page_of(place);
        if page == self.head.ends.len() {
            return Err(mirror::damaged(self.home));
        }
        let Range { start, end } = self.head.span(page);
        if let Db::Memory(_) = self.db {
            let mut bytes = Vec::new();
            Mirror::open(self.home)?.read(start, (end - start) as usize, &mut bytes)?;
            return Ok((start, bytes.into()));
        }
        Ok((start, self.parts(Part::Logs, page..=page)?.remove(0)))
    }

    /// The log at `place`, and when it was stored.
    pub(crate) fn log(&mut self, place: u64) -> Result<(Log, u64)> {
        let (start, page) = self.page_at(place)?;
        let entry = page.get((place - start) as usize..).and_then(Entry::read);
        let log = entry.and_then(|entry| Some((entry.log()?, entry.stored())));
        log.ok_or_else(|| Error::Database("a log cannot be read".into()))
    }

    /// Reads every value, to find any that is lost.
    pub(crate) fn read_all(&mut self) -> Result<()> {
        for page in 0..self.head.ends.len() {
            self.page_at(self.head.start_of(page))?;
        }
        let catalogue = self.catalogue()?;
        self.summaries(&catalogue.cards)?;
        self.settled_tables().map(drop)
    }

    fn cards(&mut self, pages: Range<usize>) -> Result<Vec<Card>> {
        let values = self.parts(Part::Cards, pages)?;
        let mut cards = Vec::new();
        values.iter().for_each(|value| cards.extend(Card::read_all(value)));
        Ok(cards)
    }

    fn parts(&mut self, part: Part, pages: impl Iterator<Item = usize>) -> Result<Vec<Bytes>> {
        self.values(pages.map(|page| self.head.key(part, page)).collect())
    }

    fn values(&mut self, keys: Vec<Key>) -> Result<Vec<Bytes>> {
        let values = self.db.get(keys)?.into_iter().collect::<Option<_>>();
        values.ok_or_else(|| Error::Database("a value is missing".into()))
    }
}

impl Head {
    fn start_of(&self, page: usize) -> u64 {
        page.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    fn span(&self, page: usize) -> Range<u64> {
        self.start_of(page)..self.ends[page]
    }

    fn page_of(&self, place: u64) -> usize {
        self.ends.partition_point(|&end| end <= place)
    }

    fn key(&self, part: Part, page: usize) -> Key {
        let name = match part {
            Part::Logs => "logs",
            Part::Cards => "cards",
            Part::Summaries => "summaries",
        };
        let Range { start, end } = self.span(page);
        let settled = page < self.settled;
        let tree = if settled { format!("{name}-{}", page / PAGES_A_TREE) } else { RECENT.into() };
        (tree, format!("{start:012x}-{end:x}-{name}"))
    }

    fn tables_key(&self) -> Key {
        ("tables".into(), format!("{:012x}", self.start_of(self.settled)))
    }
}

fn version_key() -> Key {
    (RECENT.into(), "version".into())
}

fn head_key() -> Key {
    (RECENT.into(), "head".into())
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    // Room for a usual summary, of which there are very many.
    let mut bytes = Vec::with_capacity(192);
    rmp_serde::encode::write(&mut bytes, value).expect("writing plain data to memory cannot fail");
    bytes
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    rmp_serde::from_slice(bytes).map_err(|error| Error::Database(error.to_string()))
}
