//! One player's places on the leaderboards, and the results that led to them.

use anyhow::Result;
use sqlx::{query, query_scalar};
use tilereel_engine::Id;

use super::Storage;
use super::games::game;
use crate::boards::Board;
use crate::game::GameRecord;

impl Storage {
    /// The games that hold a player's places outside contests, the latest first.
    pub(crate) async fn best_games(&self, player: &str, most: u32) -> Result<Vec<GameRecord>> {
        let bests = query(
            "SELECT games.* FROM bests JOIN games ON games.id = bests.game
             WHERE bests.player = $1 AND board LIKE '[\"game\",%'
             ORDER BY finished DESC, id LIMIT $2",
        );
        let rows = bests.bind(player).bind(i64::from(most)).fetch_all(&self.readers).await?;
        rows.iter().map(game).collect()
    }

    pub(crate) async fn best_game(
        &self,
        player: &str,
        board: &Board,
    ) -> Result<Option<GameRecord>> {
        let best = query(
            "SELECT games.* FROM bests JOIN games ON games.id = bests.game
             WHERE bests.player = $1 AND board = $2",
        );
        let row = best.bind(player).bind(&board.0).fetch_optional(&self.readers).await?;
        row.as_ref().map(game).transpose()
    }

    /// The rank of a game on `board`, if it is among the first `most`.
    pub(crate) async fn rank(&self, board: &Board, game: Id, most: u32) -> Result<Option<u32>> {
        let rank = query_scalar(
            "SELECT place FROM (
                 SELECT game, ROW_NUMBER() OVER (ORDER BY standing, finished, game) AS place FROM (
                     SELECT * FROM bests WHERE board = $1 ORDER BY standing, finished, game LIMIT $2
                 ) AS best
             ) AS ranked WHERE game = $3",
        );
        let rank = rank.bind(&board.0).bind(i64::from(most)).bind(game.as_str());
        let rank: Option<i64> = rank.fetch_optional(&self.readers).await?;
        Ok(rank.map(|rank| rank as u32))
    }

    /// A player's games that competed on `board` and are not hidden, the latest first.
    pub(crate) async fn latest_results(
        &self,
        player: &str,
        board: &Board,
        most: u32,
    ) -> Result<Vec<GameRecord>> {
        let latest = query(
            "SELECT games.* FROM results JOIN games ON games.id = results.game
             WHERE results.player = $1 AND board = $2 AND hidden = 0
             ORDER BY finished DESC, id LIMIT $3",
        );
        let latest = latest.bind(player).bind(&board.0).bind(i64::from(most));
        latest.fetch_all(&self.readers).await?.iter().map(game).collect()
    }
}
