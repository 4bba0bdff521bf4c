//! Reading and adding moves.

use std::ops::Range;

use anyhow::{Result, ensure};
use sqlx::{AnyConnection, query};
use tilereel_engine::{Id, Move, Spawn};

use super::boards::rank;
use super::columns::{Columns, to_json};
use super::{Storage, lock_player};
use crate::game::{Entry, GameRecord, Progress};

/// A finished game is stored in rows of so many moves, so that a part can be read without the rest.
const MOVES_A_ROW: usize = 4096;

/// Moves for the end of a game's log, and where they leave it.
pub(crate) struct Append {
    pub(crate) game: Id,
    pub(crate) entries: Vec<Entry>,
    pub(crate) progress: Progress,
}

impl Storage {
    /// A part of a game's log. It is `None` if the game has been deleted.
    pub(crate) async fn entries(&self, game: Id, part: Range<usize>) -> Result<Option<Vec<Entry>>> {
        if part.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let rows = query("SELECT * FROM moves WHERE game = $1 AND length > $2 ORDER BY length")
            .bind(game.as_str())
            .bind(part.start as i64)
            .fetch_all(&self.readers)
            .await?;
        if rows.is_empty() && self.game(game).await?.is_none() {
            return Ok(None);
        }
        let (mut entries, mut length) = (Vec::new(), 0);
        for row in rows {
            let (gaps, spawns): (Vec<u32>, Vec<Vec<Spawn>>) =
                (row.json("gaps")?, row.json("spawns")?);
            let codes = row.text("codes")?;
            let steps = codes.bytes().zip(gaps).map(|(code, gap_ms)| Move { code, gap_ms });
            entries.extend(steps.zip(spawns).map(|(step, spawns)| Entry { step, spawns }));
            length = row.number("length")?;
        }
        // The first row may begin before the part, and more moves may have come since it was asked for.
        let whole = length >= part.end && entries.len() >= length - part.start;
        ensure!(whole, "moves of game {game} are missing");
        entries.drain(..entries.len() - (length - part.start));
        entries.truncate(part.len());
        Ok(Some(entries))
    }

    /// Adds moves to several games in one commit. Gives for each whether they were added, which they
    /// are not if other moves came first.
    pub(super) async fn append_all(&self, appends: &[Append]) -> Result<Vec<bool>> {
        let mut transaction = self.write().await?;
        let mut added = Vec::with_capacity(appends.len());
        for Append { game, entries, progress } in appends {
            let in_step = advance(&mut transaction, *game, entries.len(), progress).await?;
            if in_step {
                insert(&mut transaction, *game, entries, progress.length).await?;
            }
            added.push(in_step);
        }
        transaction.commit().await?;
        Ok(added)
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
        if !advance(&mut transaction, game.id, new, &game.progress).await? {
            return Ok(false);
        }
        let clear = query("DELETE FROM moves WHERE game = $1").bind(game.id.as_str());
        clear.execute(&mut *transaction).await?;
        let mut length = 0;
        for row in entries.chunks(MOVES_A_ROW) {
            length += row.len();
            insert(&mut transaction, game.id, row, length).await?;
        }
        rank(&mut transaction, game).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

/// Of several that would add to a log of one length, this lets exactly one through.
async fn advance(
    connection: &mut AnyConnection,
    game: Id,
    moves: usize,
    progress: &Progress,
) -> Result<bool> {
    let advanced = query(
        "UPDATE games SET length = $1, played = $2, outcome = $3, expires = $4, ranked_ms = $5,
                          receipt = $6
         WHERE id = $7 AND length = $8",
    )
    .bind(progress.length as i64)
    .bind(progress.played as i64)
    .bind(to_json(&progress.outcome))
    .bind(progress.expires.map(|expires| expires as i64))
    .bind(progress.ranked_ms.map(|ms| ms as i64))
    .bind(progress.receipt.clone())
    .bind(game.as_str())
    .bind((progress.length - moves) as i64)
    .execute(connection)
    .await?;
    Ok(advanced.rows_affected() == 1)
}

async fn insert(
    connection: &mut AnyConnection,
    game: Id,
    entries: &[Entry],
    length: usize,
) -> Result<()> {
    let codes: String = entries.iter().map(|entry| char::from(entry.step.code)).collect();
    let gaps: Vec<_> = entries.iter().map(|entry| entry.step.gap_ms).collect();
    let spawns: Vec<_> = entries.iter().map(|entry| &entry.spawns).collect();
    query("INSERT INTO moves (game, length, codes, gaps, spawns) VALUES ($1, $2, $3, $4, $5)")
        .bind(game.as_str())
        .bind(length as i64)
        .bind(codes)
        .bind(to_json(&gaps))
        .bind(to_json(&spawns))
        .execute(connection)
        .await?;
    Ok(())
}
