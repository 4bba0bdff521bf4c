//! Reading and adding moves.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use sqlx::{AnyConnection, AssertSqlSafe, query};
use tilereel_engine::{Id, Move, Spawn};

use super::boards::rank;
use super::columns::{Columns, placeholders, to_json};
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

impl Append {
    /// The length of the log before these moves.
    fn judged_at(&self) -> usize {
        self.progress.length - self.entries.len()
    }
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

    /// Adds moves to several games with two statements and one commit. Gives for each whether they
    /// were added, which they are not if other moves came first.
    pub(super) async fn append_all(&self, appends: &[Append]) -> Result<Vec<bool>> {
        // Of several for one game, only one that was judged on its longest log can be in step.
        let mut chosen = BTreeMap::new();
        for (index, append) in appends.iter().enumerate() {
            let rival = chosen.entry(append.game).or_insert(index);
            if appends[*rival].judged_at() < append.judged_at() {
                *rival = index;
            }
        }
        let candidates = chosen.values().map(|&index| &appends[index]);
        let steps =
            candidates.clone().map(|append| (append.game, append.judged_at(), &append.progress));

        let mut transaction = self.write().await?;
        let advanced = advance(&mut transaction, steps.collect()).await?;
        let winners = candidates.filter(|append| advanced.contains(&append.game));
        let rows = winners.map(|append| (append.game, append.progress.length, &append.entries[..]));
        insert(&mut transaction, rows.collect()).await?;
        transaction.commit().await?;

        let won = |index, game| chosen[&game] == index && advanced.contains(&game);
        Ok(appends.iter().enumerate().map(|(index, append)| won(index, append.game)).collect())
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
        let step = (game.id, entries.len() - new, &game.progress);
        if advance(&mut transaction, vec![step]).await?.is_empty() {
            return Ok(false);
        }
        let clear = query("DELETE FROM moves WHERE game = $1").bind(game.id.as_str());
        clear.execute(&mut *transaction).await?;
        let mut length = 0;
        for row in entries.chunks(MOVES_A_ROW) {
            length += row.len();
            insert(&mut transaction, vec![(game.id, length, row)]).await?;
        }
        rank(&mut transaction, game).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

/// Gives each game its new progress if its log still has the length beside it. Gives those that did.
async fn advance(
    connection: &mut AnyConnection,
    games: Vec<(Id, usize, &Progress)>,
) -> Result<Vec<Id>> {
    let mut update = query(AssertSqlSafe(format!(
        "WITH given (game_id, judged_at, length, played, outcome, expires, ranked_ms, receipt)
         AS (VALUES {})
         UPDATE games SET length = given.length, played = given.played, outcome = given.outcome,
             expires = given.expires, ranked_ms = given.ranked_ms, receipt = given.receipt
         FROM given WHERE id = game_id AND games.length = judged_at RETURNING id",
        placeholders(games.len(), 8)
    )));
    for (game, judged_at, progress) in games {
        update = update
            .bind(String::from(game))
            .bind(judged_at as i64)
            .bind(progress.length as i64)
            .bind(progress.played as i64)
            .bind(to_json(&progress.outcome))
            .bind(progress.expires.map(|expires| expires as i64))
            .bind(progress.ranked_ms.map(|ms| ms as i64))
            .bind(progress.receipt.clone());
    }
    update.fetch_all(connection).await?.iter().map(|row| row.word("id")).collect()
}

/// Each row is a game, the length of its log after some moves, and those moves.
async fn insert(connection: &mut AnyConnection, rows: Vec<(Id, usize, &[Entry])>) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut insert = query(AssertSqlSafe(format!(
        "INSERT INTO moves (game, length, codes, gaps, spawns) VALUES {}",
        placeholders(rows.len(), 5)
    )));
    for (game, length, entries) in rows {
        let codes: String = entries.iter().map(|entry| char::from(entry.step.code)).collect();
        let gaps: Vec<_> = entries.iter().map(|entry| entry.step.gap_ms).collect();
        let spawns: Vec<_> = entries.iter().map(|entry| &entry.spawns).collect();
        insert = insert
            .bind(String::from(game))
            .bind(length as i64)
            .bind(codes)
            .bind(to_json(&gaps))
            .bind(to_json(&spawns));
    }
    insert.execute(connection).await?;
    Ok(())
}
