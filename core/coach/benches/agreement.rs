//! Which players the warning of agreement with an engine catches, and what it costs.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Duration;

use clap::Parser;
use common::{Style, header};
use cpu_time::ThreadTime;
use tilereel_coach::Agreement;

/// Plays unmarked games with each player, and prints a table.
#[derive(Parser)]
struct Arguments {
    /// The depths of the network and of the heuristic.
    #[arg(long, value_delimiter = ',', default_value = "1,2,4,6,9,12")]
    depths: Vec<u8>,
    /// How many games each plays.
    #[arg(long, default_value_t = 5)]
    games: u32,
    /// The game and its options, such as "1024 size=5x5".
    #[arg(long, default_value = "2048")]
    rules: String,
    /// Stop each game after this many moves.
    #[arg(long, default_value_t = 1000)]
    moves: usize,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { depths, games, rules, moves, .. } = Arguments::parse();
    let ours = [Style::Coach, Style::Heuristic]
        .into_iter()
        .flat_map(|style| depths.iter().map(move |&depth| style(Some(depth))));
    println!("| player | games | measured | flagged | least | most | ms a game |");
    println!("{}|", "|---".repeat(7));
    for style in [Style::Random, Style::Greedy, Style::Corner].into_iter().chain(ours) {
        let (mut found, mut spent) = (Vec::new(), Duration::ZERO);
        for game in 1..=games {
            let (log, _) = style.play(header(&rules, &format!("agreement-{game}")), moves);
            let start = ThreadTime::now();
            found.extend(Agreement::of(&log));
            spent += start.elapsed();
        }
        let flagged = found.iter().filter_map(Agreement::warning).count();
        let percents = || found.iter().map(|it| 100 * it.same / it.choices);
        let [least, most] = [percents().min(), percents().max()].map(Option::unwrap_or_default);
        let (measured, ms) = (found.len(), (spent / games).as_millis());
        println!("| {style:?} | {games} | {measured} | {flagged} | {least}% | {most}% | {ms} |");
    }
}
