//! Reading. A caller's callback never runs under the lease, so it may block for as long as it likes.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use tilereel_engine::projection::{
    Leaderboard, LeaderboardQuery, Stats, StatsQuery, Summary, Tables, Totals, player_key,
};
use tilereel_engine::{Id, Kind, Log};

use crate::card::{Card, sieve};
use crate::entry::Entry;
use crate::error::{Error, Result};
use crate::listing::UNSHELVED;
use crate::mirror::{self, Mirror};
use crate::{Progress, Store};

/// Which games to list. By default, all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Only this game.
    pub game: Option<Kind>,
    /// Only this player, in any letter case.
    pub player: Option<String>,
    /// Only games that can be continued.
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
            let cards = self.leased(|lease| lease.cards(|_| true))?;
            return cards.iter().max_by_key(|card| card.age()).map(Card::id).ok_or(Error::NoGames);
        }
        let matches = |card: &Card| !prefix.is_empty() && card.has_prefix(&prefix);
        match self.leased(|lease| lease.cards(matches))?[..] {
            [] => Err(Error::unknown(text)),
            [card] => Ok(card.id()),
            ref cards @ [first, second, ..] => {
                let examples = [first.id(), second.id()];
                Err(Error::Ambiguous { prefix, count: cards.len(), examples })
            }
        }
    }

    /// A game's log. That of a live game is as far as it has been played.
    pub fn log(&self, id: Id) -> Result<Log> {
        self.leased(|lease| lease.log(id))
    }

    /// Gives `each` the games that pass `filter`, the most recently played first.
    pub fn list(
        &self,
        filter: &Filter,
        mut each: impl FnMut(Summary) -> ControlFlow<()>,
    ) -> Result<()> {
        let limit = filter.limit.unwrap_or(usize::MAX);
        let player = filter.player.as_deref().map(player_key);
        let likely = sieve(filter.game, None, player.as_deref());
        let unwanted =
            |card: &Card| filter.unfinished && card.over || filter.people_only && card.bot;
        let listed = self.leased(|lease| {
            let mut cards = lease.cards(|card| likely(card) && !unwanted(card))?;
            cards.sort_unstable_by_key(|card| Reverse(card.age()));
            // The sieve may pass other players' games, which must not use up the limit.
            cards.truncate(if player.is_some() { usize::MAX } else { limit });
            lease.list(&cards)
        })?;
        let mut given = 0;
        for listed in listed {
            let summary = listed.row()?.summary;
            if player.as_ref().is_none_or(|player| *player == player_key(&summary.player)) {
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
        self.leased(|lease| {
            if query.seed.is_none()
                && let Some(board) = lease.tables()?.leaderboard(query)
            {
                return Ok(board);
            }
            let likely = sieve(Some(query.rule_set.game()), query.seed.as_deref(), None);
            let (cards, mut board) = (lease.cards(likely)?, Leaderboard::new(query.clone()));
            for listed in lease.list(&cards)? {
                board.add(&listed.row()?);
            }
            Ok(board.finish())
        })
    }

    /// A game's rank from 1, if it is among the first [`Tables::PLACES`] of that board.
    pub fn rank(&self, query: &LeaderboardQuery, id: Id) -> Result<Option<usize>> {
        let mut query = query.clone();
        query.top = Tables::PLACES;
        Ok(self.leaderboard(&query)?.iter().position(|game| game.id == Some(id)).map(|at| at + 1))
    }

    /// The statistics of stored and live games.
    pub fn stats(&self, query: &StatsQuery) -> Result<Stats> {
        self.leased(|lease| {
            if let Some(stats) = lease.tables()?.stats(query) {
                return Ok(stats);
            }
            let cards = lease.cards(sieve(query.game, None, query.player.as_deref()))?;
            let mut totals = Totals::default();
            for listed in lease.list(&cards)? {
                let row = listed.row()?;
                if query.is_about(&row.summary) {
                    totals.add(&row);
                }
            }
            Ok(totals.stats(query.game))
        })
    }

    /// Gives `each` every log, the earliest played first.
    pub fn each_log(
        &self,
        progress: Progress,
        mut each: impl FnMut(Log) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut cards, journals) =
            self.leased(|lease| Ok((lease.cards(|_| true)?, lease.journals.clone())))?;
        cards.sort_unstable_by_key(Card::age);
        // This order may jump between pages, and the mirror can be read an entry at a time.
        let mut mirror = Mirror::open(&self.home)?;
        for (done, card) in (1..).zip(&cards) {
            let log = match card.place {
                UNSHELVED => journals.iter().find(|it| it.header().id == Some(card.id())).cloned(),
                place => {
                    let mut bytes = Vec::new();
                    mirror.read_entry(place, &mut bytes)?;
                    Entry::read(&bytes).and_then(|entry| entry.log())
                }
            };
            let from_sled = || {
                mirror::warn_damaged(&self.home);
                self.log(card.id())
            };
            if each(log.map_or_else(from_sled, Ok)?).is_break() {
                break;
            }
            progress(done, cards.len() as u64);
        }
        Ok(())
    }
}
