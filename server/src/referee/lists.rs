//! Leaderboards and lists. Each first ends the games that are due, so a closed contest is complete.

use tilereel_engine::{Kind, Options, RuleSet};
use tilereel_protocol::{self as api, Contests, Decisions, Games, Leaderboard, Player, Row};
use tilereel_receipt::KeySet;

use super::Referee;
use crate::boards::Board;
use crate::contest::Contest;
use crate::error::{Error, Result};
use crate::game::{GameRecord, fair_options, figures};
use crate::storage::{Page, Paged, Place};

/// A game is live for this long after its latest move.
const LIVE_MS: u64 = 120_000;

pub(crate) enum BoardChoice {
    /// By default under the newest rules.
    RuleSet { game: Kind, rules: Option<u32>, options: Options },
    /// By default the round that opened last.
    Contest { name: String, round: Option<u32> },
}

impl Referee {
    pub(crate) async fn leaderboard(
        &self,
        choice: BoardChoice,
        bots: bool,
        page: Page,
    ) -> Result<Leaderboard> {
        let now = self.clock.now();
        let (board, game, rules, options, contest) = match choice {
            BoardChoice::RuleSet { game, rules, options } => {
                let rules = rules.unwrap_or(game.newest_rules());
                if !(1..=game.newest_rules()).contains(&rules) {
                    return Err(Error::not_found("version of the rules"));
                }
                let options = fair_options(game, &options).map_err(Error::invalid)?;
                (Board::of_rule_set(game, rules, &options, bots), game, rules, options, None)
            }
            BoardChoice::Contest { name, round } => {
                let contest = self.find_contest(&name).await?;
                let round = round.unwrap_or(contest.latest_round(now));
                if !(1..=contest.coming_round(now)).contains(&round) {
                    return Err(Error::not_found("round"));
                }
                let round = contest.describe(round, now);
                let board = Board::of_contest(&contest.name, round.round, bots);
                (board, contest.game, contest.rules, contest.options, Some(round))
            }
        };
        if contest.as_ref().is_some_and(|round| round.closes <= now) {
            self.end_due_games().await?;
        } else {
            self.end_a_few_due_games().await?;
        }
        let Paged { items, next } = self.storage.leaderboard(&board, page).await?;
        let rows = items
            .into_iter()
            .zip(page.offset + 1..)
            .map(|(place, rank)| row(game, place, rank))
            .collect();
        let options = RuleSet::new(game, &options).options().clone();
        Ok(Leaderboard { game, rules, options, contest, bots, rows, next })
    }

    pub(crate) async fn contests(&self, viewer: Option<&Player>, page: Page) -> Result<Contests> {
        let now = self.clock.now();
        let Paged { items, next } = self.storage.contests(now, page).await?;
        let mut contests = Vec::new();
        for contest in &items {
            contests.push(self.describe_contest(contest, viewer, now).await?);
        }
        Ok(Contests { contests, now, next })
    }

    pub(crate) async fn contest(
        &self,
        name: &str,
        viewer: Option<&Player>,
    ) -> Result<api::Contest> {
        self.describe_contest(&self.find_contest(name).await?, viewer, self.clock.now()).await
    }

    pub(super) async fn find_contest(&self, name: &str) -> Result<Contest> {
        self.storage.contest(name).await?.ok_or_else(|| Error::not_found("contest"))
    }

    async fn describe_contest(
        &self,
        contest: &Contest,
        viewer: Option<&Player>,
        now: u64,
    ) -> Result<api::Contest> {
        let mut round = contest.describe(contest.coming_round(now), now);
        if let (Some(viewer), Some(most)) = (viewer, contest.attempts) {
            let used = self.storage.attempts_used(&viewer.name, &round.name, round.round).await?;
            round.attempts_left = Some(most.saturating_sub(used));
        }
        Ok(round)
    }

    pub(crate) async fn find_player(&self, name: &str) -> Result<Player> {
        self.storage.player_named(name).await?.ok_or_else(|| Error::not_found("player"))
    }

    /// A player's games. Those that a moderator has hidden are listed for the player alone.
    pub(crate) async fn games_of(
        &self,
        name: &str,
        viewer: Option<&Player>,
        only_unfinished: bool,
        page: Page,
    ) -> Result<Games> {
        let player = self.find_player(name).await?;
        let own = viewer.is_some_and(|viewer| viewer.name == player.name);
        self.end_a_few_due_games().await?;
        Ok(games(self.storage.games_of(&player.name, only_unfinished, own, page).await?))
    }

    pub(crate) async fn live_games(&self, page: Page) -> Result<Games> {
        self.end_a_few_due_games().await?;
        Ok(games(self.storage.live_games(self.clock.now().saturating_sub(LIVE_MS), page).await?))
    }

    pub(crate) async fn decisions(&self, page: Page) -> Result<Decisions> {
        let Paged { items, next } = self.storage.decisions(page).await?;
        Ok(Decisions { decisions: items, next })
    }

    pub(crate) async fn public_keys(&self) -> Result<KeySet> {
        Ok(self.storage.public_keys().await?)
    }
}

fn games(page: Paged<GameRecord>) -> Games {
    Games { games: page.items.iter().map(GameRecord::listing).collect(), next: page.next }
}

fn row(game: Kind, place: Place, rank: u32) -> Row {
    let Place { game: id, player, finished, outcome, ranked_ms } = place;
    Row {
        rank,
        id,
        player,
        score: outcome.score,
        ms: ranked_ms.unwrap_or(outcome.ms),
        ranked_ms,
        tile_ms: ranked_ms.filter(|_| game.has_tiles()),
        moves: outcome.moves,
        won: outcome.won,
        finished,
        results: figures(game, &outcome),
    }
}
