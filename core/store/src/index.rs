//! The index: a few bytes a game, enough to find, order and filter games without their summaries.

use std::cell::OnceCell;
use std::collections::HashMap;

use tilereel_engine::projection::{Summary, player_key};
use tilereel_engine::{Id, Kind, Log, Mark, Move, Ranking};

use crate::entry::field;
use crate::events::hash_text;
use crate::identity::beginning_hash;

const SIZE: usize = 67;
const NO_OFFSET: u64 = u64::MAX;
const RESUMABLE: u8 = 1;
const BOT: u8 = 2;
const TOMBSTONE: u8 = 4;

/// An ID's text, which is quicker to load than a checked [`Id`].
type IdText = [u8; 10];

/// One game or one tombstone in the index. Texts are there as their hashes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// That of the game's latest entry.
    pub(crate) offset: u64,
    /// The offset in the record that the game had before.
    pub(crate) replaces: Option<u64>,
    played: u64,
    id: IdText,
    /// Where its summary starts among those of its page.
    pub(crate) summary_at: u32,
    pub(crate) moves: u32,
    pub(crate) seed: u32,
    player: u32,
    game: u32,
    beginning: u32,
    /// The rule set and the score of one's own unmarked game that is unfinished, and so on no
    /// leaderboard. For any other game the score is 0.
    pub(crate) unfinished_score: (u32, u32),
    flags: u8,
}

impl Record {
    pub(crate) fn new(id: Id, offset: u64, log: &Log, summary: &Summary) -> Self {
        let resumable = !summary.outcome.over && !is_untouched(log);
        Self {
            offset,
            replaces: None,
            played: summary.played.unwrap_or(0),
            id: id_text(id),
            summary_at: 0,
            moves: log.len() as u32,
            seed: hash_text(summary.seed.as_deref()),
            player: hash_player(&summary.player),
            game: hash_game(summary.game),
            beginning: beginning_hash(log),
            unfinished_score: unfinished_score(summary).unwrap_or_default(),
            flags: RESUMABLE * u8::from(resumable) + BOT * u8::from(summary.marks.has(Mark::Bot)),
        }
    }

    /// In the place of a summary, it has the tombstone itself.
    pub(crate) fn of_tombstone(id: Id, offset: u64) -> Self {
        Self { offset, id: id_text(id), flags: TOMBSTONE, ..Self::default() }
    }

    pub(crate) fn describes(&self, log: &Log, summary: &Summary) -> bool {
        let Self { offset, replaces, summary_at, .. } = *self;
        let made = |id| Self { replaces, summary_at, ..Self::new(id, offset, log, summary) };
        summary.id.map(made) == Some(*self)
    }

    pub(crate) fn id(&self) -> Id {
        str::from_utf8(&self.id).ok().and_then(Id::parse).expect("a record is made from an ID")
    }

    pub(crate) fn has_prefix(&self, prefix: &str) -> bool {
        self.id.starts_with(prefix.as_bytes())
    }

    pub(crate) fn is_resumable(&self) -> bool {
        self.flags & RESUMABLE != 0
    }

    pub(crate) fn is_bots(&self) -> bool {
        self.flags & BOT != 0
    }

    /// Orders games from the earliest played.
    pub(crate) fn age(&self) -> (u64, u64, IdText) {
        (self.played, self.offset, self.id)
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        for number in [self.offset, self.replaces.unwrap_or(NO_OFFSET), self.played] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(self.id);
        let Self { summary_at, moves, seed, player, game, beginning, .. } = *self;
        let (rule_set, score) = self.unfinished_score;
        for number in [summary_at, moves, seed, player, game, beginning, rule_set, score] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.push(self.flags);
    }

    pub(crate) fn read_all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks::<SIZE>().0.iter().map(|bytes| {
            let long = |start| u64::from_le_bytes(field(bytes, start));
            let short = |start| u32::from_le_bytes(field(bytes, start));
            Self {
                offset: long(0),
                replaces: Some(long(8)).filter(|&offset| offset != NO_OFFSET),
                played: long(16),
                id: field(bytes, 24),
                summary_at: short(34),
                moves: short(38),
                seed: short(42),
                player: short(46),
                game: short(50),
                beginning: short(54),
                unfinished_score: (short(58), short(62)),
                flags: bytes[66],
            }
        })
    }
}

