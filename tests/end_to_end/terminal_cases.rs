//! Faults that players met in other games of this kind, on a terminal.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::support::home::{BINARY, Home, figure};
use crate::support::terminal::Terminal;
use crate::{DRAWING, last_moves, set_up};

const QUIET: Duration = Duration::from_millis(300);
/// The request for a terminal's device attributes, and kitty's answer to all that it is asked.
const QUERY: &str = "\x1b[c";
const KITTY_ANSWER: &str = "\x1b[?31u\x1b[?62;c";

fn playing(home: &Home, frontend: &str) -> Terminal {
    Terminal::showing(home, &format!("play --seed 42 --frontend {frontend}"), "Moves")
}

/// A shell script, in which `$0` is tilereel.
fn shell(home: &Home, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, BINARY]).env("TILEREEL_HOME", home.data()).current_dir(home.folder());
    shell
}

#[test]
fn a_press_and_its_release_are_one_move() {
    let home = Home::new();
    let mut terminal = playing(&home, "tui");
    terminal.types("\x1b[?31u\x1b[1;1:1D\x1b[1;1:3D\x1b[115;1:1u\x1b[115;1:3up").shows("Saved.");
    assert_eq!(last_moves(&home), "LD");
}

#[test]
fn both_spellings_of_an_arrow_are_up_and_never_a() {
    for frontend in DRAWING {
        let home = Home::new();
        playing(&home, frontend).types("\x1bOAs\x1b[Ap").shows("Saved.");
        assert_eq!(last_moves(&home), "UDU");
    }
}

#[test]
fn chords_replies_the_mouse_and_pastes_neither_move_nor_quit() {
    let noise = "\x1bb\x1bq\x1b\x1b[D\x1b]11;rgb:aaaa/dddd/dddd\x1b\\\x1b[<64;9;9M\x1b[M`qa\
        \x1b[200~wasd q\x1b[201~";
    for frontend in DRAWING {
        let home = Home::new();
        playing(&home, frontend).types(noise).types("s\x1b[Cp").shows("Saved.");
        assert_eq!(last_moves(&home), "DR");
    }
}

#[test]
fn on_a_russian_layout_a_moves_left_and_yet_a_name_is_typed_in_russian() {
    let (a, s) = ("\x1b[1092::97;;1092u", "\x1b[1099::115;;1099u");
    let (d, w) = ("\x1b[1074::100;;1074u", "\x1b[1094::119;;1094u");
    for frontend in DRAWING {
        let home = Home::new();
        let line = format!("play --seed 42 --size 2 --frontend {frontend}");
        let mut terminal = Terminal::showing(&home, &line, "Moves");
        terminal.until("the question", |terminal| {
            terminal.types(&[a, s, d, w].concat()).settle(QUIET).text().contains("Your name?")
        });
        // A capital shows that the player has noticed the end, so that letters are no longer moves.
        terminal.types("\x1b[200~Z\r\x1b[201~\x1b[108;3;322u").types(a).shows("Złф");
    }
}

#[test]
fn the_wheel_is_not_turned_into_arrows() {
    let home = Home::new();
    playing(&home, "tui").until("both ways to stop that", |terminal| {
        terminal.count("\x1b[?1007l") == 1
            && terminal.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    });
}

#[test]
fn releases_and_replies_that_are_on_their_way_never_reach_the_shell() {
    for frontend in DRAWING {
        for way in [Some("\x1b[113u"), Some("\x1b[122;5u"), None] {
            let home = Home::new();
            let script = format!(
                r#"set -m; sh -c 'echo $$ > pid; exec "$0" play --frontend {frontend}' "$0"
                echo at the shell; read line; echo "it read <$line>""#
            );
            let mut terminal = Terminal::start(&shell(&home, &script), (80, 24));
            terminal.until("a query", |terminal| terminal.count(QUERY) == 1).types(KITTY_ANSWER);
            if let Some(key) = way {
                terminal.types(key);
            } else {
                assert!(shell(&home, "kill $(cat pid)").status().unwrap().success());
            }
            terminal.until("the last query", |terminal| terminal.count(QUERY) == 2);
            terminal.types("\x1b[113;1:3u\x1b[O").types(KITTY_ANSWER);
            terminal.shows("at the shell").types("ls\n").shows("it read <ls>");
        }
    }
}

#[test]
fn a_terminal_that_never_answers_is_asked_after_the_first_frame_and_not_again() {
    for frontend in DRAWING {
        let home = Home::new();
        let mut terminal = playing(&home, frontend);
        terminal.until("a query", |terminal| terminal.count(QUERY) == 1).types("q").ends();
        let written = String::from_utf8_lossy(&terminal.written);
        assert!(terminal.count(QUERY) == 1 && written.find("Moves") < written.find(QUERY));
    }
}

#[test]
fn a_terminal_with_no_alternate_screen_gets_a_clean_prompt() {
    let home = Home::new();
    let mut terminal = playing(&home, "tui");
    terminal.types("asq").ends();
    let mut single = vt100::Parser::new(24, 80, 0);
    single.process(String::from_utf8_lossy(&terminal.written).replace("[?1049", "[?0").as_bytes());
    assert_eq!(single.screen().contents(), terminal.screen().contents());
    assert_eq!(single.screen().cursor_position(), terminal.screen().cursor_position());
}

