//! Dig, past dailies, programs that play, and going back into a game.

use serde_json::{Value, json};

use crate::support::home::Home;
use crate::{last_moves, to_the_end};

#[test]
fn dig_is_chosen_in_the_menu_won_by_the_bot_and_ranked_by_time() {
    let home = Home::new();
    home.pipe("play blocks --mode dig --rows 18", " ").ok().prints("Rows left");
    assert_eq!(home.one("list")["options"]["rows"], 18);
    home.pipe("play blocks", " ").ok();
    assert_eq!(home.one("export last")["options"], json!({"level": 1, "mode": "marathon"}));
    let script = "new game\nblocks\ndig\nrows 100\nsprint\nback\nquit\n";
    let ran = home.pipe("--frontend line", script).ok().prints("Rows: 100");
    assert!(!ran.out.contains("needs the mode"), "{}", ran.out);

    let games = home.json("bot blocks --mode dig --games 4 --seed 1");
    let mut times: Vec<u64> = games.iter().map(|game| game["ms"].as_u64().unwrap()).collect();
    times.sort_unstable();
    let board = home.json("leaderboard blocks --mode dig --all");
    assert_eq!(json!(board.iter().map(|row| &row["ms"]).collect::<Vec<_>>()), json!(times));
    assert!(home.json("leaderboard blocks --mode dig --rows 100 --all").is_empty());
    home.run("fork last --at 3 --new-tiles").fails(2, "dig cannot be dealt anew");
}

#[test]
fn a_past_daily_can_be_played_but_not_one_to_come() {
    let home = Home::new();
    home.pipe("play --day 2024-2-9 --size 3 --player Ada", &to_the_end()).ok();
    assert_eq!(home.one("export last")["seed"], "daily-2024-02-09");
    home.pipe("--frontend line", "new game\nseed 2024-02-10\nstart\nleft\nright\n").ok();
    assert_eq!(home.one("export last")["seed"], "daily-2024-02-10");
    home.run("play --day 9999-01-01").fails(2, "yet to come");
    home.run("play --day 2023-02-29").fails(2, "is no day");
    assert_eq!(home.json("list").len(), 2);
}

#[test]
fn a_program_that_declares_itself_neither_ranks_nor_counts() {
    let home = Home::new();
    home.pipe("play --bot --size 3", &(to_the_end() + "r" + &to_the_end())).ok();
    let games = home.json("list");
    assert_eq!(games.len(), 2);
    for game in games {
        assert_eq!((&game["marks"], &game["player"]), (&json!(["bot"]), &json!("bot")));
    }
    assert!(home.json("leaderboard --size 3").is_empty());
    assert_eq!(home.one("stats")["games"], 0);
}

#[test]
fn a_run_of_the_bot_ends_with_a_summary_of_its_games() {
    let (home, run) = (Home::new(), "bot --size 2x3 --games 4 --seed 7 --depth 1");
    let games = home.json(run);
    let mut scores: Vec<u64> = games.iter().map(|game| game["score"].as_u64().unwrap()).collect();
    scores.sort_unstable();
    let summary = Home::new().one(&format!("{run} --summary"));
    assert_eq!((&summary["games"], &summary["best"]), (&json!(4), &json!(scores[3])));
    assert_eq!(summary["median"], (scores[1] + scores[2]) as f64 / 2.0);
    assert_eq!(summary["mean"], scores.iter().sum::<u64>() as f64 / 4.0);
    let least = games.iter().map(|game| game["largest"].as_u64().unwrap()).min().unwrap();
    assert_eq!(summary["tiles"][0], json!({"tile": least, "games": 4, "share": 1.0}));
    Home::new().run(run).ok().prints("4 games of 2048 2x3").prints(&format!("best {}.", scores[3]));
}

#[test]
fn undo_at_the_end_is_practice_and_the_result_stands() {
    for (frontend, ending, undo) in [
        ("raw", to_the_end(), "uu"),
        ("line", "left\ndown\nright\nup\n".repeat(150), "undo\nundo\n"),
    ] {
        let home = Home::new();
        let play = format!("play --size 3 --player Ada --frontend {frontend}");
        home.pipe(&play, &(ending + undo)).ok();
        let lost = home.one("leaderboard --size 3");
        let practice = home.one("list --unfinished");
        assert_eq!(practice["marks"], json!(["undo", "fork"]));
        assert_eq!(practice["moves"], lost["moves"].as_u64().unwrap() - 2);
    }
}

#[test]
fn a_drill_deals_new_tiles_each_time_and_a_plain_fork_the_same() {
    let home = Home::new();
    home.pipe("play --seed 1 --size 6", "asdsasdsasdsxy").ok();
    let id = home.one("list")["id"].as_str().unwrap().to_owned();
    let board = |flags: &str, keys: &str| -> Value {
        home.pipe(&format!("fork {id} --at 6 --player Ada {flags}"), keys).ok();
        home.one("verify last")["board"].clone()
    };
    let more = "asds".repeat(10);
    assert_eq!(board("", &more), board("", &more));
    assert_ne!(board("--new-tiles", &more), board("--new-tiles", &more));
    assert_eq!(home.one("verify last")["marks"], json!(["fork"]));

    // Again, after the end, goes back to the same position.
    assert_eq!(board("--new-tiles", &format!("{more}xyrxy")), board("", "xy"));
    assert_eq!(last_moves(&home).len(), 7);
}
