//! Backups and two machines: no repair loses a game, and no exchange doubles one.

use std::fs;

use serde_json::json;
use walkdir::WalkDir;

use crate::support::home::{Home, Ran};

/// Plays a game of its own for each of `seeds`.
fn play(home: &Home, seeds: &[&str]) {
    seeds.iter().for_each(|seed| drop(home.pipe(&format!("play --seed {seed}"), "asdxy").ok()));
}

/// Copies the files whose paths inside the store start with one of `names`.
fn copy(from: &Home, names: &[&str], to: &Home) {
    let store = from.data().join("store");
    for file in WalkDir::new(&store).into_iter().map(|entry| entry.unwrap().into_path()) {
        let name = file.strip_prefix(&store).unwrap().to_str().unwrap();
        if file.is_file() && names.iter().any(|start| name.starts_with(start)) {
            to.write(&format!("home/store/{name}"), fs::read(&file).unwrap());
        }
    }
}

fn copy_of(home: &Home) -> Home {
    let other = Home::new();
    copy(home, &[""], &other);
    other
}

/// Exports all from each and imports it into the other. Gives what the imports remarked.
fn sync(one: &Home, other: &Home) -> String {
    let exports = [one, other].map(|home| home.run("export --all").ok().out);
    other.pipe("import -", &exports[0]).ok().err + &one.pipe("import -", &exports[1]).ok().err
}

fn sorted(home: &Home, field: &str) -> Vec<String> {
    let text = |log: &serde_json::Value| log[field].as_str().unwrap().to_owned();
    let mut values: Vec<String> = home.json("export --all").iter().map(text).collect();
    values.sort();
    values
}

#[test]
fn a_rebuild_after_a_partial_restore_keeps_the_newer_games() {
    let home = Home::new();
    play(&home, &["a", "b"]);
    let backup = copy_of(&home);
    play(&home, &["c", "d"]);
    copy(&backup, &["mirror", "ledger"], &home);
    assert!(home.run("rebuild").ok().prints("4 logs").err.contains("recovered"));
    home.run("doctor").ok().prints("is sound, and holds 4 games");
}

#[test]
fn the_files_of_a_second_machine_give_the_games_of_both() {
    let here = Home::new();
    play(&here, &["a"]);
    let there = copy_of(&here);
    play(&here, &["b", "c"]);
    play(&there, &["d", "e"]);
    for names in [&["mirror"][..], &["mirror", "ledger"], &["sled"]] {
        let home = copy_of(&here);
        copy(&there, names, &home);
        home.run("doctor").ok().prints("is repaired, and holds 5 games");
        assert_eq!(sorted(&home, "seed"), ["a", "b", "c", "d", "e"]);
    }
}

#[test]
fn a_game_played_after_a_loss_does_not_hide_one_that_was_lost() {
    let home = Home::new();
    play(&home, &["a"]);
    let restored = copy_of(&home);
    play(&home, &["b", "c", "d"]);
    copy(&home, &["ledger"], &restored);
    play(&restored, &["e"]);
    restored.run("list").fails(2, "tilereel doctor");
    restored.run("doctor").fails(2, "").prints("holds 2 games; 3 could not be recovered");
}

#[test]
fn conflicted_copies_are_named_and_can_be_imported() {
    let (home, other) = (Home::new(), Home::new());
    play(&home, &["a"]);
    play(&other, &["b"]);
    other.pipe("play --seed c", "asd").ok();
    other.pipe("continue", "wasd").ok();
    let mirror = home.write("home/store/mirror (conflicted copy)", other.read("home/store/mirror"));
    let journal = include_bytes!("../frozen/home-1/store/journals/8sef7xc3sp.journal");
    let journal = home.write("home/store/journals/8sef7xc3sp.sync-conflict-1.journal", journal);

    let doctor = home.run("doctor").ok().prints("holds 4 games");
    doctor.prints("mirror (conflicted copy)").prints("sync-conflict-1.journal");
    let import = |into: &Home, path| Ran::of(into.command("import").arg(path), "").ok();
    let empty = Home::new();
    import(&empty, &mirror).prints("Imported 2 games");
    assert_eq!(empty.json("export --all"), other.json("export --all"));
    import(&empty, &journal).prints("Imported 1 game");
    import(&empty, &home.data()).prints("Imported 1 game; 3 already there, 0 refused");
}

#[test]
fn of_a_damaged_mirror_the_sound_games_are_imported_and_the_damage_is_told() {
    let (home, other) = (Home::new(), Home::new());
    play(&other, &["a", "b"]);
    let mut mirror = other.read("home/store/mirror");
    mirror[60] ^= 1;
    home.write("mirror", mirror);
    home.run("import mirror").fails(1, "damaged").prints("Imported 1 game");
}

#[test]
fn a_game_that_split_is_two_for_ever_and_one_that_was_only_opened_is_one() {
    for (keys, other_keys, games) in [("axy", "dxy", 2), ("as", "ds", 2), ("asxy", "", 1)] {
        let home = Home::new();
        home.pipe("play --seed 42 --size 6", "asdw").ok();
        let other = copy_of(&home);
        home.pipe("continue", keys).ok();
        other.pipe("continue", other_keys).ok();
        assert_eq!(sync(&home, &other).matches("has split").count(), 2 * (games - 1));
        assert_eq!(sync(&home, &other) + &sync(&other, &home), "");
        assert_eq!(sorted(&home, "moves").len(), games);
        assert_eq!(sorted(&home, "moves"), sorted(&other, "moves"));
    }
}

#[test]
fn a_game_under_another_file_name_or_player_is_the_same_game() {
    let home = Home::new();
    let replay = include_bytes!("../../fuzz/seeds/any_file/older-verse");
    let names = ["ada_4x4_2026-09-20_12.vrs", "bob_4x4_2026-09-21_12.vrs", "replay.txt"];
    names.iter().for_each(|name| drop(home.write(name, replay)));
    let imported = home.run(&format!("import {}", names.join(" "))).ok();
    assert!(imported.prints("Imported 1 game; 2 already there").err.contains("under the name ada"));

    home.pipe("play --player ada", "asdxy").ok();
    let mut log = home.one("export last");
    log["player"] = json!("bob");
    let known = home.pipe("import - --json", &log.to_string()).ok().objects().remove(0);
    assert_eq!([&known["status"], &known["stored_player"]], ["known", "ada"]);
    assert_eq!(sorted(&home, "player"), ["ada", "ada"]);
}

#[cfg(unix)]
#[test]
fn a_home_that_is_a_link_to_nowhere_is_refused() {
    let home = Home::new();
    std::os::unix::fs::symlink(home.folder().join("unplugged"), home.data()).unwrap();
    for line in ["play", "continue", "list", "stats", "doctor", "rebuild", "export --all"] {
        home.pipe(line, "asd").fails(2, "is a link that leads nowhere");
    }
}
