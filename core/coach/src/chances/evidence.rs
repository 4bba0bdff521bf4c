//! What a game's moves show of its player's strength.

use tilereel_engine::tiles::{Board, Direction};

use super::outlook::Outlook;
use crate::tiles::{TRAINED_ON, covers};

/// At most this many moves are looked at, evenly spread.
const SAMPLE: usize = 500;
/// No move counts as losing more than this share, so one blunder decides nothing.
const MOST_LOST: f32 = 0.2;
/// The count starts as if random moves had lost this much, which steadies it in a short game.
const PRIOR: f32 = 0.3;
/// The share of that which the player is taken to have lost.
const MIDDLING: f32 = 0.25;

/// What a player's strength is estimated from.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// The network's value that their moves lost, as a share of what random moves would have lost.
    pub value_lost: f32,
    /// The same for the heuristic's health.
    pub health_lost: f32,
    /// How far the health after their moves was below 100, on average, as a share.
    pub disorder: f32,
    /// The exponent of the largest tile that they made.
    pub largest: u32,
}

impl Evidence {
    /// What these slides on these boards show.
    pub fn of(moves: &[(Board, Direction)]) -> Self {
        let (mut value, mut health) = (Losses::new(), Losses::new());
        let (mut healths, mut count) = (0.0, 0.0_f32);
        let sample = moves.iter().step_by(moves.len().div_ceil(SAMPLE).max(1));
        for (board, played) in sample.filter(|(board, _)| covers(board, TRAINED_ON)) {
            let slides = Outlook::of_slides(board, 1);
            let best_health = slides.iter().map(|slide| slide.health).fold(0.0, f32::max);
            for slide in &slides {
                let (choices, is_played) = (slides.len(), slide.direction == *played);
                value.add(
                    (slide.best_value - slide.value) / slide.best_value.max(1.0),
                    choices,
                    is_played,
                );
                health.add((best_health - slide.health) / 100.0, choices, is_played);
                if is_played {
                    healths += slide.health;
                    count += 1.0;
                }
            }
        }
        let largest = moves.iter().map(|(board, _)| board.largest()).fold(1, u64::max).ilog2();
        let disorder = 1.0 - healths / (100.0 * count.max(1.0));
        Self { value_lost: value.share(), health_lost: health.share(), disorder, largest }
    }
}

struct Losses {
    played: f32,
    at_random: f32,
}

impl Losses {
    fn new() -> Self {
        Self { played: MIDDLING * PRIOR, at_random: PRIOR }
    }

    /// Takes in what one of so many `choices` loses.
    fn add(&mut self, loss: f32, choices: usize, is_played: bool) {
        let loss = loss.min(MOST_LOST);
        self.at_random += loss / choices as f32;
        if is_played {
            self.played += loss;
        }
    }

    fn share(&self) -> f32 {
        self.played / self.at_random
    }
}
