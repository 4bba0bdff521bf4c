//! The model that turns what is known of a slide into a chance. `benches/chances` fits it.
//!
//! A chance is `exp(-hazard)`. The hazard has a part for each tile still to be made, which depends
//! on the player's level, and a part for each sign of trouble on the board now.

use std::f32::consts::LN_2;

use super::evidence::Evidence;
use super::outlook::Outlook;

/// The model as it is shipped.
pub const FITTED: Survival = Survival {
    par: [
        6361.4, 6709.5, 7494.4, 8201.2, 8687.1, 9562.0, 10456.1, 11376.7, 12210.2, 12702.2,
        13085.1, 13656.4, 14470.4, 15191.3, 16356.9, 18055.2, 19069.1, 19831.7, 20229.0, 20614.5,
        21212.8, 21607.4, 22023.6, 22580.1, 23411.0, 23607.5, 23833.3, 24489.5, 25736.5, 26022.3,
        25560.3, 25560.3,
    ],
    level: [16.041, 9.046, 0.228, 0.174],
    stages: [0.065, 0.750, 3.496, -0.431, 4.288, 0.264],
    troubles: [
        [-1.094, 1.330, 0.652, 1.132],
        [-1.553, -0.629, 0.741, 1.800],
        [0.151, 1.284, 2.689, 2.838],
    ],
};

/// A player's level is never put further than this below the largest tile that they made. Both
/// judges underrate a sound style that is not their own.
const LUCKIEST: f32 = 1.0;
/// The model gives tiles from this exponent up a hazard of their own: few players get there.
const HARDEST: u32 = 15;

/// The model's numbers. Each is named where it is used.
#[derive(Clone, Copy, Debug)]
pub struct Survival {
    /// The final score that a board in good order promises, for each [`Self::SPAN`] of its sum.
    pub par: [f32; 32],
    /// How a player's level follows from their moves.
    pub level: [f32; 4],
    /// How hard each tile is to make.
    pub stages: [f32; 6],
    /// What it costs to be below par, to be behind the best slide, and to be in poor health.
    pub troubles: [[f32; 4]; 3],
}

impl Survival {
    /// How wide a span of sums each entry of `par` stands for.
    pub const SPAN: f32 = 1024.0;

    /// The exponent of the tile that such a player reaches in about half of their games.
    pub fn level(&self, evidence: &Evidence) -> f32 {
        let [best, fall, by_value, by_health] = self.level;
        let lost = evidence.value_lost.powf(by_value) * evidence.health_lost.powf(by_health);
        (best - fall * lost.min(1.0)).max(evidence.largest as f32 - LUCKIEST)
    }

    /// The chance of making the tile with the exponent `goal`, which the board does not have yet.
    pub fn chance(&self, level: f32, outlook: &Outlook, goal: u32) -> f32 {
        if outlook.value <= 0.0 {
            return 0.0;
        }
        let [growth, growth_by_weakness, hardest, half_way, sharpness, shelter] = self.stages;
        let weakness = (16.0 - level) / 4.0;
        let stage = |tile: u32| {
            let beyond = (tile as f32 - level) * (growth + growth_by_weakness * weakness);
            LN_2 * (beyond + if tile >= HARDEST { hardest } else { 0.0 }).exp()
        };
        let next = outlook.largest + 1;
        let progress = outlook.sum.log2() - next as f32;
        let remaining = 1.0 / (1.0 + (sharpness * (progress - half_way)).exp());
        let stages = remaining * stage(next) + (next + 1..=goal).map(stage).sum::<f32>();

        let lateness = (outlook.sum.log2() - 12.0) / 4.0;
        let hazard = |(sign, [scale, by_weakness, by_lateness, power]): (f32, [f32; 4])| {
            (scale + by_weakness * weakness + by_lateness * lateness).exp() * sign.powf(power)
        };
        let troubles: f32 = self.signs(outlook).into_iter().zip(self.troubles).map(hazard).sum();
        // A goal that is almost reached may come before the trouble tells.
        let exposure = if goal == next { remaining.powf(shelter) } else { 1.0 };
        (-stages - exposure * troubles).exp()
    }

    fn signs(&self, outlook: &Outlook) -> [f32; 3] {
        let shortfall = |wanted: f32| (wanted / outlook.value).max(1.0).ln();
        let par = self.par(outlook.judged_sum) - outlook.earned;
        [shortfall(par), shortfall(outlook.best_value), 1.0 - outlook.health / 100.0]
    }

    fn par(&self, sum: f32) -> f32 {
        let last = self.par.len() - 1;
        let place = (sum / Self::SPAN - 0.5).clamp(0.0, last as f32);
        let (below, above) = (self.par[place as usize], self.par[last.min(place as usize + 1)]);
        below + place.fract() * (above - below)
    }
}
