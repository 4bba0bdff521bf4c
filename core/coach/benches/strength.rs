//! Strength against time a move, on one core.

#[path = "../tests/common/mod.rs"]
mod common;

use clap::Parser;
use common::{Style, header};
use cpu_time::ThreadTime;

/// Plays games at each depth, and prints a table.
#[derive(Parser)]
struct Arguments {
    /// The depths to play at.
    #[arg(long, value_delimiter = ',', default_value = "1,3,5")]
    depths: Vec<u8>,
    /// How many games to play at each.
    #[arg(long, default_value_t = 20)]
    games: u64,
    /// Game i has the seed SEED-i, from 1.
    #[arg(long, default_value = "strength")]
    seed: String,
    /// The game and its options, such as "1024 size=5x5".
    #[arg(long, default_value = "2048")]
    rules: String,
    /// Stop each game after this many moves.
    #[arg(long, default_value_t = 100_000)]
    moves: usize,
    /// Play without the trained network.
    #[arg(long)]
    heuristic: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

const TILES: [u64; 5] = [2048, 4096, 8192, 16384, 32768];

fn main() {
    let Arguments { depths, games, seed, rules, moves: most, heuristic, .. } = Arguments::parse();
    let tiles = TILES.map(|tile| tile.to_string()).join(" | ");
    println!("| depth | games | ms a move | mean score | standard error | won | {tiles} |");
    println!("{}|", "|---".repeat(6 + TILES.len()));
    for depth in depths {
        let style = if heuristic { Style::Heuristic } else { Style::Coach }(Some(depth));
        let start = ThreadTime::now();
        let (mut moves, mut outcomes) = (0, Vec::new());
        for game in 1..=games {
            let header = header(&rules, &format!("{seed}-{game}"));
            let (log, game) = style.play(header, most);
            moves += log.len();
            outcomes.push(game.outcome());
        }
        let ms = 1000.0 * start.elapsed().as_secs_f64() / moves as f64;

        let count = games as f64;
        let scores = || outcomes.iter().map(|outcome| outcome.score as f64);
        let mean = scores().sum::<f64>() / count;
        let variance = scores().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let error = (variance / count).sqrt();
        let share = |games: usize| format!("{:.0}%", 100.0 * games as f64 / count);
        let won = share(outcomes.iter().filter(|outcome| outcome.won).count());
        let reached = |tile| share(outcomes.iter().filter(|end| end.figures[0] >= tile).count());
        let reached = TILES.map(reached).join(" | ");
        println!("| {depth} | {games} | {ms:.4} | {mean:.0} | {error:.0} | {won} | {reached} |");
    }
}
