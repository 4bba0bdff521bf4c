//! Counts of each leaderboard's places, by which a deep page is found without walking to it.
//!
//! A section begins at some key, and counts the places from there to the next section. Whoever adds
//! or removes a place first locks its board, and changes that count in the same transaction.

use anyhow::Result;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, query, query_scalar};

use super::Storage;
use super::columns::Columns;

/// A section that grows to twice this many places is divided.
const PLACES: i64 = 1000;

/// What places are ordered by.
#[derive(Clone, PartialEq)]
pub(super) struct Key {
    pub(super) standing: i64,
    pub(super) finished: i64,
    pub(super) game: String,
}

impl Key {
    /// Before every place. Each board's first section begins here.
    const TOP: Self = Self { standing: i64::MIN, finished: 0, game: String::new() };

    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        let (standing, finished) = (row.number("standing")?, row.number("finished")?);
        Ok(Self { standing, finished, game: row.text("game")? })
    }

    /// A statement in which `$1` is the `board`, and `$2` to `$4` are this key.
    pub(super) fn query(
        &self,
        board: &str,
        sql: &'static str,
    ) -> Query<'static, Any, AnyArguments> {
        query(sql).bind(board).bind(self.standing).bind(self.finished).bind(&self.game)
    }
}

impl Storage {
    /// The boards on which some section's count is wrong.
    pub(crate) async fn miscounted_boards(&self) -> Result<Vec<String>> {
        // From the bottom up, each section must cancel the places that were met since the last.
        let boards = query_scalar(
            "SELECT DISTINCT board FROM (
                 SELECT board, is_section, SUM(weight) OVER (
                     PARTITION BY board ORDER BY standing DESC, finished DESC, game DESC, is_section
                 ) AS balance FROM (
                     SELECT board, standing, finished, game, 0 AS is_section, 1 AS weight FROM bests
                     UNION ALL SELECT board, standing, finished, game, 1, -places FROM sections
                     UNION ALL SELECT DISTINCT board, $1, 0, '', 2, 0 FROM bests
                 ) AS merged
             ) AS summed WHERE is_section > 0 AND balance <> 0",
        );
        Ok(boards.bind(Key::TOP.standing).fetch_all(&self.readers).await?)
    }

    /// Makes a board's sections anew.
    pub(crate) async fn count_again(&self, board: &str) -> Result<()> {
        let mut transaction = self.write().await?;
        lock(&mut transaction, board).await?;
        let clear = query("DELETE FROM sections WHERE board = $1 AND game <> ''");
        clear.bind(board).execute(&mut *transaction).await?;
        let places = query_scalar("SELECT COUNT(*) FROM bests WHERE board = $1").bind(board);
        let places = places.fetch_one(&mut *transaction).await?;
        divide(&mut transaction, board, &Key::TOP, places).await?;
        Ok(transaction.commit().await?)
    }
}

/// Holds a board's first section until the transaction ends, and makes it if need be.
pub(super) async fn lock(connection: &mut AnyConnection, board: &str) -> Result<()> {
    let sql = "INSERT INTO sections (board, standing, finished, game, places)
               VALUES ($1, $2, $3, $4, 0)
               ON CONFLICT (board, standing, finished, game) DO UPDATE SET places = sections.places";
    Key::TOP.query(board, sql).execute(connection).await?;
    Ok(())
}

/// Counts a place that has just been added (1) or removed (-1) at `key`, on a locked `board`.
pub(super) async fn count(
    connection: &mut AnyConnection,
    board: &str,
    key: &Key,
    change: i64,
) -> Result<()> {
    let sql = "UPDATE sections SET places = places + $5
               WHERE board = $1 AND (standing, finished, game) = (
                   SELECT standing, finished, game FROM sections
                   WHERE board = $1 AND (standing, finished, game) <= ($2, $3, $4)
                   ORDER BY standing DESC, finished DESC, game DESC LIMIT 1
               ) RETURNING standing, finished, game, places";
    let section = key.query(board, sql).bind(change).fetch_one(&mut *connection).await?;
    let places = section.number("places")?;
    if places >= 2 * PLACES {
        divide(connection, board, &Key::read(&section)?, places).await?;
    }
    Ok(())
}

/// Divides the section at `start`, which has so many `places`.
async fn divide(
    connection: &mut AnyConnection,
    board: &str,
    start: &Key,
    places: i64,
) -> Result<()> {
    let add = "INSERT INTO sections (board, standing, finished, game, places)
               SELECT $1, standing, finished, game,
                   CASE WHEN $5 - above < $6 THEN $5 - above ELSE $6 END
               FROM (
                   SELECT *, ROW_NUMBER() OVER (ORDER BY standing, finished, game) - 1 AS above
                   FROM (
                       SELECT standing, finished, game FROM bests
                       WHERE board = $1 AND (standing, finished, game) >= ($2, $3, $4)
                       ORDER BY standing, finished, game LIMIT $5
                   ) AS section
               ) AS numbered WHERE above > 0 AND above % $6 = 0";
    start.query(board, add).bind(places).bind(PLACES).execute(&mut *connection).await?;
    let shorten = "UPDATE sections SET places = $5
                   WHERE board = $1 AND standing = $2 AND finished = $3 AND game = $4";
    start.query(board, shorten).bind(places.min(PLACES)).execute(connection).await?;
    Ok(())
}
