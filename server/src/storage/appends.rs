//! Adding moves to many games with one statement.
//!
//! A move changes only its game's row, and as a rule none of the columns that have an index. That
//! is the least that either database can write. The row holds the latest moves, in `recent`. The move
//! that fills that column also copies it to the table of moves, and the next move starts it afresh.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Serialize;
use sqlx::pool::PoolConnection;
use sqlx::{PgConnection, Postgres, query, query_as, query_scalar};
use tilereel_engine::Id;
use tokio::time::timeout;

use super::Storage;
use super::columns::to_json;
use super::connect::PATIENCE;
use super::games::due;
use super::moves::encode;
use crate::game::{Entry, Progress};

/// About 25 moves. Each move writes those that are in its game's row again, so they are kept few.
/// It is part of the schema, since it tells which rows have been copied.
pub(super) const MOST_RECENT_BYTES: i64 = 512;

/// Moves for the end of an unfinished game's log, and where they leave it.
pub(crate) struct Append {
    pub(crate) game: Id,
    pub(crate) entries: Vec<Entry>,
    pub(crate) progress: Progress,
    pub(crate) assumed: Option<Assumed>,
}

/// What moves were judged by without asking the database. They are added only if it is still so,
/// and if their player is not banned.
pub(crate) struct Assumed {
    /// The hash of the player's token, or the fingerprint of their SSH key.
    pub(crate) credential: String,
    pub(crate) hidden: bool,
}

/// What groups of moves are written through.
pub(super) enum Appender<'a> {
    Sqlite(&'a Storage),
    /// It keeps its connection, since a pool spends a round trip on each one that comes back.
    Postgres(PoolConnection<Postgres>),
}

/// A row of the statement's table `given`.
#[derive(Serialize)]
struct Given<'a> {
    game_id: &'a str,
    judged_at: i64,
    length: i64,
    played: i64,
    outcome: String,
    expires: Option<i64>,
    due: Option<i64>,
    entries: String,
    credential: Option<&'a str>,
    hidden: Option<i64>,
}

impl Append {
    /// The length of the log before these moves.
    fn judged_at(&self) -> usize {
        self.progress.length - self.entries.len()
    }

    fn row(&self) -> Given<'_> {
        Given {
            game_id: self.game.as_str(),
            judged_at: self.judged_at() as i64,
            length: self.progress.length as i64,
            played: self.progress.played as i64,
            outcome: to_json(&self.progress.outcome),
            expires: self.progress.expires.map(|expires| expires as i64),
            due: due(&self.progress),
            entries: encode(&self.entries),
            credential: self.assumed.as_ref().map(|assumed| assumed.credential.as_str()),
            hidden: self.assumed.as_ref().map(|assumed| assumed.hidden.into()),
        }
    }
}

/// Takes the statement's table `given`. Its `$1` is [`MOST_RECENT_BYTES`].
macro_rules! update {
    ($given:literal) => {
        concat!(
            "UPDATE games SET length = given.length, played = given.played,
                 played_minute = given.played / 60000, outcome = given.outcome,
                 expires = given.expires, due = given.due,
                 recent = CASE WHEN octet_length(recent) > $1 THEN '' ELSE recent END
                     || given.entries
             FROM ",
            $given,
            " WHERE games.id = given.game_id AND games.length = given.judged_at
             AND (given.credential IS NULL OR games.hidden = given.hidden AND 0 = (
                 SELECT banned FROM players
                 WHERE name = games.player AND (token_hash = given.credential
                     OR name = (SELECT player FROM ssh_keys WHERE fingerprint = given.credential))
             ))"
        )
    };
}

const ON_SQLITE: &str = concat!(
    update!(
        "(SELECT value ->> 'game_id' AS game_id, value ->> 'judged_at' AS judged_at,
              value ->> 'length' AS length, value ->> 'played' AS played,
              value ->> 'outcome' AS outcome, value ->> 'expires' AS expires,
              value ->> 'due' AS due, value ->> 'entries' AS entries,
              value ->> 'credential' AS credential, value ->> 'hidden' AS hidden
          FROM json_each($2)) AS given"
    ),
    " RETURNING id, octet_length(recent)"
);

