//! Following a game while a referee deals it.

use std::time::Duration;

use tilereel_engine::{Dealt, Event};
use tilereel_protocol::History;
use tilereel_protocol::limits::GAME_MOVES;

use super::{Garbled, Known};
use crate::ports::News;

/// What a spectator has been told of a game.
pub struct Follower {
    known: Known,
    pieces: String,
    holes: Vec<u8>,
}

impl Follower {
    /// How often the referee is asked.
    pub const INTERVAL: Duration = Duration::from_millis(200);
    /// How long to wait when it could not answer.
    pub const AFTER_TROUBLE: Duration = Duration::from_secs(2);

    /// One who has been told the whole `history` so far.
    pub fn new(history: &History) -> Self {
        let known = Known { moves: history.steps().count(), spawns: history.spawns.len() };
        let Dealt { pieces, holes, .. } = history.revealed();
        Self { known, pieces, holes }
    }

    /// How many moves the next history must pass over.
    pub fn at(&self) -> usize {
        self.known.moves
    }

    /// The news in that `history`, of a game that is not over.
    pub fn take(&mut self, history: History) -> Result<Vec<News>, Garbled> {
        if history.moves.is_empty() {
            return Ok(vec![News::Trouble(None)]);
        }
        let history = self.known.news_in(history);
        let dealt = history.revealed();
        if !dealt.pieces.starts_with(&self.pieces) || !dealt.holes.starts_with(&self.holes) {
            return Err(Garbled("it changed pieces or rows that were already played"));
        }
        self.pieces.clone_from(&dealt.pieces);
        self.holes.clone_from(&dealt.holes);
        self.known.moves += history.steps().count();
        if self.known.moves > GAME_MOVES {
            return Err(Garbled("the game is longer than a referee allows"));
        }
        let moves = history.steps().map(|step| News::Event(Event::Move(step)));
        Ok([News::Trouble(None), News::Dealt(dealt)].into_iter().chain(moves).collect())
    }
}
