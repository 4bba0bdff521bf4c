//! Hints, forks, reviews and bots.

use serde_json::json;

use crate::support::home::Home;
use crate::{last_moves, to_the_end};

#[test]
fn a_hint_is_shown_logged_and_marks_the_game() {
    let home = Home::new();
    home.pipe("play --player ada", "aixy").ok().prints("Hint: ");
    assert_eq!(home.one("list")["marks"], json!(["hint"]));
    assert!(home.json("leaderboard").is_empty());
}

#[test]
fn a_fork_names_its_parent_and_verifies_alone_and_the_original_keeps_its_moves() {
    let home = Home::new();
    home.pipe("play --seed 42 --player ada", "asdsxy").ok();
    let original = home.one("export last");
    home.pipe("fork last --at 2 --player bo", "w").ok();
    let fork = home.one("export last");
    assert_eq!(
        (&fork["moves"], &fork["parent"]),
        (&json!("LDU"), &json!({"id": original["id"], "at": 2}))
    );
    assert_eq!(home.one(&format!("export {}", original["id"].as_str().unwrap())), original);
    let alone = &Home::new().pipe("verify - --json", &fork.to_string()).ok().objects()[0];
    assert_eq!(alone["marks"], json!(["seeded", "fork"]));
    home.run(&format!("fork {} --at 5", original["id"].as_str().unwrap()))
        .fails(2, "over after move 5");
    home.run("fork last --at 4").fails(2, "there is no move 4");
}

#[test]
fn looking_ahead_in_an_unfinished_game_marks_it_after_a_warning() {
    for (line, keys) in [
        ("review last --depth 1", ""),
        ("fork last --at 1", ""),
        ("fork copy.reel --at 1", ""),
        ("replay last --at 1", "fy"),
    ] {
        let home = Home::new();
        home.pipe("play", "asdw").ok();
        let id = home.one("list")["id"].as_str().unwrap().to_owned();
        home.run("export last -o copy.reel").ok();
        let ran = home.pipe(line, keys).ok();
        assert!((ran.out + &ran.err).contains("looking ahead counts as a hint"), "{line}");
        assert_eq!(home.one(&format!("verify {id}"))["marks"], json!(["hint"]), "{line}");
    }
}

#[test]
fn a_review_grades_moves_and_the_replay_jumps_between_them() {
    let home = Home::new();
    home.pipe("play --size 3 --seed 42 --player ada", &to_the_end()).ok();
    let (review, moves) = (home.one("review last"), last_moves(&home));
    let first = &review["mistakes"][0];
    let at = first["at"].as_u64().unwrap() as usize;
    assert_eq!(first["played"], moves[at - 1..at]);
    assert!(first["best"] != first["played"] && review["accuracy"].as_f64().unwrap() < 100.0);
    home.run("review last --frontend raw").ok().prints("see it on the board");
    let jumped =
        home.pipe("replay last --frontend line", "review\nwatch\nstart\nnext mistake\nquit\n").ok();
    jumped.prints("Chance of").prints(&format!("move {} of", at - 1)).prints("is better");
}

#[test]
fn bots_games_are_repeatable_marked_and_kept_out_of_the_statistics() {
    let home = Home::new();
    let line = "bot --size 3 --games 3 --seed s --depth 1";
    let (games, again) = (home.json(line), home.json(line));
    for (number, (game, again)) in (1..).zip(games.iter().zip(&again)) {
        assert_eq!(
            (&game["seed"], &game["score"]),
            (&json!(format!("s-{number}")), &again["score"])
        );
        assert_eq!((&game["marks"], &game["over"]), (&json!(["seeded", "bot"]), &json!(true)));
    }
    home.run("bot blocks --mode sprint --moves 40 --watch").ok().prints("Game over");
    assert_eq!(
        (games.len(), home.json("list").len(), &home.one("stats")["games"]),
        (3, 7, &json!(0))
    );
    assert!(home.one("review last")["keys_per_piece"].as_f64().unwrap() > 1.0);
}

#[test]
fn a_bot_that_plays_faster_than_the_store_takes_games_still_stores_them_all() {
    assert_eq!(Home::new().json("bot --size 2 --depth 1 --games 2500").len(), 2500);
}

#[test]
fn a_review_reports_the_mark_that_it_gives() {
    let home = Home::new();
    home.pipe("play", "asdw").ok();
    assert_eq!(home.one("review last --depth 1")["marks"], json!(["hint"]));
}
