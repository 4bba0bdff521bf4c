//! Games as their players' latest requests left them, so that the next move needs no read.
//!
//! Another instance or an operator can make a seat wrong at any time. So nothing is ever answered
//! from one, but only from a write that found it still right.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use tilereel_engine::Id;
use tilereel_protocol::Player;

use super::replays::{CACHED_GAMES, Stored};

pub(super) struct Seat {
    pub(super) player: Player,
    pub(super) credential: String,
    pub(super) game: Stored,
}

pub(super) struct Seats(Mutex<LruCache<Id, Seat>>);

impl Seats {
    pub(super) fn new() -> Self {
        Self(Mutex::new(LruCache::new(CACHED_GAMES)))
    }

    /// Takes a game's seat out, if it is that of this credential.
    pub(super) fn take(&self, id: Id, credential: &str) -> Option<Seat> {
        let mut seats = self.lock();
        if seats.peek(&id)?.credential == credential { seats.remove(&id) } else { None }
    }

    pub(super) fn keep(&self, seat: Seat) {
        if !seat.game.record.is_over() {
            self.lock().insert(seat.game.record.id, seat);
        }
    }

    fn lock(&self) -> MutexGuard<'_, LruCache<Id, Seat>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
