//! Undo, at about a byte a move.
//!
//! The standing moves are kept in segments, each with the position that it starts from. Undo
//! replays the last segment without its last move. Closed segments are shared between clones.

use std::sync::Arc;

use super::{Direction, Position, Tiles};
use crate::Impossible;
use crate::dice::Dice;

/// A segment closes at this length, which bounds the cost of a clone and of the first undo.
pub(super) const SEGMENT: usize = 1024;
/// Undo splits the segment that it replays into ones this short, so that further undos are cheap.
const SPLIT_SEGMENT: usize = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    open: Option<Segment>,
}

#[derive(Clone)]
struct Segment {
    start: Position,
    dice: u128,
    codes: Vec<u8>,
    before: Option<Arc<Segment>>,
}

impl History {
    /// Forgets the moves of the open segment past the first `moves`.
    pub(super) fn keep_of_open_segment(&mut self, moves: usize) {
        if let Some(open) = &mut self.open {
            open.codes.truncate(moves);
        }
    }

    /// Takes out the last segment that holds a move.
    fn take_segment(&mut self) -> Option<Segment> {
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
        if self.history.open.as_ref().is_none_or(|open| open.codes.len() >= SEGMENT) {
            self.open_segment();
        }
        self.slide(direction)?;
        self.history.open.as_mut().expect("a segment is open").codes.push(direction.code());
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Impossible> {
        let mut last = self.history.take_segment().ok_or(Impossible::NothingToUndo)?;
        last.codes.pop();
        let listed_used = self.now.listed_used;
        self.now = last.start;
        if let Some(dice) = &mut self.dice {
            dice.rewind(last.dice);
        }
        for codes in last.codes.chunks(SPLIT_SEGMENT) {
            self.open_segment();
            for direction in codes.iter().copied().filter_map(Direction::from_code) {
                self.slide_and_remember(direction).expect("it was possible the first time");
            }
        }
        // The list is never rewound: another move may need another tile.
        if self.now.listed_used != listed_used || last.codes.is_empty() {
            self.now.listed_used = listed_used;
            self.open_segment();
        }
        self.splits.start_from(&self.now.board);
        Ok(())
    }

    /// Opens a segment here, and gives its moves to be filled in.
    pub(super) fn open_segment(&mut self) -> &mut Vec<u8> {
        let before = self.history.open.take().and_then(|mut open| {
            if open.codes.is_empty() { open.before.take() } else { Some(Arc::new(open)) }
        });
        let dice = self.dice.as_ref().map_or(0, Dice::position);
        let segment = Segment { start: self.now, dice, codes: Vec::new(), before };
        &mut self.history.open.insert(segment).codes
    }
}

impl Drop for Segment {
    /// Unlinks in a loop, because a long game has more segments than the stack has frames.
    fn drop(&mut self) {
        while let Some(mut before) = self.before.take().and_then(Arc::into_inner) {
            self.before = before.before.take();
        }
    }
}

impl std::fmt::Debug for Segment {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Segment").field("codes", &self.codes).finish_non_exhaustive()
    }
}
