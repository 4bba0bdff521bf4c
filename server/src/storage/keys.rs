//! The signing keys. They are in the database so that every instance has the same.

use anyhow::Result;
use sqlx::{AnyConnection, query, query_scalar};
use tilereel_receipt::{KeySet, PublicKey, SecretKey};

use super::Storage;
use super::columns::{Columns, to_json};
use crate::secrets;

impl Storage {
    /// Of instances that start at once on an empty database, one makes the key.
    pub(crate) async fn ensure_key(&self) -> Result<()> {
        add_key(&mut *self.writers.acquire().await?, 1).await.map(drop)
    }

    /// Makes a new key, and erases the secrets of the earlier ones.
    pub(crate) async fn rotate_key(&self) -> Result<PublicKey> {
        let mut transaction = self.write().await?;
        let newest = query_scalar("SELECT COALESCE(MAX(number), 0) FROM signing_keys");
        let newest: i64 = newest.fetch_one(&mut *transaction).await?;
        let key = add_key(&mut transaction, newest + 1).await?;
        let erase = query("UPDATE signing_keys SET secret = NULL WHERE number <= $1").bind(newest);
        erase.execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(key)
    }

    pub(crate) async fn signing_key(&self) -> Result<SecretKey> {
        let newest = query("SELECT secret FROM signing_keys ORDER BY number DESC LIMIT 1");
        let mut secret = [0; 32];
        hex::decode_to_slice(newest.fetch_one(&self.readers).await?.text("secret")?, &mut secret)?;
        Ok(SecretKey::from_bytes(&secret))
    }

    /// Every key that ever signed, the newest first.
    pub(crate) async fn public_keys(&self) -> Result<KeySet> {
        let all = query("SELECT public FROM signing_keys ORDER BY number DESC");
        let rows = all.fetch_all(&self.readers).await?;
        rows.iter().map(|row| row.json("public")).collect()
    }
}

/// Gives the key of that `number`, which is a new one unless somebody else was first.
async fn add_key(connection: &mut AnyConnection, number: i64) -> Result<PublicKey> {
    let secret = secrets::new_key();
    query("INSERT INTO signing_keys VALUES ($1, $2, $3) ON CONFLICT DO NOTHING")
        .bind(number)
        .bind(to_json(&SecretKey::from_bytes(&secret).public_key()))
        .bind(hex::encode(secret))
        .execute(&mut *connection)
        .await?;
    let stored = query("SELECT public FROM signing_keys WHERE number = $1").bind(number);
    stored.fetch_one(connection).await?.json("public")
}
