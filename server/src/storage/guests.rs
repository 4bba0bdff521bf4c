//! Guests. Each is a player whose name is not reserved, and who is forgotten in time.

use anyhow::Result;
use sqlx::query;

use super::Storage;
use crate::names;
use crate::secrets::hash;

impl Storage {
    /// Gives whether the name was free.
    pub(crate) async fn add_guest(&self, name: &str, token: &str, now: u64) -> Result<bool> {
        let added = query(
            "INSERT INTO players (name, name_key, bot, joined, banned, guest, token_hash)
             VALUES ($1, $2, 0, $3, 0, 1, $4) ON CONFLICT DO NOTHING",
        )
        .bind(name)
        .bind(names::key(name))
        .bind(now as i64)
        .bind(hash(token))
        .execute(&self.writers)
        .await?;
        Ok(added.rows_affected() == 1)
    }

    /// Deletes the guests' games that have not changed `since`, and then the earlier guests who have
    /// no game left. It takes a few at a time, so that it never keeps a move waiting long.
    pub(crate) async fn remove_guests(&self, since: u64) -> Result<()> {
        for sql in [
            "DELETE FROM games WHERE id IN (
                 SELECT id FROM players JOIN games ON games.player = players.name
                 WHERE guest = 1 AND joined < $1 AND played < $1 LIMIT 50
             )",
            "DELETE FROM players WHERE name IN (
                 SELECT name FROM players WHERE guest = 1 AND joined < $1
                 AND NOT EXISTS (SELECT 1 FROM games WHERE player = name) LIMIT 50
             )",
        ] {
            while query(sql).bind(since as i64).execute(&self.writers).await?.rows_affected() > 0 {}
        }
        Ok(())
    }
}
