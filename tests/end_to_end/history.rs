//! Renaming, deleting, compacting and exporting, from the command line and from the menus.

use std::fs;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::frozen::frozen_home;
use crate::support::home::{Home, Ran};

/// Imports a short game, with these fields in place of the usual ones.
fn store(home: &Home, fields: Value) -> String {
    let mut log = json!({
        "tilereel": 1, "game": "2048", "rules": 1, "seed": "42", "moves": "#", "player": "Ada",
    });
    log.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    id(&home.pipe("import - --mine --json", &log.to_string()).ok().objects()[0])
}

fn id(game: &Value) -> String {
    game["id"].as_str().unwrap().into()
}

fn players(games: &[Value]) -> Vec<&str> {
    games.iter().map(|game| game["player"].as_str().unwrap()).collect()
}

pub(crate) fn is_on_the_disk(home: &Home, text: &str) -> bool {
    let files = WalkDir::new(home.data()).into_iter().map(|entry| entry.unwrap().into_path());
    let has_it = |bytes: Vec<u8>| bytes.windows(text.len()).any(|part| part == text.as_bytes());
    files.filter(|file| file.is_file()).any(|file| has_it(fs::read(file).unwrap()))
}

/// The cells under `column`.
fn cells(csv: &[u8], column: &str) -> Vec<String> {
    let mut table = csv::Reader::from_reader(csv);
    let at = table.headers().unwrap().iter().position(|name| name == column).unwrap();
    table.records().map(|row| row.unwrap()[at].to_owned()).collect()
}

#[test]
fn a_rename_changes_only_the_name_and_goes_into_exports() {
    let home = Home::new();
    home.pipe("play --size 3 --player Ada", &crate::to_the_end()).ok();
    let mut game = home.one("list");
    let renamed = home.one("rename last --to Zoë");
    assert_eq!([&renamed["player"], &renamed["previous_player"]], ["Zoë", "Ada"]);
    game["player"] = "Zoë".into();
    assert_eq!(home.one("list"), game);
    home.run("export last -o game.reel").ok();
    let copy = home.one("verify game.reel");
    assert_eq!([&copy["player"], &copy["score"]], [&game["player"], &game["score"]]);
    home.run("rename last --to Zoë").ok().prints("already");
    home.run("rename last --to=").fails(2, "empty");
    home.run("rename zzz --to Bea").fails(2, "no game has the ID");
}

#[test]
fn a_script_must_say_yes_and_an_export_brings_the_game_back() {
    let home = Home::new();
    home.pipe("play --player Ada", "asdw").ok();
    let parent = id(&home.one("list"));
    home.pipe("fork last --at 2 --yes --player Bea", "asdw").ok();
    home.run(&format!("export {parent} -o parent.reel")).ok();
    home.pipe(&format!("delete {parent}"), "y\n").fails(2, "--yes");
    assert_eq!(home.one(&format!("delete {parent} --yes"))["deleted"], true);
    assert_eq!(home.one("compact")["erased"], 1);

    assert_eq!(home.one("verify last")["parent"]["id"], parent);
    home.pipe("continue", "asdw").ok();
    assert_eq!(players(&home.json("list")), ["Bea"]);
    assert!(home.run("import parent.reel").ok().err.contains("had been deleted"));
    assert_eq!(home.one("doctor")["games"], 2);
}

#[test]
fn a_daily_attempt_stays_spent_although_its_seed_and_name_are_erased() {
    let home = Home::new();
    let attempt =
        |started: u64| store(&home, json!({"seed": "daily-1970-01-01", "started": started}));
    let board = || home.json("leaderboard --seed daily-1970-01-01").len();
    let first = attempt(1000);
    assert_eq!(board(), 1);
    home.run(&format!("delete {first} --yes")).ok();
    home.run("compact").ok().prints("Erased 1 deleted game.");
    assert!(!is_on_the_disk(&home, "1970-01-01") && !is_on_the_disk(&home, "Ada"));
    attempt(2000);
    assert_eq!(board(), 0);
}

#[test]
fn a_home_of_the_release_is_compacted_and_any_of_its_games_erased() {
    let logs = frozen_home("home-832b825").json("export --all");
    let home = frozen_home("home-832b825");
    let mirror = home.read("home/store/mirror").len();
    assert_eq!(home.one("compact")["games"], logs.len());
    assert_eq!(home.json("export --all"), logs);
    // The game that was in a journal has joined them, and it is still shorter.
    assert!(home.read("home/store/mirror").len() < mirror);

    for log in &logs {
        let home = frozen_home("home-832b825");
        home.run(&format!("rename {} --to Forgotten", id(log))).ok();
        home.run(&format!("delete {} --yes", id(log))).ok();
        home.run("compact").ok();
        let others = Vec::from_iter(logs.iter().filter(|&other| other != log).cloned());
        assert_eq!(home.json("export --all"), others);
        assert!(!is_on_the_disk(&home, "Forgotten"));
        let is_shared = others.iter().any(|other| other["seed"] == log["seed"]);
        if let Some(seed) = log["seed"].as_str().filter(|seed| seed.len() > 4) {
            assert_eq!(is_on_the_disk(&home, seed), is_shared, "{seed}");
        }
    }
}

