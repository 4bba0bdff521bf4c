//! The fastest games to each tile. To stay small, a list holds only each game's [`Row::place`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Row, Tables};
use crate::Ranking;

/// How many more games a list keeps than it must give. An unfinished game ranks here too, and its
/// old entry is taken out when it is continued, which would otherwise leave the list short.
const SPARE: usize = 24;

/// The leaderboards of one rule set and of its races, by tile.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RaceLeaderboards(BTreeMap<u64, RaceLeaderboard>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct RaceLeaderboard {
    all: Fastest<{ Tables::PLACES }>,
    unmarked: Fastest<{ Tables::PLACES }>,
    own: Fastest<1>,
}

/// A game's time, when it was played, and its place. They sort from the best.
type Entry = (u64, u64, u64);

/// The start of a ranking: at least its first `N` games, or all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Fastest<const N: usize> {
    entries: Vec<Entry>,
    /// Whether slower games have been left out.
    is_cut: bool,
}

impl RaceLeaderboards {
    pub(super) fn add(&mut self, row: &Row) {
        let game = &row.summary;
        for (tile, entry) in entries(row) {
            let lists = self.0.entry(tile).or_default();
            lists.all.offer(entry);
            if game.marks.is_empty() && !game.is_doubtful(Ranking::Time) {
                lists.unmarked.offer(entry);
                if game.is_own() {
                    lists.own.offer(entry);
                }
            }
        }
    }

    /// Takes back a game. `None` if too few are then left of some list.
    pub(super) fn remove(&mut self, row: &Row) -> Option<()> {
        for (tile, entry) in entries(row) {
            let lists = self.0.get_mut(&tile)?;
            lists.all.remove(entry)?;
            lists.unmarked.remove(entry)?;
            lists.own.remove(entry)?;
            if lists.all.entries.is_empty() {
                self.0.remove(&tile);
            }
        }
        Some(())
    }

    /// The places of the games on one leaderboard, the best first.
    pub(super) fn places(&self, tile: u64, all: bool) -> impl Iterator<Item = u64> {
        let list = self.0.get(&tile).map(|lists| if all { &lists.all } else { &lists.unmarked });
        list.into_iter().flat_map(Fastest::top).map(|&(.., place)| place)
    }

    /// The place of one's own fastest game to each tile.
    pub(super) fn own_places(&self) -> impl Iterator<Item = u64> {
        self.0.values().flat_map(|lists| lists.own.top()).map(|&(.., place)| place)
    }

    fn tops(&self) -> impl Iterator<Item = (u64, [&[Entry]; 3])> {
        self.0.iter().map(|(&tile, it)| (tile, [it.all.top(), it.unmarked.top(), it.own.top()]))
    }
}

/// The spare entries depend on the order in which games came and went, and are not compared.
impl PartialEq for RaceLeaderboards {
    fn eq(&self, other: &Self) -> bool {
        self.tops().eq(other.tops())
    }
}

fn entries(row: &Row) -> impl Iterator<Item = (u64, Entry)> {
    let (played, place, _) = row.age();
    let splits = row.summary.splits.iter();
    splits.map(move |split| (split.reached, (row.time_to_rank_by(split.ms), played, place)))
}

impl<const N: usize> Fastest<N> {
    fn offer(&mut self, entry: Entry) {
        if self.is_cut && self.entries.last().is_none_or(|last| *last < entry) {
            return;
        }
        self.entries.insert(self.entries.partition_point(|other| *other < entry), entry);
        if self.entries.len() > N + SPARE {
            self.entries.pop();
            self.is_cut = true;
        }
    }

    fn remove(&mut self, entry: Entry) -> Option<()> {
        self.entries.retain(|other| *other != entry);
        (!self.is_cut || self.entries.len() >= N).then_some(())
    }

    fn top(&self) -> &[Entry] {
        &self.entries[..self.entries.len().min(N)]
    }
}
