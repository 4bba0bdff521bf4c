//! Judging moves, storing them, and ending games.
//!
//! Moves are judged on a copy of the game. Nothing of that copy is shown unless it has been stored.

use anyhow::Context;
use tilereel_engine::{Id, Impossible, Move};
use tilereel_protocol::limits::GAME_MOVES;
use tilereel_protocol::{Code, Moves, Player, State};
use tilereel_receipt::Payload;

use super::accounts::refuse_if_banned;
use super::replays::{Replay, Stored, for_moves, no_such_game};
use super::{Referee, timing};
use crate::error::{Error, Result};
use crate::game::{Entry, GameRecord, Progress};
use crate::storage::Append;

/// What the referee adds to a game that it ends.
const END: Move = Move { code: Move::END, gap_ms: 0 };

impl Referee {
    pub(crate) async fn play(&self, player: &Player, id: Id, request: &Moves) -> Result<State> {
        refuse_if_banned(player)?;
        self.rate_limits.check_moves(player, request.moves.len())?;
        let now = self.clock.now();
        let Stored { record, mut replay } = self.current(id, now).await?;
        if record.player != player.name {
            return Err(Error::refused(Code::NotYours, "that is another player's game"));
        }
        if request.at != replay.length {
            return Err(self.out_of_step(&Stored { record, replay }, player));
        }

        let mut entries = Vec::new();
        let mut refusal = None;
        for step in request.steps(record.game).map_err(Error::Refused)? {
            match judge(&record, &mut replay, step, now) {
                Ok(entry) => entries.push(entry),
                // The moves before it stand, or else a refusal would tell of their tiles for free.
                Err((code, why)) => {
                    let place = replay.length + 1;
                    refusal =
                        Some((code, format!("move {place} ({}) {why}", step.code.escape_ascii())));
                    break;
                }
            }
            if replay.length + 1 == GAME_MOVES {
                entries.extend(replay.play(END));
            }
        }

        let spawns = entries.iter().flat_map(|entry| entry.spawns.clone()).collect();
        let Some(stored) = self.store(record, replay, entries, now).await? else {
            return Err(self.out_of_step(&self.current(id, now).await?, player));
        };
        let state = self.answer(&stored, player, spawns);
        match refusal {
            Some((code, message)) => Err(Error::with_state(code, message, state)),
            None => Ok(state),
        }
    }

    fn out_of_step(&self, stored: &Stored, player: &Player) -> Error {
        let over = if stored.record.is_over() { ", and the game is over" } else { "" };
        let message = format!("the log has {} moves{over}", stored.replay.length);
        Error::with_state(Code::OutOfStep, message, self.answer(stored, player, Vec::new()))
    }

    /// A game as it stands `now`. If its time has run out, it is ended first.
    pub(super) async fn current(&self, id: Id, now: u64) -> Result<Stored> {
        loop {
            let Stored { record, mut replay } = self.load(id).await?;
            let Some(expired) = record.progress.expires.filter(|&expires| expires <= now) else {
                return Ok(Stored { record, replay });
            };
            let end = replay.play(END).with_context(|| format!("game {id} cannot be ended"))?;
            if let Some(ended) = self.store(record, replay, vec![end], expired).await? {
                return Ok(ended);
            }
        }
    }

    pub(super) async fn end_due_games(&self) -> anyhow::Result<()> {
        let now = self.clock.now();
        for id in self.storage.due_games(now).await? {
            // One damaged game must not keep the others from ending.
            if let Err(Error::Internal(error)) = self.current(id, now).await {
                tracing::error!("cannot end game {id}: {error:#}");
            }
        }
        Ok(())
    }

    /// Makes the `entries` that led from `record` to `replay` durable, unless others came first.
    async fn store(
        &self,
        mut record: GameRecord,
        replay: Replay,
        entries: Vec<Entry>,
        now: u64,
    ) -> Result<Option<Stored>> {
        if entries.is_empty() {
            return Ok(Some(Stored { record, replay }));
        }
        record.progress = Progress {
            length: replay.length,
            // The clocks of two instances may differ a little.
            played: now.max(record.progress.played),
            outcome: replay.game.outcome(),
            ..Progress::default()
        };
        let stored = if record.progress.outcome.over {
            self.finish(&mut record, entries).await?
        } else {
            record.progress.expires = Some(timing::expiry(&record, replay.play_ms, now));
            let progress = record.progress.clone();
            self.commits.append(Append { game: record.id, entries, progress }).await?
        };
        if stored {
            self.replays.keep(record.id, &replay);
        }
        Ok(stored.then_some(Stored { record, replay }))
    }

    /// Signs a game that the `last` entries have ended, and stores them with the receipt.
    async fn finish(&self, record: &mut GameRecord, last: Vec<Entry>) -> Result<bool> {
        let (new, finished) = (last.len(), record.progress.played);
        let earlier = self.storage.entries(record.id, 0..record.progress.length - new).await?;
        let mut entries = earlier.ok_or_else(no_such_game)?;
        entries.extend(last);

        let describe = || Payload::of(&record.log(&entries), &self.policy.url, finished);
        let mut payload = for_moves(entries.len(), describe).context("cannot describe a game")?;
        if let Some(attempt) = &record.attempt {
            (payload.contest, payload.round) = (Some(attempt.contest.clone()), attempt.round);
        }
        payload.ranked_ms = timing::ranked_ms(record, &record.progress.outcome, finished);
        record.progress.ranked_ms = payload.ranked_ms;
        record.progress.receipt = Some(self.storage.signing_key().await?.sign(&payload));
        Ok(self.storage.finish(record, &entries, new).await?)
    }
}

/// Plays one move of a player's, or says why not.
fn judge(
    game: &GameRecord,
    replay: &mut Replay,
    mut step: Move,
    now: u64,
) -> Result<Entry, (Code, String)> {
    let impossible = |why: Impossible| (Code::ImpossibleMove, format!("is impossible: {why}"));
    if step.code == Move::UNDO {
        return Err((Code::ImpossibleMove, "is impossible: a refereed game has no undo".into()));
    }
    if game.is_over() {
        return Err(impossible(Impossible::Over));
    }
    if !game.game.real_time() {
        step.gap_ms = timing::gap_ms(game, replay.play_ms, now);
    } else if step != END && timing::is_ahead(game, replay.play_ms + u64::from(step.gap_ms), now) {
        return Err((Code::AheadOfClock, "is ahead of the server's clock".into()));
    }
    replay.play(step).map_err(impossible)
}
