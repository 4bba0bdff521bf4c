//! What version 1.0 wrote must open, whole, for ever. Those files are never regenerated.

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
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(&found[name], value, "{name} in {expected}");
        }
    }
}

fn frozen_home() -> Home {
    let (home, frozen) = (Home::new(), Path::new(ROOT).join("tests/frozen"));
    for file in
        WalkDir::new(frozen.join("home-1")).into_iter().map(|entry| entry.unwrap().into_path())
    {
        if file.is_file() {
            let inside = file.strip_prefix(frozen.join("home-1")).unwrap();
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
    let home = frozen_home();
    let listed = home.run("list --json").ok();
    assert_eq!(listed.err, "");
    assert_includes(&listed.objects(), &objects("tests/frozen/home-1.games.jsonl"));
    assert_includes(&home.json("export --all"), &objects("tests/frozen/home-1.logs.jsonl"));
    home.run("verify --all").ok();
    home.run("doctor").ok().prints("is sound");
}

#[test]
fn the_frozen_journal_continues_with_the_frozen_settings() {
    let home = frozen_home();
    home.pipe("continue", "q").ok();
    assert_eq!(last_moves(&home), "LDRDL");
    home.pipe("--frontend line", "settings\n").ok().prints("light").prints("Zoë").prints("32 ms");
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
