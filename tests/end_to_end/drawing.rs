//! What the screens and printed tables look like on unusual terminals and with unusual names.

use serde_json::json;

use crate::support::games::{Chance, cornered, header};
use crate::support::home::Home;
use crate::support::terminal::Terminal;
use crate::{DRAWING, set_up, to_the_end};

fn started(home: &Home, line: &str, environment: &str) -> Terminal {
    let mut command = home.command(line);
    command.envs(environment.split(' ').filter_map(|pair| pair.split_once('=')));
    Terminal::start(&command, (80, 24))
}

#[test]
fn a_terminal_without_unicode_is_sent_only_ascii() {
    let home = Home::new();
    home.pipe("play --size 3 --player Zoë玩", &to_the_end()).ok();
    for frontend in DRAWING {
        for environment in ["LC_ALL=C", "TERM=vt100"] {
            let mut terminal =
                started(&home, &format!("replay last --frontend {frontend}"), environment);
            assert!(terminal.shows("Zo??").written.is_ascii(), "{frontend} {environment}");
        }
    }
}

#[test]
fn gnu_screen_is_sent_no_true_colour() {
    let mut terminal = started(&Home::new(), "play", "TERM=screen COLORTERM=truecolor");
    let sent = String::from_utf8_lossy(&terminal.shows("Moves").written).into_owned();
    assert!(sent.contains("48;5;") && !sent.contains("48;2;"));
}

#[test]
fn the_linux_console_is_sent_no_bright_background() {
    for frontend in DRAWING {
        let home = Home::new();
        set_up(&home, json!([[2, 4, 8, 16], [32, 64, 128, 256], [512, 1024, 0, 0], [0, 0, 0, 0]]));
        let mut terminal = started(&home, &format!("continue --frontend {frontend}"), "TERM=linux");
        let screen = terminal.shows("1024").shows("512").shows("256").screen();
        let cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        let backgrounds: Vec<_> = cells.map(vt100::Cell::bgcolor).collect();
        assert!(!backgrounds.iter().any(|colour| matches!(colour, vt100::Color::Idx(8..))));
        assert!((1..8).all(|index| backgrounds.contains(&vt100::Color::Idx(index))), "{frontend}");
    }
}

#[test]
fn a_printed_leaderboard_fits_a_very_long_name_and_shows_an_invisible_one() {
    let home = Home::new();
    for name in ["名".repeat(64), "\u{200b}".into()] {
        home.pipe(&format!("play --size 3 --player {name}"), &to_the_end()).ok();
    }
    let printed = home.run("leaderboard --size 3").ok().out;
    let width = |line: &str| line.chars().count() + line.matches('名').count();
    assert!(printed.lines().all(|line| width(line) < 80), "{printed}");
    assert!(printed.contains("  ?  ") && !printed.contains('\u{200b}'), "{printed}");
}

#[test]
fn a_long_gif_says_its_likely_size_first() {
    let home = Home::new();
    let log = cornered(header("2048", "6", "long"), 1100, &mut Chance(1));
    home.write("long.reel", tilereel_engine::reel::encode(&log));
    let told = home.run("export long.reel --speed 50 -o long.gif").ok().err;
    let megabytes = home.read("long.gif").len().div_ceil(1_000_000);
    assert!(
        told.starts_with(&format!("A GIF of 1100 moves takes about {megabytes} MB.")),
        "{told}"
    );
    assert!(!home.run("export long.reel --to 5 -o short.gif").ok().err.contains("MB"));
}
