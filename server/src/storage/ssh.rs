//! The players' SSH keys, and the server's own.

use anyhow::Result;
use sqlx::{AnyConnection, query, query_scalar};
use tilereel_protocol::SshKey;

use super::columns::Columns;
use super::{Storage, lock_player};
use crate::secrets;

pub(crate) enum Linking {
    Done,
    KeyTaken,
    TooManyKeys,
}

impl Storage {
    /// The seed of the host key. Of instances that start at once on an empty database, one makes it.
    pub(crate) async fn ssh_host_key(&self) -> Result<[u8; 32]> {
        let mut connection = self.writers.acquire().await?;
        let make =
            query("INSERT INTO ssh_host_keys VALUES ('ssh-ed25519', $1) ON CONFLICT DO NOTHING");
        make.bind(hex::encode(secrets::new_key())).execute(&mut *connection).await?;
        let stored = query("SELECT secret FROM ssh_host_keys WHERE algorithm = 'ssh-ed25519'");
        let mut seed = [0; 32];
        hex::decode_to_slice(stored.fetch_one(&mut *connection).await?.text("secret")?, &mut seed)?;
        Ok(seed)
    }

    /// The oldest first.
    pub(crate) async fn ssh_keys_of(&self, name: &str) -> Result<Vec<SshKey>> {
        let find = query("SELECT * FROM ssh_keys WHERE player = $1 ORDER BY added, fingerprint");
        let mut keys = Vec::new();
        for row in find.bind(name).fetch_all(&self.readers).await? {
            keys.push(SshKey {
                fingerprint: row.text("fingerprint")?,
                public: row.text("public")?,
            });
        }
        Ok(keys)
    }

    /// Gives `key` to a player who has fewer than the `most`.
    pub(crate) async fn link_ssh_key(
        &self,
        name: &str,
        key: &SshKey,
        most: u32,
        now: u64,
    ) -> Result<Linking> {
        let mut transaction = self.write().await?;
        lock_player(&mut transaction, name).await?;
        let count = query_scalar("SELECT COUNT(*) FROM ssh_keys WHERE player = $1").bind(name);
        let count: i64 = count.fetch_one(&mut *transaction).await?;
        if count >= most.into() {
            return Ok(Linking::TooManyKeys);
        }
        if !add_ssh_key(&mut transaction, name, key, now).await? {
            return Ok(Linking::KeyTaken);
        }
        transaction.commit().await?;
        Ok(Linking::Done)
    }

    pub(crate) async fn remove_ssh_key(&self, name: &str, fingerprint: &str) -> Result<()> {
        let remove = query("DELETE FROM ssh_keys WHERE player = $1 AND fingerprint = $2");
        remove.bind(name).bind(fingerprint).execute(&self.writers).await?;
        Ok(())
    }

    pub(crate) async fn remove_ssh_keys(&self, name: &str) -> Result<()> {
        query("DELETE FROM ssh_keys WHERE player = $1").bind(name).execute(&self.writers).await?;
        Ok(())
    }
}

/// Gives whether the key was free.
pub(super) async fn add_ssh_key(
    connection: &mut AnyConnection,
    name: &str,
    key: &SshKey,
    now: u64,
) -> Result<bool> {
    let added = query("INSERT INTO ssh_keys VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING")
        .bind(key.fingerprint.as_str())
        .bind(name)
        .bind(key.public.as_str())
        .bind(now as i64)
        .execute(connection)
        .await?;
    Ok(added.rows_affected() == 1)
}
