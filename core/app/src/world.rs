//! Everything that the screens need from outside.

use tilereel_engine::projection::{LeaderboardQuery, Stats, StatsQuery, Summary};
use tilereel_engine::{Event, Id, Log, RuleSet};

/// Why something could not be done, in words for the player.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The store, the calendar, chance and threads.
pub trait World: Send + Sync {
    /// Milliseconds since 1970, in UTC.
    fn wall_ms(&self) -> u64;
    /// Such a time as the player's date and time of day.
    fn date(&self, wall_ms: u64) -> String;
    /// Today in UTC, as `YYYY-MM-DD`.
    fn utc_day(&self) -> String;
    /// Bits that nobody can guess.
    fn random(&self) -> u64;
    /// Runs `job`, beside the caller if somebody is waiting at the keys.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);

    /// Starts to save a new game.
    fn begin(&self, log: &Log) -> Result<Box<dyn Journal>, Failure>;
    /// Opens a stored game for more events.
    fn resume(&self, id: Id) -> Result<(Box<dyn Journal>, Log), Failure>;
    /// A stored game.
    fn log(&self, id: Id) -> Result<Log, Failure>;
    /// The news of a game, if it is being played elsewhere.
    fn follow(&self, id: Id) -> Option<Box<dyn Feed>>;
    /// The newest games, up to `limit`: any, or only those that a person can continue.
    ///
    /// With a test for those that are `wanted`, every game may have to be read.
    fn list(
        &self,
        to_continue: bool,
        wanted: Option<&dyn Fn(&Summary) -> bool>,
        limit: usize,
    ) -> Result<Vec<Summary>, Failure>;
    /// The first game on a rule set's main leaderboard.
    fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>, Failure>;
    /// The top of a leaderboard.
    fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Vec<Summary>, Failure>;
    /// A game's place on a leaderboard, from 1, if it is near the top.
    fn rank(&self, query: &LeaderboardQuery, id: Id) -> Result<Option<usize>, Failure>;
    /// Statistics.
    fn stats(&self, query: &StatsQuery) -> Result<Stats, Failure>;
    /// What the store has to tell although it worked, such as a file that was cut short.
    fn take_warnings(&self) -> Vec<String>;

    /// The text of the settings file, which is empty if there is none.
    fn read_settings(&self) -> Result<String, Failure>;
    /// Replaces the settings file.
    fn write_settings(&self, text: &str) -> Result<(), Failure>;
    /// The names of the frontends.
    fn frontends(&self) -> Vec<String>;
}

/// Where the events of a game in progress go.
pub trait Journal {
    /// Saves `event`, and any before it that could not be saved.
    fn append(&mut self, event: &Event) -> Result<(), Failure>;
    /// Waits until every event is on the disk.
    fn sync(&mut self) -> Result<(), Failure>;
    /// Hands the game over to the store.
    fn close(self: Box<Self>) -> Result<(), Failure>;
}

/// A game that is being played elsewhere.
pub trait Feed {
    /// Its whole log, if that has grown.
    fn poll(&mut self) -> Result<Option<Log>, Failure>;
    /// Whether more may come.
    fn is_live(&self) -> bool;
}
