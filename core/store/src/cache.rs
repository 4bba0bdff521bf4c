//! The answers that starting a game needs, copied out of sled. Its file is named `bests`.
//!
//! Opening sled takes longer than a first frame should, and a process that has once opened it is
//! never quite idle again. The cache names the mirror's last entry, and is used only while that is
//! the last.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};
use tilereel_engine::projection::{Leaderboard, LeaderboardQuery, Row, Summary, Tables};
use tilereel_engine::{Id, Log, RuleSet};

use crate::entry::Fingerprint;
use crate::error::Result;
use crate::home::Home;
use crate::index::Record;
use crate::manifest::Manifest;
use crate::mirror::Mirror;
use crate::transaction::Transaction;
use crate::{Store, database, disk};

/// How many of the latest games it has, and how many of the latest that can be continued.
const GAMES: usize = 8;

#[derive(Serialize, Deserialize)]
pub(crate) struct Cache {
    version: String,
    last_entry: Fingerprint,
    /// One's own best game of each rule set.
    bests: Vec<Summary>,
    /// One's own games that were the fastest to some tile.
    fastest: Vec<Row>,
    /// The latest games of people that can be continued, the latest first.
    resumable: Vec<Summary>,
    /// The offsets of the latest games, the latest first, and then of the resumable ones.
    offsets: Vec<(Id, u64)>,
}

impl Store {
    /// The best of [one's own](Summary::is_own) unmarked games of `rule_set` that is not in play:
    /// the first on its leaderboard, or one that was left unfinished with a higher score.
    /// For a race, that is the fastest to its tile, whether it was a race or not.
    pub fn own_best(&self, rule_set: &RuleSet) -> Result<Option<Summary>> {
        let home = &self.home;
        let is_committed = home.journal_ids()?.into_iter().all(|id| self.is_live(id));
        let cache = match Cache::read(home)? {
            Some(cache) if is_committed => cache,
            None if is_committed && !home.manifest.exists() && !home.mirror.exists() => {
                return Ok(None);
            }
            _ => self.transact(|transaction| transaction.write_cache())?,
        };
        if rule_set.race().is_some() {
            let mut leaderboard = Leaderboard::new(LeaderboardQuery::new(rule_set.clone()));
            cache.fastest.iter().for_each(|row| leaderboard.add(row));
            return Ok(leaderboard.finish().into_iter().next());
        }
        Ok(cache.bests.into_iter().find(|best| best.rule_set() == *rule_set))
    }
}

impl Cache {
    /// The cache, if it is sound and up to date with the mirror. It knows nothing of journals.
    fn read(home: &Home) -> Result<Option<Self>> {
        let Some(manifest) = Manifest::read(home)? else { return Ok(None) };
        let bytes = disk::read(&home.cache).unwrap_or_default();
        let Some(cache) = Self::decode(&bytes) else { return Ok(None) };
        let mut mirror = Mirror::open(home)?;
        let is_current = cache.version == database::version()
            && cache.last_entry == manifest.last_entry
            && cache.last_entry.end == mirror.length
            && mirror.has(cache.last_entry)?;
        Ok(is_current.then_some(cache))
    }

    /// The same, if no game is in a journal either.
    pub(crate) fn read_if_complete(home: &Home) -> Result<Option<Self>> {
        if home.journal_ids()?.is_empty() { Self::read(home) } else { Ok(None) }
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (bytes, crc) = bytes.split_last_chunk()?;
        if crc32fast::hash(bytes) != u32::from_le_bytes(*crc) {
            return None;
        }
        rmp_serde::from_slice(bytes).ok()
    }

    pub(crate) fn last(&self) -> Option<Id> {
        self.offsets.first().map(|&(id, _)| id)
    }

    pub(crate) fn offset_of(&self, id: Id) -> Option<u64> {
        self.offsets.iter().find(|&&(other, _)| other == id).map(|&(_, offset)| offset)
    }

    /// The `count` latest games of people that can be continued, if it knows them all.
    pub(crate) fn resumable(mut self, count: usize) -> Option<Vec<Summary>> {
        let knows_all = count <= GAMES || self.resumable.len() < GAMES;
        self.resumable.truncate(count);
        knows_all.then_some(self.resumable)
    }
}

/// A game as it was last committed, if it can be had without sled.
pub(crate) fn stored_log(home: &Home, id: Id) -> Result<Option<Log>> {
    let Some(offset) = Cache::read(home)?.and_then(|cache| cache.offset_of(id)) else {
        return Ok(None);
    };
    let log = Mirror::open(home)?.chain(offset)?.and_then(|chain| chain.log());
    Ok(log.filter(|log| log.header().id == Some(id)))
}

impl Transaction<'_> {
    pub(crate) fn write_cache(&mut self) -> Result<Cache> {
        let index = self.database.index()?;
        let resumable =
            latest(index.records.iter().filter(|it| it.is_resumable() && !it.is_bots()));
        let offsets = [latest(index.records.iter()), resumable.clone()].concat();
        let tables = self.database.tables(&[])?;
        let cache = Cache {
            version: database::version(),
            last_entry: self.database.last_entry(),
            bests: self.bests(&index.records, &tables)?,
            fastest: self.database.rows_at(&tables.fastest_places())?,
            resumable: self.summaries(&resumable)?,
            offsets: offsets.iter().map(|record| (record.id(), record.offset)).collect(),
        };
        if self.manifest.is_some() && self.check_writable().is_ok() {
            let mut bytes = rmp_serde::to_vec(&cache).expect("it is plain data");
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            // A cache that is missing or torn only means asking sled.
            let _ = fs::write(&self.home.cache, bytes);
        }
        Ok(cache)
    }

    fn bests(&mut self, records: &[Record], tables: &Tables) -> Result<Vec<Summary>> {
        let mut unfinished = BTreeMap::<u32, Record>::new();
        for record in records {
            let (rule_set, score) = record.unfinished_score;
            if score > unfinished.get(&rule_set).map_or(0, |best| best.unfinished_score.1) {
                unfinished.insert(rule_set, *record);
            }
        }
        let mut bests: BTreeMap<_, _> =
            tables.bests().map(|it| (it.rule_set(), it.clone())).collect();
        for game in self.summaries(&Vec::from_iter(unfinished.into_values()))? {
            if bests
                .get(&game.rule_set())
                .is_none_or(|best| best.outcome.score < game.outcome.score)
            {
                bests.insert(game.rule_set(), game);
            }
        }
        Ok(bests.into_values().collect())
    }

    fn summaries(&mut self, records: &[Record]) -> Result<Vec<Summary>> {
        self.database.summaries(records)?.iter().map(|it| Ok(it.row()?.summary)).collect()
    }
}

/// The few latest of `records`, the latest first.
fn latest<'a>(records: impl Iterator<Item = &'a Record>) -> Vec<Record> {
    let mut records: Vec<&Record> = records.collect();
    if records.len() > GAMES {
        records.select_nth_unstable_by_key(GAMES, |record| Reverse(record.age()));
        records.truncate(GAMES);
    }
    records.sort_unstable_by_key(|record| Reverse(record.age()));
    records.into_iter().copied().collect()
}
