//! The real binary, with the real libraries, through pipes and on pseudo-terminals.

#[path = "../support/mod.rs"]
mod support;

mod agreement;
mod analysis;
mod backups;
#[cfg(unix)]
mod blocks;
mod coaching;
#[cfg(unix)]
mod drawing;
#[cfg(unix)]
mod faults;
mod files;
mod frozen;
mod history;
mod layers;
mod new_game;
mod online;
mod origins;
mod piped;
mod player_cases;
#[cfg(unix)]
mod plugins;
mod practice;
#[rustfmt::skip]
#[path = "../frozen/program-832b825.rs"]
mod program_of_the_release;
#[cfg(unix)]
mod screens;
mod settings;
mod statistics;
#[cfg(unix)]
mod terminal_cases;
mod web;

use serde_json::json;
use support::home::Home;

/// The frontends that draw on a screen.
#[cfg(unix)]
const DRAWING: [&str; 2] = ["tui", "raw"];

/// Keys that are sure to end a game of 3x3.
fn to_the_end() -> String {
    "asdw".repeat(150)
}

/// Stores an unfinished game of 2048 that starts from `board`.
fn set_up(home: &Home, board: serde_json::Value) {
    let size =
        format!("{}x{}", board.as_array().unwrap().len(), board[0].as_array().unwrap().len());
    let log = json!({
        "tilereel": 1, "game": "2048", "rules": 1, "options": {"size": size}, "seed": "set-up",
        "start": {"board": board}, "moves": "",
    });
    home.pipe("import -", &log.to_string()).ok();
}

/// The moves of the most recently played game.
fn last_moves(home: &Home) -> String {
    home.one("export last")["moves"].as_str().unwrap().to_owned()
}
