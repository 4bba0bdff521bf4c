//! The warning that a game follows the engine.

use serde_json::{Value, json};

use crate::support::home::Home;

const WARNING: &str = "A program may have chosen the moves: 100% of";

/// A game of the bot's, as somebody would pass it off for their own.
fn unmarked(seed: &str, moves: u32) -> Value {
    let home = Home::new();
    home.run(&format!("bot --depth 2 --games 1 --seed {seed} --moves {moves}")).ok();
    assert_eq!(home.one("verify last")["agreement"], Value::Null);
    let mut log = home.one("export last");
    log["marks"] = json!([]);
    log
}

#[test]
fn verify_warns_of_a_bot_without_its_mark_and_the_verdict_stands() {
    let home = Home::new();
    home.write("game.json", unmarked("1", 200).to_string());
    home.run("verify game.json").ok().prints(WARNING).prints("network at depth 2");
    let verdict = home.one("verify game.json");
    assert_eq!(verdict["verdict"], "verified");
    assert_eq!(verdict["agreement"]["same"], verdict["agreement"]["choices"]);
    assert!(verdict["warnings"].to_string().contains(WARNING), "{verdict}");

    home.run("import game.json").ok();
    home.run("verify --all").ok().prints(WARNING);
    assert!(!home.one("list").to_string().contains(WARNING));
}

#[test]
fn keys_pressed_in_a_circle_get_the_figure_and_no_warning_of_it() {
    let home = Home::new();
    home.pipe("play --seed 42 --size 5", &"asdw".repeat(50)).ok();
    let ran = home.run("verify last").ok().prints("sampled choices are those of");
    assert!(!ran.out.contains("A program may"), "{}", ran.out);
}

#[test]
fn of_many_games_the_first_and_the_best_are_compared() {
    let home = Home::new();
    let (usual, best) = (unmarked("1", 120), unmarked("2", 240));
    let logs = std::iter::repeat_n(&usual, 12).chain([&best]);
    home.write("many.json", logs.map(|log| format!("{log}\n")).collect::<String>());
    let compared = home.json("verify many.json").into_iter().map(|it| it["agreement"].is_object());
    assert_eq!(Vec::from_iter(compared), [&[true; 10][..], &[false, false, true]].concat());
}
