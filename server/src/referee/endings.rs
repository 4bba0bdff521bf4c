//! Ending the games whose time has run out. Each ends as of its own deadline, so it makes no
//! difference when that is done, or by how many instances.

use std::hash::{BuildHasher, RandomState};

use futures_util::{StreamExt, stream};
use tilereel_engine::Id;

use super::Referee;
use crate::error::Error;
use crate::storage::is_database_failure;

/// More than so many are left to the sweep by a list that can do without them.
const FEW: u32 = 32;
/// It leaves half of the connections that write to the players.
const AT_ONCE: usize = 2;

impl Referee {
    pub(super) async fn end_due_games(&self) -> anyhow::Result<()> {
        let now = self.clock.now();
        if !self.storage.due_games(now, 1).await?.is_empty() {
            let _turn = self.ending.lock().await;
            self.end(self.storage.due_games(now, u32::MAX).await?, now).await?;
        }
        Ok(())
    }

    /// The same, unless a crowd's games are due at once, as when a large contest closes.
    pub(super) async fn end_a_few_due_games(&self) -> anyhow::Result<()> {
        let now = self.clock.now();
        let due = self.storage.due_games(now, FEW + 1).await?;
        if due.len() <= FEW as usize {
            self.end(due, now).await?;
        }
        Ok(())
    }

    async fn end(&self, mut games: Vec<Id>, now: u64) -> anyhow::Result<()> {
        // Each takes them in an order of its own, so that instances share the work.
        let order = RandomState::new();
        games.sort_by_cached_key(|&game| order.hash_one(game));
        let mut endings = stream::iter(games)
            .map(|game| async move { (game, self.current(game, now).await) })
            .buffer_unordered(AT_ONCE);
        while let Some((game, ended)) = endings.next().await {
            match ended {
                Err(Error::Internal(error)) if is_database_failure(&error) => return Err(error),
                // One damaged game must not keep the others from ending.
                Err(Error::Internal(error)) => {
                    tracing::error!(%game, error = format!("{error:#}"), "cannot end a game");
                }
                _ => {}
            }
        }
        Ok(())
    }
}
