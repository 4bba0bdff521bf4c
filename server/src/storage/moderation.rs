//! The moderators' decisions. Each takes effect in the transaction that makes it public.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::query;
use tilereel_protocol::Decision;

use super::boards::choose_bests;
use super::columns::Columns;
use super::{Page, Paged, Storage, lock_player};
use crate::game::GameRecord;

/// Sets or clears a flag of its subject, who is or belongs to a player.
struct Change<'a> {
    action: &'static str,
    sql: &'static str,
    flag: bool,
    subject: &'a str,
    player: &'a str,
}

impl Storage {
    /// Gives whether that changed anything.
    pub(crate) async fn set_hidden(
        &self,
        game: &GameRecord,
        hidden: bool,
        why: &str,
        now: u64,
    ) -> Result<bool> {
        let change = Change {
            action: if hidden { "hide" } else { "unhide" },
            sql: "UPDATE games SET hidden = $1 WHERE id = $2 AND hidden <> $1",
            flag: hidden,
            subject: game.id.as_str(),
            player: &game.player,
        };
        self.decide(change, why, now).await
    }

    /// Gives whether that changed anything.
    pub(crate) async fn set_banned(
        &self,
        player: &str,
        banned: bool,
        why: &str,
        now: u64,
    ) -> Result<bool> {
        let change = Change {
            action: if banned { "ban" } else { "unban" },
            sql: "UPDATE players SET banned = $1 WHERE name = $2 AND banned <> $1",
            flag: banned,
            subject: player,
            player,
        };
        self.decide(change, why, now).await
    }

    async fn decide(&self, change: Change<'_>, why: &str, now: u64) -> Result<bool> {
        let mut transaction = self.write().await?;
        lock_player(&mut transaction, change.player).await?;
        let set = query(change.sql).bind(i64::from(change.flag)).bind(change.subject);
        if set.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        choose_bests(&mut transaction, change.player).await?;
        query(
            "INSERT INTO decisions (number, made, action, subject, why)
             SELECT COALESCE(MAX(number), 0) + 1, $1, $2, $3, $4 FROM decisions",
        )
        .bind(now as i64)
        .bind(change.action)
        .bind(change.subject)
        .bind(why)
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// The latest first.
    pub(crate) async fn decisions(&self, page: Page) -> Result<Paged<Decision>> {
        let rows = query("SELECT * FROM decisions ORDER BY number DESC LIMIT $1 OFFSET $2")
            .bind(page.rows_to_fetch())
            .bind(i64::from(page.offset))
            .fetch_all(&self.readers)
            .await?;
        Ok(page.cut(rows.iter().map(decision).collect::<Result<_>>()?))
    }
}

fn decision(row: &AnyRow) -> Result<Decision> {
    Ok(Decision {
        number: row.number("number")?,
        made: row.number("made")?,
        action: row.text("action")?,
        subject: row.text("subject")?,
        why: row.text("why")?,
    })
}