#[test]
fn a_hundred_moves_never_erase_the_screen_or_the_scrollback() {
    for frontend in DRAWING {
        let home = Home::new();
        let mut terminal = Terminal::showing(
            &home,
            &format!("play --seed 42 --size 6 --frontend {frontend}"),
            "Moves",
        );
        let first_frame = terminal.written.len();
        terminal.types(&"asdw".repeat(25)).shows_figure("Moves", 100).types("q").ends();
        let written = String::from_utf8_lossy(&terminal.written);
        assert!(!written.contains("\x1b[3J") && !written.contains("\x1bc"), "{frontend}");
        assert!(
            !String::from_utf8_lossy(&terminal.written[first_frame..]).contains("\x1b[2J"),
            "{frontend}"
        );
    }
}

#[test]
fn a_small_window_gets_a_notice_and_then_a_clean_frame() {
    for frontend in DRAWING {
        let home = Home::new();
        let mut terminal = playing(&home, frontend);
        let before = terminal.settle(QUIET).text();
        terminal.resize((20, 10)).shows("small").resize((80, 24));
        terminal.until("the same frame", |terminal| terminal.text().trim() == before.trim());
    }
}

/// No test here answers a query, so each also shows that none is waited for.
#[test]
fn it_starts_on_a_terminal_that_reports_no_size() {
    for frontend in DRAWING {
        let home = Home::new();
        let mut terminal = Terminal::start(
            &home.command(&format!("play --seed 42 --frontend {frontend}")),
            (0, 0),
        );
        terminal.shows("Moves").types("a").shows_figure("Moves", 1);
    }
}

#[test]
fn the_largest_board_and_a_six_digit_tile_show_whole_in_a_straight_grid() {
    for frontend in DRAWING {
        let home = Home::new();
        let mut board = [[0; 10]; 10];
        (0..10).for_each(|row| (board[row][0], board[row][9]) = (131_072, 512));
        set_up(&home, json!(board));
        let mut terminal =
            Terminal::showing(&home, &format!("continue --frontend {frontend}"), "Score");
        let text = terminal.settle(QUIET).text();
        let place = |line: &str, value: &str| {
            line.split_once(value).map(|(before, _)| before.chars().count())
        };
        let rows: Vec<_> =
            text.lines().filter_map(|line| place(line, "131072").zip(place(line, "512"))).collect();
        assert!(rows.len() == 10 && rows.iter().all(|row| *row == rows[0]), "{text}");
    }
}

/// The contrast of each theme, on every kind of terminal, is tested in the frontend itself.
#[test]
fn no_color_and_sixteen_colours_are_honoured() {
    for frontend in DRAWING {
        for (name, value, most) in [("NO_COLOR", "1", 0), ("TERM", "linux", 16)] {
            let home = Home::new();
            let mut command = home.command(&format!("play --seed 42 --frontend {frontend}"));
            let mut terminal = Terminal::start(command.env(name, value), (80, 24));
            terminal.shows("Moves").types("asds").shows_figure("Moves", 4).settle(QUIET);
            let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            let cells = cells.filter_map(|(row, column)| terminal.screen().cell(row, column));
            for colour in cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]) {
                let is_plain = colour == vt100::Color::Default;
                assert!(
                    is_plain || matches!(colour, vt100::Color::Idx(index) if index < most),
                    "{frontend} {name}"
                );
            }
        }
    }
}

#[test]
fn every_way_out_gives_the_terminal_back_and_loses_no_move() {
    for frontend in DRAWING {
        let keys = ["\x1b", "q", "\x03", "\x1b[27u", "\x1b[27;5;99~"].map(Ok);
        let signals = [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT].map(Err);
        for way in keys.into_iter().chain(signals) {
            let home = Home::new();
            let mut terminal = playing(&home, frontend);
            assert!(!terminal.types("asd").shows_figure("Moves", 3).is_given_back());
            match way {
                Ok(keys) => terminal.types(keys),
                Err(signal) => terminal.signal(signal),
            };
            assert_eq!(terminal.ends(), Some(0), "{frontend} {way:?}");
            assert!(terminal.is_given_back(), "{frontend} {way:?}");
            assert_eq!(last_moves(&home), "LDR");
        }
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    for frontend in DRAWING {
        let home = Home::new();
        let script = format!(
            "set -m; \"$0\" play --seed 42 --frontend {frontend}; echo at the shell; read line; fg"
        );
        let mut terminal = Terminal::start(&shell(&home, &script), (80, 24));
        assert!(
            terminal.shows("Moves").types("as\x1a").shows("at the shell").is_given_back(),
            "{frontend}"
        );
        terminal.types("\n").until("the game", |terminal| !terminal.is_given_back());
        terminal
            .types("d")
            .until("a move", |terminal| figure(&terminal.text(), "Moves") == Some(3));
        assert_eq!(terminal.types("q").ends(), Some(0));
        assert_eq!(last_moves(&home), "LDR");
    }
}

#[test]
fn a_closed_terminal_ends_it_even_under_nohup() {
    for frontend in ["tui", "raw", "line"] {
        for start in ["", "trap '' HUP;"] {
            let home = Home::new();
            let script = format!("{start} exec \"$0\" play --seed 42 --frontend {frontend}");
            let mut terminal = Terminal::start(&shell(&home, &script), (80, 24));
            terminal.shows("Moves").types("a\n").shows_figure("Moves", 1).hang_up().ends();
            assert_eq!(last_moves(&home), "L");
        }
    }
}
