//! The ports that on a player's own machine reach its files. A visitor has none.

use std::sync::Arc;

use jiff::tz::TimeZone;
use tilereel_app::ports::{
    Archive, Calendar, Failure, Feed, OpenGame, Ports, Saves, Scores, Search, SettingsFile,
};
use tilereel_engine::projection::{LeaderboardQuery, Stats, StatsQuery, Summary};
use tilereel_engine::{Id, Log, RuleSet};

use super::visitor::Visitor;

impl Visitor {
    pub(crate) fn ports(&self) -> Ports {
        let (visitor, no_files) = (Arc::new(self.clone()), Arc::new(NoFiles));
        Ports {
            saves: no_files.clone(),
            archive: no_files.clone(),
            history: None,
            tables: None,
            settings: no_files,
            calendar: visitor.clone(),
            executor: visitor.clone(),
            scores: visitor.clone(),
            membership: visitor.clone(),
            referee: visitor.clone(),
            lobby: visitor,
        }
    }
}

struct NoFiles;

fn not_here<T>() -> Result<T, Failure> {
    Err("that needs tilereel on your own machine".into())
}

impl Saves for NoFiles {
    fn begin(&self, _: Log) -> Result<OpenGame, Failure> {
        not_here()
    }

    fn resume(&self, _: Id) -> Result<OpenGame, Failure> {
        not_here()
    }
}

impl Archive for NoFiles {
    fn log(&self, _: Id) -> Result<Log, Failure> {
        not_here()
    }

    fn follow(&self, _: &Log) -> Option<Box<dyn Feed>> {
        None
    }

    fn list(&self, _: Search<'_>) -> Result<Vec<Summary>, Failure> {
        Ok(Vec::new())
    }

    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

impl SettingsFile for NoFiles {
    fn read(&self) -> Result<String, Failure> {
        Ok(String::new())
    }

    fn write(&self, _: &str) -> Result<(), Failure> {
        not_here()
    }

    fn frontends(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Calendar for Visitor {
    fn now_ms(&self) -> u64 {
        self.referee.clock.now()
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::UTC
    }
}

impl Scores for Visitor {
    fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>, Failure> {
        let rule_set = rule_set.clone();
        Ok(self.ask(async move |visitor| {
            visitor.referee.best(&visitor.player().await?, &rule_set).await
        })?)
    }

    fn leaderboard(&self, _: &LeaderboardQuery) -> Result<Vec<Summary>, Failure> {
        not_here()
    }

    fn stats(&self, _: &StatsQuery) -> Result<Stats, Failure> {
        not_here()
    }
}
