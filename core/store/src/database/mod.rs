//! What sled holds: pages of entries, their index and summaries, and the tables.
//!
//! A key names the range of offsets that its value is derived from, so no value but the page table
//! ever changes. One that sled has lost is therefore missing, and never out of date.

mod backend;
mod ingest;
mod tables;

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilereel_engine::projection::{Row, Summary};
use tilereel_engine::{Kind, Log};

use self::backend::{Backend, Bytes, Key};
use crate::entry::{Chain, Entry, Fingerprint};
use crate::error::{Error, Result};
use crate::home::Home;
use crate::index::{Index, Record};
use crate::mirror::{self, Mirror};
use crate::tombstone::Tombstones;

/// Raise this when the layout or a projection changes.
const LAYOUT: u32 = 6;
/// The tree of small values. sled rewrites a value's neighbours with it, so large ones stay out.
const RECENT: &str = "recent";
/// sled rewrites a whole node after ten changes to it, which a tree this small never reaches.
const PAGES_A_TREE: usize = 8;

/// All that projections depend on besides the logs. Those of any other version are derived again.
pub(crate) fn version() -> String {
    let games = Kind::all().into_iter().map(|game| format!(" {game}/{}", game.newest_rules()));
    format!("{LAYOUT}/{}{}", env!("CARGO_PKG_VERSION"), games.collect::<String>())
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct PageTable {
    /// The offset at which each page ends.
    ends: Vec<u64>,
    /// How many pages are final and counted in the tables. The rest are small and few.
    merged: usize,
    last_entry: Fingerprint,
    /// The offsets of logs that this version cannot replay.
    unplayable: Vec<u64>,
    /// Bytes that were replaced, and which sled may never give back.
    waste: u64,
}

/// What is kept for each page.
#[derive(Clone, Copy, Debug)]
enum Part {
    Entries,
    Records,
    Summaries,
}

pub(crate) struct Database<'a> {
    home: &'a Home,
    backend: Backend,
    pages: PageTable,
    index: Option<Rc<Index>>,
    tombstones: Option<Rc<Tombstones>>,
}

/// A summary that is not decoded yet, and can outlive the transaction.
#[derive(Clone, Debug)]
pub(crate) struct EncodedSummary {
    pub(crate) record: Record,
    summaries: Bytes,
}

impl EncodedSummary {
    pub(crate) fn row(&self) -> Result<Row> {
        Ok(Row::new(self.record.offset, decode(self.bytes())?))
    }

    pub(crate) fn describes(&self, log: &Log, summary: &Summary) -> bool {
        self.record.describes(log, summary) && self.bytes().starts_with(&encode(summary))
    }

    /// Its summary, and those after it in the page.
    fn bytes(&self) -> &[u8] {
        self.summaries.get(self.record.summary_at as usize..).unwrap_or_default()
    }
}

impl<'a> Database<'a> {
    /// An empty one that stands in where sled cannot open, and is forgotten when it is dropped.
    pub(crate) fn in_memory(home: &'a Home) -> Self {
        Self::empty(home, Backend::Memory(Default::default()))
    }

    /// An empty one in a new `folder`.
    pub(crate) fn create(home: &'a Home, folder: PathBuf) -> Result<Self> {
        let mut database = Self::empty(home, Backend::open(folder)?);
        let version = (version_key(), Some(version().into_bytes().into()));
        database.backend.change(vec![version, database.page_table_change()])?;
        Ok(database)
    }

    /// The one in `folder`, or `None` if another version wrote it.
    pub(crate) fn open(home: &'a Home, folder: PathBuf) -> Result<Option<Self>> {
        let mut database = Self::empty(home, Backend::open(folder)?);
        let values = database.values(vec![version_key(), page_table_key()])?;
        if values[0] != version().as_bytes() {
            return Ok(None);
        }
        database.pages = decode(&values[1])?;
        Ok(Some(database))
    }

    fn empty(home: &'a Home, backend: Backend) -> Self {
        Self { home, backend, pages: PageTable::default(), index: None, tombstones: None }
    }

