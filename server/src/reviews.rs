//! The coach's review of a finished game, at a bounded cost.

use std::net::Ipv4Addr;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tilereel_app::ports::Ports;
use tilereel_app::reports;
use tilereel_engine::Log;
use tilereel_plugin::View;
use tilereel_protocol::Code;

use crate::derived::Derived;
use crate::error::{Error, Result};
use crate::referee::{Activity, Referee};
use crate::visit::Visitor;

const MOST_MOVES: usize = 20_000;
const MOST_TIME: Duration = Duration::from_secs(20);

/// All reviews share one thread, so the other cores stay with the players.
pub(crate) fn reviews(referee: &Arc<Referee>) -> anyhow::Result<Arc<Derived<Arc<View>>>> {
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let nobody = Visitor::new(referee.clone(), Ipv4Addr::UNSPECIFIED.into(), None).ports();
    Ok(Derived::new(referee, Activity::Review, move |log| thread.install(|| review(&log, &nobody))))
}

fn review(log: &Log, ports: &Ports) -> Result<Arc<View>> {
    let too_long = || Error::refused(Code::TooLarge, "this game takes too long to review here");
    if log.len() > MOST_MOVES {
        return Err(too_long());
    }
    let started = Instant::now();
    let progress = |_, _| {
        if started.elapsed() < MOST_TIME {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let review = tilereel_coach::review(log, None, &progress).map_err(|error| match error {
        tilereel_coach::Error::Cancelled => too_long(),
        error => Error::invalid(error),
    })?;
    Ok(Arc::new(reports::review(&review, log, ports).map_err(anyhow::Error::from_boxed)?))
}
