//! Whole processes, on stores of up to 100,000 games.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Stdio;
use std::time::Duration;

use tilereel_engine::reel;
use wait4::Wait4;

use super::support::games::{Chance, cornered, header};
use super::support::home::Home;
use super::terminal::first_frame_ms;
use super::{baseline, median, time_ms};

/// CPU seconds and peak megabytes of a command.
fn cost(home: &Home, line: &str) -> (f64, f64) {
    let mut child = home.command(line).stdout(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success(), "{line}");
    ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss as f64 / 1e6)
}

/// Writes `games.reel`, and gives how many moves it holds.
fn write_games(home: &Home, games: u64) -> usize {
    let mut file = BufWriter::new(File::create(home.folder().join("games.reel")).unwrap());
    let write = |number: u64| {
        let mut header = header("2048", "4", &format!("{number:032x}"));
        (header.player, header.started) =
            (Some(format!("player {}", number % 5)), Some(number * 600_000));
        let log = cornered(header, usize::MAX, &mut Chance(number));
        file.write_all(&reel::encode(&log)).unwrap();
        log.len()
    };
    (0..games).map(write).sum()
}

pub(super) fn run() {
    let bare = baseline::ns_a_move();
    println!("baseline: {bare:.1} ns a move");
    let empty = Home::new();
    println!("no games: first frame {:.1} ms", first_frame_ms(|| empty.command("play"), "Moves"));
    for games in [10, 10_000, 100_000] {
        let home = Home::new();
        let moves = write_games(&home, games);
        println!("{games} games, {moves} moves:");
        for (line, runs) in [("import games.reel", 1), ("verify --all", 5), ("rebuild", 5)] {
            let (seconds, megabytes): (Vec<f64>, Vec<f64>) =
                (0..runs).map(|_| cost(&home, line)).unzip();
            let (ns, megabytes) = (median(seconds) * 1e9 / moves as f64, median(megabytes));
            if games > 10 {
                println!(
                    "  {line}: {ns:.1} ns of CPU a move, {:.2}x the baseline, {megabytes:.0} MB",
                    ns / bare
                );
            }
        }
        for line in ["leaderboard", "stats", "leaderboard --daily", "list --top 20"] {
            std::thread::sleep(Duration::from_millis(100));
            println!("  {line}: {:.1} ms", time_ms(15, || drop(home.run(line).ok())));
        }
        let files = walkdir::WalkDir::new(home.data())
            .into_iter()
            .map(|entry| entry.unwrap().metadata().unwrap());
        println!("  on the disk: {:.1} MB", files.map(|file| file.len()).sum::<u64>() as f64 / 1e6);
        println!("  first frame: {:.1} ms", first_frame_ms(|| home.command("play"), "Moves"));
    }

    let home = Home::new();
    home.write(
        "long.reel",
        reel::encode(&cornered(header("2048", "10", "long"), 120_000, &mut Chance(1))),
    );
    home.run("import long.reel").ok();
    let file = home.folder().join("long.reel");
    let replay = || home.command(&format!("replay {} --at 119000", file.display()));
    println!(
        "opening a replay of 120,000 moves on 10x10: {:.1} ms",
        first_frame_ms(replay, "Moves")
    );
    println!(
        "continuing 120,000 moves on 10x10: {:.1} ms",
        first_frame_ms(|| home.command("continue"), "Moves")
    );
}
