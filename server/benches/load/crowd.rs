//! A thousand players at a steady pace.

use std::time::{Duration, Instant};

use crate::measures::peak_megabytes;
use crate::player::Players;
use crate::server::{Engine, Server};

pub(crate) const PLAYERS: u32 = 1000;
const MOVES_A_SECOND: u32 = 3;
const SECONDS: u32 = 20;

pub(crate) fn run(engine: &Engine) {
    let (mut server, mut players) = (Server::start(engine), Players::new());
    players.grow(&server.address(), PLAYERS);
    // Their games are at different stages, so that some end and are signed all the while.
    players.play(async |player| {
        for _ in 0..player.number % 200 {
            player.slide().await;
        }
    });

    let before = server.usage();
    keep_pace(&mut players, SECONDS);
    server.report_cost(&before);
    println!("  peak memory: {:.0} MB", peak_megabytes(server.process.child.id()));
    server.kill_and_count(players.acknowledged());
}

/// The first [`PLAYERS`] play for so many `seconds`, spread evenly over time.
pub(crate) fn keep_pace(players: &mut Players, seconds: u32) {
    let period = Duration::from_secs(1) / MOVES_A_SECOND;
    let begin = Instant::now() + Duration::from_millis(100);
    players.play(async |player| {
        if player.number < PLAYERS {
            let first = begin + period * player.number / PLAYERS;
            player.keep_pace(first, period, seconds * MOVES_A_SECOND).await;
        }
    });
    println!(
        "  {PLAYERS} players at {MOVES_A_SECOND} moves a second for {seconds} s, from when a move \
         was due: {}; {} refusals",
        players.moves(),
        players.refusals().count()
    );
}
