//! Playing and ranking from a script.

use serde_json::json;

use crate::support::home::Home;
use crate::{last_moves, to_the_end};

#[test]
fn piped_bytes_are_keys_and_the_end_of_input_leaves_the_game_saved() {
    let home = Home::new();
    let ran = home.pipe("play --seed 42", "asdS\x1b[A\x1bODlj\n").ok();
    assert!(!ran.out.contains('\x1b'));
    assert_eq!(last_moves(&home), "LDRDULRD");
    let game = home.one("list");
    assert_eq!((&game["over"], &game["marks"]), (&json!(false), &json!(["seeded"])));
}

#[test]
fn line_takes_words_in_any_case_and_answers_without_escape_codes() {
    let home = Home::new();
    let words = "LEFT\r\n\n Right Down\nupleft\nundo\nsideways\n";
    let ran = home
        .pipe("play 1024 --mode easy --frontend line", words)
        .ok()
        .prints("\"sideways\" means nothing");
    assert!(!ran.out.contains('\x1b'));
    assert_eq!(last_moves(&home), "LCQ<");
}

#[test]
fn diagonals_are_on_the_letters_and_on_the_number_pad() {
    let home = Home::new();
    home.pipe("play 1024 --size 8 --mode easy", "qezc79138246").ok().prints("QWE   789");
    assert_eq!(last_moves(&home), "QEZCQEZCUDLR");
}

#[test]
fn the_menus_work_in_line_and_it_declines_blocks() {
    let home = Home::new();
    let script = "new game\nblocks\nstart\n1024\nsize 5\neasy\nstart\nleft\nend\nyes\nAda\nback\nhigh scores\n1\nnext\nquit\n";
    home.pipe("--frontend line", script).ok().prints("cannot show blocks").prints("move 1 of 1");
    let game = home.one("leaderboard 1024 --size 5 --mode easy");
    assert_eq!((&game["player"], &game["moves"]), (&json!("Ada"), &json!(1)));
    home.run("play blocks --frontend line").fails(2, "cannot show blocks");
    assert_eq!(home.json("list").len(), 1);
}

#[test]
fn blocks_takes_piped_keys_without_a_count_down() {
    let home = Home::new();
    home.pipe("play blocks --pieces OTI", "aa zxcd ").ok();
    assert_eq!(last_moves(&home).replace('.', ""), "LLDACHRD");
    assert_eq!(home.one("verify last")["pieces"], 2);
}

#[test]
fn a_replay_plays_on_to_its_end_when_input_has_ended() {
    let home = Home::new();
    home.pipe("play --size 3 --player ada", &to_the_end()).ok();
    let moves = last_moves(&home).len();
    for frontend in ["raw", "line"] {
        home.run(&format!("replay last --speed 50 --frontend {frontend}"))
            .ok()
            .prints(&format!("move {moves} of {moves}"));
    }
}

#[test]
fn a_random_seed_is_not_shown_until_the_game_is_over() {
    let home = Home::new();
    let played = home.pipe("play", "asd").ok();
    let seed = home.one("export last")["seed"].as_str().unwrap().to_owned();
    let shown = ["list", "list --json", "verify last", "verify last --json", "replay last"]
        .map(|line| home.run(line).ok());
    assert!(
        shown
            .iter()
            .chain([&played])
            .all(|ran| !ran.out.contains(&seed) && !ran.err.contains(&seed))
    );
    home.pipe("continue --player ada", "xy").ok();
    home.run("verify last").ok().prints(&seed);
}

#[test]
fn the_daily_board_shows_each_players_first_attempt() {
    let (mine, theirs) = (Home::new(), Home::new());
    mine.pipe("play --daily --player ada", "xy").ok();
    mine.pipe("play --daily --player ada", &format!("{}xy", "asdw".repeat(9))).ok();
    theirs.pipe("play --daily --player bo", &format!("{}xy", "asdw".repeat(3))).ok();
    theirs.run("export last -o bo.reel").ok();
    mine.write("bo.reel", theirs.read("bo.reel"));
    mine.run("import bo.reel").ok();

    // By its seed, so that midnight cannot come between.
    let seed = theirs.one("list")["seed"].as_str().unwrap().to_owned();
    assert!(seed.starts_with("daily-20"));
    let board = mine.json(&format!("leaderboard --seed {seed}"));
    let rows: Vec<_> =
        board.iter().map(|row| json!([row["rank"], row["player"], row["score"] == 0])).collect();
    assert_eq!(rows, [json!([1, "bo", false]), json!([2, "ada", true])]);
    assert!(mine.json("leaderboard").is_empty());
}

#[test]
fn bad_arguments_get_one_message_and_change_nothing() {
    let home = Home::new();
    for (line, message) in [
        ("play --size 11", "each from 2 to 10"),
        ("play --size 4x", "each from 2 to 10"),
        ("play --mode easy", "2048 has no option \"mode\""),
        ("play blocks --field ####", "ten cells in each row"),
        (&format!("play --seed {}", "s".repeat(257)), "256 bytes a seed"),
        (&format!("play --player {}", "p".repeat(65)), "64 characters a name"),
        ("play --frontend nothing", "nothing"),
        ("replay zzz", "no game has the ID"),
        ("verify ../../nowhere.reel", "cannot read"),
        ("replay last --speed 0", "above 0"),
    ] {
        assert_eq!(home.run(line).fails(2, message).out, "", "{line}");
    }
    assert!(home.json("list").is_empty());
}

#[test]
fn the_menu_offers_the_rule_set_that_was_played_last() {
    let home = Home::new();
    home.pipe("play blocks --mode sprint --pieces T", "").ok();
    home.run("bot --size 2").ok();
    home.pipe("--frontend raw", "\r\r").ok();
    assert_eq!(home.one("verify last")["options"], json!({"mode": "sprint", "level": 1}));
}
