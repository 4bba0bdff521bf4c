//! The time and memory that a table takes, and whether it has the known value.

#[path = "../tests/common/mod.rs"]
mod common;

use std::ops::ControlFlow;
use std::time::Instant;

use clap::Parser;
use common::header;
use common::tables::Tables;
use cpu_time::ProcessTime;
use tilereel_coach::{Aim, PerfectPlayer, Solver};
use tilereel_engine::Game;

/// The mean score of perfect play on 3x3, with one four in ten.
const KNOWN_MEAN: f64 = 5468.48;

/// Makes one table in memory, and then plays by it.
#[derive(Parser)]
struct Arguments {
    /// The game and its options.
    #[arg(long, default_value = "2048 size=3x3")]
    rules: String,
    /// Solve for the chance of this tile, instead of for the score.
    #[arg(long)]
    goal: Option<u64>,
    /// How many games to play by a table for the score.
    #[arg(long, default_value_t = 200)]
    games: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { rules, goal, games, .. } = Arguments::parse();
    let Ok(Game::Tiles(start)) = Game::start(&header(&rules, "")) else { panic!("not 2048") };
    let (tables, aim) = (Tables::default(), goal.map_or(Aim::Points, Aim::Tile));
    let solver = Solver::new(start.board().size(), start.variant(), aim, Some(&tables))
        .expect("a board of up to nine cells");
    let go_on = |_, _| ControlFlow::Continue(());

    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let positions = solver.make_table(&go_on).expect("memory can be written");
    let value = solver.new_game(&go_on).expect("it goes on").expect("there is a table");
    let (wall, cpu) = (wall.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64());
    let megabytes = tables.parts().values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    println!("{rules}, {aim:?}: {value:.6}, from {positions} positions");
    println!("{wall:.1} s on {} threads, {cpu:.1} s of CPU", rayon::current_num_threads());
    println!("a table of {megabytes:.1} MB; peak memory, with the table: {}", peak_memory());
    if goal.is_none() && rules == "2048 size=3x3" {
        assert!((value - KNOWN_MEAN).abs() < 0.01, "the known value is {KNOWN_MEAN}");
    }
    if goal.is_none() && games > 1 {
        play(&rules, games, &tables);
    }
}

fn play(rules: &str, games: u32, tables: &Tables) {
    let (cpu, mut moves, mut scores) = (ProcessTime::now(), 0, Vec::new());
    for number in 1..=games {
        let mut game = Game::start(&header(rules, &format!("solver-{number}"))).expect("a header");
        let mut player = PerfectPlayer::default();
        while let Some(step) = player.choose(&game, Some(tables)) {
            game.play(step).expect("it chooses possible moves");
        }
        assert!(game.outcome().over, "the table had no answer");
        moves += game.outcome().moves;
        scores.push(game.outcome().score as f64);
    }
    let count = f64::from(games);
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let (error, ms) = ((variance / count).sqrt(), cpu.elapsed().as_secs_f64() * 1e3 / moves as f64);
    println!("{games} games: a mean of {mean:.0}, standard error {error:.0}, {ms:.2} ms a move");
}

/// Only Linux tells it.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.map_or("unknown".into(), |peak| format!("{:.0} MB", peak * 1024.0 / 1e6))
}
