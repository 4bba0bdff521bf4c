//! The model that makes what happened likeliest.

use std::array::from_fn;

use tilereel_coach::fitting::{Evidence, FITTED, Survival};
use tilereel_engine::Dice;

use crate::common::Style;
use crate::samples::{PLAYERS, Sample};

const STEPS: u16 = 2000;
const BATCH: usize = 200;
const FIRST_RATE: f32 = 0.03;
const NUDGE: f32 = 0.003;

/// Adam on batches of samples, from the shipped weights, with slopes by finite differences.
pub(crate) fn fit(samples: &[Sample]) -> Survival {
    // The largest tile of a game is what is to be foretold, so the fit must not lean on it.
    let blind = |sample: &Sample| Sample {
        evidence: Evidence { largest: 0, ..sample.evidence },
        ..*sample
    };
    let samples: Vec<Sample> = samples.iter().map(blind).collect();
    let mut model = Survival { par: par(&samples), ..FITTED };
    let mut dice = Dice::new("batches");
    let mut moments = vec![(0.0, 0.01_f32); weights(&mut model).len()];
    for step in 0..STEPS {
        let batch: [_; BATCH] = from_fn(|_| &samples[dice.below(samples.len() as u32) as usize]);
        let (before, loss) = (model, log_loss(&model, &batch));
        let rate = FIRST_RATE * f32::from(STEPS - step) / f32::from(STEPS);
        for (index, (mean, square)) in moments.iter_mut().enumerate() {
            let mut nudged = before;
            *weights(&mut nudged)[index] += NUDGE;
            let slope = (log_loss(&nudged, &batch) - loss) / NUDGE;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weights(&mut model)[index] -= rate * *mean / square.sqrt();
        }
    }
    model
}

fn weights(Survival { level, stages, troubles, .. }: &mut Survival) -> Vec<&mut f32> {
    level.iter_mut().chain(stages).chain(troubles.as_flattened_mut()).collect()
}

fn log_loss(model: &Survival, samples: &[&Sample]) -> f32 {
    let surprise = |sample: &&Sample| {
        let chance = sample.chance(model);
        -(1e-4 + if sample.reached { chance } else { 1.0 - chance }).ln()
    };
    samples.iter().map(surprise).sum::<f32>() / samples.len() as f32
}

/// In each span of sums, the final score that a tenth of the network's own positions promise more than.
fn par(samples: &[Sample]) -> [f32; 32] {
    let own = samples.iter().filter(|it| matches!(PLAYERS[it.player], (Style::Coach(_), ..4, _)));
    let mut last = 0.0;
    from_fn(|span| {
        let outlooks = own.clone().map(|sample| sample.outlook);
        let within = outlooks.filter(|it| (it.judged_sum / Survival::SPAN) as usize == span);
        let mut values: Vec<f32> = within.map(|it| it.earned + it.value).collect();
        values.sort_by(f32::total_cmp);
        last = values.get(values.len() * 9 / 10).copied().unwrap_or(last);
        last
    })
}
