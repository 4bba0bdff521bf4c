//! What a durable move costs, through real connections to the real binary on SQLite.
//!
//! The database is under `target`, because a temporary folder may be in memory.

#[path = "../tests/support/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
#[path = "../tests/support/process.rs"]
mod process;

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use client::{Answer, Client};
use process::{Process, command};
use serde_json::json;

const LONG_GAME: u64 = 20_000;
const SAMPLES: usize = 500;

fn main() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Process::start(command(home.path()).args(["--rate-limits", "off"]));
    let visitor = Client::new(&server.url);
    report("a write and sync of the disk alone", disk(home.path()));
    early_and_late(&visitor);
}

/// Prints the spread of `times`, and gives their median.
fn report(what: &str, mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    let (count, median, p99, most) = (times.len(), at(50), at(99), at(100));
    println!("{what}: median {median:.2} ms, p99 {p99:.2} ms, most {most:.2} ms, of {count}");
    median
}

fn disk(folder: &Path) -> Vec<Duration> {
    let mut file = File::create(folder.join("probe")).unwrap();
    let sync = |_| {
        let start = Instant::now();
        file.write_all(&[1; 4096]).and_then(|()| file.sync_all()).unwrap();
        start.elapsed()
    };
    (0..SAMPLES).map(sync).collect()
}

/// Makes one move, and gives the time until its answer.
fn slide(player: &Client, state: &mut Answer) -> Duration {
    let slide = state.possible_slide();
    let start = Instant::now();
    *state = player.play(state, slide).expect(200);
    start.elapsed()
}

/// A long game and short ones are timed in turns, so that noise affects both alike.
fn early_and_late(visitor: &Client) {
    let player = visitor.join(json!({ "name": "Patient" }));
    let play_to = |length| {
        let mut state = player.start(json!({ "game": "2048", "options": { "size": "10x10" } }));
        while state.number("at") < length {
            // If one of the further moves is impossible, those before it stand.
            let moves = format!("{}LDRULDRUL", state.possible_slide());
            state = player
                .play(&state, &moves[..moves.len().min((length - state.number("at")) as usize)]);
        }
        state
    };
    let mut long = play_to(LONG_GAME - 1);
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES / 5 {
        let mut short = play_to(7);
        for _ in 0..5 {
            early.push(slide(&player, &mut short));
            late.push(slide(&player, &mut long));
        }
    }
    let (early, late) =
        (report("moves 8 to 12", early), report(&format!("moves from {LONG_GAME}"), late));
    println!("late against early: {:.2}", late / early);
}
