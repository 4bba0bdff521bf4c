//! Judging moves, storing them, and ending games.
//!
//! Moves are judged on a copy of the game. Nothing of that copy is shown unless it has been stored.

use anyhow::Context;
use tilereel_engine::{Id, Impossible, Move, Spawn};
use tilereel_protocol::limits::GAME_MOVES;
use tilereel_protocol::{Code, Moves, Player, State};
use tilereel_receipt::Payload;

use super::accounts::refuse_if_banned;
use super::replays::{Replay, Stored, for_moves, no_such_game};
use super::seats::Seat;
use super::{Bearer, Referee, timing};
use crate::error::{Error, Result};
use crate::game::{Entry, GameRecord, Progress};
use crate::storage::{Append, Assumed};

/// What the referee adds to a game that it ends.
const END: Move = Move { code: Move::END, gap_ms: 0 };

/// A request's moves, judged and not stored yet.
struct Judged {
    /// As it was before them.
    record: GameRecord,
    replay: Replay,
    entries: Vec<Entry>,
    /// Why the rest of the request was not played.
    refusal: Option<(Code, String)>,
}

impl Referee {
    /// Plays moves for whoever has a token. As a rule that takes no read of the database, and only
    /// a share of one write.
    pub(crate) async fn play(&self, bearer: Bearer<'_>, id: Id, request: &Moves) -> Result<State> {
        let now = self.clock.now();
        let seat =
            self.seats.take(id, &bearer.credential()).filter(|seat| bearer.may_be(&seat.player));
        let is_counted = seat.is_some();
        if let Some(seat) = seat {
            self.rate_limits.check_moves(&seat.player, request.moves.len())?;
            if let Some(answer) = self.play_unread(seat, request, now).await? {
                return answer;
            }
        }
        // Boxed, so that the usual move does not carry this large future about.
        Box::pin(self.play_after_reading(bearer, id, request, is_counted, now)).await
    }

    /// If the request `is_counted`, it has passed the player's rate limit already.
    async fn play_after_reading(
        &self,
        bearer: Bearer<'_>,
        id: Id,
        request: &Moves,
        is_counted: bool,
        now: u64,
    ) -> Result<State> {
        self.metrics.move_reads.inc();
        let credential = bearer.credential();
        let player = self.player_of(bearer).await?;
        refuse_if_banned(&player)?;
        if !is_counted {
            self.rate_limits.check_moves(&player, request.moves.len())?;
        }
        let game = self.current(id, now).await?;
        if game.record.player != player.name {
            return Err(Error::refused(Code::NotYours, "that is another player's game"));
        }
        if request.at != game.replay.length {
            return Err(self.out_of_step(&game, &player));
        }
        let Judged { record, replay, entries, refusal } = judge_all(game, request, now)?;
        let spawns = spawns(&entries);
        match self.store(record, replay, entries, now, None).await? {
            Some(game) => self.conclude(Seat { player, credential, game }, spawns, refusal),
            None => Err(self.out_of_step(&self.current(id, now).await?, &player)),
        }
    }

    /// Plays on the game as its `seat` has it. Gives the answer if moves were stored, which proves
    /// the seat right, and otherwise has changed nothing.
    async fn play_unread(
        &self,
        seat: Seat,
        request: &Moves,
        now: u64,
    ) -> Result<Option<Result<State>>> {
        let Seat { player, credential, game } = seat;
        if request.at != game.replay.length || game.record.is_due(now) {
            return Ok(None);
        }
        let Ok(Judged { record, replay, entries, refusal }) = judge_all(game, request, now) else {
            return Ok(None);
        };
        if entries.is_empty() || replay.game.outcome().over {
            return Ok(None);
        }
        let spawns = spawns(&entries);
        let assumed = Assumed { credential: credential.clone(), hidden: record.hidden };
        let stored = self.store(record, replay, entries, now, Some(assumed)).await?;
        Ok(stored.map(|game| self.conclude(Seat { player, credential, game }, spawns, refusal)))
    }

    /// Answers a request whose moves are stored, and keeps the seat for the next.
    fn conclude(
        &self,
        seat: Seat,
        spawns: Vec<Spawn>,
        refusal: Option<(Code, String)>,
    ) -> Result<State> {
        let state = self.answer(&seat.game, &seat.player, spawns);
        self.seats.keep(seat);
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
            if let Some(ended) = self.store(record, replay, vec![end], expired, None).await? {
                return Ok(ended);
            }
        }
    }

    /// Makes the `entries` that led from `record` to `replay` durable, unless others came first.
    async fn store(
        &self,
        mut record: GameRecord,
        replay: Replay,
        entries: Vec<Entry>,
        now: u64,
        assumed: Option<Assumed>,
    ) -> Result<Option<Stored>> {
        if entries.is_empty() {
            return Ok(Some(Stored { record, replay }));
        }
        let moves = entries.len() as u64;
        record.progress = Progress {
            length: replay.length,
            // The clocks of two instances may differ a little.
            played: now.max(record.progress.played),
            outcome: replay.game.outcome(),
            ..Progress::default()
        };
        let stored = if record.progress.outcome.over {
            Box::pin(self.finish(&mut record, entries)).await?
        } else {
            record.progress.expires = Some(timing::expiry(&record, replay.play_ms, now));
            let progress = record.progress.clone();
            self.commits.append(Append { game: record.id, entries, progress, assumed }).await?
        };
        if stored {
            self.replays.keep(record.id, &replay);
            self.metrics.moves.inc_by(moves);
            if record.is_over() {
                self.metrics.games.with_label_values(&["finished"]).inc();
            }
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

fn judge_all(game: Stored, request: &Moves, now: u64) -> Result<Judged> {
    let Stored { record, mut replay } = game;
    let (mut entries, mut refusal) = (Vec::new(), None);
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
    Ok(Judged { record, replay, entries, refusal })
}

fn spawns(entries: &[Entry]) -> Vec<Spawn> {
    entries.iter().flat_map(|entry| &entry.spawns).copied().collect()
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
