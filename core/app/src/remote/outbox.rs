//! The moves that are on their way to a referee.
//!
//! One request is on its way at a time, with all the moves that are waiting. Each names how many
//! came before it, so sending it again is always safe.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};

use tilereel_engine::{Dealt, Event, Move};
use tilereel_protocol::limits::BATCH_MOVES;
use tilereel_protocol::{Code, History, Listing, Moves, State};

use super::{Garbled, Known, so_far};
use crate::ports::News;

/// A move, with the number of times that the game had diverged when it was made.
pub struct Outgoing(Move, u32);

/// The app's end: it takes the news, and so knows which game each move was made in.
pub struct Inbox {
    news: Receiver<News>,
    divergences: u32,
}

impl Inbox {
    /// An empty one, and the way to fill it.
    pub fn new() -> (Sender<News>, Self) {
        let (sender, news) = mpsc::channel();
        (sender, Self { news, divergences: 0 })
    }

    /// The next news, if any has come.
    pub fn poll(&mut self) -> Option<News> {
        let news = self.news.try_recv().ok()?;
        self.divergences += u32::from(matches!(news, News::Diverged(..)));
        Some(news)
    }

    /// `event` as it goes to the [`Outbox`], if it is a move.
    pub fn outgoing(&self, event: &Event) -> Option<Outgoing> {
        let Event::Move(step) = event else { return None };
        Some(Outgoing(*step, self.divergences))
    }
}

/// Moves that now stand, and what they dealt.
pub struct Accepted {
    /// A character for each.
    pub moves: String,
    /// Their tiles, or the latest list of pieces.
    pub dealt: Dealt,
}

/// The sender's end: the moves that the referee has not acknowledged.
pub struct Outbox {
    real_time: bool,
    known: Known,
    unsent: VecDeque<Move>,
    divergences: u32,
}

impl Outbox {
    /// For a `game` that opens after so many `moves`, which have `dealt` this.
    pub fn new(game: &Listing, moves: usize, dealt: &Dealt) -> Self {
        Self {
            real_time: game.game.real_time(),
            known: Known { moves, spawns: dealt.spawns.len() },
            unsent: VecDeque::new(),
            divergences: 0,
        }
    }

    /// How many moves the referee has acknowledged.
    pub fn at(&self) -> usize {
        self.known.moves
    }

    /// Whether no move is waiting.
    pub fn is_empty(&self) -> bool {
        self.unsent.is_empty()
    }

    /// Adds a move, unless it was made in a game that has since diverged.
    pub fn queue(&mut self, Outgoing(step, divergences): Outgoing) {
        if divergences == self.divergences {
            self.unsent.push_back(step);
        }
    }

    /// What to send next, if any move is waiting.
    pub fn request(&self) -> Option<Moves> {
        let batch = self.unsent.iter().take(BATCH_MOVES);
        (!self.is_empty()).then(|| Moves {
            at: self.at(),
            moves: batch.clone().map(|step| char::from(step.code)).collect(),
            ms: self.real_time.then(|| batch.map(|step| step.gap_ms).collect()),
        })
    }

    /// Takes the answer to `request`. If that does not say what became of the moves, or the game is
    /// over, this gives `None`, and the history from [`at`](Self::at) is to be
    /// [recognised](Self::recognise).
    pub fn settle(
        &mut self,
        request: &Moves,
        state: &State,
        refusal: Option<Code>,
    ) -> Result<Option<Accepted>, Garbled> {
        let sent = request.moves.len();
        let standing = state.listing.at.checked_sub(request.at).filter(|&count| count <= sent);
        let Some(count) = standing.filter(|_| !state.listing.over) else { return Ok(None) };
        // A slide that was typed ahead could not be made. The app finds the same.
        let was_impossible = refusal == Some(Code::ImpossibleMove) && !self.real_time;
        let all_stand = refusal.is_none() && count == sent;
        if !(all_stand || was_impossible || refusal == Some(Code::AheadOfClock)) {
            return Ok(None);
        }
        let accepted = self.accept(count, state.revealed())?;
        if was_impossible {
            self.unsent.pop_front();
        }
        Ok(Some(accepted))
    }

    /// Accepts the moves of `history` if they are the ones that are waiting, as they are when an
    /// answer was lost. If they are not and the game goes on, it must [diverge](Self::diverge).
    pub fn recognise(&mut self, history: History) -> Result<Option<Accepted>, Garbled> {
        let count = history.moves.len();
        // In a game of turns, the times are the referee's own.
        let is_ours = |(theirs, ours): (Move, &Move)| {
            if self.real_time { theirs == *ours } else { theirs.code == ours.code }
        };
        let agreeing = history.steps().zip(&self.unsent).take_while(|&pair| is_ours(pair)).count();
        if count == 0 || agreeing < count {
            return Ok(None);
        }
        self.accept(count, self.known.news_in(history).revealed()).map(Some)
    }

    /// Drops the waiting moves, and goes on from the whole `history`. Gives what to tell the app.
    pub fn diverge(&mut self, game: &Listing, history: &History) -> News {
        self.known = Known { moves: history.moves.len(), spawns: history.spawns.len() };
        self.divergences += 1;
        self.unsent.clear();
        News::Diverged(so_far(game, history), history.revealed())
    }

    fn accept(&mut self, count: usize, dealt: Dealt) -> Result<Accepted, Garbled> {
        let slid =
            !self.real_time && self.unsent.iter().take(count).any(|step| step.code != Move::END);
        if slid && dealt.spawns.is_empty() {
            return Err(Garbled("it dealt no tile"));
        }
        self.known.moves += count;
        self.known.spawns += dealt.spawns.len();
        let moves = self.unsent.drain(..count).map(|step| char::from(step.code)).collect();
        Ok(Accepted { moves, dealt })
    }
}
