//! Kills, crowds, damage and full disks. `TILEREEL_KILLS=1000` makes the long run.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tilereel_engine::reel;

use crate::support::games::{Chance, cornered, header};
use crate::support::home::{BINARY, Home, Ran, figure};
use crate::support::terminal::Terminal;

fn write_games(home: &Home, batch: u64, count: u64) {
    let game = |number| {
        cornered(header("2048", "4", &format!("{batch}-{number}")), 60, &mut Chance(number))
    };
    home.write(
        "games.reel",
        (0..count).flat_map(|number| reel::encode(&game(number))).collect::<Vec<u8>>(),
    );
}

/// The moves of each game by its ID, after checking that the store opens and agrees with itself.
fn history(home: &Home) -> BTreeMap<String, u64> {
    let (games, stats) = (home.json("list"), home.one("stats"));
    let entry =
        |game: &Value| (game["id"].as_str().unwrap().to_owned(), game["moves"].as_u64().unwrap());
    let history: BTreeMap<String, u64> = games.iter().map(entry).collect();
    assert_eq!(games.len(), history.len(), "a game is listed twice");
    assert_eq!([&stats["games"], &stats["moves"]], [history.len() as u64, history.values().sum()]);
    history
}

/// Runs `line` on `keys`, and kills it after `delay` if it still runs. Gives what it had shown.
pub(crate) fn killed(
    home: &Home,
    line: &str,
    keys: &str,
    delay: Duration,
) -> (String, Option<Duration>) {
    let mut command = home.command(line);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    let _ = child.stdin.take().unwrap().write_all(keys.as_bytes());
    let mut stdout = child.stdout.take().unwrap();
    let reader = std::thread::spawn(move || {
        let mut shown = String::new();
        stdout.read_to_string(&mut shown).map(|_| shown)
    });
    while start.elapsed() < delay && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(100));
    }
    child.kill().unwrap();
    let whole_run = child.wait().unwrap().code().map(|status| {
        assert_eq!(status, 0, "{line}");
        start.elapsed()
    });
    (reader.join().unwrap().unwrap(), whole_run)
}

#[test]
fn kills_at_random_moments_lose_no_shown_move_and_count_no_game_twice() {
    let wanted = std::env::var("TILEREEL_KILLS").map_or(30, |kills| kills.parse().unwrap());
    let (home, mut chance) = (Home::new(), Chance(5));
    // A short game spends its time in committing, and `stats` in opening.
    let jobs = [
        ("play --size 10", 150),
        ("play --size 10", 1),
        ("continue", 20),
        ("import games.reel", 0),
        ("rebuild", 0),
        ("stats", 0),
    ];
    let mut spans = [Duration::MAX; 6];
    let (mut known, mut kills) = (BTreeMap::new(), [0; 6]);
    for round in 0.. {
        let job = round as usize % jobs.len();
        let (line, rounds_of_keys) = jobs[job];
        let line = match home
            .json("list --unfinished")
            .iter()
            .find(|game| game["options"]["size"] == "10x10")
        {
            Some(game) if line == "continue" => {
                format!("continue {}", game["id"].as_str().unwrap())
            }
            _ => line.to_owned(),
        };
        write_games(&home, round / 12, 20);
        let delay =
            if round < 6 { Duration::MAX } else { spans[job] * chance.below(1000) as u32 / 1000 };
        let (shown, whole_run) = killed(&home, &line, &"asdw".repeat(rounds_of_keys), delay);
        match whole_run {
            Some(span) => spans[job] = span,
            None => kills[job] += 1,
        }

        let now = history(&home);
        assert!(
            known.iter().all(|(id, moves)| now.get(id) >= Some(moves)),
            "round {round} lost a game or a move"
        );
        if let Some(shown) = figure(&shown, "Moves") {
            let kept = home.one("verify last")["moves"].as_u64().unwrap();
            assert!(kept >= shown, "round {round} showed {shown} moves and kept {kept}");
        }
        known = now;
        if kills.iter().sum::<u32>() >= wanted {
            break;
        }
    }
    home.run("verify --all").ok();
    let seeds: Vec<String> =
        home.json("export --all").iter().map(|log| log["seed"].to_string()).collect();
    assert_eq!(
        seeds.iter().collect::<std::collections::BTreeSet<_>>().len(),
        seeds.len(),
        "a game is stored twice"
    );
    println!(
        "kills in play, committing, continuing, import, rebuild and opening: {kills:?}; {} games",
        known.len()
    );
}

#[test]
fn several_games_run_at_once_beside_stats_replay_and_rebuild() {
    let home = Home::new();
    home.pipe("play --size 6", "asdw").ok();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let mut terminal = Terminal::showing(&home, "play --size 6 --seed 42", "Moves");
                for round in 1..=10 {
                    terminal.types("asdw").shows_figure("Moves", 4 * round);
                }
                assert_eq!(terminal.types("q").ends(), Some(0));
            });
        }
        for line in ["stats", "rebuild", "replay last --speed 1000"] {
            scope.spawn(|| (0..5).for_each(|_| drop(home.run(line).ok())));
        }
    });
    assert_eq!(history(&home).into_values().filter(|&moves| moves == 40).count(), 3);
    home.run("verify --all").ok();
}

