//! Undo, at about a byte a move.
//!
//! The standing moves are kept in chapters, each with the position that it starts from. Undo
//! replays the last chapter without its last move. Closed chapters are shared between clones.

use std::sync::Arc;

use super::{Direction, Position, Tiles};
use crate::Impossible;
use crate::dice::Dice;

/// A chapter closes at this length, which bounds the cost of a clone and of the first undo.
pub(super) const CHAPTER: usize = 1024;
/// Undo splits the chapter that it replays into ones this short, so that further undos are cheap.
const SPLIT_CHAPTER: usize = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    open: Option<Chapter>,
}

#[derive(Clone)]
struct Chapter {
    start: Position,
    dice: u128,
    codes: Vec<u8>,
    before: Option<Arc<Chapter>>,
}

impl History {
    /// Forgets the moves of the open chapter past the first `moves`.
    pub(super) fn keep_of_open_chapter(&mut self, moves: usize) {
        if let Some(open) = &mut self.open {
            open.codes.truncate(moves);
        }
    }

    /// Takes out the last chapter that holds a move.
    fn take_chapter(&mut self) -> Option<Chapter> {
        loop {
            let mut last = self.open.take()?;
            self.open = last.before.take().map(Arc::unwrap_or_clone);
            if !last.codes.is_empty() {
                return Some(last);
            }
        }
    }
}

impl Tiles {
    pub(super) fn slide_and_remember(&mut self, direction: Direction) -> Result<(), Impossible> {
        if self.history.open.as_ref().is_none_or(|open| open.codes.len() >= CHAPTER) {
            self.open_chapter();
        }
        self.slide(direction)?;
        self.history.open.as_mut().expect("a chapter is open").codes.push(direction.code());
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Impossible> {
        let mut last = self.history.take_chapter().ok_or(Impossible::NothingToUndo)?;
        last.codes.pop();
        let listed_used = self.now.listed_used;
        self.now = last.start;
        if let Some(dice) = &mut self.dice {
            dice.rewind(last.dice);
        }
        for codes in last.codes.chunks(SPLIT_CHAPTER) {
            self.open_chapter();
            for direction in codes.iter().copied().filter_map(Direction::from_code) {
                self.slide_and_remember(direction).expect("it was possible the first time");
            }
        }
        // The list is never rewound: another move may need another tile.
        if self.now.listed_used != listed_used || last.codes.is_empty() {
            self.now.listed_used = listed_used;
            self.open_chapter();
        }
        Ok(())
    }

    /// Opens a chapter here, and gives its moves to be filled in.
    pub(super) fn open_chapter(&mut self) -> &mut Vec<u8> {
        let before = self.history.open.take().and_then(|mut open| {
            if open.codes.is_empty() { open.before.take() } else { Some(Arc::new(open)) }
        });
        let dice = self.dice.as_ref().map_or(0, Dice::position);
        let chapter = Chapter { start: self.now, dice, codes: Vec::new(), before };
        &mut self.history.open.insert(chapter).codes
    }
}

impl Drop for Chapter {
    /// Unlinks in a loop, because a long game has more chapters than the stack has frames.
    fn drop(&mut self) {
        while let Some(mut before) = self.before.take().and_then(Arc::into_inner) {
            self.before = before.before.take();
        }
    }
}

impl std::fmt::Debug for Chapter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Chapter").field("codes", &self.codes).finish_non_exhaustive()
    }
}
