//! Watching a game while a referee deals it.

use std::time::{Duration, Instant};

use tilereel_app::ports::{Failure, Feed, News};
use tilereel_engine::{Dealt, Event, Id};

use crate::api::Api;
use crate::error::Result;

/// Asking again and again passes any proxy, where a stream may be held back.
const INTERVAL: Duration = Duration::from_millis(200);
const AFTER_TROUBLE: Duration = Duration::from_secs(2);

pub(crate) struct OnlineFeed {
    api: Api,
    id: Id,
    moves: usize,
    /// What was dealt when following began, with the latest lists of pieces and holes.
    dealt: Dealt,
    is_over: bool,
    next_look: Instant,
}

impl OnlineFeed {
    /// Follows a game of which so many `moves` are known, and what they `dealt`.
    pub(crate) fn new(api: Api, id: Id, moves: usize, dealt: Dealt) -> Self {
        Self { api, id, moves, dealt, is_over: false, next_look: Instant::now() }
    }

    fn look(&mut self) -> Result<Vec<News>> {
        let history = self.api.history_after(self.id, self.moves, self.dealt.spawns.len())?;
        if history.over {
            let log = self.api.log(self.id)?;
            tilereel_receipt::check(&log).map_err(|misfit| self.api.garbled(misfit))?;
            self.is_over = true;
            return Ok(vec![News::Finished(log)]);
        }
        if history.moves.is_empty() {
            return Ok(vec![News::Trouble(None)]);
        }
        let dealt = history.revealed();
        if !dealt.pieces.starts_with(&self.dealt.pieces)
            || !dealt.holes.starts_with(&self.dealt.holes)
        {
            return Err(self.api.garbled("it changed pieces or rows that were already played"));
        }
        self.dealt.pieces.clone_from(&dealt.pieces);
        self.dealt.holes.clone_from(&dealt.holes);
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
                Ok(Some(vec![error.as_trouble()]))
            }
            news => Ok(Some(news?)),
        }
    }
}
