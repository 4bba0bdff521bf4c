//! What the player can do to the falling piece.

use super::piece::Turn;
use super::time::MOST_RESETS;
use super::{Blocks, Point};
use crate::Impossible;

impl Blocks {
    /// One column to the left.
    pub const LEFT: u8 = b'L';
    /// One column to the right.
    pub const RIGHT: u8 = b'R';
    /// A quarter turn clockwise.
    pub const CLOCKWISE: u8 = b'C';
    /// A quarter turn anticlockwise.
    pub const ANTICLOCKWISE: u8 = b'A';
    /// A half turn.
    pub const FLIP: u8 = b'F';
    /// One row down.
    pub const SOFT_DROP: u8 = b'S';
    /// All the way down, and lock.
    pub const HARD_DROP: u8 = b'D';
    /// Swap with the held piece.
    pub const HOLD: u8 = b'H';

    pub(super) fn steer(&mut self, code: u8) -> Result<(), Impossible> {
        match code {
            Self::LEFT => self.shift(-1),
            Self::RIGHT => self.shift(1),
            Self::CLOCKWISE => self.turn(Turn::Clockwise),
            Self::ANTICLOCKWISE => self.turn(Turn::Anticlockwise),
            Self::FLIP => self.turn(Turn::Half),
            Self::SOFT_DROP => self.soft_drop(),
            Self::HARD_DROP => {
                self.hard_drop();
                Ok(())
            }
            Self::HOLD if !self.is_classic() => self.hold(),
            _ => Err(Impossible::Unknown),
        }
    }

    fn shift(&mut self, columns: i8) -> Result<(), Impossible> {
        let shifted = self.falling.placement.moved((columns, 0));
        if !self.field.fits(shifted) {
            return Err(Impossible::Blocked);
        }
        let was_resting = self.is_resting();
        self.falling.placement = shifted;
        self.falling.turned = None;
        self.reschedule_after_steering(was_resting, false);
        Ok(())
    }

    fn turn(&mut self, turn: Turn) -> Result<(), Impossible> {
        let turned = self.falling.placement.turned(turn);
        let kicks = self.falling.placement.kicks(turn).filter(|_| !self.is_classic());
        let may_rise = self.falling.resets <= MOST_RESETS;
        let (attempt, kick): (usize, Point) = std::iter::once((0, 0))
            .chain(kicks.into_iter().flatten())
            .enumerate()
            .find(|&(_, kick)| (may_rise || kick.1 <= 0) && self.field.fits(turned.moved(kick)))
            .ok_or(Impossible::Blocked)?;
        let was_resting = self.is_resting();
        self.falling.placement = turned.moved(kick);
        self.falling.turned = Some(attempt == 4);
        self.reschedule_after_steering(was_resting, kick.1 > 0);
        Ok(())
    }

    fn soft_drop(&mut self) -> Result<(), Impossible> {
        if self.is_resting() {
            return Err(Impossible::Blocked);
        }
        self.descend();
        self.score += u64::from(!self.is_classic());
        Ok(())
    }

    fn hard_drop(&mut self) {
        let landing = self.field.landing(self.falling.placement);
        let rows = u64::from(self.falling.placement.corner.1.abs_diff(landing.corner.1));
        if rows > 0 {
            self.falling.placement = landing;
            self.falling.turned = None;
        }
        if !self.is_classic() {
            self.score += 2 * rows;
        }
        self.lock();
    }

    fn hold(&mut self) -> Result<(), Impossible> {
        if !self.may_hold {
            return Err(Impossible::AlreadyHeld);
        }
        self.may_hold = false;
        match self.held.replace(self.falling.placement.piece) {
            Some(held) => self.enter(held),
            None => self.enter_next(),
        }
        Ok(())
    }
}
