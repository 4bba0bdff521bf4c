//! Trains the network that plays 2048 on 4x4. The same arguments always give the same weights.

mod games;
#[path = "../../src/network/layout.rs"]
mod layout;
mod learner;
mod packing;
#[path = "../../src/network/points.rs"]
mod points;
#[path = "../../src/network/tuples.rs"]
mod tuples;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use clap::Parser;
use cpu_time::ProcessTime;
use games::{Round, exponents};
use learner::Learner;
use tilereel_engine::Dice;

const GUIDED_ROUNDS: u32 = 2;
const ROUNDS_BETWEEN_CHECKPOINTS: u32 = 4;

/// Trains by temporal differences, going on from the checkpoint if there is one.
#[derive(Parser)]
struct Arguments {
    /// The file that keeps the state of training.
    checkpoint: PathBuf,
    /// Stop after this many rounds in all.
    #[arg(long)]
    rounds: u32,
    /// Before this round, drop the weights that the file has no room for.
    #[arg(long)]
    prune: Option<u32>,
    /// At the end, write the weights to this file.
    #[arg(long)]
    output: Option<PathBuf>,
    /// Round i has the seed SEED-i, from 1.
    #[arg(long, default_value = "train")]
    seed: String,
    /// The moves in a round.
    #[arg(long, default_value_t = 20_000_000)]
    moves: u64,
}

fn main() -> io::Result<()> {
    let Arguments { checkpoint, rounds, prune, output, seed, moves } = Arguments::parse();
    let (mut learner, done) =
        if checkpoint.exists() { load(&checkpoint)? } else { (Learner::new(), 0) };
    for number in done + 1..=rounds {
        if prune == Some(number) {
            packing::prune(&mut learner);
        }
        let mut dice = Dice::new(&format!("{seed}-{number}"));
        let round = games::train(&mut learner, &mut dice, moves, number <= GUIDED_ROUNDS);
        report(number, &round);
        if number % ROUNDS_BETWEEN_CHECKPOINTS == 0 || number == rounds {
            save(&checkpoint, &learner, number)?;
        }
    }
    match output {
        Some(output) => fs::write(output, packing::pack(&learner)),
        None => Ok(()),
    }
}

fn load(checkpoint: &Path) -> io::Result<(Learner, u32)> {
    let mut file = File::open(checkpoint)?;
    let mut rounds = [0; 4];
    file.read_exact(&mut rounds)?;
    Ok((Learner::load(&mut file)?, u32::from_le_bytes(rounds)))
}

/// The old checkpoint stays until the new one is whole.
fn save(checkpoint: &Path, learner: &Learner, rounds: u32) -> io::Result<()> {
    let partial = checkpoint.with_added_extension("partial");
    let mut file = BufWriter::new(File::create(&partial)?);
    file.write_all(&rounds.to_le_bytes())?;
    learner.save(&mut file)?;
    file.flush()?;
    fs::rename(partial, checkpoint)
}

fn report(number: u32, round: &Round) {
    let games = round.ends.len();
    let tiles = round.ends.iter().flat_map(|&end| exponents(end)).filter(|&exponent| exponent > 0);
    let sum = tiles.map(|exponent| 1 << exponent).sum::<usize>() / games;
    let seconds = ProcessTime::now().as_duration().as_secs();
    print!("round {number}, {seconds} s: {games} games, mean sum of tiles {sum}");
    for goal in 11..=15 {
        let reached = round.ends.iter().filter(|&&end| exponents(end).any(|tile| tile >= goal));
        print!(", {} in {}%", 1 << goal, 100 * reached.count() / games);
    }
    println!();
}
