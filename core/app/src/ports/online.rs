//! The ports to a referee.

use tilereel_engine::{Dealt, Id, Log, RuleSet};
use tilereel_protocol::{Contests, Leaderboard, Listing};

use super::{Failure, Feed, HostedAccount, OpenGame};

/// The player's account with a referee.
pub trait Membership: Send + Sync {
    /// The account that online games are played under, if there is one. It needs no network.
    fn account(&self) -> Result<Option<Member>, Failure>;
    /// Makes an account with the referee at `address`, and uses it from now on.
    fn join(&self, address: &str, name: &str, invite: Option<&str>) -> Result<(), Failure>;
    /// The account itself, which only screens on the referee's machine can change.
    fn hosted(&self) -> Result<&dyn HostedAccount, Failure> {
        Err("these screens do not run on a referee's machine".into())
    }
}

/// Who the player is online.
#[derive(Clone, Debug)]
pub struct Member {
    /// The name of the account.
    pub name: String,
    /// The referee's address.
    pub address: String,
}

/// Opens games that a referee deals and keeps.
pub trait Referee: Send + Sync {
    /// Starts a game, which uses up an attempt if it is in a contest.
    fn begin(&self, competition: &Competition) -> Result<OpenGame, Failure>;
    /// Goes on with one of the player's games.
    fn resume(&self, id: Id) -> Result<OpenGame, Failure>;
    /// Anybody's game, by its address or its ID.
    fn watch(&self, game: &str) -> Result<Watched, Failure>;
}

/// A referee's game, to watch.
pub struct Watched {
    /// What has happened so far. It has its seed only if the game is over.
    pub log: Log,
    /// While it is being played: what has been dealt, and what comes next.
    pub live: Option<(Dealt, Box<dyn Feed>)>,
}

/// What a referee lists.
pub trait Lobby: Send + Sync {
    /// Stores the games that were opened here and have ended since. Gives what went wrong.
    fn collect_finished(&self) -> Vec<Failure>;
    /// The player's games that are not over, the latest first.
    fn unfinished(&self) -> Result<Vec<Listing>, Failure>;
    /// The games that are being played.
    fn live(&self) -> Result<Vec<Listing>, Failure>;
    /// The contests.
    fn contests(&self) -> Result<Contests, Failure>;
    /// The first `top` rows of a leaderboard, of programs or of people.
    fn leaderboard(&self, of: &Competition, bots: bool, top: usize)
    -> Result<Leaderboard, Failure>;
}

/// What one of a referee's leaderboards ranks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Competition {
    /// The games of a rule set.
    RuleSet(RuleSet),
    /// The attempts at the contest of this name.
    Contest(String),
}