#[test]
fn damage_to_any_file_is_never_a_panic_or_a_silently_smaller_history() {
    let original = Home::new();
    write_games(&original, 0, 30);
    original.run("import games.reel").ok();
    original.pipe("play", "asdw").ok();
    let whole = history(&original);
    original.pipe("continue", "").ok();

    let files =
        walkdir::WalkDir::new(original.data()).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files
        .filter(|file| file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0))
        .collect();
    assert!(files.len() >= 3);
    let mut chance = Chance(7);
    for (file, is_cut) in files.iter().flat_map(|file| [(file, false), (file, true)]) {
        let home = Home::new();
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(original.data())
                .arg(home.data())
                .status()
                .unwrap()
                .success()
        );
        let mut bytes = std::fs::read(file).unwrap();
        // sled pads its file with zeros, where damage would prove nothing.
        let place = chance.below(bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0) as u64 + 1)
            as usize;
        if is_cut {
            bytes.truncate(place)
        } else {
            bytes[place] ^= 0x20
        }
        std::fs::write(home.data().join(file.strip_prefix(original.data()).unwrap()), bytes)
            .unwrap();

        let listed = home.run("list --json");
        let harm = format!("{} at {place}: {}", file.display(), listed.err);
        assert!(matches!(listed.status, Some(0 | 2)) && !listed.err.contains("panicked"), "{harm}");
        assert!(listed.objects().len() == whole.len() || listed.err.contains("doctor"), "{harm}");
        home.run("doctor").ok();
        assert_eq!(history(&home), whole, "{harm}");
    }
}

/// A library that makes the calls of some network mounts fail as `FAULT` says.
#[cfg(target_os = "linux")]
const MOUNT: &str = r#"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
static int fails(const char *fault, int number) {
    if (strcmp(getenv("FAULT"), fault)) return 0;
    errno = number;
    return -1;
}
int fsync(int file) {
    struct stat about;
    fstat(file, &about);
    return S_ISDIR(about.st_mode) ? fails("folders", EINVAL) : fails("files", ENOTSUP);
}
int fdatasync(int file) { return fsync(file); }
int flock(int file, int operation) {
    return fails("locks", ENOLCK) ? -1 : syscall(SYS_flock, file, operation);
}
"#;

#[cfg(target_os = "linux")]
#[test]
fn a_mount_that_cannot_sync_is_played_on_and_one_that_cannot_lock_is_read() {
    let tools = Home::new();
    let (source, library) = (tools.write("mount.c", MOUNT), tools.folder().join("mount.so"));
    let mut compile = Command::new("cc");
    assert!(
        compile
            .args(["-shared", "-fPIC", "-o"])
            .args([&library, &source])
            .status()
            .unwrap()
            .success()
    );
    let run = |home: &Home, fault: &str, line: &str, keys: &str| {
        Ran::of(home.command(line).env("LD_PRELOAD", &library).env("FAULT", fault), keys)
    };
    for (fault, is_new) in [("folders", true), ("files", true), ("files", false)] {
        let home = Home::new();
        run(&home, if is_new { fault } else { "none" }, "play --seed 42", "asd").ok();
        for (line, keys) in [("continue", "asd"), ("list", ""), ("rebuild", ""), ("doctor", "")] {
            let ran = run(&home, fault, line, keys).ok();
            assert!(
                !ran.err.contains("tilereel:") && !ran.out.contains("not being"),
                "{fault} {line}: {}",
                ran.err
            );
        }
        assert!(!home.data().join("set-aside").exists());
        assert_eq!(Vec::from_iter(history(&home).into_values()), [6]);
        assert_eq!(run(&home, "locks", "list --json", "").ok().objects(), home.json("list"));
    }
}

#[test]
fn on_a_full_or_unwritable_disk_the_player_is_told_at_once_and_nothing_is_harmed() {
    let home = Home::new();
    home.pipe("play --player ada", "asdxy").ok();
    let before = history(&home);
    let mut full = Command::new("sh");
    full.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" play --seed 42", BINARY])
        .env("TILEREEL_HOME", home.data());
    let mut unwritable = home.command("play --seed 42");
    unwritable.env("TILEREEL_HOME", home.write("a file", "").join("home"));
    for command in [&mut full, &mut unwritable] {
        let ran = Ran::of(command, "asd");
        let (first_frame, _) = ran.out.split_once("Moves  1").unwrap();
        assert!(
            first_frame.contains("not being saved") && ran.err.contains("was not saved"),
            "{}",
            ran.err
        );
        assert_eq!(figure(&ran.out, "Moves"), Some(3));
    }
    assert_eq!(history(&home), before);
}
