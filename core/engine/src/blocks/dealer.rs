//! The order of the pieces.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Piece;
use crate::Dice;

/// How many pieces are known ahead. Looking ahead does not change the order.
const LOOKAHEAD: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    /// Dealt before the dice deal any.
    given: Arc<[Piece]>,
    given_used: usize,
    /// `None` while a referee keeps the seed.
    dice: Option<Dice>,
    in_bags: bool,
    queue: VecDeque<Piece>,
    dealt: usize,
}

impl Dealer {
    pub(super) fn new(given: &str, dice: Option<Dice>, in_bags: bool) -> Self {
        let given = pieces(given);
        Self { given, given_used: 0, dice, in_bags, queue: VecDeque::new(), dealt: 0 }
    }

    /// The next piece, unless a referee has yet to reveal it.
    pub(super) fn deal(&mut self) -> Option<Piece> {
        self.fill_queue();
        self.dealt += 1;
        self.queue.pop_front()
    }

    pub(super) fn can_run_out(&self) -> bool {
        self.dice.is_none()
    }

    pub(super) fn upcoming(&self) -> impl Iterator<Item = Piece> {
        self.queue.iter().copied().take(LOOKAHEAD)
    }

    /// Every piece that was dealt, and so many more.
    pub(super) fn sequence(&self, more: usize) -> impl Iterator<Item = Piece> {
        let mut again = Self { given_used: 0, queue: VecDeque::new(), ..self.clone() };
        if let Some(dice) = &mut again.dice {
            dice.rewind(0);
        }
        std::iter::from_fn(move || again.deal()).take(self.dealt + more)
    }

    /// Takes a longer list of the pieces from the first.
    pub(super) fn reveal(&mut self, letters: &str) {
        if letters.len() > self.given.len() {
            self.given = pieces(letters);
            self.fill_queue();
        }
    }

    fn fill_queue(&mut self) {
        while self.queue.len() <= LOOKAHEAD {
            if let Some(&piece) = self.given.get(self.given_used) {
                self.given_used += 1;
                self.queue.push_back(piece);
                continue;
            }
            let Some(dice) = &mut self.dice else { return };
            if self.in_bags {
                let mut bag = Piece::ALL;
                for place in (1..bag.len()).rev() {
                    bag.swap(place, dice.below(place as u32 + 1) as usize);
                }
                self.queue.extend(bag);
            } else {
                self.queue.push_back(Piece::ALL[dice.below(7) as usize]);
            }
        }
    }
}

fn pieces(letters: &str) -> Arc<[Piece]> {
    letters.chars().filter_map(Piece::from_letter).collect()
}
