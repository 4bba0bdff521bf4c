//! The real store, calendar, chance and threads, as the screens ask for them.

use std::ops::ControlFlow;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use tilereel_app::{Failure, Feed, Journal, World};
use tilereel_engine::projection::{LeaderboardQuery, Stats, StatsQuery, Summary};
use tilereel_engine::{Event, Id, Log, RuleSet};
use tilereel_store::{Filter, Follower};

use crate::home::Home;

pub(crate) struct RealWorld {
    pub(crate) home: Home,
    /// Whether jobs get a thread. For a script they do not, so that its output is always the same.
    pub(crate) has_threads: bool,
}

impl RealWorld {
    /// The world of a command that only prints.
    pub(crate) fn of(home: &Home) -> Self {
        Self { home: home.clone(), has_threads: false }
    }
}

impl World for RealWorld {
    fn wall_ms(&self) -> u64 {
        Timestamp::now().as_millisecond().try_into().unwrap_or(0)
    }

    fn date(&self, wall_ms: u64) -> String {
        let time = i64::try_from(wall_ms).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok());
        let local = time.map(|time| time.to_zoned(TimeZone::system()));
        local.map(|local| local.strftime("%F %R").to_string()).unwrap_or_default()
    }

    fn utc_day(&self) -> String {
        Timestamp::now().strftime("%F").to_string()
    }

    fn random(&self) -> u64 {
        getrandom::u64().expect("the system has a source of randomness")
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        if self.has_threads { drop(std::thread::spawn(job)) } else { job() }
    }

    fn begin(&self, log: &Log) -> Result<Box<dyn Journal>, Failure> {
        Ok(Box::new(Stored(self.home.store.begin(log)?)))
    }

    fn resume(&self, id: Id) -> Result<(Box<dyn Journal>, Log), Failure> {
        let (journal, log) = self.home.store.resume(id)?;
        Ok((Box::new(Stored(journal)), log))
    }

    fn log(&self, id: Id) -> Result<Log, Failure> {
        Ok(self.home.store.log(id)?)
    }

    fn follow(&self, id: Id) -> Option<Box<dyn Feed>> {
        let follower = self.home.store.is_live(id).then(|| self.home.store.follow(id))?.ok()?;
        Some(Box::new(Stored(follower)))
    }

    fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>, Failure> {
        Ok(self.home.store.best(rule_set)?)
    }

    fn list(
        &self,
        to_continue: bool,
        wanted: Option<&dyn Fn(&Summary) -> bool>,
        limit: usize,
    ) -> Result<Vec<Summary>, Failure> {
        let mut filter = Filter::default();
        (filter.unfinished, filter.people_only) = (to_continue, to_continue);
        filter.limit = wanted.is_none().then_some(limit);
        let mut games = Vec::new();
        self.home.store.list(&filter, |game| {
            games.extend(Some(game).filter(|game| wanted.is_none_or(|wanted| wanted(game))));
            if games.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(games)
    }

    fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Vec<Summary>, Failure> {
        Ok(self.home.store.leaderboard(query)?)
    }

    fn rank(&self, query: &LeaderboardQuery, id: Id) -> Result<Option<usize>, Failure> {
        Ok(self.home.store.rank(query, id)?)
    }

    fn stats(&self, query: &StatsQuery) -> Result<Stats, Failure> {
        Ok(self.home.store.stats(query)?)
    }

    fn take_warnings(&self) -> Vec<String> {
        self.home.store.take_warnings()
    }

    fn read_settings(&self) -> Result<String, Failure> {
        Ok(self.home.read_settings()?)
    }

    fn write_settings(&self, text: &str) -> Result<(), Failure> {
        Ok(self.home.write_settings(text)?)
    }

    fn frontends(&self) -> Vec<String> {
        let usable =
            self.home.frontends().list().into_iter().filter(|listing| listing.problem.is_none());
        usable.map(|listing| listing.name).collect()
    }
}

/// A handle of the store, under the app's trait for it.
struct Stored<T>(T);

impl Journal for Stored<tilereel_store::Journal> {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        Ok(self.0.append(event)?)
    }

    fn sync(&mut self) -> Result<(), Failure> {
        Ok(self.0.sync()?)
    }

    fn close(self: Box<Self>) -> Result<(), Failure> {
        Ok(self.0.close()?)
    }
}

impl Feed for Stored<Follower> {
    fn poll(&mut self) -> Result<Option<Log>, Failure> {
        Ok(self.0.poll()?)
    }

    fn is_live(&self) -> bool {
        self.0.is_live()
    }
}
