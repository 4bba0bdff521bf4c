//! `verify` and `rebuild`, which both derive again what is stored about each game from its log.

use std::fmt;

use anyhow::{Context, Result, ensure};
use tilereel_engine::Id;
use tilereel_receipt::KeySet;

use super::Operator;
use crate::boards::standings;
use crate::game::{Entry, GameRecord};
use crate::referee::Replay;
use crate::storage::{Best, is_database_failure};

/// `rebuild` commits this many games at a time, so that it never keeps a move waiting long.
const GAMES_A_COMMIT: usize = 50;

/// The error of a check that ran, and found so many things wrong.
#[derive(Debug)]
pub(crate) struct Unsound(usize);

impl fmt::Display for Unsound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "problems found: {}", self.0)
    }
}

impl std::error::Error for Unsound {}

impl Operator<'_> {
    pub(super) async fn verify(&mut self) -> Result<()> {
        let (mut games, mut problems) = (0, 0);
        for player in self.storage.player_names().await? {
            for id in self.storage.game_ids(&player).await? {
                games += 1;
                match self.verify_game(id).await {
                    Ok(()) => {}
                    Err(failure) if is_database_failure(&failure) => return Err(failure),
                    Err(problem) => {
                        problems += 1;
                        writeln!(self.out, "game {id}: {problem:#}")?;
                    }
                }
            }
            let [mut stored, candidates] = self.storage.bests_and_candidates(&player).await?;
            stored.sort();
            if stored != best_on_each_board(candidates)
                || self.storage.has_miscopied_place(&player).await?
            {
                problems += 1;
                writeln!(
                    self.out,
                    "player {player}: the leaderboards are wrong; `rebuild` mends them"
                )?;
            }
        }
        for board in self.storage.miscounted_boards().await? {
            problems += 1;
            writeln!(self.out, "leaderboard {board}: its counts are wrong; `rebuild` mends them")?;
        }
        ensure!(problems == 0, Unsound(problems));
        Ok(writeln!(
            self.out,
            "Games checked: {games}. Every log, receipt and leaderboard is right."
        )?)
    }

    async fn verify_game(&self, id: Id) -> Result<()> {
        let Some((stored, entries)) = self.whole_game(id).await? else { return Ok(()) };
        let derived = derive(&stored, &entries, &self.storage.public_keys().await?)?;
        let mut right = stored.progress == derived.progress;
        if derived.is_over() {
            let finished = derived.progress.played;
            let expected = standings(&derived).into_iter().map(|standing| Best {
                standing,
                finished,
                game: id,
                player: derived.player.clone(),
            });
            let mut results = self.storage.results(id).await?;
            results.sort();
            right &= expected.eq(results);
        }
        ensure!(right, "its stored results are not those of its log; `rebuild` mends them");
        Ok(())
    }

    pub(super) async fn rebuild(&mut self) -> Result<()> {
        let (mut games, mut problems) = (0, 0);
        for player in self.storage.player_names().await? {
            for ids in self.storage.game_ids(&player).await?.chunks(GAMES_A_COMMIT) {
                let mut sound = Vec::new();
                for &id in ids {
                    match self.rederive(id).await {
                        Ok(game) => sound.extend(game),
                        Err(failure) if is_database_failure(&failure) => return Err(failure),
                        Err(problem) => {
                            problems += 1;
                            writeln!(
                                self.out,
                                "game {id} is left off the leaderboards: {problem:#}"
                            )?;
                            self.storage.remove_results(id).await?;
                        }
                    }
                }
                games += sound.len();
                self.storage.rank_again(&player, &sound).await?;
            }
        }
        for board in self.storage.miscounted_boards().await? {
            self.storage.count_again(&board).await?;
        }
        writeln!(self.out, "Games rebuilt: {games}.")?;
        ensure!(problems == 0, Unsound(problems));
        Ok(())
    }

    async fn rederive(&self, id: Id) -> Result<Option<GameRecord>> {
        let Some((stored, entries)) = self.whole_game(id).await? else { return Ok(None) };
        derive(&stored, &entries, &self.storage.public_keys().await?).map(Some)
    }

    /// A game with all its moves, unless its player has just left.
    pub(super) async fn whole_game(&self, id: Id) -> Result<Option<(GameRecord, Vec<Entry>)>> {
        let Some(record) = self.storage.game(id).await? else { return Ok(None) };
        let entries = self.storage.entries(id, 0..record.progress.length).await?;
        Ok(entries.map(|entries| (record, entries)))
    }
}

/// The game as its moves and its receipt say that it is, if they can be believed.
fn derive(stored: &GameRecord, entries: &[Entry], keys: &KeySet) -> Result<GameRecord> {
    let mut replay = Replay::start(stored)?;
    for (entry, place) in entries.iter().zip(1..) {
        let replayed =
            replay.play(entry.step).with_context(|| format!("move {place} is impossible"))?;
        ensure!(replayed == *entry, "the tiles of move {place} are not those of the seed");
    }
    let mut game = stored.clone();
    game.progress.outcome = replay.game.outcome();
    ensure!(
        game.progress.outcome.over == game.is_over(),
        "its moves and its receipt disagree on whether it is over"
    );

    if let Some(receipt) = tilereel_receipt::check(&game.log(entries))? {
        ensure!(
            keys.keys().iter().any(|key| key.kid() == receipt.kid),
            "no key of this server signed it"
        );
        let (listing, payload) = (game.listing(), receipt.payload);
        let same_contest = (listing.contest, listing.round) == (payload.contest, payload.round);
        ensure!(same_contest, "its receipt names another contest");
        (game.progress.played, game.progress.ranked_ms) = (payload.finished, payload.ranked_ms);
    }
    Ok(game)
}

/// In the order of their boards.
fn best_on_each_board(mut candidates: Vec<Best>) -> Vec<Best> {
    candidates.sort();
    candidates.dedup_by(|later, earlier| later.standing.board == earlier.standing.board);
    candidates
}
