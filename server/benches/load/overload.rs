//! Far more than the server can take, and then a crowd that it can.

use std::time::{Duration, Instant};

use crate::crowd::keep_pace;
use crate::measures::peak_megabytes;
use crate::player::Players;
use crate::server::{Engine, Server};

/// Four times as many as the server works for at once.
const PLAYERS: u32 = 4096;
const SECONDS: u64 = 6;

pub(crate) fn run(engine: &Engine) {
    let (mut server, mut players) = (Server::start(engine), Players::new());
    players.grow(&server.address(), PLAYERS);
    let began = Instant::now();
    players.play(async |player| player.hurry(began + Duration::from_secs(SECONDS)).await);
    let seconds = began.elapsed().as_secs_f64();
    let (moves, refusals) = (players.moves(), players.refusals());
    println!(
        "  {PLAYERS} players with no pause but after a refusal: {:.0} durable moves a second",
        moves.count() as f64 / seconds
    );
    println!("  {} refusals with 429 or 503: {refusals}", refusals.count());
    println!(
        "  peak memory: {:.0} MB; and straight afterwards:",
        peak_megabytes(server.process.child.id())
    );
    keep_pace(&mut players, 4);
    server.kill_and_count(players.acknowledged());
}
