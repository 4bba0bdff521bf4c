//! What the review makes of four kinds of player.

#[path = "../tests/common/mod.rs"]
mod common;

use clap::Parser;
use common::{Style, header, review_tiles};
use tilereel_coach::Grade;

/// Plays and reviews games in each style, and prints a table.
#[derive(Parser)]
struct Arguments {
    /// How many games each player plays.
    #[arg(long, default_value_t = 10)]
    games: u32,
    /// The game and its options, such as "1024 size=5x5".
    #[arg(long, default_value = "2048")]
    rules: String,
    /// Grade by health at this depth, instead of by chances.
    #[arg(long)]
    depth: Option<u8>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

const PLAYERS: [(&str, Style); 4] = [
    ("random", Style::Random),
    ("greedy", Style::Greedy),
    ("shallow (depth 1)", Style::Heuristic(Some(1))),
    ("deep (depth 3)", Style::Heuristic(Some(3))),
];

fn main() {
    let Arguments { games, rules, depth, .. } = Arguments::parse();
    println!(
        "| player | mean score | mean accuracy | range | inaccuracies | mistakes | blunders |"
    );
    println!("{}|", "|---".repeat(7));
    for (name, style) in PLAYERS {
        let (mut score, mut moves) = (0, 0);
        let (mut accuracies, mut grades) = (Vec::new(), Vec::new());
        for game in 1..=games {
            let (log, game) = style.play(header(&rules, &format!("accuracy-{game}")), 20_000);
            let review = review_tiles(&log, depth);
            score += game.outcome().score;
            moves += log.len();
            accuracies.push(review.accuracy);
            grades.extend(review.mistakes.iter().map(|mistake| mistake.grade));
        }
        accuracies.sort_by(f64::total_cmp);
        let mean = accuracies.iter().sum::<f64>() / f64::from(games);
        let (least, most) = (accuracies[0], accuracies[accuracies.len() - 1]);
        let rates = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder].map(|grade| {
            let count = grades.iter().filter(|&&given| given == grade).count();
            format!("{:.1}", 1000.0 * count as f64 / moves as f64)
        });
        let (score, rates) = (score / u64::from(games), rates.join(" | "));
        println!("| {name} | {score} | {mean:.1} | {least:.1} to {most:.1} | {rates} |");
    }
    println!("\nGrades are counted in 1,000 moves.");
}