    /// The folder of sled, unless it is in memory.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        self.backend.folder()
    }

    pub(crate) fn last_entry(&self) -> Fingerprint {
        self.pages.last_entry
    }

    /// The offset after its last entry.
    pub(crate) fn end(&self) -> u64 {
        self.pages.start_of(self.pages.ends.len())
    }

    /// The offsets of the logs that this version cannot replay.
    pub(crate) fn unplayable(&self) -> &[u64] {
        &self.pages.unplayable
    }

    /// Whether building it anew would give back more room than its logs take.
    pub(crate) fn is_wasteful(&self) -> bool {
        self.pages.waste > self.end().max(16 << 20)
    }

    pub(crate) fn index(&mut self) -> Result<Rc<Index>> {
        let index = match self.index.take() {
            Some(index) => index,
            None => Rc::new(Index::new(self.records(0..self.pages.ends.len())?)),
        };
        Ok(Rc::clone(self.index.insert(index)))
    }

    pub(crate) fn tombstones(&mut self) -> Result<Rc<Tombstones>> {
        if let Some(tombstones) = &self.tombstones {
            return Ok(Rc::clone(tombstones));
        }
        let (index, mut tombstones) = (self.index()?, Tombstones::default());
        for encoded in self.summaries(&index.tombstones)? {
            tombstones.insert(decode(encoded.bytes())?);
        }
        Ok(Rc::clone(self.tombstones.insert(Rc::new(tombstones))))
    }

    /// The summaries of `records`, in the same order.
    pub(crate) fn summaries(&mut self, records: &[Record]) -> Result<Vec<EncodedSummary>> {
        let page_of: Vec<usize> = records.iter().map(|it| self.pages.page_of(it.offset)).collect();
        let mut pages = page_of.clone();
        pages.sort_unstable();
        pages.dedup();
        let values = self.parts(Part::Summaries, pages.iter().copied())?;
        let summaries = records.iter().zip(page_of).map(|(&record, page)| EncodedSummary {
            record,
            summaries: values[pages.partition_point(|&other| other < page)].clone(),
        });
        Ok(summaries.collect())
    }

    /// The game whose latest entry is at `offset`: from the mirror, or from sled if that is damaged.
    pub(crate) fn chain(&mut self, offset: u64) -> Result<Chain> {
        if let Some(chain) = Mirror::open(self.home)?.chain(offset)? {
            return Ok(chain);
        }
        if self.folder().is_none() {
            return Err(mirror::damaged(self.home));
        }
        let path = self.home.mirror.display();
        self.home
            .warn(format!("{path} is damaged, so the second copy is read; run `tilereel doctor`"));
        Chain::ending_with(self.entry(offset)?, |previous| self.entry(previous.start).map(Some))
    }

    fn entry(&mut self, offset: u64) -> Result<Entry<'static>> {
        let page = self.pages.page_of(offset);
        let bytes = self.parts(Part::Entries, page..=page)?.remove(0);
        let entry =
            bytes.get((offset - self.pages.start_of(page)) as usize..).and_then(Entry::read);
        entry.map(Entry::into_owned).ok_or_else(Error::unreadable_log)
    }

    /// Reads every value, to find any that is lost.
    pub(crate) fn read_all(&mut self) -> Result<()> {
        for page in 0..self.pages.ends.len() {
            self.entry(self.pages.start_of(page))?;
        }
        let index = self.index()?;
        self.summaries(&index.records)?;
        self.tombstones()?;
        self.merged_tables().map(drop)
    }

    fn records(&mut self, pages: Range<usize>) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for value in self.parts(Part::Records, pages)? {
            records.extend(Record::read_all(&value));
        }
        Ok(records)
    }

    fn parts(&mut self, part: Part, pages: impl Iterator<Item = usize>) -> Result<Vec<Bytes>> {
        self.values(pages.map(|page| self.pages.key(part, page)).collect())
    }

    fn values(&mut self, keys: Vec<Key>) -> Result<Vec<Bytes>> {
        let values = self.backend.get(keys)?.into_iter().collect::<Option<_>>();
        values.ok_or_else(|| Error::Database("a value is missing".into()))
    }

    fn page_table_change(&self) -> backend::Change {
        (page_table_key(), Some(encode(&self.pages).into()))
    }
}

impl PageTable {
    fn start_of(&self, page: usize) -> u64 {
        page.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    fn page_of(&self, offset: u64) -> usize {
        self.ends.partition_point(|&end| end <= offset)
    }

    fn key(&self, part: Part, page: usize) -> Key {
        let name = match part {
            Part::Entries => "logs",
            Part::Records => "index",
            Part::Summaries => "summaries",
        };
        let (start, end) = (self.start_of(page), self.ends[page]);
        let is_merged = page < self.merged;
        let tree =
            if is_merged { format!("{name}-{}", page / PAGES_A_TREE) } else { RECENT.into() };
        (tree, format!("{start:012x}-{end:x}-{name}"))
    }

    fn tables_key(&self) -> Key {
        ("tables".into(), format!("{:012x}", self.start_of(self.merged)))
    }
}

fn version_key() -> Key {
    (RECENT.into(), "version".into())
}

fn page_table_key() -> Key {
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
