//! What players may do and see. It knows nothing of HTTP, so that any way in can share it.

mod accounts;
mod guests;
mod lists;
mod places;
mod play;
mod rate_limits;
mod replays;
mod start;
mod timing;
mod views;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;

pub(crate) use guests::GUEST_DAYS;
pub(crate) use lists::BoardChoice;
pub(crate) use places::{Place, RANKS};
pub(crate) use rate_limits::{Activity, RateLimits, network};
pub(crate) use replays::Replay;

use crate::clock::Clock;
use crate::storage::{GroupCommit, Storage};

/// How often games whose time has run out are looked for.
const SWEEP: Duration = Duration::from_millis(500);

/// The operator's choices.
pub(crate) struct Policy {
    /// The public address.
    pub(crate) url: String,
    /// Otherwise it is only where the server listens.
    pub(crate) is_url_given: bool,
    pub(crate) needs_invite: bool,
    pub(crate) admits_guests: bool,
    pub(crate) limits_rates: bool,
}

pub(crate) struct Referee {
    storage: Storage,
    commits: GroupCommit,
    replays: replays::Cache,
    /// Long logs are read out one at a time, so that their readers cannot crowd the players out.
    long_reads: Mutex<()>,
    pub(crate) rate_limits: RateLimits,
    pub(crate) policy: Policy,
    pub(crate) clock: Clock,
}

impl Referee {
    pub(crate) async fn start(
        storage: Storage,
        policy: Policy,
        clock: Clock,
    ) -> anyhow::Result<Arc<Self>> {
        storage.ensure_key().await?;
        let referee = Arc::new(Self {
            commits: GroupCommit::start(storage.clone()),
            storage,
            replays: replays::Cache::new(),
            long_reads: Mutex::new(()),
            rate_limits: RateLimits::new(policy.limits_rates),
            policy,
            clock,
        });
        tokio::spawn(referee.clone().sweep());
        tokio::spawn(referee.clone().forget_guests());
        Ok(referee)
    }

    /// Ends the games that nobody asks about. Each ends as of its own deadline, so it makes no
    /// difference when this runs, or on how many instances.
    async fn sweep(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP).await;
            if let Err(error) = self.end_due_games().await {
                tracing::error!("cannot look for games to end: {error:#}");
            }
            self.rate_limits.forget_the_idle();
        }
    }
}
