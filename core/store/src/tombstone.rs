//! What the store remembers of a deleted game, and of a daily game's earlier name.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tilereel_engine::Id;
use tilereel_engine::projection::{Summary, player_key};

/// It outlasts compaction, so it holds no seed, name or move. The order of its fields is part of
/// the store's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tombstone {
    pub(crate) id: Id,
    /// `None` if the game was only renamed.
    pub(crate) deletion: Option<Deletion>,
    /// `None` unless it is a daily game.
    pub(crate) attempt: Option<Attempt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Deletion {
    /// When it happened, but never before the game was stored.
    pub(crate) at: u64,
    /// How many moves the game had.
    pub(crate) moves: usize,
}

impl Deletion {
    /// Whether it applies to a copy of its game. One that was `stored` later has come back since.
    /// A journal has no such time, and has come back if it has more `moves`.
    pub(crate) fn covers(self, stored: Option<u64>, moves: usize) -> bool {
        stored.map_or(moves <= self.moves, |stored| stored <= self.at)
    }
}

/// One player's try at one daily game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// A hash of the seed, the rule set and the player.
    key: [u8; 16],
    /// What attempts are ordered by: when it was first imported, and when it began.
    order: (Option<u64>, Option<u64>),
}

impl Attempt {
    pub(crate) fn of(game: &Summary) -> Option<Self> {
        let day = game.daily().filter(|_| !game.is_past_daily())?;
        let rule_set = game.rule_set().with_race(None);
        let whose = (day, game.game, game.rules, rule_set.options(), player_key(&game.player));
        let hash = Sha256::digest(rmp_serde::to_vec(&whose).expect("it is plain data"));
        let key = std::array::from_fn(|index| hash[index]);
        Some(Self { key, order: (game.arrived, game.started.or(game.played)) })
    }
}

/// Some tombstones, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tombstones {
    all: Vec<Tombstone>,
    /// Positions in `all`.
    by_id: HashMap<Id, Vec<usize>>,
    by_attempt: HashMap<[u8; 16], Vec<usize>>,
}

impl Tombstones {
    pub(crate) fn insert(&mut self, tombstone: Tombstone) {
        if self.contains(&tombstone) {
            return;
        }
        self.by_id.entry(tombstone.id).or_default().push(self.all.len());
        if let Some(attempt) = &tombstone.attempt {
            self.by_attempt.entry(attempt.key).or_default().push(self.all.len());
        }
        self.all.push(tombstone);
    }

    pub(crate) fn contains(&self, tombstone: &Tombstone) -> bool {
        self.of(tombstone.id).any(|other| other == tombstone)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Tombstone> {
        self.all.iter()
    }

    /// The games that were ever deleted. Some may have come back.
    pub(crate) fn deleted_ids(&self) -> impl Iterator<Item = Id> {
        self.all.iter().filter(|it| it.deletion.is_some()).map(|it| it.id)
    }

    pub(crate) fn last_deleted(&self, id: Id) -> Option<u64> {
        self.deletions(id).map(|deletion| deletion.at).max()
    }

    /// Whether any deletion of `id` [covers](Deletion::covers) such a copy.
    pub(crate) fn cover(&self, id: Id, stored: Option<u64>, moves: usize) -> bool {
        self.deletions(id).any(|deletion| deletion.covers(stored, moves))
    }

    /// Whether the player of `game` had tried that daily game before, in a game that was deleted
    /// or renamed since.
    pub(crate) fn has_earlier_attempt(&self, game: &Summary) -> bool {
        if self.by_attempt.is_empty() {
            return false;
        }
        let Some(attempt) = Attempt::of(game) else { return false };
        self.at(self.by_attempt.get(&attempt.key)).any(|other| {
            Some(other.id) != game.id
                && other.attempt.as_ref().is_some_and(|other| other.order < attempt.order)
        })
    }

    fn deletions(&self, id: Id) -> impl Iterator<Item = Deletion> {
        self.of(id).filter_map(|tombstone| tombstone.deletion)
    }

    fn of(&self, id: Id) -> impl Iterator<Item = &Tombstone> {
        self.at(self.by_id.get(&id))
    }

    fn at<'a>(&'a self, positions: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Tombstone> {
        positions.into_iter().flatten().map(|&position| &self.all[position])
    }
}