/// Whether the game was begun and left without a move. A position that somebody imported is not.
fn is_untouched(log: &Log) -> bool {
    let header = log.header();
    let is_given = header.started.is_none() || header.start.is_some() || !header.spawns.is_empty();
    !is_given && log.codes().iter().all(|&code| code == Move::WAIT)
}

fn unfinished_score(game: &Summary) -> Option<(u32, u32)> {
    if game.outcome.over || !game.marks.is_empty() || !game.is_own() {
        return None;
    }
    let rule_set = Some(game.rule_set()).filter(|set| set.ranking() == Ranking::Score)?;
    let hash = crc32fast::hash(&rmp_serde::to_vec(&rule_set).expect("it is plain data"));
    Some((hash, game.outcome.score.try_into().unwrap_or(u32::MAX)))
}

/// Passes every record of a game, seed and player, and by chance a few others.
pub(crate) fn prefilter(
    game: Option<Kind>,
    seed: Option<&str>,
    player: Option<&str>,
) -> impl Fn(&Record) -> bool + use<> {
    let (game, player) = (game.map(hash_game), player.map(hash_player));
    let seed = seed.map(|seed| hash_text(Some(seed)));
    move |record| {
        game.is_none_or(|game| game == record.game)
            && seed.is_none_or(|seed| seed == record.seed)
            && player.is_none_or(|player| player == record.player)
    }
}

fn id_text(id: Id) -> IdText {
    id.as_str().as_bytes().try_into().expect("an ID has ten digits")
}

fn hash_game(game: Kind) -> u32 {
    hash_text(Some(game.name()))
}

fn hash_player(name: &str) -> u32 {
    hash_text(Some(&player_key(name)))
}

/// The records of some pages by offset, without those that others among them replace.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// Those of games.
    pub(crate) records: Vec<Record>,
    pub(crate) tombstones: Vec<Record>,
    /// The offsets that are replaced, in order. Some may lie in earlier pages.
    pub(crate) replaced: Vec<u64>,
    by_id: OnceCell<HashMap<IdText, usize>>,
    by_beginning: OnceCell<Vec<(u32, u32)>>,
}

impl Index {
    pub(crate) fn new(mut records: Vec<Record>) -> Self {
        let mut replaced: Vec<u64> = records.iter().filter_map(|record| record.replaces).collect();
        replaced.sort_unstable();
        let mut tombstones = Vec::new();
        records.retain(|record| {
            if record.flags & TOMBSTONE != 0 {
                tombstones.push(*record);
                return false;
            }
            replaced.binary_search(&record.offset).is_err()
        });
        Self { records, tombstones, replaced, ..Self::default() }
    }

    /// Searches for one record, the newest first.
    pub(crate) fn find(&self, id: Id) -> Option<Record> {
        let id = id_text(id);
        self.records.iter().rfind(|record| record.id == id).copied()
    }

    /// The same as `find`, for callers that look for many.
    pub(crate) fn look_up(&self, id: Id) -> Option<Record> {
        let map = || self.records.iter().enumerate().map(|(at, record)| (record.id, at)).collect();
        self.by_id.get_or_init(map).get(&id_text(id)).map(|&at| self.records[at])
    }

    /// The games whose [`beginning_hash`] is `beginning`, the earliest stored first.
    pub(crate) fn with_beginning(&self, beginning: u32) -> impl Iterator<Item = Id> {
        let sorted = self.by_beginning.get_or_init(|| {
            let mut beginnings: Vec<_> =
                self.records.iter().map(|it| it.beginning).zip(0..).collect();
            beginnings.sort_unstable();
            beginnings
        });
        let from_first = &sorted[sorted.partition_point(|&(other, _)| other < beginning)..];
        let equal = from_first.iter().take_while(move |&&(other, _)| other == beginning);
        equal.map(|&(_, at)| self.records[at as usize].id())
    }
}
