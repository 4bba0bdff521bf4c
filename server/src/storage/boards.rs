//! The leaderboards: every game's results, and each player's best of them.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, query, query_scalar};
use tilereel_engine::{Id, Outcome};

use super::columns::{Columns, to_json};
use super::sections::{self, Key};
use super::{Page, Paged, Storage, lock_player};
use crate::boards::{Board, Standing, standings};
use crate::game::GameRecord;

/// A finished game on one leaderboard. Of two on the same board, the lesser ranks higher.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Best {
    pub(crate) standing: Standing,
    pub(crate) finished: u64,
    pub(crate) game: Id,
    pub(crate) player: String,
}

/// What a leaderboard shows of a game.
pub(crate) struct Place {
    pub(crate) game: Id,
    pub(crate) player: String,
    pub(crate) finished: u64,
    pub(crate) outcome: Outcome,
    pub(crate) ranked_ms: Option<u64>,
}

impl Storage {
    /// It finds the section in which the page begins, and walks only from there.
    pub(crate) async fn leaderboard(&self, board: &Board, page: Page) -> Result<Paged<Place>> {
        let places = query(
            "WITH start AS (
                 SELECT standing, finished, game, $2 - (through - places) AS to_pass FROM (
                     SELECT *, CAST(SUM(places) OVER (
                         ORDER BY standing, finished, game ROWS UNBOUNDED PRECEDING
                     ) AS BIGINT) AS through FROM sections WHERE board = $1
                 ) AS counted WHERE through > $2 ORDER BY standing, finished, game LIMIT 1
             )
             SELECT game, player, finished, outcome, ranked_ms FROM bests
             WHERE board = $1
             AND (standing, finished, game) >= (SELECT standing, finished, game FROM start)
             ORDER BY standing, finished, game
             LIMIT $3 OFFSET COALESCE((SELECT to_pass FROM start), 0)",
        );
        let places = places.bind(&board.0).bind(i64::from(page.offset)).bind(page.rows_to_fetch());
        let rows = places.fetch_all(&self.readers).await?;
        Ok(page.cut(rows.iter().map(place).collect::<Result<_>>()?))
    }

    /// The games of people that hold a place on some leaderboard.
    pub(crate) async fn ranked_games(&self) -> Result<Vec<Id>> {
        let all = query(
            "SELECT DISTINCT id FROM bests JOIN games ON games.id = bests.game WHERE bot = 0 ORDER BY id",
        );
        all.fetch_all(&self.readers).await?.iter().map(|row| row.word("id")).collect()
    }

    /// What is stored of a game's results.
    pub(crate) async fn results(&self, game: Id) -> Result<Vec<Best>> {
        let all = query("SELECT * FROM results WHERE game = $1").bind(game.as_str());
        all.fetch_all(&self.readers).await?.iter().map(best).collect()
    }

    /// A player's stored places, and the results that may hold one, as they were at one moment.
    pub(crate) async fn bests_and_candidates(&self, player: &str) -> Result<[Vec<Best>; 2]> {
        let mut snapshot = self.readers.begin_with(self.dialect.begin_snapshot).await?;
        let bests = query("SELECT * FROM bests WHERE player = $1").bind(player);
        let bests = bests.fetch_all(&mut *snapshot).await?;
        let candidates = query(
            "SELECT results.* FROM results
             JOIN games ON games.id = results.game JOIN players ON players.name = results.player
             WHERE results.player = $1 AND hidden = 0 AND banned = 0",
        );
        let candidates = candidates.bind(player).fetch_all(&mut *snapshot).await?;
        let read = |rows: &[AnyRow]| rows.iter().map(best).collect::<Result<_>>();
        Ok([read(&bests)?, read(&candidates)?])
    }

    /// Whether some place of a player's shows other figures than its game has.
    pub(crate) async fn has_miscopied_place(&self, player: &str) -> Result<bool> {
        let wrong = query(
            "SELECT id FROM bests JOIN games ON games.id = bests.game WHERE bests.player = $1
             AND (bests.outcome <> games.outcome OR bests.ranked_ms IS DISTINCT FROM games.ranked_ms)",
        );
        Ok(wrong.bind(player).fetch_optional(&self.readers).await?.is_some())
    }

    /// Replaces what is derived from some `games` of one player, and that player's places.
    pub(crate) async fn rank_again(&self, player: &str, games: &[GameRecord]) -> Result<()> {
        let mut transaction = self.write().await?;
        if !lock_player(&mut transaction, player).await? {
            return Ok(());
        }
        let mut games: Vec<&GameRecord> = games.iter().collect();
        games.sort_by_key(|game| game.id);
        for game in games {
            let corrected = query(
                "UPDATE games SET outcome = $1, played = $2, ranked_ms = $3
                 WHERE id = $4 AND length = $5",
            )
            .bind(to_json(&game.progress.outcome))
            .bind(game.progress.played as i64)
            .bind(game.progress.ranked_ms.map(|ms| ms as i64))
            .bind(game.id.as_str())
            .bind(game.progress.length as i64)
            .execute(&mut *transaction)
            .await?;
            // Otherwise it has been played on since, which has derived everything anew.
            if corrected.rows_affected() == 0 {
                continue;
            }
            let clear = query("DELETE FROM results WHERE game = $1").bind(game.id.as_str());
            clear.execute(&mut *transaction).await?;
            for standing in standings(game) {
                add_result(&mut transaction, game, &standing).await?;
            }
        }
        choose_bests(&mut transaction, player).await?;
        let copy = query(
            "UPDATE bests SET outcome = games.outcome, ranked_ms = games.ranked_ms
             FROM games WHERE games.id = bests.game AND bests.player = $1",
        );
        copy.bind(player).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Takes a game off every leaderboard, since its log cannot be believed.
    pub(crate) async fn remove_results(&self, game: Id) -> Result<()> {
        let clear = query("DELETE FROM results WHERE game = $1").bind(game.as_str());
        clear.execute(&self.writers).await?;
        Ok(())
    }
}

