//! Games as their stored moves leave them, and a cache that spares replaying those moves.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use hashlink::LruCache;
use tilereel_engine::{Game, Id, Impossible, Move};

use super::Referee;
use crate::error::{Error, Result};
use crate::game::{Entry, GameRecord};

pub(super) const CACHED_GAMES: usize = 16_384;
/// Work on more moves than this takes long enough to hold other requests up.
pub(super) const MANY_MOVES: usize = 5000;

/// A game after some of its moves.
#[derive(Clone)]
pub(crate) struct Replay {
    pub(crate) game: Game,
    pub(super) length: usize,
    /// The sum of their times.
    pub(super) play_ms: u64,
    real_time: bool,
}

impl Replay {
    pub(crate) fn start(record: &GameRecord) -> anyhow::Result<Self> {
        let game = Game::start(&record.header())?;
        Ok(Self { game, length: 0, play_ms: 0, real_time: record.game.real_time() })
    }

    /// Plays a move. An impossible one changes nothing.
    pub(crate) fn play(&mut self, step: Move) -> Result<Entry, Impossible> {
        // Its time would pass even so, and could bring a piece that no stored move has earned.
        let before = self.real_time.then(|| self.game.clone());
        if let Err(why) = self.game.play(step) {
            if let Some(before) = before {
                self.game = before;
            }
            return Err(why);
        }
        self.length += 1;
        self.play_ms += u64::from(step.gap_ms);
        let deals_tiles = !self.real_time && step.code != Move::END;
        Ok(Entry { step, spawns: if deals_tiles { self.game.dealt().spawns } else { Vec::new() } })
    }
}

/// It holds only what is durable, and a log only grows. So an entry can be behind, but never wrong.
pub(super) struct Cache(Mutex<LruCache<Id, Replay>>);

impl Cache {
    pub(super) fn new() -> Self {
        Self(Mutex::new(LruCache::new(CACHED_GAMES)))
    }

    pub(super) fn keep(&self, id: Id, replay: &Replay) {
        let mut cache = self.lock();
        if cache.peek(&id).is_none_or(|kept| kept.length < replay.length) {
            cache.insert(id, replay.clone());
        }
    }

    fn lock(&self) -> MutexGuard<'_, LruCache<Id, Replay>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A game with all the moves that were durable when it was read.
pub(super) struct Stored {
    pub(super) record: GameRecord,
    pub(super) replay: Replay,
}

impl Referee {
    /// Reads a game from the database, and replays the moves that the cache lacks.
    pub(super) async fn load(&self, id: Id) -> Result<Stored> {
        // In this order, the cache is not ahead of the record.
        let cached = self.replays.lock().get(&id).cloned();
        let record = self.storage.game(id).await?.ok_or_else(no_such_game)?;
        let length = record.progress.length;
        let mut replay = match cached {
            Some(replay) if replay.length <= length => replay,
            _ => Replay::start(&record)?,
        };
        let missing =
            self.storage.entries(id, replay.length..length).await?.ok_or_else(no_such_game)?;
        for_moves(missing.len(), || {
            missing.iter().try_for_each(|entry| replay.play(entry.step).map(drop))
        })
        .with_context(|| format!("a stored move of game {id} is impossible"))?;
        self.replays.keep(id, &replay);
        Ok(Stored { record, replay })
    }
}

pub(super) fn no_such_game() -> Error {
    Error::not_found("game")
}

/// Does `work` that grows with the number of `moves`. If they are many, other requests go on.
pub(super) fn for_moves<T>(moves: usize, work: impl FnOnce() -> T) -> T {
    if moves > MANY_MOVES { tokio::task::block_in_place(work) } else { work() }
}
