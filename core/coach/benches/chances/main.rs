//! Whether the chances on 4x4 come true, and the fitting of the model behind them.

#[path = "../../tests/common/mod.rs"]
mod common;
mod fit;
mod samples;

use clap::Parser;
use samples::{PLAYERS, Sample};
use tilereel_coach::fitting::{FITTED, Survival};

/// Plays games of many strengths, and sets the chances in them against what happened.
#[derive(Parser)]
struct Arguments {
    /// How many games each player plays.
    #[arg(long, default_value_t = 50)]
    games: u32,
    /// Fit the model to other games than those that check it, and print it.
    #[arg(long)]
    fit: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { games, fit, .. } = Arguments::parse();
    let samples = samples::play(if fit { "fit" } else { "check" }, games);
    let model = if fit { fit::fit(&samples) } else { FITTED };
    if fit {
        let Survival { par, level, stages, troubles } = model;
        println!("par: {par:.0?},\nlevel: {level:.3?},");
        println!("stages: {stages:.3?},\ntroubles: {troubles:.3?},\n");
    }

    let (blunders, samples): (Vec<_>, Vec<_>) = samples.into_iter().partition(|it| it.blunder);
    println!("| called | positions | mean chance | came true |\n|---|---|---|---|");
    for tenth in 0..=10_u8 {
        let called = |sample: &&Sample| (10.0 * sample.chance(&model)).round() == f32::from(tenth);
        print_row(&format!("{}%", 10 * tenth), samples.iter().filter(called), &model);
    }
    print_row("after a blunder", blunders.iter(), &model);
    println!("\n| player | positions | mean chance | came true |\n|---|---|---|---|");
    for (index, (style, slips, _)) in PLAYERS.iter().enumerate() {
        let own = samples.iter().filter(|sample| sample.player == index);
        print_row(&format!("{style:?}, {slips} slips in 1,000"), own, &model);
    }
}

fn print_row<'a>(label: &str, samples: impl Iterator<Item = &'a Sample>, model: &Survival) {
    let (mut count, mut called, mut reached) = (0.0, 0.0, 0.0);
    for sample in samples {
        count += 1.0;
        called += f64::from(sample.chance(model));
        reached += f64::from(sample.reached);
    }
    let [called, reached] = [called, reached].map(|sum| 100.0 * sum / count);
    println!("| {label} | {count} | {called:.1}% | {reached:.1}% |");
}
