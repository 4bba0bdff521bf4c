//! Seeking in a log.

use crate::verify::replay;
use crate::{Dealt, Event, Game, Invalid, Log};

/// Seeking replays at most this many moves: well under a millisecond.
const KEYFRAME_MOVES: usize = 2048;

/// A log whose moves are all possible, with the game at any of them close at hand.
#[derive(Clone, Debug)]
pub struct Timeline {
    log: Log,
    keyframes: Vec<Game>,
    end: Game,
}

impl Timeline {
    /// Replays `log` once. Its claim is not checked.
    pub fn new(log: Log) -> Result<Self, Invalid> {
        Self::from_start(Game::start(log.header())?, log)
    }

    /// The same for a game whose seed a referee keeps, from what it has `dealt` so far.
    pub fn new_dealt(log: Log, dealt: &Dealt) -> Result<Self, Invalid> {
        Self::from_start(Game::start_dealt(log.header(), dealt)?, log)
    }

    fn from_start(mut game: Game, log: Log) -> Result<Self, Invalid> {
        let mut keyframes = Vec::new();
        for first in (0..=log.len()).step_by(KEYFRAME_MOVES) {
            keyframes.push(game.clone());
            replay(&mut game, &log, first..log.len().min(first + KEYFRAME_MOVES))?;
        }
        Ok(Self { log, keyframes, end: game })
    }

    /// Adds an event of a game that is still being played. An impossible move changes nothing.
    pub fn append(&mut self, event: Event) -> Result<(), Invalid> {
        if let Event::Move(step) = event {
            let (at, mut game) = (self.log.len() + 1, self.end.clone());
            if let Err(why) = game.play(step) {
                return Err(Invalid::Move { at, code: step.code, why, game });
            }
            if at.is_multiple_of(KEYFRAME_MOVES) {
                self.keyframes.push(game.clone());
            }
            self.end = game;
        }
        self.log.append(event);
        Ok(())
    }

    /// Takes in what the referee has dealt since.
    pub fn reveal(&mut self, dealt: &Dealt) {
        self.keyframes.iter_mut().chain([&mut self.end]).for_each(|game| game.reveal(dealt));
    }

    /// The log.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The game after the first `moves` moves of the log, or after all if it has fewer.
    pub fn after(&self, moves: usize) -> Game {
        if moves >= self.log.len() {
            return self.end.clone();
        }
        let keyframe = moves / KEYFRAME_MOVES;
        let mut game = self.keyframes[keyframe].clone();
        replay(&mut game, &self.log, keyframe * KEYFRAME_MOVES..moves)
            .expect("these moves were possible when the timeline was made");
        game
    }
}
