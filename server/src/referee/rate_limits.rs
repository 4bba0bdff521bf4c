//! How often one address or one player may do what. Each instance counts for itself.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::Context;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tilereel_protocol::Player;

use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activity {
    Request,
    Reading,
    Watching,
    Registration,
    Start,
    Moves,
    Export,
    NewGuest,
    GuestStart,
    Visit,
    Connection,
    Drawing,
    Review,
}

/// So many at once, and then one more after each such number of milliseconds.
const QUOTAS: [(Activity, u32, u64); 13] = [
    // A classroom plays from one address.
    (Activity::Request, 4000, 1),
    (Activity::Reading, 600, 10),
    (Activity::Watching, 30, 10_000),
    (Activity::Registration, 40, 60_000),
    (Activity::Start, 60, 2000),
    (Activity::Moves, 2000, 10),
    (Activity::Export, 5, 600_000),
    (Activity::NewGuest, 40, 30_000),
    (Activity::GuestStart, 80, 5000),
    (Activity::Visit, 120, 1000),
    (Activity::Connection, 150, 1000),
    (Activity::Drawing, 60, 1000),
    (Activity::Review, 40, 20_000),
];

/// Each so many moves of a batch count as a further request.
const MOVES_A_REQUEST: usize = 40;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Actor {
    Address(IpAddr),
    Player(String),
}

pub(crate) struct RateLimits(Vec<(Activity, DefaultKeyedRateLimiter<Actor>)>);

impl RateLimits {
    pub(super) fn new(enabled: bool) -> Self {
        let limiter = |(activity, burst, period_ms)| {
            let quota = Quota::with_period(Duration::from_millis(period_ms)).expect("it is not 0");
            let burst = NonZeroU32::new(burst).expect("it is not 0");
            (activity, RateLimiter::keyed(quota.allow_burst(burst)))
        };
        Self(if enabled { QUOTAS.map(limiter).into() } else { Vec::new() })
    }

    pub(crate) fn check_address(&self, activity: Activity, address: IpAddr) -> Result<()> {
        self.check(activity, &Actor::Address(network(address)), NonZeroU32::MIN)
    }

    pub(super) fn check_player(&self, activity: Activity, player: &Player) -> Result<()> {
        self.check(activity, &Actor::Player(player.name.clone()), NonZeroU32::MIN)
    }

    /// A batch counts as more than one request, which bounds how fast a player can fill the disk.
    pub(super) fn check_moves(&self, player: &Player, moves: usize) -> Result<()> {
        let cost = NonZeroU32::MIN.saturating_add((moves / MOVES_A_REQUEST) as u32);
        self.check(Activity::Moves, &Actor::Player(player.name.clone()), cost)
    }

    fn check(&self, activity: Activity, actor: &Actor, cost: NonZeroU32) -> Result<()> {
        let Some((_, limiter)) = self.0.iter().find(|(limited, _)| *limited == activity) else {
            return Ok(());
        };
        let verdict =
            limiter.check_key_n(actor, cost).context("a request costs more than a burst")?;
        verdict.map_err(|refusal| {
            Error::RateLimited(refusal.wait_time_from(limiter.clock().now()).as_secs() + 1)
        })
    }

    pub(super) fn forget_the_idle(&self) {
        for (_, limiter) in &self.0 {
            limiter.retain_recent();
        }
    }
}

/// What an address counts as.
pub(crate) fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        // Each subscriber has at least a /64 to choose from.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
