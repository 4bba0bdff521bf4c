//! What the screens need from outside, as one small trait for each job.
//!
//! All but [`Calendar`] and [`Journal`] may wait for a lock, a disk or a network, so they are called
//! only in jobs that the [`Executor`] runs.

mod hosted;
mod online;

use std::sync::Arc;

use jiff::tz::TimeZone;
use tilereel_coach::TableStore;
use tilereel_engine::projection::{LeaderboardQuery, Stats, StatsQuery, Summary};
use tilereel_engine::{Dealt, Event, Id, Log, RuleSet};

pub use hosted::{HostedAccount, Identity};
pub use online::{Competition, Lobby, Member, Membership, Referee, Watched};

/// Why something could not be done, in words for the player.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// All the ports of one player.
#[derive(Clone)]
#[allow(missing_docs, reason = "each is named after its trait")]
pub struct Ports {
    pub calendar: Arc<dyn Calendar>,
    pub executor: Arc<dyn Executor>,
    pub saves: Arc<dyn Saves>,
    pub archive: Arc<dyn Archive>,
    /// `None` where the stored games are not the player's to change.
    pub history: Option<Arc<dyn History>>,
    pub scores: Arc<dyn Scores>,
    /// `None` where no table may be made, however long an answer would take without one.
    pub tables: Option<Arc<dyn TableStore>>,
    pub settings: Arc<dyn SettingsFile>,
    pub membership: Arc<dyn Membership>,
    pub referee: Arc<dyn Referee>,
    pub lobby: Arc<dyn Lobby>,
}

/// The date and the time of day.
pub trait Calendar: Send + Sync {
    /// Milliseconds since 1970, in UTC.
    fn now_ms(&self) -> u64;
    /// The player's time zone.
    fn time_zone(&self) -> TimeZone;
}

/// Runs jobs.
pub trait Executor: Send + Sync {
    /// Runs `job`, beside the caller if somebody is waiting at the keys.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);
}

/// Opens games for play.
pub trait Saves: Send + Sync {
    /// Starts to save a new game. It never waits, since nothing else knows of that game yet.
    fn begin(&self, log: Log) -> Result<OpenGame, Failure>;
    /// Opens a stored game for more events.
    fn resume(&self, id: Id) -> Result<OpenGame, Failure>;
}

/// A game that is ready to be played.
pub struct OpenGame {
    /// What has happened so far.
    pub log: Log,
    /// Where the next events go.
    pub journal: Box<dyn Journal>,
    /// `Some` if a referee keeps its seed.
    pub refereed: Option<Refereed>,
    /// Why it is not being saved, if it is not. It can be played all the same.
    pub unsaved: Option<Failure>,
}

/// What a referee says of a game as it opens.
#[derive(Clone, Debug, Default)]
pub struct Refereed {
    /// What has been dealt so far.
    pub dealt: Dealt,
    /// The contest that it is an attempt at.
    pub contest: Option<String>,
    /// In a real-time game, the play time now. It is negative during the count-down.
    pub clock_ms: i64,
}

/// What comes from where a game is kept.
#[derive(Clone, Debug)]
pub enum News {
    /// Something has happened in a game that is being watched.
    Event(Event),
    /// A referee has dealt tiles or pieces.
    Dealt(Dealt),
    /// The game went on at another machine, and now stands here, with all that it was dealt.
    Diverged(Log, Dealt),
    /// The game is over, and this is its whole log, with the seed.
    Finished(Log),
    /// Why the referee cannot be reached, or `None` when it can again.
    Trouble(Option<String>),
    /// Why the game cannot go on for now. No more news will come.
    Broken(String),
    /// Something that the player must not miss.
    Warning(String),
}

/// Where the events of a game in progress go. Only `close` may wait for a lock or a network.
pub trait Journal: Send {
    /// Saves `event` or sends it on its way, with any before it that could not be saved.
    fn append(&mut self, event: &Event) -> Result<(), Failure>;
    /// Puts every event on the disk.
    fn sync(&mut self) -> Result<(), Failure>;
    /// A referee's next answer, if it has come.
    fn poll(&mut self) -> Option<News> {
        None
    }
    /// Hands the game over to the store.
    fn close(self: Box<Self>) -> Result<(), Failure>;
    /// Whether it has the app updated as soon as there is news, so that it need not be asked often.
    fn wakes_the_app(&self) -> bool {
        false
    }
}

/// Finds stored games.
pub trait Archive: Send + Sync {
    /// A stored game.
    fn log(&self, id: Id) -> Result<Log, Failure>;
    /// What comes after `log`, if its game is being played elsewhere.
    fn follow(&self, log: &Log) -> Option<Box<dyn Feed>>;
    /// The newest games that `search` asks for.
    fn list(&self, search: Search<'_>) -> Result<Vec<Summary>, Failure>;
    /// What the store has to tell although it worked, such as a file that was cut short.
    fn take_warnings(&self) -> Vec<String>;
}

/// Changes the stored games, and writes them to files.
pub trait History: Send + Sync {
    /// Puts another player's name on a game.
    fn rename(&self, id: Id, name: &str) -> Result<(), Failure>;
    /// Deletes a game.
    fn delete(&self, id: Id) -> Result<(), Failure>;
    /// Writes `games` to a new file, in the format that its name gives. Says what it wrote.
    fn export(&self, games: &[Summary], file: &str) -> Result<String, Failure>;
    /// Erases the deleted games from the disk. Says what it did.
    fn compact(&self) -> Result<Vec<String>, Failure>;
}

/// Which games to list.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// Only those that a person can continue.
    pub to_continue: bool,
    /// Only those that pass this test, for which every game may have to be read.
    pub wanted: Option<&'a dyn Fn(&Summary) -> bool>,
    /// No more than this many.
    pub limit: usize,
}

impl Search<'_> {
    /// The newest games of any kind.
    pub fn newest(limit: usize) -> Self {
        Self { to_continue: false, wanted: None, limit }
    }
}

/// A game that is being played elsewhere.
pub trait Feed: Send {
    /// What has happened since the last call, or `None` once no more can come.
    fn news(&mut self) -> Result<Option<Vec<News>>, Failure>;
}

/// The projections of the stored games.
pub trait Scores: Send + Sync {
    /// The best unmarked game of a rule set, finished or not.
    fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>, Failure>;
    /// The top of a leaderboard.
    fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Vec<Summary>, Failure>;
    /// Statistics.
    fn stats(&self, query: &StatsQuery) -> Result<Stats, Failure>;
}

/// Where the settings are kept.
pub trait SettingsFile: Send + Sync {
    /// Its text, which is empty if there is none.
    fn read(&self) -> Result<String, Failure>;
    /// Replaces its text.
    fn write(&self, text: &str) -> Result<(), Failure>;
    /// The names of the frontends that it may choose.
    fn frontends(&self) -> Vec<String>;
}
