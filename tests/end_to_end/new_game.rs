//! A game from outside the engine gets all that the built-in ones have.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::home::{BINARY, Home, Ran};

fn pig(home: &Home, line: &str, input: &str) -> Ran {
    let mut command = Command::new(Path::new(BINARY).with_file_name("examples").join("pig"));
    command.args(line.split_whitespace()).env("TILEREEL_HOME", home.data());
    Ran::of(command.current_dir(home.folder()), input).ok()
}

#[test]
fn the_example_game_plays_continues_replays_verifies_and_ranks() {
    let home = Home::new();
    let play = "play pig --rounds 1 --seed 42 --frontend line --player";
    pig(&home, &format!("{play} Ada"), "roll\nbank\n").prints("Game over");
    pig(&home, &format!("{play} Bo"), "bank\nroll\n").prints("That move cannot be made now");
    pig(&home, "continue --frontend raw", "rb").prints("#1 on seed");

    pig(&home, "replay last --frontend line", "next\n").prints("move 1 of 3");
    let verified = &pig(&home, "verify last --json", "").objects()[0];
    assert_eq!((&verified["verdict"], &verified["lost"]), (&json!("verified"), &json!(0)));

    pig(&home, "rebuild", "");
    let rows = pig(&home, "leaderboard pig --rounds 1 --seed 42 --json", "").objects();
    assert_eq!(rows.iter().map(|row| &row["player"]).collect::<Vec<_>>(), ["Bo", "Ada"]);
    assert_eq!(rows[0]["score"], verified["score"]);

    pig(&home, "export last -o pig.json", "");
    home.run("verify pig.json").fails(2, "no game named \"pig\"");
}
