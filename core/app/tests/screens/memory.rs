//! Ports in memory, whose jobs run when the test says so.

use std::sync::{Arc, Mutex, MutexGuard};

use jiff::tz::{Offset, TimeZone};
use tilereel_app::ports::{
    Archive, Calendar, Executor, Failure, Feed, History, Journal, OpenGame, Ports, Saves, Scores,
    Search, SettingsFile,
};
use tilereel_engine::projection::{Leaderboard, LeaderboardQuery, Row, Stats, StatsQuery, Summary};
use tilereel_engine::{Event, Id, Log, RuleSet};

use crate::referee::SlowReferee;

pub(crate) const READ_ONLY: &str = "The disk is read-only";

#[derive(Default)]
pub(crate) struct State {
    /// The last is the one that is being played.
    pub(crate) logs: Vec<Log>,
    pub(crate) is_full: bool,
    unsaved: Vec<Event>,
    /// While this is `Some`, jobs wait in it.
    pub(crate) held_jobs: Option<Vec<Box<dyn FnOnce() + Send>>>,
}

#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<Mutex<State>>, pub(crate) SlowReferee);

impl Memory {
    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub(crate) fn ports(&self) -> Ports {
        let this = Arc::new(self.clone());
        Ports {
            calendar: this.clone(),
            executor: this.clone(),
            saves: this.clone(),
            archive: this.clone(),
            history: Some(this.clone()),
            scores: this.clone(),
            tables: None,
            settings: this,
            membership: Arc::new(self.1.clone()),
            referee: Arc::new(self.1.clone()),
            lobby: Arc::new(self.1.clone()),
        }
    }

    pub(crate) fn hold_jobs(&self) {
        self.state().held_jobs = Some(Vec::new());
    }

    pub(crate) fn release_jobs(&self) {
        let jobs = self.state().held_jobs.take();
        jobs.into_iter().flatten().for_each(|job| job());
    }

    fn summaries(&self) -> Vec<Summary> {
        self.state().logs.iter().map(|log| Summary::of(log).unwrap()).collect()
    }
}

impl Journal for Memory {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        self.state().unsaved.push(event.clone());
        self.sync()
    }

    fn sync(&mut self) -> Result<(), Failure> {
        let state = &mut *self.state();
        if state.is_full {
            return Err("the disk is full".into());
        }
        state.unsaved.drain(..).for_each(|event| state.logs.last_mut().unwrap().append(event));
        Ok(())
    }

    fn close(mut self: Box<Self>) -> Result<(), Failure> {
        self.sync()
    }
}

impl Saves for Memory {
    fn begin(&self, log: Log) -> Result<OpenGame, Failure> {
        self.state().logs.push(log);
        self.resume(Id::from_bits(0))
    }

    fn resume(&self, id: Id) -> Result<OpenGame, Failure> {
        let log = self.log(id)?;
        Ok(OpenGame { log, journal: Box::new(self.clone()), refereed: None, unsaved: None })
    }
}

impl Archive for Memory {
    fn log(&self, _: Id) -> Result<Log, Failure> {
        Ok(self.state().logs.last().cloned().ok_or("no game")?)
    }

    fn follow(&self, _: &Log) -> Option<Box<dyn Feed>> {
        None
    }

    fn list(&self, _: Search<'_>) -> Result<Vec<Summary>, Failure> {
        Ok(self.summaries())
    }

    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Nothing can be changed.
impl History for Memory {
    fn rename(&self, _: Id, _: &str) -> Result<(), Failure> {
        Err(READ_ONLY.into())
    }

    fn delete(&self, _: Id) -> Result<(), Failure> {
        Err(READ_ONLY.into())
    }

    fn export(&self, _: &[Summary], _: &str) -> Result<String, Failure> {
        Err(READ_ONLY.into())
    }

    fn compact(&self) -> Result<Vec<String>, Failure> {
        Err(READ_ONLY.into())
    }
}

impl Scores for Memory {
    fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>, Failure> {
        Ok(self.leaderboard(&LeaderboardQuery::new(rule_set.clone()))?.into_iter().next())
    }

    fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Vec<Summary>, Failure> {
        let mut leaderboard = Leaderboard::new(query.clone());
        for (place, game) in (0..).zip(self.summaries()) {
            leaderboard.add(&Row::new(place, game));
        }
        Ok(leaderboard.finish())
    }

    fn stats(&self, _: &StatsQuery) -> Result<Stats, Failure> {
        Ok(Stats::default())
    }
}

/// It is 02:00 on 1970-01-02 in UTC, and the evening before for the player.
impl Calendar for Memory {
    fn now_ms(&self) -> u64 {
        26 * 3_600_000
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::fixed(Offset::constant(-8))
    }
}

impl Executor for Memory {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        if let Some(held) = &mut self.state().held_jobs {
            return held.push(job);
        }
        job();
    }
}

impl SettingsFile for Memory {
    fn read(&self) -> Result<String, Failure> {
        Ok(String::new())
    }

    fn write(&self, _: &str) -> Result<(), Failure> {
        Ok(())
    }

    fn frontends(&self) -> Vec<String> {
        Vec::new()
    }
}
