//! `analyse`, the review's chances, and the tables behind them.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::home::{Home, Ran};
use crate::{set_up, to_the_end};

/// Enough follows it for a table to be made, and little enough for a test.
const EARLY: &str = "analyse 2 . . . / . . . 2 --goal 256";

fn chance(analysis: &Value, code: &str) -> Option<f64> {
    let moves = analysis["moves"].as_array().unwrap();
    moves.iter().find(|odds| odds["move"] == code)?["chance"].as_f64()
}

fn parts(home: &Home) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(home.data().join("cache")).sort_by_file_name().into_iter();
    files.flatten().map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
}

#[test]
fn a_board_gives_one_answer_however_it_is_handed_over() {
    let home = Home::new();
    let wanted = home.one("analyse 16 8 / 4 . --goal 32 --fours 25");
    assert_eq!((&wanted["exact"], &wanted["board"]), (&json!(true), &json!([[16, 8], [4, 0]])));
    assert_eq!(wanted["moves"].as_array().unwrap().len(), 2);
    assert!(chance(&wanted, "R").unwrap() > 0.0 && chance(&wanted, "L").is_none());

    let flags = "--goal 32 --fours 25 --json";
    let saved = "\u{feff}16, 8\r\n4, 0\r\n\r\n";
    home.write("board.txt", saved);
    let quoted = Ran::of(home.command(&format!("analyse {flags}")).arg(" 16 8/4 _ "), "");
    let piped = home.pipe(&format!("analyse - {flags}"), saved);
    for ran in [quoted, piped, home.run(&format!("analyse board.txt {flags}"))] {
        assert_eq!(ran.ok().objects(), std::slice::from_ref(&wanted));
    }
    assert!(!home.data().exists());
}

#[test]
fn larger_boards_say_that_they_are_not_exact() {
    let home = Home::new();
    let four = home.one("analyse . 2 2 . / 2 8 4 . / 16 64 256 16 / 2048 1024 512 128");
    assert_eq!((&four["exact"], &four["goal"]), (&json!(false), &json!(4096)));
    assert!(chance(&four, "U").unwrap() < 0.75 * four["moves"][0]["chance"].as_f64().unwrap());
    let eight = home.one("analyse 8 . . / . 8 . / . . 2 --game 1024 --goal 16");
    assert_eq!((&eight["exact"], chance(&eight, "Q")), (&json!(false), Some(1.0)));
    assert_eq!(home.one("analyse 2 4 / 4 2")["moves"], json!([]));
    home.run("analyse 2 4 / 4 2").ok().prints("the game is over");
}

#[test]
fn what_cannot_be_analysed_is_refused_with_its_cause_and_marks_nothing() {
    let home = Home::new();
    home.pipe("play", "asdw").ok();
    for (line, message) in [
        ("analyse 2 3 / . .", "\"3\" is no tile"),
        ("analyse 2 4 8 / . .", "row 2 has 2 cells, but row 1 has 3"),
        ("analyse 2 . / . . --goal 100", "give a tile"),
        ("analyse 2 . / . . --at 3", "this is a board"),
        ("analyse missing.reel", "cannot read missing.reel"),
        ("analyse last --move 9", "the game has no move 9"),
        ("analyse last --at 9", "there is no move 9"),
        ("analyse last --points", "at most nine cells"),
        ("analyse last --fours 50", "a game has its own rules"),
    ] {
        home.run(line).fails(2, message);
    }
    assert_eq!(home.one("list")["marks"], json!([]));
    assert!(home.run("analyse last").ok().err.contains("counts as a hint"));
    assert_eq!(home.one("list")["marks"], json!(["hint"]));
}

#[test]
fn a_move_of_a_game_has_the_chances_that_its_review_gives() {
    let home = Home::new();
    home.pipe("play --size 2x3 --seed 42 --player ada", &to_the_end()).ok();
    let review = home.one("review last");
    let at = review["turning_point"]["at"].as_u64().unwrap();
    let choice = &review["chances"][at as usize - 1];
    assert_eq!((&review["method"], &choice["at"]), (&json!("exact"), &json!(at)));
    assert!(choice["cost"].as_f64().unwrap() > 0.0);
    let log = home.one("export last").to_string();
    let piped = home.pipe(&format!("analyse - --at {} --json", at - 1), &log).ok().objects();
    for analysis in [&home.one(&format!("analyse last --move {at}")), &piped[0]] {
        assert_eq!((&analysis["goal"], &analysis["moves"]), (&choice["goal"], &choice["moves"]));
    }
    home.run("review last").ok().prints(&format!("The turning point was move {at}"));
}

#[test]
fn a_table_may_be_killed_damaged_or_deleted_and_the_answer_stays() {
    let home = Home::new();
    let mut killed = home.command(EARLY).stdout(std::process::Stdio::null()).spawn().unwrap();
    while parts(&home).len() < 6 && killed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    let wanted = home.one(EARLY);
    assert!((0.5..1.0).contains(&chance(&wanted, "L").unwrap()));

    for (index, part) in parts(&home).iter().enumerate() {
        let mut bytes = fs::read(part).unwrap();
        match index % 3 {
            0 => bytes.truncate(bytes.len() / 2),
            1 => bytes.iter_mut().skip(9).step_by(8).for_each(|byte| *byte ^= 0x10),
            _ => bytes = b"not a table".into(),
        }
        fs::write(part, bytes).unwrap();
    }
    assert_eq!(home.one(EARLY), wanted);
    fs::remove_dir_all(home.data().join("cache")).unwrap();
    fs::write(home.data().join("cache"), "a file, where the folder should be").unwrap();
    assert_eq!(home.one(EARLY), wanted);
}

#[test]
fn a_hint_makes_no_table_and_is_perfect_once_the_bot_has_made_one() {
    let home = Home::new();
    home.pipe("play --size 2x4 --fours 100 --player ada", "ixy").ok().prints("Hint: ");
    assert!(parts(&home).is_empty());

    home.run("bot --size 2x4 --fours 100 --seed s --games 20").ok();
    assert!(!parts(&home).is_empty());
    for number in [1, 20, 40] {
        let analysis = home.one(&format!("analyse last --move {number} --goal 8 --points"));
        let points = |odds: &Value| odds["points"].as_f64().unwrap();
        let moves = analysis["moves"].as_array().unwrap();
        let played = &crate::last_moves(&home)[number - 1..number];
        let played = moves.iter().find(|odds| odds["move"] == played).unwrap();
        assert!(moves.iter().all(|odds| points(odds) <= points(played)), "{analysis}");
    }
}

#[test]
fn the_screen_opens_from_the_menu_a_replay_and_a_review_in_any_frontend() {
    let home = Home::new();
    let typed = home.pipe("--frontend line", "analysis\n32 16 8 / 4 . 4\nright\nundo\nquit\n").ok();
    typed.prints("Chances are exact").prints("Right had the best chance");

    set_up(&home, json!([[32, 16, 8], [4, 0, 4]]));
    home.pipe("continue --player ada", "axy").ok();
    home.pipe("replay last --frontend line", "analyse\nquit\n").ok().prints("Goal: 64.");
    let review = home.pipe("review last --frontend raw", "aqrd").ok();
    review.prints("Analysis").prints("Find a better move").prints("Yes, right");
}
