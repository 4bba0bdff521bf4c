//! What a release wrote must open, whole, for ever. Those files are never regenerated.

use std::fs;
use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use crate::last_moves;
use crate::support::home::{Home, Ran};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn objects(file: &str) -> Vec<Value> {
    let text = fs::read_to_string(Path::new(ROOT).join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Later versions may add fields.
#[track_caller]
fn assert_includes(found: &[Value], expected: &[Value]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        match expected {
            Value::Array(items) => assert_includes(found.as_array().unwrap(), items),
            Value::Object(fields) => {
                let found: Vec<_> = fields.keys().map(|name| found[name].clone()).collect();
                assert_includes(&found, &Vec::from_iter(fields.values().cloned()));
            }
            _ => assert_eq!(found, expected),
        }
    }
}

pub(crate) fn frozen_home(name: &str) -> Home {
    let (home, frozen) = (Home::new(), Path::new(ROOT).join("tests/frozen"));
    for file in WalkDir::new(frozen.join(name)).into_iter().map(|entry| entry.unwrap().into_path())
    {
        if file.is_file() {
            let inside = file.strip_prefix(frozen.join(name)).unwrap();
            home.write(&format!("home/{}", inside.display()), fs::read(&file).unwrap());
        }
    }
    home
}

#[test]
fn every_frozen_replay_gives_its_results_and_plays_to_its_end() {
    let (home, folder) = (Home::new(), Path::new(ROOT).join("replays"));
    let results = objects("replays/results.jsonl");
    assert_eq!(results.len() + 2, folder.read_dir().unwrap().count(), "a replay has no results");
    for expected in results {
        let run = |line: &str| {
            let mut command = home.command(line);
            Ran::of(command.arg(expected["source"].as_str().unwrap()).current_dir(&folder), "").ok()
        };
        run("replay --speed 100000").prints("the end");
        assert_includes(&run("verify --json").objects(), &[expected]);
    }
}

#[test]
fn the_frozen_store_opens_whole_and_without_a_warning() {
    let home = frozen_home("home-1");
    let listed = home.run("list --json").ok();
    assert_eq!(listed.err, "");
    assert_includes(&listed.objects(), &objects("tests/frozen/home-1.games.jsonl"));
    assert_includes(&home.json("export --all"), &objects("tests/frozen/home-1.logs.jsonl"));
    home.run("verify --all").ok();
    home.run("doctor").ok().prints("is sound");
}

#[test]
fn the_frozen_journal_continues_with_the_frozen_settings() {
    let home = frozen_home("home-1");
    home.pipe("continue", "q").ok();
    assert_eq!(last_moves(&home), "LDRDL");
    home.pipe("--frontend line", "settings\n").ok().prints("light").prints("Zoë").prints("32 ms");
}

/// The statistics as the release gave them, which counted forks and set-up positions as games.
fn stats_with_practice(home: &Home) -> Value {
    let add = |total: &mut Value, more: &Value| {
        *total = (total.as_u64().unwrap() + more.as_u64().unwrap()).into();
    };
    let add_practice = |totals: &mut Value| {
        for (name, count) in totals["practice"].clone().as_object().unwrap() {
            add(&mut totals[name], count);
        }
    };
    let mut stats = home.one("stats");
    add_practice(&mut stats);
    stats["rule_sets"].as_array_mut().unwrap().iter_mut().for_each(add_practice);
    for game in home.json("list") {
        if game["marks"].as_array().unwrap().iter().any(|mark| mark == "fork" || mark == "custom") {
            add(&mut stats["moves"], &game["moves"]);
            add(&mut stats["ms"], &game["ms"]);
        }
    }
    stats
}

/// It has all three games, one continued over several sittings, a fork, imports, and the journal of
/// a kill. The files beside it are the answers that the released program gave.
#[test]
fn the_home_of_the_release_gives_the_answers_that_the_release_gave() {
    let answers = |name: &str| objects(&format!("tests/frozen/home-832b825.{name}.jsonl"));
    for first in ["list", "rebuild", "doctor", "export --all"] {
        let home = frozen_home("home-832b825");
        assert_eq!(home.run(first).ok().err, "");
        assert_includes(&home.json("list"), &answers("list"));
        assert_includes(&home.json("export --all"), &answers("logs"));
        assert_includes(&[stats_with_practice(&home)], &answers("stats"));
        let leaderboards = ["2048 --size 3", "1024", "blocks --mode sprint --all"]
            .map(|choice| home.json(&format!("leaderboard {choice}")));
        assert_includes(&leaderboards.concat(), &answers("leaderboards"));
        home.run("verify --all").ok();
        home.run("doctor").ok().prints("is sound, and holds 9 games");
        // This is the number by which the release refuses it from now on.
        assert!(home.read("home/store/ledger").starts_with(b"tilereel-store 2 "));
    }
}

/// Version 1.1 wrote it, and gave the answers beside it. It has a game that was played in three
/// sittings and renamed, a race, a drill, imports, a refereed game, and the journal of a kill. Two
/// games were deleted, one of them Ada's first attempt at a daily game.
#[test]
fn a_home_with_renames_and_deletions_gives_the_answers_that_it_gave() {
    let answers = |name: &str| objects(&format!("tests/frozen/home-2.{name}.jsonl"));
    for first in ["list", "rebuild", "doctor", "compact"] {
        let home = frozen_home("home-2");
        assert_eq!(home.run(first).ok().err, "");
        assert_includes(&home.json("list"), &answers("list"));
        assert_includes(&home.json("export --all"), &answers("logs"));
        assert_includes(&home.json("stats"), &answers("stats"));
        let leaderboards =
            ["--size 3", "--size 2", "--day 2026-12-29", "--tile 16", "blocks --mode dig --all"]
                .map(|choice| home.json(&format!("leaderboard {choice}")));
        assert_includes(&leaderboards.concat(), &answers("leaderboards"));
        assert_includes(&[home.one("account"), home.one("trust")], &answers("online"));
        home.run("verify --all").ok();
        home.run("verify --refereed cs8v5s51tn").ok();
        home.run("doctor").ok().prints("is sound, and holds 10 games");
    }
}

#[test]
fn a_home_with_renames_and_deletions_goes_on_even_without_its_database() {
    let home = frozen_home("home-2");
    fs::remove_dir_all(home.data().join("store/sled-1")).unwrap();
    home.pipe("continue krnby9y8zt", "d").ok();
    assert_eq!(last_moves(&home), "LDRULDR");
    assert_eq!(home.one("verify bz4h1ykzc9")["player"], "Zoë");
    home.run("verify tn5xxz89at").fails(2, "tn5xxz89at");
    home.pipe("--frontend line", "settings\n").ok().prints("colour-blind");
}

#[test]
fn the_games_of_the_release_count_as_played_here_unless_another_program_played_them() {
    let home = frozen_home("home-832b825");
    for game in home.json("list") {
        let is_foreign = game["marks"].as_array().unwrap().contains(&"foreign".into());
        assert_eq!(game["origin"], if is_foreign { "imported" } else { "played" });
    }
    let stats = home.one("stats --mine");
    assert_eq!([&stats["games"], &stats["practice"]["games"]], [4, 1]);
}

#[test]
fn the_games_of_the_release_have_the_times_of_their_tiles() {
    let home = frozen_home("home-832b825");
    let board = home.json("leaderboard --size 3 --tile 64 --all");
    let (id, tile_ms) = (board[0]["id"].as_str().unwrap(), &board[0]["tile_ms"]);
    let log = tilereel_engine::json::decode(&home.run(&format!("export {id}")).ok().out).unwrap();
    let timeline = tilereel_engine::Timeline::new(log).unwrap();
    let mut outcomes = (0..=timeline.log().len()).map(|at| timeline.after(at).outcome());
    assert_eq!(*tile_ms, outcomes.find(|outcome| outcome.figures == [64]).unwrap().ms);
}

#[cfg(unix)]
#[test]
fn a_kill_during_the_upgrade_of_a_home_loses_nothing() {
    let start = std::time::Instant::now();
    frozen_home("home-832b825").run("list").ok();
    let span = start.elapsed();
    for part in 1..10 {
        let home = frozen_home("home-832b825");
        crate::faults::killed(&home, "list", "", span * part / 10);
        let exported = home.run("export --all").ok();
        assert_eq!(exported.err, "");
        assert_includes(&exported.objects(), &objects("tests/frozen/home-832b825.logs.jsonl"));
    }
}

/// Otherwise a file that was imported with 1.0 would be added a second time.
#[test]
fn a_log_without_an_id_always_gets_the_same_one() {
    let mut log = objects("replays/2048-3x3.json").remove(0);
    log.as_object_mut().unwrap().remove("id");
    assert_eq!(
        Home::new().pipe("import - --json", &log.to_string()).ok().objects()[0]["id"],
        "w6dh3eyvdd"
    );
}
