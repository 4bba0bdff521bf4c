//! Contests, and the attempts at them.

use anyhow::Result;
use serde_json::json;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, query};

use super::columns::{Columns, to_json};
use super::{Page, Paged, Storage};
use crate::contest::Contest;

impl Storage {
    /// Gives whether its name was free.
    pub(crate) async fn add_contest(&self, contest: &Contest) -> Result<bool> {
        let added = query(
            "INSERT INTO contests (name, game, rules, options, opens, closes, attempts, every)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
        )
        .bind(&contest.name)
        .bind(contest.game.name())
        .bind(i64::from(contest.rules))
        .bind(to_json(&contest.options))
        .bind(contest.opens as i64)
        .bind(contest.closes as i64)
        .bind(contest.attempts.map(i64::from))
        .bind(json!(contest.every).as_str().map(str::to_owned))
        .execute(&self.writers)
        .await?;
        Ok(added.rows_affected() == 1)
    }

    pub(crate) async fn contest(&self, typed: &str) -> Result<Option<Contest>> {
        let Some(name) = Contest::name_of(typed) else { return Ok(None) };
        let find = query("SELECT * FROM contests WHERE name = $1").bind(name);
        find.fetch_optional(&self.readers).await?.as_ref().map(contest).transpose()
    }

    /// Those that will still be played, and then the past ones, the latest first.
    pub(crate) async fn contests(&self, now: u64, page: Page) -> Result<Paged<Contest>> {
        let rows = query(
            "SELECT * FROM contests
             ORDER BY (every IS NULL AND closes <= $1), ABS(closes - $1), name LIMIT $2 OFFSET $3",
        )
        .bind(now as i64)
        .bind(page.rows_to_fetch())
        .bind(i64::from(page.offset))
        .fetch_all(&self.readers)
        .await?;
        Ok(page.cut(rows.iter().map(contest).collect::<Result<_>>()?))
    }

    pub(crate) async fn attempts_used(
        &self,
        player: &str,
        contest: &str,
        round: Option<u32>,
    ) -> Result<u32> {
        attempts_used(&mut *self.readers.acquire().await?, player, contest, round).await
    }
}

/// An attempt counts from when it starts, whatever becomes of it.
pub(super) async fn attempts_used(
    connection: &mut AnyConnection,
    player: &str,
    contest: &str,
    round: Option<u32>,
) -> Result<u32> {
    query(
        "SELECT COUNT(*) AS used FROM games
         WHERE contest = $1 AND player = $2 AND COALESCE(round, 0) = $3",
    )
    .bind(contest)
    .bind(player)
    .bind(i64::from(round.unwrap_or(0)))
    .fetch_one(connection)
    .await?
    .number("used")
}

fn contest(row: &AnyRow) -> Result<Contest> {
    Ok(Contest {
        name: row.text("name")?,
        game: row.word("game")?,
        rules: row.number("rules")?,
        options: row.json("options")?,
        opens: row.number("opens")?,
        closes: row.number("closes")?,
        attempts: row.optional_number("attempts")?,
        every: row.word("every")?,
    })
}
