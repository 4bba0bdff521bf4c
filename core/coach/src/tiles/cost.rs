//! The evaluation: how much trouble a board is in, as a sum over its rows and columns.

use std::sync::LazyLock;

/// More exponents than any game can reach.
const EXPONENTS: usize = 64;

/// The evaluation that the coach plays by.
pub(super) static COSTS: LazyLock<Costs> = LazyLock::new(|| Costs::new(&TUNED));

const TUNED: Weights = Weights {
    tile: Curve { base: 280.0, scale: 74.9, power: 2.02 },
    inner_tile: Curve { base: 0.0, scale: 0.11, power: 3.88 },
    pair: Curve { base: 580.0, scale: 46.2, power: 2.67 },
    step: [
        Curve { base: 0.0, scale: 0.115, power: 3.74 },
        Curve { base: 0.0, scale: 7.1, power: 1.76 },
    ],
    reversal: [
        Curve { base: 0.0, scale: 339.0, power: 1.79 },
        Curve { base: 0.0, scale: 316.0, power: 1.98 },
    ],
    loss: Curve { base: 150_000.0, scale: 2000.0, power: 2.0 },
};

/// A weight that grows with a tile: `base + scale * exponent ^ power`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    pub(super) base: f64,
    pub(super) scale: f64,
    pub(super) power: f64,
}

/// What each feature of a line costs. Pairs are for a line along an edge, then for an inner one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// Each tile, so that merging pays.
    pub(super) tile: Curve,
    /// Each tile of an inner line, so that large tiles keep to the edges.
    pub(super) inner_tile: Curve,
    /// Taken off for two equal tiles with nothing between them.
    pub(super) pair: Curve,
    /// The difference between two unequal tiles with nothing between them.
    pub(super) step: [Curve; 2],
    /// The rises or the falls along a line, whichever are less: nothing if it is sorted.
    pub(super) reversal: [Curve; 2],
    /// Losing the game, by the largest tile.
    pub(super) loss: Curve,
}

/// Whole numbers, so that sums do not depend on their order.
type ByExponent = [i32; EXPONENTS];

/// [`Weights`], worked out for every tile.
pub(super) struct Costs {
    tile: ByExponent,
    inner_tile: ByExponent,
    pair: ByExponent,
    step: [ByExponent; 2],
    reversal: [ByExponent; 2],
    loss: ByExponent,
}

impl Costs {
    pub(super) fn new(weights: &Weights) -> Self {
        // Past this the curves go on straight, which keeps the largest board within 32 bits.
        const BEND: f64 = 20.0;
        let tabulate = |Curve { base, scale, power }| {
            std::array::from_fn(|exponent| {
                let exponent = exponent as f64;
                let height = exponent.min(BEND).powf(power) * (exponent / BEND).max(1.0);
                if exponent == 0.0 { 0 } else { (base + scale * height).round() as i32 }
            })
        };
        Self {
            tile: tabulate(weights.tile),
            inner_tile: tabulate(weights.inner_tile),
            pair: tabulate(weights.pair),
            step: weights.step.map(tabulate),
            reversal: weights.reversal.map(tabulate),
            loss: tabulate(weights.loss),
        }
    }

    /// The cost of a row or column of exponents.
    #[inline]
    pub(super) fn line(&self, exponents: impl IntoIterator<Item = u8>, inner: bool) -> i64 {
        let (step, reversal) = (&self.step[usize::from(inner)], &self.reversal[usize::from(inner)]);
        let (mut cost, mut rises, mut falls) = (0, 0, 0);
        let (mut last_cell, mut last_tile) = (None, 0);
        for cell in exponents.into_iter().map(|exponent| usize::from(exponent) % EXPONENTS) {
            let rise = i64::from(reversal[cell] - reversal[last_cell.unwrap_or(cell)]);
            rises += rise.max(0);
            falls -= rise.min(0);
            last_cell = Some(cell);
            if cell != 0 {
                let neighbour = match last_tile {
                    0 => 0,
                    last if last == cell => -self.pair[cell],
                    last => (step[cell] - step[last]).abs(),
                };
                cost += i64::from(
                    self.tile[cell] + self.inner_tile[cell] * i32::from(inner) + neighbour,
                );
                last_tile = cell;
            }
        }
        cost + rises.min(falls)
    }

    /// What losing costs, on top of the board's own cost, when this is the largest exponent.
    pub(super) fn loss(&self, largest: u8) -> f32 {
        self.loss[usize::from(largest)] as f32
    }
}
