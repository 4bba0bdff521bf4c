//! Blocks on a terminal, with key releases and without.

use std::time::Duration;

use rustix::process::Signal;

use crate::support::home::{Home, figure};
use crate::support::terminal::Terminal;
use crate::{DRAWING, last_moves};

/// A terminal's answer that it speaks the kitty keyboard protocol.
const RELEASES: &str = "\x1b[?31u";
const LEFT_DOWN: &str = "\x1b[1;1:1D";
const LEFT_UP: &str = "\x1b[1;1:3D";

fn tap(key: char) -> String {
    format!("\x1b[{0};1:1u\x1b[{0};1:3u", u32::from(key))
}

/// The game, once its count-down is over.
fn running(home: &Home, line: &str) -> Terminal {
    let mut terminal = Terminal::showing(home, line, "Lines");
    let counting = terminal.text();
    let time = |text: &str| {
        text.split_once("Time").map(|(_, after)| after.split_whitespace().next().map(String::from))
    };
    terminal.until("the clock", |terminal| time(&terminal.text()) != time(&counting));
    terminal
}

fn steering(home: &Home) -> String {
    last_moves(home).replace('.', "")
}

#[test]
fn a_game_verifies_to_the_score_on_screen_with_releases_and_without() {
    for (frontend, releases) in [("tui", true), ("tui", false), ("raw", false)] {
        let home = Home::new();
        let mut terminal = running(
            &home,
            &format!("play blocks --mode sprint --pieces OOOOO --player ada --frontend {frontend}"),
        );
        let keys = "aaaa aa  dd dddd ";
        let keys = if releases {
            RELEASES.to_owned() + &keys.chars().map(tap).collect::<String>()
        } else {
            keys.into()
        };
        terminal.types(&keys).shows("All clear").shows_figure("Lines", 2).types("ey").shows("Rank");
        let judged = home.one("verify last");
        assert_eq!(judged["score"], figure(&terminal.text(), "Score").unwrap(), "{frontend}");
        assert_eq!(steering(&home), "LLLLDLLDDRRDRRRRD#");
    }
}

#[test]
fn a_held_key_keeps_sliding_through_a_turn() {
    let home = Home::new();
    let mut terminal = running(&home, "play blocks --mode sprint --pieces T");
    terminal.types(&format!("{RELEASES}{LEFT_DOWN}{}", tap('x')));
    // Turned, the T has one column more to go.
    terminal.until("the wall", |_| steering(&home).matches('L').count() == 4).types(LEFT_UP);
    assert!(steering(&home).contains("CL"));
}

#[test]
fn at_a_rate_of_zero_the_piece_goes_to_the_wall_in_one_moment() {
    let home = Home::new();
    home.write("home/settings.toml", "[repeat]\ndelay_ms = 70\nrate_ms = 0\n");
    let mut terminal = running(&home, "play blocks --mode sprint --pieces O");
    terminal
        .types(&format!("{RELEASES}{LEFT_DOWN}"))
        .until("the wall", |_| steering(&home) == "LLLL");
    assert_eq!(home.one("export last")["ms"].as_array().unwrap()[1..4], [70, 0, 0]);
}

#[test]
fn without_releases_each_press_is_a_tap_and_the_settings_say_why() {
    for frontend in DRAWING {
        let home = Home::new();
        let mut terminal =
            running(&home, &format!("play blocks --mode sprint --frontend {frontend}"));
        terminal.types("\x1b[D").shows("0:01").types("q").ends();
        assert_eq!(steering(&home), "L");
        Terminal::showing(&home, &format!("--frontend {frontend}"), "Settings")
            .types("6")
            .shows("reports no key releases");
    }
}

#[test]
fn a_key_a_lost_focus_and_a_small_window_each_pause_it_and_stop_all_output() {
    let home = Home::new();
    let mut terminal = running(&home, "play blocks --mode sprint");
    let ways: [fn(&mut Terminal) -> &mut Terminal; 3] = [
        |terminal| terminal.types("p"),
        |terminal| terminal.types("\x1b[O"),
        |terminal| terminal.resize((20, 10)).shows("small").resize((80, 24)),
    ];
    for pause in ways {
        pause(&mut terminal).shows("Paused").settle(Duration::from_millis(300));
        let paused_at = home.one("verify last")["ms"].clone();
        assert!(!terminal.read(Duration::from_millis(300)));
        assert_eq!(home.one("verify last")["ms"], paused_at);
        terminal.types("p").until("the count-down", |terminal| !terminal.text().contains("Paused"));
    }
}

#[test]
fn a_killed_game_continues_from_its_last_lock_and_one_key_restarts() {
    let home = Home::new();
    let mut terminal = running(&home, "play blocks --level 8");
    terminal.types("a").until("a lock", |_| last_moves(&home).contains("L."));
    terminal.signal(Signal::KILL).ends();
    assert!(home.one("verify last")["pieces"].as_u64().unwrap() > 0);
    let mut terminal = Terminal::showing(&home, "continue", "Lines");
    assert_eq!(terminal.types("rq").ends(), Some(0));
    let games = home.json("list");
    assert_eq!((games.len(), games.iter().filter(|game| game["over"] == true).count()), (2, 1));
}
