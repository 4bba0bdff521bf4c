//! Renaming and deleting stored games. Both only append to the mirror.

use std::collections::HashSet;

use tilereel_engine::projection::{Summary, player_key};
use tilereel_engine::{Event, Id, limits};

use crate::Store;
use crate::batch::Existing;
use crate::disk::now;
use crate::error::{Error, Result};
use crate::tombstone::{Attempt, Deletion, Tombstone};
use crate::transaction::Transaction;

impl Store {
    /// Puts another player's name on a game, unless it is live or has a receipt. Gives the game as
    /// it was before.
    ///
    /// If it is a daily game, the attempt stays spent for the earlier name.
    pub fn rename(&self, id: Id, name: &str) -> Result<Summary> {
        limits::NAME.check(name.chars().count())?;
        self.transact(|transaction| {
            let (game, summary) = transaction.editable(id)?;
            if game.log.receipt().is_some() {
                return Err(Error::Signed(id));
            }
            if game.log.header().player.as_deref() == Some(name) {
                return Ok(summary);
            }
            let mut batch = transaction.batch();
            // It goes first, since a kill may keep only the start of an append.
            if let Some(attempt) = Attempt::of(&summary)
                && player_key(name) != player_key(&summary.player)
            {
                batch.push_tombstone(&Tombstone { id, deletion: None, attempt: Some(attempt) });
            }
            let mut log = game.log.clone();
            log.append(Event::Named(name.into()));
            // In a repair the later name wins. But a log without a date goes by when it was stored.
            let has_own_date = summary.played == log.played();
            let stored = if has_own_date { now().max(game.stored + 1) } else { game.stored + 1 };
            batch.push(id, &log, stored, game.provenance, Some(&game));
            transaction.commit(batch)?;
            transaction.write_cache()?;
            Ok(summary)
        })
    }

    /// Takes games out of every list, leaderboard and statistic, and gives what they were. If one
    /// of them is unknown or live, none is deleted.
    ///
    /// Their bytes stay in the files until [`compact`](Self::compact). No repair brings them back,
    /// but an import does. The attempt at a daily game stays spent.
    pub fn delete(&self, ids: &[Id]) -> Result<Vec<Summary>> {
        self.transact(|transaction| {
            let (mut batch, mut deleted, mut seen) =
                (transaction.batch(), Vec::new(), HashSet::new());
            for &id in ids.iter().filter(|&&id| seen.insert(id)) {
                let (game, summary) = transaction.editable(id)?;
                let deletion = Deletion { at: now().max(game.stored), moves: game.log.len() };
                let attempt = Attempt::of(&summary);
                batch.push_tombstone(&Tombstone { id, deletion: Some(deletion), attempt });
                deleted.push(summary);
            }
            transaction.commit(batch)?;
            transaction.write_cache()?;
            Ok(deleted)
        })
    }
}

impl Transaction<'_> {
    fn editable(&mut self, id: Id) -> Result<(Existing, Summary)> {
        self.check_committed(id)?;
        let record = self.database.index()?.look_up(id);
        let record = record.ok_or_else(|| Error::unknown(id.as_str()))?;
        let summary = self.database.summaries(&[record])?[0].row()?.summary;
        Ok((Existing::of(id, &self.database.chain(record.offset)?)?, summary))
    }
}
