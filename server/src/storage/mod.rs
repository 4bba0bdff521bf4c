//! All the SQL. The same statements run on SQLite and on PostgreSQL; only `connect` and `appends`
//! know which.
//!
//! Nothing is guarded by a lock in this process, so any number of instances and operator's commands
//! can share a database. Four rules keep them apart:
//!
//! - Moves are added only if the log still has the length that they were judged at.
//! - Whatever counts a player's games or changes their ranks first locks the player's row.
//! - Whatever changes several unfinished games takes them in the order of their IDs.
//! - Whatever changes a place on a leaderboard then locks that board.

mod appends;
mod backup;
mod boards;
mod columns;
mod connect;
mod contests;
mod games;
mod group_commit;
mod guests;
mod keys;
mod moderation;
mod moves;
mod places;
mod players;
mod sections;
mod ssh;

use anyhow::Result;
use sqlx::{Any, AnyConnection, AnyPool, PgPool, Transaction, query};

pub(crate) use appends::{Append, Assumed};
pub(crate) use backup::is_backup;
pub(crate) use boards::{Best, Place};
pub(crate) use connect::Database;
pub(crate) use games::{Admission, GameLimits};
pub(crate) use group_commit::GroupCommit;
pub(crate) use players::Enrolment;
pub(crate) use ssh::Linking;

#[derive(Clone)]
pub(crate) struct Storage {
    readers: AnyPool,
    /// On SQLite a single connection, so that writers queue here and do not poll for the lock.
    writers: AnyPool,
    /// On PostgreSQL, the connection that groups of moves have to themselves.
    postgres: Option<PgPool>,
    dialect: &'static connect::Dialect,
}

/// A part of a list.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub(crate) offset: u32,
    pub(crate) limit: u32,
}

/// The items of a [`Page`].
pub(crate) struct Paged<T> {
    pub(crate) items: Vec<T>,
    /// The offset of the next page, if there is one.
    pub(crate) next: Option<u32>,
}

impl Page {
    /// One more than the page shows, to learn whether another follows.
    fn rows_to_fetch(self) -> i64 {
        i64::from(self.limit) + 1
    }

    fn cut<T>(self, mut items: Vec<T>) -> Paged<T> {
        let next =
            (items.len() > self.limit as usize).then(|| self.offset.saturating_add(self.limit));
        items.truncate(self.limit as usize);
        Paged { items, next }
    }
}

impl Storage {
    async fn write(&self) -> Result<Transaction<'static, Any>> {
        Ok(self.writers.begin_with(self.dialect.begin_write).await?)
    }

    /// Fails unless the database answers.
    pub(crate) async fn check(&self) -> Result<()> {
        query("SELECT number FROM signing_keys LIMIT 1").fetch_all(&self.readers).await?;
        Ok(())
    }

    /// Waits for the connections to close, which on SQLite leaves everything in one file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
        if let Some(pool) = &self.postgres {
            pool.close().await;
        }
    }
}

/// Whether the database failed to answer, which says nothing about what it holds.
pub(crate) fn is_database_failure(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<sqlx::Error>();
    cause.is_some_and(|cause| !matches!(cause, sqlx::Error::ColumnDecode { .. }))
}

/// Holds a player's row until the transaction ends. Gives whether there is one.
async fn lock_player(connection: &mut AnyConnection, name: &str) -> Result<bool> {
    let touch = query("UPDATE players SET bot = bot WHERE name = $1").bind(name);
    Ok(touch.execute(connection).await?.rows_affected() == 1)
}
