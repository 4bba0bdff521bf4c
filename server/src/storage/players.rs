//! Accounts and invitations. Tokens and codes are stored only as hashes.

use std::collections::BTreeSet;

use anyhow::Result;
use sqlx::any::AnyRow;
use sqlx::{query, query_scalar};
use tilereel_engine::Id;
use tilereel_protocol::{Player, SshKey};

use super::boards::choose_bests;
use super::columns::Columns;
use super::ssh::add_ssh_key;
use super::{Storage, lock_player};
use crate::names::{self, Name};
use crate::secrets::hash;

pub(crate) enum Enrolment {
    Done,
    NameTaken,
    BadInvite,
    KeyTaken,
}

impl Storage {
    /// Uses up the `invite`, if one is needed and the account is made.
    pub(crate) async fn add_player(
        &self,
        name: &Name,
        bot: bool,
        token: &str,
        key: Option<&SshKey>,
        invite: Option<&str>,
        now: u64,
    ) -> Result<Enrolment> {
        let mut transaction = self.write().await?;
        if let Some(code) = invite {
            let spend = query("DELETE FROM invites WHERE code_hash = $1").bind(hash(code));
            if spend.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(Enrolment::BadInvite);
            }
        }
        for skeleton in name.skeleton_hashes() {
            let take = query("INSERT INTO taken_names VALUES ($1) ON CONFLICT DO NOTHING");
            if take.bind(skeleton).execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(Enrolment::NameTaken);
            }
        }
        query(
            "INSERT INTO players (name, name_key, bot, joined, banned, guest, token_hash)
             VALUES ($1, $2, $3, $4, 0, 0, $5)",
        )
        .bind(name.as_str())
        .bind(names::key(name.as_str()))
        .bind(i64::from(bot))
        .bind(now as i64)
        .bind(hash(token))
        .execute(&mut *transaction)
        .await?;
        if let Some(key) = key
            && !add_ssh_key(&mut transaction, name.as_str(), key, now).await?
        {
            return Ok(Enrolment::KeyTaken);
        }
        transaction.commit().await?;
        Ok(Enrolment::Done)
    }

    pub(crate) async fn player_with_token(&self, token: &str) -> Result<Option<Player>> {
        let find = query("SELECT * FROM players WHERE token_hash = $1").bind(hash(token));
        find.fetch_optional(&self.readers).await?.as_ref().map(player).transpose()
    }

    pub(crate) async fn player_with_ssh_key(&self, fingerprint: &str) -> Result<Option<Player>> {
        let find = query(
            "SELECT players.* FROM ssh_keys JOIN players ON player = name WHERE fingerprint = $1",
        );
        find.bind(fingerprint).fetch_optional(&self.readers).await?.as_ref().map(player).transpose()
    }

    pub(crate) async fn player_named(&self, typed: &str) -> Result<Option<Player>> {
        // PostgreSQL fails on a text that holds a zero, which no name does.
        if typed.contains('\0') {
            return Ok(None);
        }
        let find = query("SELECT * FROM players WHERE name_key = $1").bind(names::key(typed));
        find.fetch_optional(&self.readers).await?.as_ref().map(player).transpose()
    }

    pub(crate) async fn player_names(&self) -> Result<Vec<String>> {
        Ok(query_scalar("SELECT name FROM players").fetch_all(&self.readers).await?)
    }

    pub(crate) async fn set_token(&self, name: &str, token: &str) -> Result<()> {
        let replace = query("UPDATE players SET token_hash = $1 WHERE name = $2");
        replace.bind(hash(token)).bind(name).execute(&self.writers).await?;
        Ok(())
    }

    /// Deletes the account with its games and ranks. Its name stays taken.
    pub(crate) async fn remove_player(&self, name: &str) -> Result<()> {
        let mut transaction = self.write().await?;
        lock_player(&mut transaction, name).await?;
        let unfinished = query("SELECT id FROM games WHERE player = $1 AND receipt IS NULL");
        let unfinished = unfinished.bind(name).fetch_all(&mut *transaction).await?;
        for id in unfinished.iter().map(|row| row.word("id")).collect::<Result<BTreeSet<Id>>>()? {
            let remove = query("DELETE FROM games WHERE id = $1").bind(id.as_str());
            remove.execute(&mut *transaction).await?;
        }
        // The places go before the player, since the counts of their sections must follow.
        query("DELETE FROM results WHERE player = $1")
            .bind(name)
            .execute(&mut *transaction)
            .await?;
        choose_bests(&mut transaction, name).await?;
        query("DELETE FROM players WHERE name = $1").bind(name).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn add_invite(&self, code: &str) -> Result<()> {
        query("INSERT INTO invites VALUES ($1)").bind(hash(code)).execute(&self.writers).await?;
        Ok(())
    }
}

fn player(row: &AnyRow) -> Result<Player> {
    Ok(Player {
        name: row.text("name")?,
        bot: row.flag("bot")?,
        joined: row.number("joined")?,
        banned: row.flag("banned")?,
    })
}
