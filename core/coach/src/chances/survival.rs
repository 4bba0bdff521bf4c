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
        7627.1, 8483.4, 9150.8, 9703.9, 10339.8, 10973.1, 11829.1, 12544.7, 13193.2, 13781.7,
        14310.4, 14748.2, 15643.5, 16278.6, 17253.0, 18240.1, 20189.4, 20521.9, 20765.7, 21014.4,
        21352.7, 21654.5, 21987.3, 22546.1, 23079.3, 23272.6, 23916.9, 23973.9, 24827.8, 24683.3,
        24583.3, 24583.3,
    ],
    level: [17.273, 9.334, 0.268, 0.218, 1.511],
    stages: [0.680, 1.664, 3.496, -0.219, 5.438, 0.143],
    troubles: [
        [-1.787, 1.630, 1.105, 0.397],
        [-1.553, -0.153, 1.661, 0.798],
        [-0.601, 1.278, 2.576, 2.388],
    ],
};

/// A player's level is never put further than this below the largest tile that they made. The
/// network and the heuristic both underrate a sound style that is not their own.
const LUCKIEST: f32 = 1.0;
/// Both also make errors of their own, so losing much less than this shows no further strength.
const VALUE_DOUBT: f32 = 0.02;
const HEALTH_DOUBT: f32 = 0.2;
/// The model gives tiles from this exponent up a hazard of their own: few players get there.
const HARDEST: u32 = 15;

/// The model's numbers. Each is named where it is used.
#[derive(Clone, Copy, Debug)]
pub struct Survival {
    /// The final score that a board in good order promises, for each [`Self::SPAN`] of its sum.
    pub par: [f32; 32],
    /// How a player's level follows from their moves.
    pub level: [f32; 5],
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
        let [best, fall, by_value, by_health, by_disorder] = self.level;
        let value = (evidence.value_lost + VALUE_DOUBT).powf(by_value);
        let health = (evidence.health_lost + HEALTH_DOUBT).powf(by_health);
        let level = best - fall * (value * health).min(1.0) - by_disorder * evidence.disorder;
        level.max(evidence.largest as f32 - LUCKIEST)
    }

    /// The chance of making the tile with the exponent `goal`, which the board does not have yet.
    pub fn chance(&self, level: f32, outlook: &Outlook, goal: u32) -> f32 {
        if outlook.value <= 0.0 {
            return 0.0;
        }
        let [growth, contrast, hardest, half_way, sharpness, shelter] = self.stages;
        // Both are scaled to be near 1, which keeps the fit steady.
        let (weakness, lateness) = ((16.0 - level) / 4.0, (outlook.sum.log2() - 12.0) / 4.0);
        let stage = |tile: u32| {
            let beyond = (tile as f32 - level) * growth;
            LN_2 * (beyond + if tile >= HARDEST { hardest } else { 0.0 }).exp()
        };
        let next = outlook.largest + 1;
        let progress = outlook.sum.log2() - next as f32;
        let remaining = 1.0 / (1.0 + (sharpness * (progress - half_way)).exp());
        let stages = remaining * stage(next) + (next + 1..=goal).map(stage).sum::<f32>();

        let hazard = |(sign, [scale, by_weakness, by_lateness, power]): (f32, [f32; 4])| {
            (scale + by_weakness * weakness + by_lateness * lateness).exp() * sign.powf(power)
        };
        let troubles: f32 = self.signs(outlook).into_iter().zip(self.troubles).map(hazard).sum();
        // A goal that is almost reached may come before the trouble tells.
        let exposure = if goal == next { remaining.powf(shelter) } else { 1.0 };
        (-(stages + exposure * troubles).powf(contrast)).exp()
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