const ON_POSTGRES: &str = concat!(
    "WITH updated AS (",
    update!(
        "unnest($2, $3, $4, $5, $6, $7, $8, $9, $10, $11) AS given
         (game_id, judged_at, length, played, outcome, expires, due, entries, credential, hidden)"
    ),
    "    RETURNING id, games.length, recent
     ), copied AS (
         INSERT INTO moves (game, length, entries)
         SELECT * FROM updated WHERE octet_length(recent) > $1
     ) SELECT id FROM updated"
);

impl Storage {
    pub(super) async fn appender(&self) -> Result<Appender<'_>> {
        Ok(match &self.postgres {
            Some(pool) => Appender::Postgres(pool.acquire().await?),
            None => Appender::Sqlite(self),
        })
    }
}

impl Appender<'_> {
    /// Adds moves to each game whose log has not grown since they were judged. Gives for each
    /// append whether its moves were added.
    pub(super) async fn append_all(&mut self, appends: &[Append]) -> Result<Vec<bool>> {
        // Of several for one game, only one that was judged on its longest log can be in step.
        // The map's order also makes all instances lock games in the same order.
        let mut chosen = BTreeMap::new();
        for (index, append) in appends.iter().enumerate() {
            let rival = chosen.entry(append.game).or_insert(index);
            if appends[*rival].judged_at() < append.judged_at() {
                *rival = index;
            }
        }
        let given: Vec<Given> = chosen.values().map(|&index| appends[index].row()).collect();
        let updated = match self {
            Self::Sqlite(storage) => update_sqlite(storage, &given).await?,
            Self::Postgres(connection) => {
                // Nothing else would notice that the database's machine has gone.
                let Ok(updated) = timeout(PATIENCE, update_postgres(connection, &given)).await
                else {
                    connection.close_on_drop();
                    bail!("the database does not answer");
                };
                updated?
            }
        };
        let mut added = vec![false; appends.len()];
        for id in updated {
            added[chosen[&Id::parse(&id).expect("it is one of those that were given")]] = true;
        }
        Ok(added)
    }
}

/// SQLite cannot write to two tables in one statement.
async fn update_sqlite(storage: &Storage, rows: &[Given<'_>]) -> Result<Vec<String>> {
    let mut transaction = storage.write().await?;
    let update = query_as(ON_SQLITE).bind(MOST_RECENT_BYTES).bind(to_json(&rows));
    let updated: Vec<(String, i64)> = update.fetch_all(&mut *transaction).await?;
    let full = updated.iter().filter(|(_, bytes)| *bytes > MOST_RECENT_BYTES).map(|(id, _)| id);
    let full: Vec<_> = full.collect();
    if !full.is_empty() {
        let copy = query(
            "INSERT INTO moves (game, length, entries)
             SELECT id, length, recent FROM games WHERE id IN (SELECT value FROM json_each($1))",
        );
        copy.bind(to_json(&full)).execute(&mut *transaction).await?;
    }
    transaction.commit().await?;
    Ok(updated.into_iter().map(|(id, _)| id).collect())
}

/// It takes each column as an array, which costs it far less than JSON.
async fn update_postgres(connection: &mut PgConnection, rows: &[Given<'_>]) -> Result<Vec<String>> {
    fn column<'a, T>(rows: &'a [Given<'a>], field: fn(&'a Given<'a>) -> T) -> Vec<T> {
        rows.iter().map(field).collect()
    }
    let update = query_scalar(ON_POSTGRES)
        .bind(MOST_RECENT_BYTES)
        .bind(column(rows, |row| row.game_id))
        .bind(column(rows, |row| row.judged_at))
        .bind(column(rows, |row| row.length))
        .bind(column(rows, |row| row.played))
        .bind(column(rows, |row| row.outcome.as_str()))
        .bind(column(rows, |row| row.expires))
        .bind(column(rows, |row| row.due))
        .bind(column(rows, |row| row.entries.as_str()))
        .bind(column(rows, |row| row.credential))
        .bind(column(rows, |row| row.hidden));
    // Only once every row has been read has the statement been committed.
    Ok(update.fetch_all(connection).await?)
}
