//! Frontends as libraries: ours, other people's, and broken ones.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

use crate::last_moves;
use crate::support::home::{BINARY, Home, Ran};
use crate::support::terminal::Terminal;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const EXAMPLE: &str = "plugins/examples/tiny.c";

/// Builds a frontend in C into the plugin folder, against the header in the folder `include`.
fn install(home: &Home, source: &str, include: &Path) {
    let library = home.write(&format!("home/plugins/example{DLL_SUFFIX}"), "");
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", &format!("{ROOT}/{source}"), "-I"]).arg(include);
    assert!(cc.arg("-o").arg(library).status().unwrap().success());
}

#[test]
fn our_frontends_are_loaded_from_libraries_and_are_built_in_where_there_are_none() {
    let home = Home::new();
    let loaded = home.json("frontends");
    assert!(loaded.len() == 4 && loaded.iter().all(|frontend| frontend["library"].is_string()));

    let alone = home.folder().join("tilereel");
    // Copied by another process, so that no test that forks meanwhile holds it open for writing.
    assert!(Command::new("cp").arg(BINARY).arg(&alone).status().unwrap().success());
    let run = |line: &str, keys| {
        Ran::of(Command::new(&alone).args(line.split(' ')).env("TILEREEL_HOME", home.data()), keys)
            .ok()
    };
    assert!(
        run("frontends --json", "").objects().iter().all(|frontend| frontend["built_in"] == true)
    );
    run("play --seed 42", "as");
    assert_eq!(last_moves(&home), "LD");
}

#[test]
fn the_c_example_appears_in_frontends_and_is_played_also_as_built_for_version_1() {
    for (source, include) in [
        (EXAMPLE, "plugins/api/include"),
        ("tests/frozen/plugin-1/tiny.c", "tests/frozen/plugin-1"),
    ] {
        let home = Home::new();
        install(&home, source, &Path::new(ROOT).join(include));
        home.run("frontends").ok().prints("tiny");
        home.pipe("play --seed 42 --frontend tiny", "as").ok();
        let mut terminal = Terminal::showing(&home, "continue --frontend tiny", "Moves");
        assert_eq!(terminal.types("\x1b[C").shows_figure("Moves", 3).types("q").ends(), Some(0));
        assert!(terminal.is_given_back());
        assert_eq!(last_moves(&home), "LDR");
    }
}

#[test]
fn a_broken_or_wrong_version_plugin_gets_a_message_and_stores_nothing() {
    let home = Home::new();
    let header = std::fs::read_to_string(format!("{ROOT}/plugins/api/include/tilereel.h")).unwrap();
    home.write(
        "tilereel.h",
        header + "\n#undef TILEREEL_ABI_VERSION\n#define TILEREEL_ABI_VERSION 99\n",
    );
    install(&home, EXAMPLE, home.folder());
    home.run(&format!("play --frontend home/plugins/example{DLL_SUFFIX}")).fails(2, "99");
    home.write("broken.so", "not a library");
    home.run("play --frontend ./broken.so").fails(2, "broken.so");
    assert!(home.json("list").is_empty());
}

#[test]
fn a_plugin_that_panics_costs_no_move_and_leaves_the_terminal_usable() {
    let home = Home::new();
    let library =
        Path::new(BINARY).with_file_name(format!("examples/{DLL_PREFIX}treacherous{DLL_SUFFIX}"));
    assert!(library.exists(), "build it first: cargo build --examples");
    let mut terminal =
        Terminal::start(home.command("play --seed 42 --frontend").arg(library), (200, 24));
    assert_eq!(terminal.ends(), Some(2));
    assert!(
        terminal.is_given_back() && terminal.text().contains("out of moves"),
        "{}",
        terminal.text()
    );
    assert_eq!(last_moves(&home), "LDRD");
}
