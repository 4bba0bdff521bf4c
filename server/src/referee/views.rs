//! What is shown of one game, and to whom. Only here do tiles, pieces and seeds reach an answer.

use anyhow::Context;
use tilereel_engine::{Dealt, Id, Log, Spawn, json};
use tilereel_protocol::limits::COUNTDOWN_MS;
use tilereel_protocol::{Code, History, Listing, Player, State};
use tilereel_receipt::Receipt;
use tokio::sync::MutexGuard;

use super::replays::{MANY_MOVES, Replay, Stored, for_moves, no_such_game};
use super::{Activity, Referee, timing};
use crate::error::{Error, Result};
use crate::game::GameRecord;

impl Referee {
    pub(crate) async fn state(&self, id: Id, viewer: Option<&Player>) -> Result<State> {
        Ok(self.describe(&self.current(id, self.clock.now()).await?, viewer))
    }

    /// The answer to a request that dealt those `spawns`.
    pub(super) fn answer(&self, stored: &Stored, player: &Player, spawns: Vec<Spawn>) -> State {
        let spawns = (!stored.record.game.real_time()).then_some(spawns);
        State { spawns, ..self.describe(stored, Some(player)) }
    }

    fn describe(&self, stored: &Stored, viewer: Option<&Player>) -> State {
        let Stored { record, replay } = stored;
        let mut listing = record.listing();
        let (name, position) = replay.game.position();
        listing.results.insert(name.into(), position);
        let is_running = record.game.real_time() && !record.is_over();
        let dealt = if is_player(record, viewer) { replay.game.dealt() } else { Dealt::default() };
        State {
            listing,
            spawns: None,
            dealt: unless_empty(dealt.pieces),
            holes: dealt.holes,
            countdown_ms: is_running.then_some(COUNTDOWN_MS),
            clock_ms: is_running.then(|| timing::clock_ms(record, self.clock.now())),
        }
    }

    pub(crate) async fn history(
        &self,
        id: Id,
        from: usize,
        viewer: Option<&Player>,
    ) -> Result<History> {
        let stored = self.current(id, self.clock.now()).await?;
        let at = stored.replay.length;
        if from > at {
            return Err(Error::invalid(format!("\"from\" is past the log's {at} moves")));
        }
        let _turn = self.turn_to_read(at - from).await;
        let entries = self.storage.entries(id, from..at).await?.ok_or_else(no_such_game)?;
        let mut spawns = Vec::new();
        if from == 0 {
            spawns = Replay::start(&stored.record)?.game.dealt().spawns;
        }
        spawns.extend(entries.iter().flat_map(|entry| &entry.spawns));
        let mut dealt = stored.replay.game.dealt();
        if !is_player(&stored.record, viewer) {
            dealt = dealt.for_spectators();
        }
        Ok(History {
            from,
            at,
            moves: entries.iter().map(|entry| char::from(entry.step.code)).collect(),
            ms: entries.iter().map(|entry| entry.step.gap_ms).collect(),
            spawns,
            pieces: unless_empty(dealt.pieces),
            holes: dealt.holes,
            over: stored.record.is_over(),
        })
    }

    /// A finished game's log as JSON, with its seed and its receipt.
    pub(crate) async fn log(&self, id: Id) -> Result<String> {
        self.read_log(id, |log| json::encode(&log)).await
    }

    /// What `read` makes of a finished game's log.
    pub(crate) async fn read_log<T>(&self, id: Id, read: impl FnOnce(Log) -> T) -> Result<T> {
        let record = self.record(id).await?;
        if !record.is_over() {
            return Err(Error::refused(Code::NotOver, "the log is secret until the game is over"));
        }
        let _turn = self.turn_to_read(record.progress.length).await;
        let entries = self.storage.entries(id, 0..record.progress.length).await?;
        let entries = entries.ok_or_else(no_such_game)?;
        Ok(for_moves(entries.len(), || read(record.log(&entries))))
    }

    /// What anybody may know of a game, which needs no replay.
    pub(crate) async fn listing(&self, id: Id) -> Result<Listing> {
        Ok(self.record(id).await?.listing())
    }

    /// The receipt of a game that is over.
    pub(crate) async fn receipt(&self, id: Id) -> Result<Receipt> {
        let text = self.record(id).await?.progress.receipt.context("the game is not over")?;
        Ok(Receipt::read(&text).with_context(|| format!("game {id} is damaged"))?)
    }

    async fn record(&self, id: Id) -> Result<GameRecord> {
        let record = self.storage.game(id).await?.ok_or_else(no_such_game)?;
        let now = self.clock.now();
        Ok(if record.is_due(now) { self.current(id, now).await?.record } else { record })
    }

    async fn turn_to_read(&self, moves: usize) -> Option<MutexGuard<'_, ()>> {
        if moves > MANY_MOVES { Some(self.long_reads.lock().await) } else { None }
    }

    /// The games whose logs make up a player's export, as far as they are over.
    pub(crate) async fn games_to_export(&self, player: &Player) -> Result<Vec<Id>> {
        self.rate_limits.check_player(Activity::Export, player)?;
        Ok(self.storage.game_ids(&player.name).await?)
    }
}

fn is_player(record: &GameRecord, viewer: Option<&Player>) -> bool {
    viewer.is_some_and(|viewer| viewer.name == record.player)
}

fn unless_empty(pieces: String) -> Option<String> {
    (!pieces.is_empty()).then_some(pieces)
}
