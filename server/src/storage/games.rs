//! Making, finding and listing games.

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::query;
use tilereel_engine::Id;

use super::columns::{Columns, to_json};
use super::contests::attempts_used;
use super::{Page, Paged, Storage, lock_player};
use crate::game::{Attempt, GameRecord, Progress};

/// What a player may have before one more game is refused.
pub(crate) struct GameLimits {
    pub(crate) attempts: Option<u32>,
    pub(crate) unfinished: Option<u32>,
}

pub(crate) enum Admission {
    Started,
    IdTaken,
    NoSuchPlayer,
    NoAttemptsLeft,
    TooManyUnfinished,
}

impl Storage {
    pub(crate) async fn add_game(
        &self,
        game: &GameRecord,
        limits: &GameLimits,
    ) -> Result<Admission> {
        let mut transaction = self.write().await?;
        if !lock_player(&mut transaction, &game.player).await? {
            return Ok(Admission::NoSuchPlayer);
        }
        let attempt = game.attempt.as_ref();
        if let (Some(Attempt { contest, round, .. }), Some(most)) = (attempt, limits.attempts)
            && attempts_used(&mut transaction, &game.player, contest, *round).await? >= most
        {
            return Ok(Admission::NoAttemptsLeft);
        }
        if let Some(most) = limits.unfinished {
            let count =
                query("SELECT COUNT(*) AS n FROM games WHERE player = $1 AND receipt IS NULL");
            if count.bind(&game.player).fetch_one(&mut *transaction).await?.number::<u32>("n")?
                >= most
            {
                return Ok(Admission::TooManyUnfinished);
            }
        }
        let added = query(
            "INSERT INTO games (id, player, bot, game, rules, options, seed, started, contest,
                                round, closes, hidden, length, played, outcome, expires,
                                recent, due, played_minute)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, 0, 0, $8, $12, $13,
                     '', $14, $8 / 60000)
             ON CONFLICT DO NOTHING",
        )
        .bind(game.id.as_str())
        .bind(&game.player)
        .bind(i64::from(game.bot))
        .bind(game.game.name())
        .bind(i64::from(game.rules))
        .bind(to_json(&game.options))
        .bind(&game.seed)
        .bind(game.started as i64)
        .bind(attempt.map(|attempt| attempt.contest.clone()))
        .bind(attempt.and_then(|attempt| attempt.round).map(i64::from))
        .bind(attempt.map(|attempt| attempt.closes as i64))
        .bind(to_json(&game.progress.outcome))
        .bind(game.progress.expires.map(|expires| expires as i64))
        .bind(due(&game.progress))
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok(if added.rows_affected() == 1 { Admission::Started } else { Admission::IdTaken })
    }

    pub(crate) async fn game(&self, id: Id) -> Result<Option<GameRecord>> {
        let find = query("SELECT * FROM games WHERE id = $1").bind(id.as_str());
        find.fetch_optional(&self.readers).await?.as_ref().map(game).transpose()
    }

    /// All that a player has, the oldest first.
    pub(crate) async fn game_ids(&self, player: &str) -> Result<Vec<Id>> {
        let all = query("SELECT id FROM games WHERE player = $1 ORDER BY started, id").bind(player);
        all.fetch_all(&self.readers).await?.iter().map(|row| row.word("id")).collect()
    }

    /// At `most` so many of the games whose time has run out, and that nobody has ended yet.
    pub(crate) async fn due_games(&self, now: u64, most: u32) -> Result<Vec<Id>> {
        let due =
            query("SELECT id FROM games WHERE due <= $1 AND expires <= $1 ORDER BY due LIMIT $2");
        let due = due.bind(now as i64).bind(i64::from(most));
        due.fetch_all(&self.readers).await?.iter().map(|row| row.word("id")).collect()
    }

    /// A player's games, the latest first.
    pub(crate) async fn games_of(
        &self,
        player: &str,
        only_unfinished: bool,
        with_hidden: bool,
        page: Page,
    ) -> Result<Paged<GameRecord>> {
        let sql = if only_unfinished {
            "SELECT * FROM games WHERE player = $1 AND hidden <= $2 AND receipt IS NULL
             ORDER BY played DESC, id LIMIT $3 OFFSET $4"
        } else {
            "SELECT * FROM games WHERE player = $1 AND hidden <= $2
             ORDER BY started DESC, id DESC LIMIT $3 OFFSET $4"
        };
        let rows = query(sql)
            .bind(player)
            .bind(i64::from(with_hidden))
            .bind(page.rows_to_fetch())
            .bind(i64::from(page.offset))
            .fetch_all(&self.readers)
            .await?;
        Ok(page.cut(rows.iter().map(game).collect::<Result<_>>()?))
    }

    /// The unfinished games that have changed `since`: by the minute of that, and then the newest first.
    pub(crate) async fn live_games(&self, since: u64, page: Page) -> Result<Paged<GameRecord>> {
        let rows = query(
            "SELECT games.* FROM games JOIN players ON players.name = games.player
             WHERE played_minute >= $1 / 60000 AND played >= $1 AND expires > $1
             AND hidden = 0 AND banned = 0
             ORDER BY played_minute DESC, started DESC, id DESC LIMIT $2 OFFSET $3",
        )
        .bind(since as i64)
        .bind(page.rows_to_fetch())
        .bind(i64::from(page.offset))
        .fetch_all(&self.readers)
        .await?;
        Ok(page.cut(rows.iter().map(game).collect::<Result<_>>()?))
    }
}

/// When a game is first looked at for whether it has expired. It stays the same for many moves.
pub(super) fn due(progress: &Progress) -> Option<i64> {
    let expires = progress.expires?;
    let step = if expires > progress.played + 60_000 { 60_000 } else { 2000 };
    Some((expires - expires % step) as i64)
}

pub(super) fn game(row: &AnyRow) -> Result<GameRecord> {
    let attempt = match row.optional_text("contest")? {
        Some(contest) => {
            let (round, closes) = (row.optional_number("round")?, row.number("closes")?);
            Some(Attempt { contest, round, closes })
        }
        None => None,
    };
    Ok(GameRecord {
        id: row.word("id")?,
        player: row.text("player")?,
        bot: row.flag("bot")?,
        game: row.word("game")?,
        rules: row.number("rules")?,
        options: row.json("options")?,
        seed: row.text("seed")?,
        started: row.number("started")?,
        attempt,
        hidden: row.flag("hidden")?,
        progress: Progress {
            length: row.number("length")?,
            played: row.number("played")?,
            outcome: row.json("outcome")?,
            expires: row.optional_number("expires")?,
            ranked_ms: row.optional_number("ranked_ms")?,
            receipt: row.optional_text("receipt")?,
        },
    })
}
