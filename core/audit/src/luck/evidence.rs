//! A test that holds at any length, by betting against fair dice.
//!
//! A gambler with a purse of 1 makes fair bets on each tile. By Ville's inequality, fair dice ever
//! let the purse reach `k` with a probability of at most `1 / k`. That holds however the player
//! moves and whenever the game ends, though both depend on the tiles.

/// Half of the purse is staked at once. Half of the rest is staked within this many tiles, and so
/// on ever more slowly, so that luck which only starts late is still seen.
const PATIENCE: f64 = 500.0;
/// Winnings past this are given up, which keeps them finite and only errs towards innocence.
const RICHEST: f64 = 1e100;

pub(super) struct Evidence {
    stakes: Vec<f64>,
    /// The part of the purse that is not staked yet.
    reserve: f64,
    rounds: f64,
    highest: f64,
}

impl Evidence {
    pub(super) fn new(bets: usize) -> Self {
        Self { stakes: vec![0.0; bets], reserve: 1.0, rounds: 0.0, highest: 1.0 }
    }

    /// Multiplies each stake by its payout, whose mean under fair dice must be 1.
    pub(super) fn settle(&mut self, payouts: impl IntoIterator<Item = f64>) {
        let reserve = 0.5 * PATIENCE / (PATIENCE + self.rounds);
        let deposit = (self.reserve - reserve) / self.stakes.len() as f64;
        (self.reserve, self.rounds) = (reserve, self.rounds + 1.0);
        for (stake, payout) in self.stakes.iter_mut().zip(payouts) {
            *stake = ((*stake + deposit) * payout).min(RICHEST);
        }
        self.highest = self.highest.max(reserve + self.stakes.iter().sum::<f64>());
    }

    /// At most this share of fair games gives evidence as strong.
    pub(super) fn probability(&self) -> f64 {
        1.0 / self.highest
    }
}
