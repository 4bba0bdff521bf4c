//! The figures of docs/verification.md: how often honest and doctored games are flagged.

#[path = "../tests/simulation/mod.rs"]
mod simulation;

use simulation::{Dealer, flagged};

fn main() {
    println!("| tiles | board | mean moves | games | flagged |\n|---|---|---|---|---|");
    for (dealer, side, most_moves, games) in [
        (Dealer::Honest, 3, 5000, 50_000),
        (Dealer::Honest, 4, 5000, 50_000),
        (Dealer::Honest, 6, 5000, 2000),
        (Dealer::NoFours, 4, 5000, 1000),
        (Dealer::OutOfTheWay, 4, 5000, 1000),
        (Dealer::Kind(100), 4, 5000, 1000),
        (Dealer::Kind(25), 4, 5000, 1000),
        (Dealer::Kind(25), 5, 5000, 200),
    ] {
        let (count, moves) = flagged(dealer, side, most_moves, games);
        println!("| {dealer:?} | {side}x{side} | {moves} | {games} | {count} |");
    }
}
