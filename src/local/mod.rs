//! The ports of a player at this machine: its store, its clock and its threads.

mod history;
mod journal;
mod tables;

use std::ops::ControlFlow;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use tilereel_app::ports::{
    Archive, Calendar, Executor, Failure, Feed, News, OpenGame, Ports, Saves, Scores, Search,
};
use tilereel_engine::projection::{LeaderboardQuery, Stats, StatsQuery, Summary};
use tilereel_engine::{Event, Id, Log, RuleSet};
use tilereel_store::{Filter, Follower};

use crate::home::Home;
use history::LocalHistory;
pub(crate) use history::compaction_report;
use journal::LocalJournal;
pub(crate) use tables::TableFolder;

/// Where jobs run.
#[derive(Clone, Copy)]
pub(crate) enum Jobs {
    /// Each on a thread of its own.
    Threads,
    /// At once, so that the output of a script is always the same.
    Inline,
}

pub(crate) fn ports(home: &Home, jobs: Jobs) -> Ports {
    let store = Arc::new(LocalStore(home.clone()));
    let client = Arc::new(home.client());
    Ports {
        calendar: Arc::new(SystemCalendar),
        executor: Arc::new(jobs),
        saves: store.clone(),
        archive: store.clone(),
        history: Some(Arc::new(LocalHistory(home.clone()))),
        scores: store,
        tables: Some(Arc::new(TableFolder(home.table_folder()))),
        settings: Arc::new(home.clone()),
        membership: client.clone(),
        referee: client.clone(),
        lobby: client,
    }
}

impl Executor for Jobs {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        match self {
            Self::Threads => drop(std::thread::spawn(job)),
            Self::Inline => job(),
        }
    }
}

pub(crate) struct SystemCalendar;

impl Calendar for SystemCalendar {
    fn now_ms(&self) -> u64 {
        Timestamp::now().as_millisecond().try_into().unwrap_or(0)
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::system()
    }
}

struct LocalStore(Home);

impl Saves for LocalStore {
    fn begin(&self, log: Log) -> Result<OpenGame, Failure> {
        let mut journal = LocalJournal::Unopened(self.0.store.clone(), log.clone());
        // A game of turns with a random seed has nothing to lose before its first move, so its
        // files stay off the way to the first frame. A daily attempt counts from its start.
        let can_wait = log.is_empty() && log.marks().is_empty() && !log.header().game.real_time();
        let unsaved = if can_wait { None } else { journal.open().err() };
        Ok(OpenGame { log, journal: Box::new(journal), refereed: None, unsaved })
    }

    fn resume(&self, id: Id) -> Result<OpenGame, Failure> {
        let (journal, log) = self.0.store.resume(id)?;
        let journal = Box::new(LocalJournal::Open(journal));
        Ok(OpenGame { log, journal, refereed: None, unsaved: None })
    }
}

impl Archive for LocalStore {
    fn log(&self, id: Id) -> Result<Log, Failure> {
        Ok(self.0.store.log(id)?)
    }

    fn follow(&self, log: &Log) -> Option<Box<dyn Feed>> {
        let id = log.header().id.filter(|&id| self.0.store.is_live(id))?;
        let mut follower = self.0.store.follow(id).ok()?;
        // The game may have gone on since `log` was read.
        let missed = follower.poll().ok()??.moves().skip(log.len()).map(Event::Move).collect();
        Some(Box::new(LocalFeed { follower, missed }))
    }

    fn list(&self, search: Search<'_>) -> Result<Vec<Summary>, Failure> {
        let Search { to_continue, wanted, limit } = search;
        let mut filter = Filter::default();
        (filter.unfinished, filter.people_only) = (to_continue, to_continue);
        filter.limit = wanted.is_none().then_some(limit);
        let mut games = Vec::new();
        self.0.store.list(&filter, |game| {
            if wanted.is_none_or(|wanted| wanted(&game)) {
                games.push(game);
            }
            if games.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        self.0.mark_refereed(&mut games);
        Ok(games)
    }

    fn take_warnings(&self) -> Vec<String> {
        self.0.store.take_warnings()
    }
}

impl Scores for LocalStore {
    fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>, Failure> {
        Ok(self.0.store.own_best(rule_set)?)
    }

    fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Vec<Summary>, Failure> {
        let mut games = self.0.store.leaderboard(query)?;
        self.0.mark_refereed(&mut games);
        Ok(games)
    }

    fn stats(&self, query: &StatsQuery) -> Result<Stats, Failure> {
        Ok(self.0.store.stats(query)?)
    }
}

struct LocalFeed {
    follower: Follower,
    missed: Vec<Event>,
}

impl Feed for LocalFeed {
    fn news(&mut self) -> Result<Option<Vec<News>>, Failure> {
        // Asked first, so that the last moves are not missed.
        let is_live = self.follower.is_live();
        let mut events = std::mem::take(&mut self.missed);
        events.extend(self.follower.new_events()?);
        Ok((is_live || !events.is_empty()).then(|| events.into_iter().map(News::Event).collect()))
    }
}
