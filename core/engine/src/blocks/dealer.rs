//! The order of the pieces.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Piece;
use crate::dice::Dice;

/// How many pieces are known ahead. Looking ahead does not change the order.
const LOOKAHEAD: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    /// Dealt before the dice deal any.
    given: Arc<[Piece]>,
    given_used: usize,
    dice: Dice,
    in_bags: bool,
    queue: VecDeque<Piece>,
}

impl Dealer {
    pub(super) fn new(given: Arc<[Piece]>, dice: Dice, in_bags: bool) -> Self {
        Self { given, given_used: 0, dice, in_bags, queue: VecDeque::new() }
    }

    pub(super) fn deal(&mut self) -> Piece {
        while self.queue.len() <= LOOKAHEAD {
            self.refill();
        }
        self.queue.pop_front().expect("the queue was just refilled")
    }

    pub(super) fn upcoming(&self) -> impl Iterator<Item = Piece> {
        self.queue.iter().copied().take(LOOKAHEAD)
    }

    fn refill(&mut self) {
        if let Some(&piece) = self.given.get(self.given_used) {
            self.given_used += 1;
            self.queue.push_back(piece);
        } else if self.in_bags {
            let mut bag = Piece::ALL;
            for place in (1..bag.len()).rev() {
                bag.swap(place, self.dice.below(place as u32 + 1) as usize);
            }
            self.queue.extend(bag);
        } else {
            self.queue.push_back(Piece::ALL[self.dice.below(7) as usize]);
        }
    }
}
