//! Whole processes, on stores of up to 100,000 games.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Stdio;
use std::time::Duration;

use tilereel_engine::{Log, reel};
use wait4::Wait4;

use super::engine::{at_a_persons_pace, by_the_engine};
use super::support::games::{Chance, cornered, header};
use super::support::home::Home;
use super::terminal::first_frame_ms;
use super::{baseline, median, time_ms};

const QUERIES: [&str; 6] = [
    "leaderboard",
    "leaderboard --tile 128",
    "leaderboard --daily",
    "stats",
    "stats 2048 --size 4",
    "list --top 20",
];

/// CPU seconds and peak megabytes of a command.
fn cost(home: &Home, line: &str) -> (f64, f64) {
    let mut child = home.command(line).stdout(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success(), "{line}");
    ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss as f64 / 1e6)
}

fn megabytes_on_disk(home: &Home) -> f64 {
    let files = walkdir::WalkDir::new(home.data()).into_iter();
    files.map(|entry| entry.unwrap().metadata().unwrap().len()).sum::<u64>() as f64 / 1e6
}

/// Writes `games.reel`, each game with the moves of one in `pool`. Gives how many moves it holds.
fn write_games(home: &Home, games: u64, pool: &[Log]) -> usize {
    let mut file = BufWriter::new(File::create(home.folder().join("games.reel")).unwrap());
    let write = |(number, played): (u64, &Log)| {
        let mut header = played.header().clone();
        (header.player, header.started) =
            (Some(format!("player {}", number % 5)), Some(number * 600_000));
        file.write_all(&reel::encode(&at_a_persons_pace(header, played, &mut Chance(number))))
            .unwrap();
        played.len()
    };
    (0..games).zip(pool.iter().cycle()).map(write).sum()
}

fn measure(games: u64, pool: &[Log]) {
    let home = Home::new();
    let (moves, bare) = (write_games(&home, games, pool), baseline::ns_a_move());
    println!("{games} games of {} moves, beside a baseline of {bare:.1} ns:", moves as u64 / games);
    for (line, runs) in
        [("import games.reel", 1), ("verify --all", 5), ("rebuild", 5), ("compact", 1)]
    {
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
    for line in QUERIES {
        std::thread::sleep(Duration::from_millis(100));
        println!("  {line}: {:.1} ms", time_ms(15, || drop(home.run(line).ok())));
    }
    let best = || home.json("leaderboard --top 1").remove(0)["id"].as_str().unwrap().to_owned();
    for (command, flags) in [("rename", "--to Zoë"), ("delete", "--yes")] {
        let line = format!("{command} {} {flags}", best());
        println!("  {command}: {:.1} ms", time_ms(1, || drop(home.run(&line).ok())));
    }
    println!("  on the disk: {:.1} MB", megabytes_on_disk(&home));
    let empty = Home::new();
    let [here, there] =
        [&home, &empty].map(|home| first_frame_ms(|| home.command("play"), "Moves"));
    println!("  first frame: {here:.1} ms, and {there:.1} ms with no games");
    let race = first_frame_ms(|| home.command("play --race 128"), "Moves");
    println!("  first frame of a race: {race:.1} ms");
}

pub(super) fn run() {
    let headers = || (0..1000).map(|number| header("2048", "4", &format!("{number:032x}")));
    let short: Vec<Log> =
        headers().map(|header| cornered(header, usize::MAX, &mut Chance(1))).collect();
    [10, 10_000, 100_000].into_iter().for_each(|games| measure(games, &short));
    measure(100_000, &headers().map(by_the_engine).collect::<Vec<Log>>());

    let home = Home::new();
    let file = home.write(
        "long.reel",
        reel::encode(&cornered(header("2048", "10", "long"), 120_000, &mut Chance(1))),
    );
    let line = format!("replay {} --at 119000", file.display());
    let ms = first_frame_ms(|| home.command(&line), "Moves");
    println!("120,000 moves on 10x10, from the start of `replay` to its first frame: {ms:.1} ms");

    let home = Home::new();
    let log = cornered(header("2048", "10", "sittings"), 50_000, &mut Chance(1));
    home.write("long.reel", reel::encode(&log));
    home.run("import long.reel").ok();
    let before = megabytes_on_disk(&home);
    (0..100).for_each(|_| drop(home.pipe("continue", "asd").ok()));
    let added = megabytes_on_disk(&home) - before;
    println!("100 sittings of three moves, at a game of 50,000 moves, add {added:.2} MB");
}
