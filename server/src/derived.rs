//! What takes real work to make from a finished game's log, such as its review.
//!
//! Anybody can ask for it, so each sort is made one at a time, off the threads that answer
//! requests, with a short queue, and is then kept for the next who asks.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use tilereel_engine::{Id, Log};
use tilereel_protocol::{Code, Failure};
use tokio::sync::{Semaphore, SetOnce};
use tokio::task::spawn_blocking;

use crate::error::{Error, Result};
use crate::referee::{Activity, Referee};

const KEPT: usize = 64;
const QUEUE: usize = 16;

type Make<T> = dyn Fn(Log) -> Result<T> + Send + Sync;
type Slot<T> = Arc<SetOnce<Result<T, Failure>>>;

pub(crate) struct Derived<T> {
    referee: Arc<Referee>,
    /// What it counts as against an address that has one made.
    activity: Activity,
    make: Box<Make<T>>,
    slots: Mutex<LruCache<Id, Slot<T>>>,
    queue: Arc<Semaphore>,
    turn: tokio::sync::Mutex<()>,
}

impl<T: Clone + Send + Sync + 'static> Derived<T> {
    pub(crate) fn new(
        referee: &Arc<Referee>,
        activity: Activity,
        make: impl Fn(Log) -> Result<T> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self {
            referee: referee.clone(),
            activity,
            make: Box::new(make),
            slots: Mutex::new(LruCache::new(KEPT)),
            queue: Arc::new(Semaphore::new(QUEUE)),
            turn: tokio::sync::Mutex::new(()),
        })
    }

    /// That of a game which is over. If this is cancelled, it is made all the same.
    pub(crate) async fn of(self: &Arc<Self>, id: Id, from: IpAddr) -> Result<T> {
        if !self.referee.listing(id).await?.over {
            return Err(Error::refused(Code::NotOver, "that must wait until the game is over"));
        }
        self.slot(id, from)?.wait().await.clone().map_err(Error::Refused)
    }

    fn slot(self: &Arc<Self>, id: Id, from: IpAddr) -> Result<Slot<T>> {
        let mut slots = self.lock();
        if let Some(slot) = slots.get(&id) {
            return Ok(slot.clone());
        }
        self.referee.rate_limits.check_address(self.activity, from)?;
        let place = self.queue.clone().try_acquire_owned().map_err(|_| Error::Busy)?;
        let slot = Slot::default();
        slots.insert(id, slot.clone());
        let (derived, to_fill) = (self.clone(), slot.clone());
        tokio::spawn(async move {
            let made = derived.make_in_turn(id).await;
            if made.as_ref().is_err_and(Error::is_passing) {
                derived.lock().remove(&id);
            }
            let _set_only_here = to_fill.set(made.map_err(Error::into_failure));
            drop(place);
        });
        Ok(slot)
    }

    async fn make_in_turn(self: &Arc<Self>, id: Id) -> Result<T> {
        let _turn = self.turn.lock().await;
        let (derived, log) = (self.clone(), self.referee.read_log(id, |log| log).await?);
        spawn_blocking(move || (derived.make)(log)).await?
    }

    fn lock(&self) -> MutexGuard<'_, LruCache<Id, Slot<T>>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
