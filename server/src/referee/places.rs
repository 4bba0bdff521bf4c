//! Where one player or one game stands.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Log, RuleSet};
use tilereel_protocol::limits::PAGE_ROWS;
use tilereel_protocol::{Listing, Player, is_guest};

use super::{Referee, Replay};
use crate::boards::{Board, standing};
use crate::error::Result;
use crate::game::GameRecord;
use crate::storage::Page;

/// A rank is counted only so far down, so that it costs the same on a board of any size.
pub(crate) const RANKS: u32 = 1000;
const MOST_PLACES: u32 = 30;
const TREND_GAMES: u32 = 100;

/// A player's best game on one leaderboard.
pub(crate) struct Place {
    pub(crate) game: Listing,
    /// `None` if it is below the [`RANKS`].
    pub(crate) rank: Option<u32>,
}

impl Referee {
    /// A player's bests, the latest first.
    pub(crate) async fn places(&self, player: &Player) -> Result<Vec<Place>> {
        let mut places = Vec::new();
        for record in self.storage.best_games(&player.name, MOST_PLACES).await? {
            let game = record.listing();
            places.push(Place { rank: self.rank(&game).await?, game });
        }
        Ok(places)
    }

    /// The rank of a game on the leaderboard of its rule set, if it has one.
    pub(crate) async fn rank(&self, game: &Listing) -> Result<Option<u32>> {
        Ok(self.storage.rank(&board_of(game), game.id, RANKS).await?)
    }

    /// The same player's latest results on the leaderboard of `game`, the oldest first.
    pub(crate) async fn trend(&self, game: &Listing) -> Result<Vec<Listing>> {
        let latest =
            self.storage.latest_results(&game.player, &board_of(game), TREND_GAMES).await?;
        Ok(latest.iter().rev().map(GameRecord::listing).collect())
    }

    /// A player's best finished game of a rule set, without its seed.
    pub(crate) async fn best(&self, player: &Player, of: &RuleSet) -> Result<Option<Summary>> {
        let best = if is_guest(&player.name) {
            self.best_of_the_latest(player, of).await?
        } else {
            let board = Board::of_rule_set(of.game(), of.rules(), of.options(), player.bot);
            self.storage.best_game(&player.name, &board).await?
        };
        let Some(best) = best else { return Ok(None) };
        let unplayed = Log::new(best.listing().header());
        let mut summary = Summary::of_replayed(&unplayed, &Replay::start(&best)?.game);
        summary.outcome = best.progress.outcome;
        summary.outcome.ms = best.progress.ranked_ms.unwrap_or(summary.outcome.ms);
        Ok(Some(summary))
    }

    /// A guest is on no leaderboard.
    async fn best_of_the_latest(&self, guest: &Player, of: &RuleSet) -> Result<Option<GameRecord>> {
        let page = Page { offset: 0, limit: PAGE_ROWS };
        let mut games = self.storage.games_of(&guest.name, false, true, page).await?.items;
        games.retain(|game| RuleSet::new(game.game, &game.options) == *of);
        Ok(games.into_iter().filter(|game| standing(game).is_some()).min_by_key(standing))
    }
}

fn board_of(game: &Listing) -> Board {
    Board::of_rule_set(game.game, game.rules, &game.options, game.bot)
}
