//! Reading. A caller's callback never runs under the lock, so it may block for as long as it likes.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use tilereel_engine::projection::{
    Leaderboard, LeaderboardQuery, Stats, StatsQuery, Summary, Tables, Totals, player_key,
};
use tilereel_engine::{Id, Kind, Log, RuleSet};

use crate::Store;
use crate::cache::{self, Cache};
use crate::error::{Error, Result};
use crate::index::{Record, prefilter};
use crate::transaction::Transaction;

/// Which games to list. By default, all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Only this game.
    pub game: Option<Kind>,
    /// Only this player, in any letter case.
    pub player: Option<String>,
    /// Only games that can be continued. One that was begun and left without a move is not listed.
    pub unfinished: bool,
    /// No bots' games.
    pub people_only: bool,
    /// No more than this many.
    pub limit: Option<usize>,
}

impl Store {
    /// The game that `text` means: an ID or a unique start of one, in any letter case, or `last`.
    pub fn resolve(&self, text: &str) -> Result<Id> {
        let prefix = text.trim().to_ascii_lowercase();
        if prefix == "last" {
            if let Some(id) = Cache::read_if_complete(&self.home)?.and_then(|cache| cache.last()) {
                return Ok(id);
            }
            let records = self.transact(|transaction| transaction.records(|_| true))?;
            return records.iter().max_by_key(|it| it.age()).map(Record::id).ok_or(Error::NoGames);
        }
        if let Some(id) = Id::parse(&prefix)
            && Cache::read_if_complete(&self.home)?.is_some_and(|it| it.offset_of(id).is_some())
        {
            return Ok(id);
        }
        let matches = |record: &Record| !prefix.is_empty() && record.has_prefix(&prefix);
        match self.transact(|transaction| transaction.records(matches))?[..] {
            [] => Err(Error::unknown(text)),
            [record] => Ok(record.id()),
            ref records @ [first, second, ..] => {
                let examples = [first.id(), second.id()];
                Err(Error::Ambiguous { prefix, count: records.len(), examples })
            }
        }
    }

    /// A game's log. That of a live game is as far as it has been played.
    pub fn log(&self, id: Id) -> Result<Log> {
        if !self.home.has_journal(id)
            && let Some(log) = cache::stored_log(&self.home, id)?
        {
            return Ok(log);
        }
        self.transact(|transaction| transaction.log(id))
    }

    /// Gives `each` the games that pass `filter`, the most recently played first.
    pub fn list(
        &self,
        filter: &Filter,
        mut each: impl FnMut(Summary) -> ControlFlow<()>,
    ) -> Result<()> {
        let limit = filter.limit.unwrap_or(usize::MAX);
        if let Filter { game: None, player: None, unfinished: true, people_only: true, .. } = filter
            && let Some(games) =
                Cache::read_if_complete(&self.home)?.and_then(|it| it.resumable(limit))
        {
            let _ = games.into_iter().try_for_each(each);
            return Ok(());
        }
        let player = filter.player.as_deref().map(player_key);
        let likely = prefilter(filter.game, None, player.as_deref());
        let wanted = |record: &Record| {
            likely(record)
                && (!filter.unfinished || record.is_resumable())
                && !(filter.people_only && record.is_bots())
        };
        let listed = self.transact(|transaction| {
            let mut records = transaction.records(wanted)?;
            records.sort_unstable_by_key(|record| Reverse(record.age()));
            // The prefilter may pass other players' games, which must not use up the limit.
            records.truncate(if player.is_some() { usize::MAX } else { limit });
            transaction.list(&records)
        })?;
        let mut given = 0;
        for listed in listed {
            let summary = listed.row()?.summary;
            if filter.game.is_none_or(|game| game == summary.game)
                && player.as_ref().is_none_or(|player| *player == player_key(&summary.player))
            {
                given += 1;
                if given > limit || each(summary).is_break() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// A leaderboard, the best game first.
    pub fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Vec<Summary>> {
        self.transact(|transaction| {
            if query.seed.is_none()
                && let Some(games) = transaction.kept_leaderboard(query)?
            {
                return Ok(games);
            }
            let likely = prefilter(Some(query.rule_set.game()), query.seed.as_deref(), None);
            let records = transaction.records(likely)?;
            let mut leaderboard = Leaderboard::new(query.clone());
            let tombstones = transaction.database.tombstones()?;
            for listed in transaction.list(&records)? {
                let row = listed.row()?;
                if !(query.first_attempts && tombstones.has_earlier_attempt(&row.summary)) {
                    leaderboard.add(&row);
                }
            }
            Ok(leaderboard.finish())
        })
    }

    /// The first game on the main leaderboard of `rule_set`, among those that are not live.
    /// It may be an imported one, which [`own_best`](Self::own_best) leaves out.
    pub fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>> {
        let mut query = LeaderboardQuery::new(rule_set.clone());
        query.top = 1;
        self.transact(|transaction| {
            let tables = transaction.database.tables(&[])?;
            Ok(match tables.race_places(&query) {
                Some(places) => transaction.database.rows_at(&places)?.pop().map(|row| row.summary),
                None => tables.leaderboard(&query).and_then(|mut games| games.pop()),
            })
        })
    }

    /// A game's rank from 1, if it is among the first [`Tables::PLACES`] of that leaderboard.
    pub fn rank(&self, query: &LeaderboardQuery, id: Id) -> Result<Option<usize>> {
        let mut query = query.clone();
        query.top = Tables::PLACES;
        Ok(self.leaderboard(&query)?.iter().position(|game| game.id == Some(id)).map(|at| at + 1))
    }

    /// The statistics of stored and live games.
    pub fn stats(&self, query: &StatsQuery) -> Result<Stats> {
        self.transact(|transaction| {
            if let Some(stats) = transaction.tables()?.stats(query) {
                return Ok(stats);
            }
            let records =
                transaction.records(prefilter(query.game, None, query.player.as_deref()))?;
            let mut totals = Totals::default();
            for listed in transaction.list(&records)? {
                let row = listed.row()?;
                if query.is_about(&row.summary) {
                    totals.add(&row);
                }
            }
            Ok(totals.stats(query))
        })
    }
}

impl Transaction<'_> {
    /// A leaderboard, if the tables have it or name its games.
    fn kept_leaderboard(&mut self, query: &LeaderboardQuery) -> Result<Option<Vec<Summary>>> {
        let tables = self.tables()?;
        let Some(places) = tables.race_places(query) else { return Ok(tables.leaderboard(query)) };
        let mut leaderboard = Leaderboard::new(query.clone());
        self.rows_at(places)?.iter().for_each(|row| leaderboard.add(row));
        Ok(Some(leaderboard.finish()))
    }
}
