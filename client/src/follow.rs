//! Watching a game while a referee deals it.

use std::time::{Duration, Instant};

use tilereel_app::ports::{Failure, Feed, News};
use tilereel_engine::{Event, Id};

use crate::api::Api;
use crate::error::Result;

/// Asking again and again passes any proxy, where a stream may be held back.
const INTERVAL: Duration = Duration::from_millis(200);
const AFTER_TROUBLE: Duration = Duration::from_secs(2);

pub(crate) struct OnlineFeed {
    api: Api,
    id: Id,
    moves: usize,
    spawns: usize,
    is_over: bool,
    next_look: Instant,
}

impl OnlineFeed {
    /// Follows a game of which so many moves and tiles are known.
    pub(crate) fn new(api: Api, id: Id, moves: usize, spawns: usize) -> Self {
        Self { api, id, moves, spawns, is_over: false, next_look: Instant::now() }
    }

    fn look(&mut self) -> Result<Vec<News>> {
        let history = self.api.history(self.id, self.moves)?;
        if history.over {
            let log = self.api.log(self.id)?;
            self.is_over = true;
            return Ok(vec![News::Finished(log)]);
        }
        let mut dealt = history.revealed();
        // From the first move, a history repeats the opening tiles.
        if self.moves == 0 {
            dealt.spawns.drain(..self.spawns.min(dealt.spawns.len()));
        }
        self.moves += history.steps().count();
        if self.moves > tilereel_protocol::limits::GAME_MOVES {
            return Err(self.api.garbled("the game is longer than a referee allows"));
        }
        let moves = history.steps().map(|step| News::Event(Event::Move(step)));
        Ok([News::Trouble(None), News::Dealt(dealt)].into_iter().chain(moves).collect())
    }
}

impl Feed for OnlineFeed {
    fn news(&mut self) -> std::result::Result<Option<Vec<News>>, Failure> {
        if self.is_over {
            return Ok(None);
        }
        if Instant::now() < self.next_look {
            return Ok(Some(Vec::new()));
        }
        self.next_look = Instant::now() + INTERVAL;
        match self.look() {
            Err(error) if error.is_passing() => {
                self.next_look = Instant::now() + AFTER_TROUBLE;
                Ok(Some(vec![News::Trouble(Some(format!(
                    "No connection; trying again. ({error})"
                )))]))
            }
            news => Ok(Some(news?)),
        }
    }
}
