//! Adding moves to many games with one statement.
//!
//! A move changes only its game's row, and as a rule none of the columns that have an index. That
//! is the least that either database can write.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use sqlx::{AssertSqlSafe, PgPool, query, query_as};
use tilereel_engine::Id;

use super::Storage;
use super::columns::{placeholders, to_json};
use super::games::due;
use super::moves::encode;
use crate::game::{Entry, Progress};

/// About 25 moves. Each move writes those that are in its game's row again, so they are kept few.
const MOST_RECENT_BYTES: i64 = 512;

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

pub(super) struct Appended {
    /// For each append, whether its moves were added.
    pub(super) added: Vec<bool>,
    /// The games that are ready for [`Storage::move_out_recent`].
    pub(super) grown: Vec<Id>,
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

/// Takes the statement's table `given`.
macro_rules! update {
    ($given:literal) => {
        concat!(
            "UPDATE games SET length = given.length, played = given.played,
                 played_minute = given.played / 60000, outcome = given.outcome,
                 expires = given.expires, due = given.due, recent = recent || given.entries
             FROM ",
            $given,
            " WHERE games.id = given.game_id AND games.length = given.judged_at
             AND (given.credential IS NULL OR games.hidden = given.hidden AND 0 = (
                 SELECT banned FROM players
                 WHERE name = games.player AND (token_hash = given.credential
                     OR name = (SELECT player FROM ssh_keys WHERE fingerprint = given.credential))
             ))
             RETURNING id, CAST(octet_length(recent) AS BIGINT)"
        )
    };
}

const ON_SQLITE: &str = update!(
    "(SELECT value ->> 'game_id' AS game_id, value ->> 'judged_at' AS judged_at,
          value ->> 'length' AS length, value ->> 'played' AS played,
          value ->> 'outcome' AS outcome, value ->> 'expires' AS expires, value ->> 'due' AS due,
          value ->> 'entries' AS entries, value ->> 'credential' AS credential,
          value ->> 'hidden' AS hidden
      FROM json_each($1)) AS given"
);

const ON_POSTGRES: &str = update!(
    "unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) AS given
     (game_id, judged_at, length, played, outcome, expires, due, entries, credential, hidden)"
);

impl Storage {
    /// Adds moves to each game whose log has not grown since they were judged.
    pub(super) async fn append_all(&self, appends: &[Append]) -> Result<Appended> {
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
        // Only once every row has been read has the statement been committed.
        let updated: Vec<(String, i64)> = match &self.postgres {
            Some(pool) => update_postgres(pool, &given).await?,
            None => query_as(ON_SQLITE).bind(to_json(&given)).fetch_all(&self.writers).await?,
        };

        let mut appended = Appended { added: vec![false; appends.len()], grown: Vec::new() };
        for (id, recent_bytes) in updated {
            let id = Id::parse(&id).expect("it is one of those that were given");
            appended.added[chosen[&id]] = true;
            if recent_bytes > MOST_RECENT_BYTES {
                appended.grown.push(id);
            }
        }
        Ok(appended)
    }

    /// Takes the recent moves of some `games` out of their rows, into the table of moves. No reader
    /// can tell, so it does not matter when this happens, or if a game is passed over.
    pub(super) async fn move_out_recent(&self, games: &[Id]) -> Result<()> {
        let mut transaction = self.write().await?;
        let mut copy = query_as(AssertSqlSafe(format!(
            "INSERT INTO moves (game, length, entries)
             SELECT id, length, recent FROM games WHERE id IN {} AND recent <> '' {}
             RETURNING game",
            placeholders(games.len()),
            self.dialect.lock_free_rows
        )));
        for game in games {
            copy = copy.bind(game.as_str());
        }
        let copied: Vec<(String,)> = copy.fetch_all(&mut *transaction).await?;
        if !copied.is_empty() {
            let mut clear = query(AssertSqlSafe(format!(
                "UPDATE games SET recent = '' WHERE id IN {}",
                placeholders(copied.len())
            )));
            for (game,) in copied {
                clear = clear.bind(game);
            }
            clear.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// It takes each column as an array, which costs it far less than JSON.
async fn update_postgres(pool: &PgPool, rows: &[Given<'_>]) -> Result<Vec<(String, i64)>> {
    fn column<'a, T>(rows: &'a [Given<'a>], field: fn(&'a Given<'a>) -> T) -> Vec<T> {
        rows.iter().map(field).collect()
    }
    let update = query_as(ON_POSTGRES)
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
    Ok(update.fetch_all(pool).await?)
}