#[test]
fn an_export_chooses_the_games_that_a_list_does() {
    let home = Home::new();
    for (started, game, player, moves) in [
        (1, "2048", "Ada", "#"),
        (2, "1024", "Bea", "DL"),
        (3, "2048", "ada", "DL"),
        (4, "blocks", "Ada", "#"),
    ] {
        store(&home, json!({"started": started, "game": game, "player": player, "moves": moves}));
    }
    for filter in [
        "2048",
        "BLOCKS",
        "--player ADA",
        "--unfinished",
        "--top 3",
        "2048 --unfinished",
        "--player Cy",
    ] {
        let mut listed: Vec<String> = home.json(&format!("list {filter}")).iter().map(id).collect();
        let table = home.run(&format!("export {filter} --format csv")).ok().out;
        let ids = cells(table.as_bytes(), "id");
        assert_eq!(Vec::from_iter(ids.iter().map(|id| id.trim_start_matches('\''))), listed);
        listed.reverse();
        for line in [format!("export {filter}"), format!("export --all {filter}")] {
            assert_eq!(Vec::from_iter(home.json(&line).iter().map(id)), listed, "{line}");
        }
    }
    assert_eq!(cells(home.run("export last --format csv").ok().out.as_bytes(), "origin"), ["mine"]);
    home.run("export last --player Ada").fails(2, "either");
    home.run("export last --all").fails(2, "either");
    home.run("export -o all.reel").fails(2, "--all");
}

#[test]
fn no_name_or_seed_in_a_table_becomes_a_formula_a_number_or_a_date() {
    let cases = [
        ("Zoë 李", "Zoë 李"),
        ("a,\"b\"", "a,\"b\""),
        ("42", "42"),
        ("R2-D2", "R2-D2"),
        ("May", "May"),
        ("=1+1", "'=1+1"),
        ("+SUM(A1)", "'+SUM(A1)"),
        ("-x", "'-x"),
        ("@x", "'@x"),
        ("＝x", "'＝x"),
        ("x;=y", "x;'=y"),
        ("x\n=y", "x?=y"),
        ("'x", "''x"),
        ("007", "'007"),
        ("1e5", "'1e5"),
        ("12345678901234567", "'12345678901234567"),
        ("3/4", "'3/4"),
        ("1 Sept", "'1 Sept"),
        ("True", "'True"),
    ];
    let home = Home::new();
    for (started, (text, _)) in (0..cases.len()).rev().zip(cases) {
        store(&home, json!({"started": started, "player": text, "seed": text}));
    }
    home.run("export -o all.csv").ok();
    let table = home.read("all.csv");
    assert!(table.starts_with("\u{feff}\"id\",".as_bytes()) && table.ends_with(b"\r\n"));
    for column in ["player", "seed"] {
        assert_eq!(cells(&table, column), cases.map(|(_, cell)| cell));
    }
}

#[test]
fn a_table_has_local_dates_and_keeps_the_seed_of_an_unfinished_game_back() {
    let home = Home::new();
    store(&home, json!({"id": "12345e6789", "started": 86_400_000, "moves": "DL"}));
    let table = Ran::of(home.command("export --format csv").env("TZ", "PST8"), "").ok().out;
    let row = ["id", "started", "seed", "over", "moves", "lines"]
        .map(|name| cells(table.as_bytes(), name).concat());
    assert_eq!(row, ["'12345e6789", "1970-01-01 16:00:00", "", "false", "2", ""]);
}

#[test]
fn the_list_of_games_renames_deletes_exports_and_compacts() {
    let home = Home::new();
    for (started, player) in [(1, "Ada"), (2, "Forgotten"), (3, "Cy")] {
        store(&home, json!({"started": started, "player": player}));
    }
    let menus = |lines: &str| home.pipe("--frontend line", &format!("replays\n{lines}")).ok();
    menus("rename\nZoë\n").prints("from Cy to Zoë");
    menus("down\ndelete\nno\n");
    assert_eq!(home.json("list").len(), 3);
    menus("down\ndelete\nyes\ncompact\nyes\n").prints("Erased 1 deleted game.");
    assert_eq!(players(&home.json("list")), ["Zoë", "Ada"]);
    assert!(!is_on_the_disk(&home, "Forgotten"));

    menus("export\nall.png\nall.csv\n").prints("in .csv, .reel or .json").prints("Wrote 2 games");
    assert_eq!(cells(&home.read("all.csv"), "player"), ["Zoë", "Ada"]);
    menus("filter\nzoë\nexport\nall.csv\none.reel\n").prints("exists");
    assert_eq!(home.one("verify one.reel")["player"], "Zoë");
}

#[cfg(unix)]
#[test]
fn a_person_is_asked_and_a_game_in_play_is_not_deleted() {
    use crate::support::terminal::Terminal;

    let home = Home::new();
    let mut playing = Terminal::showing(&home, "play --seed 42", "Moves");
    playing.types("s").shows_figure("Moves", 1);
    home.run("delete last --yes").fails(2, "being played");
    home.run("compact").ok();
    playing.types("a").shows_figure("Moves", 2);
    assert_eq!(playing.types("q").ends(), Some(0));
    assert_eq!(home.one("list")["moves"], 2);

    for (answer, status, left) in [("\r", 2, 1), ("y\r", 0, 0)] {
        assert_eq!(
            Terminal::showing(&home, "delete last", "Go on?").types(answer).ends(),
            Some(status)
        );
        assert_eq!(home.json("list").len(), left);
    }
}
