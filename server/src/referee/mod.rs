//! What players may do and see. It knows nothing of HTTP, so that any way in can share it.

mod accounts;
mod endings;
mod guests;
mod lists;
mod places;
mod play;
mod rate_limits;
mod readiness;
mod replays;
mod seats;
mod ssh_keys;
mod start;
mod timing;
mod views;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;

pub(crate) use accounts::{Bearer, signed_out};
pub(crate) use guests::GUEST_DAYS;
pub(crate) use lists::BoardChoice;
pub(crate) use places::{Place, RANKS};
pub(crate) use rate_limits::{Activity, RateLimits, network};
pub(crate) use replays::Replay;

use crate::clock::Clock;
use crate::metrics::Metrics;
use crate::shutdown::Shutdown;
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
    seats: seats::Seats,
    /// Held by whoever ends the games that are due, so that others do not repeat the work.
    ending: Mutex<()>,
    /// Long logs are read out one at a time, so that their readers cannot crowd the players out.
    long_reads: Mutex<()>,
    pub(crate) rate_limits: RateLimits,
    pub(crate) policy: Policy,
    pub(crate) clock: Clock,
    pub(crate) metrics: Metrics,
    pub(crate) shutdown: Shutdown,
}

impl Referee {
    pub(crate) async fn start(
        storage: Storage,
        policy: Policy,
        clock: Clock,
    ) -> anyhow::Result<Arc<Self>> {
        storage.ensure_key().await?;
        let metrics = Metrics::new()?;
        metrics.database_up.set(1);
        let referee = Arc::new(Self {
            commits: GroupCommit::start(storage.clone(), metrics.clone()),
            storage,
            replays: replays::Cache::new(),
            seats: seats::Seats::new(),
            ending: Mutex::new(()),
            long_reads: Mutex::new(()),
            rate_limits: RateLimits::new(policy.limits_rates),
            policy,
            clock,
            metrics,
            shutdown: Shutdown::default(),
        });
        tokio::spawn(referee.clone().look_after());
        Ok(referee)
    }

    /// Tells every way in to finish what it is doing, and waits for that.
    pub(crate) async fn stop(&self) {
        self.shutdown.begin();
        self.shutdown.released().await;
        self.storage.close().await;
    }

    /// The work that no request asks for. Any of it can be broken off, and done by another instance.
    async fn look_after(self: Arc<Self>) {
        tokio::select! {
            () = self.clone().sweep() => {}
            () = self.clone().forget_guests() => {}
            () = self.clone().check_database() => {}
            () = self.shutdown.begun() => {}
        }
    }

    /// Ends the games that nobody asks about.
    async fn sweep(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP).await;
            if let Err(error) = self.end_due_games().await {
                tracing::error!(error = format!("{error:#}"), "cannot look for games to end");
            }
            self.rate_limits.forget_the_idle();
        }
    }
}
