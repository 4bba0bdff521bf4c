//! A world whose store holds one game, in memory.

use std::sync::{Arc, Mutex, MutexGuard};

use tilereel_app::{Failure, Feed, Journal, World};
use tilereel_engine::projection::{LeaderboardQuery, Stats, StatsQuery, Summary};
use tilereel_engine::{Event, Id, Log, RuleSet};

#[derive(Default)]
pub(crate) struct Disk {
    pub(crate) log: Option<Log>,
    pub(crate) is_full: bool,
    unsaved: Vec<Event>,
}

#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<Mutex<Disk>>);

impl Memory {
    pub(crate) fn disk(&self) -> MutexGuard<'_, Disk> {
        self.0.lock().unwrap()
    }
}

impl Journal for Memory {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        self.disk().unsaved.push(event.clone());
        self.sync()
    }

    fn sync(&mut self) -> Result<(), Failure> {
        let disk = &mut *self.disk();
        if disk.is_full {
            return Err("the disk is full".into());
        }
        disk.unsaved.drain(..).for_each(|event| disk.log.as_mut().unwrap().append(event));
        Ok(())
    }

    fn close(mut self: Box<Self>) -> Result<(), Failure> {
        self.sync()
    }
}

impl World for Memory {
    fn wall_ms(&self) -> u64 {
        0
    }
    fn date(&self, _: u64) -> String {
        String::new()
    }
    fn utc_day(&self) -> String {
        String::new()
    }
    fn random(&self) -> u64 {
        4
    }
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job()
    }
    fn begin(&self, log: &Log) -> Result<Box<dyn Journal>, Failure> {
        self.disk().log = Some(log.clone());
        Ok(Box::new(self.clone()))
    }
    fn resume(&self, id: Id) -> Result<(Box<dyn Journal>, Log), Failure> {
        Ok((Box::new(self.clone()), self.log(id)?))
    }
    fn log(&self, _: Id) -> Result<Log, Failure> {
        Ok(self.disk().log.clone().ok_or("no game")?)
    }
    fn follow(&self, _: Id) -> Option<Box<dyn Feed>> {
        None
    }
    fn list(
        &self,
        _: bool,
        _: Option<&dyn Fn(&Summary) -> bool>,
        _: usize,
    ) -> Result<Vec<Summary>, Failure> {
        Ok(Vec::new())
    }
    fn best(&self, _: &RuleSet) -> Result<Option<Summary>, Failure> {
        Ok(None)
    }
    fn leaderboard(&self, _: &LeaderboardQuery) -> Result<Vec<Summary>, Failure> {
        Ok(Vec::new())
    }
    fn rank(&self, _: &LeaderboardQuery, _: Id) -> Result<Option<usize>, Failure> {
        Ok(None)
    }
    fn stats(&self, _: &StatsQuery) -> Result<Stats, Failure> {
        Err("no statistics".into())
    }
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
    fn read_settings(&self) -> Result<String, Failure> {
        Ok(String::new())
    }
    fn write_settings(&self, _: &str) -> Result<(), Failure> {
        Ok(())
    }
    fn frontends(&self) -> Vec<String> {
        Vec::new()
    }
}