/// Enters a game that has just finished. Its player must be locked.
pub(super) async fn rank(connection: &mut AnyConnection, game: &GameRecord) -> Result<()> {
    for standing in standings(game) {
        add_result(connection, game, &standing).await?;
        choose_best(connection, &game.player, &standing.board.0).await?;
    }
    Ok(())
}

/// Chooses a locked player's best game again, on every board.
pub(super) async fn choose_bests(connection: &mut AnyConnection, player: &str) -> Result<()> {
    let boards = query_scalar(
        "SELECT board FROM results WHERE player = $1 UNION SELECT board FROM bests WHERE player = $1",
    );
    let mut boards: Vec<String> = boards.bind(player).fetch_all(&mut *connection).await?;
    // Every transaction locks boards in this order.
    boards.sort();
    for board in boards {
        choose_best(connection, player, &board).await?;
    }
    Ok(())
}

async fn add_result(
    connection: &mut AnyConnection,
    game: &GameRecord,
    standing: &Standing,
) -> Result<()> {
    query(
        "INSERT INTO results (game, board, player, standing, finished) VALUES ($1, $2, $3, $4, $5)",
    )
    .bind(game.id.as_str())
    .bind(&standing.board.0)
    .bind(&game.player)
    .bind(standing.value)
    .bind(game.progress.played as i64)
    .execute(connection)
    .await?;
    Ok(())
}

/// The same on one board, which is locked only if the player's place changes.
async fn choose_best(connection: &mut AnyConnection, player: &str, board: &str) -> Result<()> {
    let both = query(
        "SELECT 1 AS is_stored, standing, finished, game FROM bests WHERE player = $1 AND board = $2
         UNION ALL SELECT * FROM (
             SELECT 0, standing, finished, results.game FROM results
             JOIN games ON games.id = results.game JOIN players ON players.name = results.player
             WHERE results.player = $1 AND board = $2 AND hidden = 0 AND banned = 0
             ORDER BY standing, finished, results.game LIMIT 1
         ) AS best",
    );
    let (mut stored, mut best) = (None, None);
    for row in both.bind(player).bind(board).fetch_all(&mut *connection).await? {
        let key = if row.flag("is_stored")? { &mut stored } else { &mut best };
        *key = Some(Key::read(&row)?);
    }
    if stored == best {
        return Ok(());
    }
    sections::lock(connection, board).await?;
    if let Some(key) = stored {
        let remove = query("DELETE FROM bests WHERE player = $1 AND board = $2");
        remove.bind(player).bind(board).execute(&mut *connection).await?;
        sections::count(connection, board, &key, -1).await?;
    }
    if let Some(key) = best {
        let add = "INSERT INTO bests (board, standing, finished, game, player, outcome, ranked_ms)
                   SELECT $1, $2, $3, id, player, outcome, ranked_ms FROM games WHERE id = $4";
        key.query(board, add).execute(&mut *connection).await?;
        sections::count(connection, board, &key, 1).await?;
    }
    Ok(())
}

fn best(row: &AnyRow) -> Result<Best> {
    let standing = Standing { board: Board(row.text("board")?), value: row.number("standing")? };
    Ok(Best {
        standing,
        finished: row.number("finished")?,
        game: row.word("game")?,
        player: row.text("player")?,
    })
}

fn place(row: &AnyRow) -> Result<Place> {
    Ok(Place {
        game: row.word("game")?,
        player: row.text("player")?,
        finished: row.number("finished")?,
        outcome: row.json("outcome")?,
        ranked_ms: row.optional_number("ranked_ms")?,
    })
}
