//! A replay that shows every lock, including those that time brings about between two moves.

use tilereel_engine::blocks::{Blocks, Lock};
use tilereel_engine::{Game, Log, Move, Rules};

/// Something that a replay has come to.
pub(super) enum Moment<'a> {
    /// The move at this place in the log, from 1, is about to be played.
    Before(usize, u8, &'a Blocks),
    /// That move was played, and the piece is still falling.
    Steered(&'a Blocks),
    /// A piece locked.
    Locked(&'a Lock, &'a Blocks),
}

pub(super) struct Replay {
    game: Blocks,
    ms: u64,
    pieces: u64,
}

impl Replay {
    /// `None` unless the log is of blocks.
    pub(super) fn start(log: &Log) -> Option<Self> {
        let game = Game::start(log.header()).ok()?.state().cloned()?;
        Some(Self { game, ms: 0, pieces: 0 })
    }

    /// The play time so far.
    pub(super) fn ms(&self) -> u64 {
        self.game.outcome().ms
    }

    /// Plays the move at the place `at`. `None` if it is impossible, or the game ends before it.
    pub(super) fn play(
        &mut self,
        at: usize,
        step: Move,
        see: &mut impl FnMut(Moment),
    ) -> Option<()> {
        let due = self.ms + u64::from(step.gap_ms);
        while self.ms < due {
            let until = self.game.deadline_ms()?.min(due);
            self.apply(Move { code: Move::WAIT, gap_ms: (until - self.ms) as u32 }, see)?;
        }
        if step.code != Move::WAIT && step.code != Move::END {
            see(Moment::Before(at, step.code, &self.game));
            let pieces = self.pieces;
            self.apply(Move { gap_ms: 0, ..step }, see)?;
            if self.pieces == pieces {
                see(Moment::Steered(&self.game));
            }
        }
        Some(())
    }

    fn apply(&mut self, step: Move, see: &mut impl FnMut(Moment)) -> Option<()> {
        self.game.play(step).ok()?;
        self.ms += u64::from(step.gap_ms);
        let blocks = &self.game;
        if blocks.pieces() > self.pieces {
            see(Moment::Locked(blocks.last_lock()?, blocks));
            self.pieces = blocks.pieces();
        }
        Some(())
    }
}
