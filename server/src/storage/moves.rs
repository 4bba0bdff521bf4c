//! Reading moves, and storing a game's last ones.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde_json::Deserializer;
use sqlx::query;
use tilereel_engine::{Id, Move, Spawn};

use super::appends::MOST_RECENT_BYTES;
use super::boards::rank;
use super::columns::{Columns, to_json};
use super::{Storage, lock_player};
use crate::game::{Entry, GameRecord};

/// A finished game is stored in rows of so many moves, so that a part can be read without the rest.
const MOVES_A_ROW: usize = 4096;

impl Storage {
    /// A part of a game's log. It is `None` if the game has been deleted.
    pub(crate) async fn entries(&self, game: Id, part: Range<usize>) -> Result<Option<Vec<Entry>>> {
        if part.is_empty() {
            return Ok(Some(Vec::new()));
        }
        // One statement, since moves pass from the one table to the other.
        let rows = query(
            "SELECT length, entries FROM moves WHERE game = $1 AND length > $2
             UNION ALL SELECT length, recent FROM games
                 WHERE id = $1 AND octet_length(recent) BETWEEN 1 AND $3
             ORDER BY length",
        );
        let rows = rows.bind(game.as_str()).bind(part.start as i64).bind(MOST_RECENT_BYTES);
        let rows = rows.fetch_all(&self.readers).await?;
        if rows.is_empty() && self.game(game).await?.is_none() {
            return Ok(None);
        }
        let (mut entries, mut length) = (Vec::new(), 0);
        for row in rows {
            entries.extend(decode(&row.text("entries")?)?);
            length = row.number("length")?;
        }
        // The first row may begin before the part, and more moves may have come since it was asked for.
        let whole = length >= part.end && entries.len() >= length - part.start;
        ensure!(whole, "moves of game {game} are missing");
        entries.drain(..entries.len() - (length - part.start));
        entries.truncate(part.len());
        Ok(Some(entries))
    }

    /// Stores the end of a `game` with its receipt and its ranks, unless other moves came first.
    /// Of all its `entries`, the last `new` ones are not stored yet.
    pub(crate) async fn finish(
        &self,
        game: &GameRecord,
        entries: &[Entry],
        new: usize,
    ) -> Result<bool> {
        let mut transaction = self.write().await?;
        lock_player(&mut transaction, &game.player).await?;
        let ended = query(
            "UPDATE games SET length = $1, played = $2, outcome = $3, ranked_ms = $4, receipt = $5,
                 expires = NULL, due = NULL, played_minute = NULL, recent = ''
             WHERE id = $6 AND length = $7",
        )
        .bind(entries.len() as i64)
        .bind(game.progress.played as i64)
        .bind(to_json(&game.progress.outcome))
        .bind(game.progress.ranked_ms.map(|ms| ms as i64))
        .bind(game.progress.receipt.clone())
        .bind(game.id.as_str())
        .bind((entries.len() - new) as i64)
        .execute(&mut *transaction)
        .await?;
        if ended.rows_affected() == 0 {
            return Ok(false);
        }
        let clear = query("DELETE FROM moves WHERE game = $1").bind(game.id.as_str());
        clear.execute(&mut *transaction).await?;
        let mut length = 0;
        for row in entries.chunks(MOVES_A_ROW) {
            length += row.len() as i64;
            let insert = query("INSERT INTO moves (game, length, entries) VALUES ($1, $2, $3)");
            let insert = insert.bind(game.id.as_str()).bind(length).bind(encode(row));
            insert.execute(&mut *transaction).await?;
        }
        rank(&mut transaction, game).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

/// One JSON array after another, so that to join two texts is to join their moves.
pub(super) fn encode(entries: &[Entry]) -> String {
    let array = |Entry { step, spawns }: &Entry| to_json(&(step.code as char, step.gap_ms, spawns));
    entries.iter().map(array).collect()
}

fn decode(text: &str) -> Result<Vec<Entry>> {
    let entry = |array: serde_json::Result<(char, u32, Vec<Spawn>)>| {
        let (code, gap_ms, spawns) = array.ok()?;
        Some(Entry { step: Move { code: code.try_into().ok()?, gap_ms }, spawns })
    };
    let entries: Option<_> = Deserializer::from_str(text).into_iter().map(entry).collect();
    entries.context("stored moves are damaged")
}
