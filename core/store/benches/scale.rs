//! Each job as a whole process, on stores of 10, 10,000 and 100,000 games.
//!
//! `cargo bench -p tilereel-store [-- GAMES...]`. CPU time and memory are given on Linux only.

#[path = "../tests/store/games.rs"]
mod games;

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Write};
use std::ops::ControlFlow::Continue;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, hint};

use tilereel_engine::projection::{BoardQuery, StatsQuery, Summary};
use tilereel_engine::{Log, OptionValue, reel, verify};
use tilereel_store::{Filter, Store};

/// The jobs that read every move, and then the quick ones.
const LONG: [&str; 6] = ["replays", "import", "verify", "rebuild", "export", "doctor"];
const QUICK: [&str; 7] = ["leaderboard", "stats", "player", "daily", "list", "continue", "play"];

fn main() {
    let arguments: Vec<String> = env::args().skip(1).filter(|it| it != "--bench").collect();
    if let [flag, job, folder] = &arguments[..]
        && flag == "--job"
    {
        return run(job, Path::new(folder));
    }
    let sizes: Vec<u64> = arguments.iter().map(|size| size.parse().unwrap()).collect();
    for games in if sizes.is_empty() { vec![10, 10_000, 100_000] } else { sizes } {
        let folder = tempfile::tempdir().unwrap();
        let moves = write_games(folder.path(), games);
        println!("\n{games} games, {moves} moves");
        for job in LONG {
            let (wall, report) = spawn(job, folder.path());
            // CPU time comes in ticks of 10 ms, too coarse for a few games.
            let usage =
                report.split_once(' ').filter(|_| moves > 1_000_000).map(|(ticks, peak)| {
                    let nanoseconds = ticks.parse::<u64>().unwrap() * 10_000_000 / moves;
                    format!("{nanoseconds:4} ns of CPU a move, {peak} resident")
                });
            println!("{job:12} {wall:10.1?} {}", usage.unwrap_or_default());
        }
        for job in QUICK {
            let mut runs: Vec<_> = (0..21).map(|_| spawn(job, folder.path())).collect();
            runs.sort();
            println!("{job:12} {:10.1?} {}", runs[10].0, runs[10].1);
        }
        println!("on disk      {:7} MB", size(&folder.path().join("store")) / 1_000_000);
    }
}

/// Finished 4x4 games to import, and one long game to continue.
fn write_games(folder: &Path, games: u64) -> u64 {
    let mut file = BufWriter::new(File::create(folder.join("games.reel")).unwrap());
    let lengths = (0..games).map(|number| {
        let log = games::game(number, 1000);
        file.write_all(&reel::encode(&log)).unwrap();
        log.len() as u64
    });
    let moves = lengths.sum();
    let mut header = games::header(games);
    header.options.set("size", OptionValue::Text("10x10".into()));
    let long = games::played_on(Log::new(header), 120_000);
    fs::write(folder.join("long.reel"), reel::encode(&long)).unwrap();
    moves
}

fn spawn(job: &str, folder: &Path) -> (Duration, String) {
    let start = Instant::now();
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.args(["--job", job]).arg(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (start.elapsed(), String::from_utf8(output.stdout).unwrap())
}

fn run(job: &str, folder: &Path) {
    let store = Store::new(folder);
    let logs = |name| {
        reel::Reader::new(BufReader::new(File::open(folder.join(name)).unwrap()))
            .map(Result::unwrap)
    };
    let mut board = BoardQuery::new(Summary::of(&games::game(0, 0)).unwrap().rule_set());
    let mut stats = StatsQuery::default();
    board.seed = (job == "daily").then(|| "seed-4".into());
    stats.player = (job == "player").then(|| "Ada".into());
    match job {
        "replays" => logs("games.reel").for_each(|log| drop(hint::black_box(verify(&log)))),
        "import" => {
            let (mut importer, mut logs) = (store.importer(), logs("games.reel").peekable());
            while logs.peek().is_some() {
                importer.add(logs.by_ref().take(2000).collect()).unwrap();
            }
        }
        "verify" => assert!(store.verify_all(&|_, _| {}, |_, _| Continue(())).unwrap().is_sound()),
        "rebuild" => assert!(store.rebuild(&|_, _| {}).unwrap() > 0),
        "export" => store.each_log(&|_, _| {}, |_| Continue(())).unwrap(),
        "doctor" => assert!(store.doctor(&|_, _| {}).unwrap().findings.is_empty()),
        "leaderboard" | "daily" => assert!(!store.leaderboard(&board).unwrap().is_empty()),
        "stats" | "player" => assert!(store.stats(&stats).unwrap().games > 0),
        "list" => {
            store.list(&Filter { limit: Some(20), ..Filter::default() }, |_| Continue(())).unwrap();
        }
        "continue" => {
            let long = logs("long.reel").next().unwrap();
            let id = long.header().id.unwrap();
            store.importer().add(vec![long]).unwrap();
            let start = Instant::now();
            let (journal, _) = store.resume(id).unwrap();
            print!("(resume of 120,000 moves: {:.1?})", start.elapsed());
            journal.close().unwrap();
        }
        _ => {
            let (log, start) =
                (games::game(u64::from(std::process::id()) << 20, 0), Instant::now());
            let mut journal = store.begin(&log).unwrap();
            let (begun, moves) = (start.elapsed(), games::moves_after(&log, 100));
            let start = Instant::now();
            moves.iter().for_each(|event| journal.append(event).unwrap());
            let append = start.elapsed() / moves.len() as u32;
            journal.close().unwrap();
            print!("(begin: {begun:.1?}, append: {append:.1?})");
        }
    }
    assert_eq!(store.take_warnings(), [""; 0]);
    if LONG.contains(&job) {
        print!("{}", usage().unwrap_or_default());
    }
}

/// This process's CPU time in hundredths of a second, and its peak memory.
fn usage() -> Option<String> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks: u64 = stat.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum();
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(format!("{ticks} {}", status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?.trim()))
}

fn size(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).unwrap().len(),
    }
}
