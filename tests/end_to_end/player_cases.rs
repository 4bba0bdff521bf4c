//! Faults that players met in other games of this kind, where no terminal is needed.

use serde_json::json;
use tilereel_engine::Timeline;

use crate::support::games::{Chance, cornered, header};
use crate::support::home::{Home, Ran, figure};
use crate::{last_moves, to_the_end};

#[test]
fn the_end_screen_and_every_command_give_one_score() {
    for (frontend, keys) in [("raw", to_the_end()), ("line", "left\ndown\nright\nup\n".repeat(150))]
    {
        let home = Home::new();
        let ran = home
            .pipe(&format!("play --size 3 --player ada --frontend {frontend}"), &keys)
            .ok()
            .prints("Game over");
        let score = figure(&ran.out, "Score").unwrap();
        let before = home.one("leaderboard --size 3");
        home.run("rebuild").ok();
        assert_eq!(home.one("leaderboard --size 3"), before);
        assert_eq!(
            [&before["score"], &home.one("verify last")["score"], &home.one("stats")["best"]],
            [score; 3]
        );
    }
}

#[test]
fn a_game_continues_from_another_directory() {
    let (home, elsewhere) = (Home::new(), Home::new());
    home.pipe("play --seed 42", "as").ok();
    Ran::of(home.command("continue").current_dir(elsewhere.folder()), "ds").ok();
    assert_eq!(last_moves(&home), "LDRD");
    assert_eq!(elsewhere.folder().read_dir().unwrap().count(), 0);
}

#[test]
fn with_nothing_to_continue_there_is_a_plain_message_and_the_menu_offers_a_new_game() {
    let home = Home::new();
    home.run("continue").fails(2, "no unfinished game to continue");
    home.pipe("--frontend raw", "2\r").ok().prints("There is no game to continue");
    assert_eq!(home.json("list").len(), 1);
}

#[test]
fn continuing_and_leaving_at_once_adds_not_one_tile() {
    let home = Home::new();
    home.pipe("play", "asd").ok();
    let before = home.one("verify last");
    for _ in 0..10 {
        home.pipe("continue", "\x1b").ok();
    }
    let after = home.one("verify last");
    assert_eq!(
        (&after["board"], &after["moves"], &after["suspensions"]),
        (&before["board"], &before["moves"], &json!(10))
    );
}

#[test]
fn a_win_counts_once_with_its_full_score_whether_play_stops_or_goes_on() {
    let goes_on_after_16 = |seed: u32| {
        let log = cornered(header("2048", "2", &seed.to_string()), usize::MAX, &mut Chance(1));
        let timeline = Timeline::new(log.clone()).unwrap();
        let won = (0..log.len()).find(|&at| timeline.after(at).outcome().figures == [16])?;
        Some((seed, won, timeline))
    };
    let (seed, won, timeline) = (0..100).find_map(goes_on_after_16).unwrap();
    let moves = String::from_utf8_lossy(timeline.log().codes());
    let keys = moves.replace('L', "a").replace('D', "s").replace('R', "d").replace('U', "w");
    let (to_win, rest) = keys.split_at(won);
    let play = format!("play --size 2 --player ada --seed {seed}");
    for (keys, callout, moves) in [
        (format!("{to_win}n"), "You won!", won),
        (format!("{to_win}y{rest}"), "You won with 16", keys.len()),
    ] {
        let score = timeline.after(moves).outcome().score;
        let home = Home::new();
        let ran = home.pipe(&play, &keys).ok().prints("Keep playing?").prints(callout);
        assert_eq!(figure(&ran.out, "Score"), Some(score));
        let stats = home.one("stats");
        assert_eq!(
            [&stats["games"], &stats["finished"], &stats["wins"], &stats["best"]],
            [1, 1, 1, score]
        );
    }
}

#[test]
fn a_large_board_never_ranks_with_the_usual_one() {
    let home = Home::new();
    home.pipe("play --size 10 --player ada", "asdwxy").ok();
    assert!(home.json("leaderboard --all").is_empty());
    assert_eq!(home.one("leaderboard --size 10x10")["rank"], 1);
}

#[test]
fn undo_and_the_same_move_give_the_same_spawn_and_a_mark() {
    let home = Home::new();
    home.pipe("play --seed 42", "asd").ok();
    let straight = home.one("verify last");
    home.pipe("play --seed 42", "asdud").ok();
    let undone = home.one("verify last");
    assert_eq!(
        (&undone["board"], &undone["marks"]),
        (&straight["board"], &json!(["seeded", "undo"]))
    );
}

/// How long each takes is for the benchmark to say.
#[test]
fn a_game_of_120_000_moves_continues_seeks_and_verifies() {
    let home = Home::new();
    let log = cornered(header("2048", "10", "long"), 120_000, &mut Chance(1));
    home.write("long.reel", tilereel_engine::reel::encode(&log));
    home.run("import long.reel").ok();
    let seeking = home.pipe("replay last --at 119000 --frontend line", "77777\nprevious\nquit\n");
    seeking.ok().prints("move 119000 of").prints("move 77777 of").prints("move 77776 of");
    home.pipe("continue", "w").ok();
    assert_eq!(home.one("verify last")["moves"], 120_001);
}

#[test]
fn names_stay_whole_in_straight_columns_and_are_never_escape_sequences() {
    let home = Home::new();
    let names = ["Ada Lovelace", "玩家一", "Zoë"];
    for name in names {
        home.pipe("play", &format!("xy{name}\r")).ok();
    }
    Ran::of(home.command("play").args(["--player", "\x1b[2J\u{9b}31m\x07\u{202e}"]), "xy").ok();

    let board = home.run("leaderboard").ok().out;
    let before_date = |line: &str| {
        line.split_once("  20").map(|(start, _)| start.replace("玩家一", "------").chars().count())
    };
    let widths: Vec<usize> = board.lines().filter_map(before_date).collect();
    assert!(names.iter().all(|name| board.contains(name)) && widths == [widths[0]; 4], "{board}");
    for line in [
        "leaderboard",
        "list",
        "list --json",
        "stats",
        "verify last",
        "export last",
        "replay last",
        "review last",
    ] {
        let ran = home.run(line).ok();
        let is_harmless = |letter: char| {
            matches!(letter, '\n' | '\r') || !(letter.is_control() || letter == '\u{202e}')
        };
        assert!(ran.out.chars().chain(ran.err.chars()).all(is_harmless), "{line}");
    }
    assert_eq!(home.one("verify last")["player"], "\x1b[2J\u{9b}31m\x07\u{202e}");
}

#[test]
fn caps_lock_changes_no_move() {
    let home = Home::new();
    home.pipe("play --seed 42", "ASDJKHL").ok();
    assert_eq!(last_moves(&home), "LDRDULR");
}

#[test]
fn on_a_french_keyboard_q_moves_and_does_not_quit() {
    let home = Home::new();
    home.write(
        "home/settings.toml",
        "[keys.2048]\nup = 'z'\nleft = 'q'\ndown = 's'\nright = 'd'\n",
    );
    home.pipe("play --seed 42", "qsdsz").ok();
    assert_eq!(last_moves(&home), "LDRDU");
}

#[test]
fn a_cut_file_is_reported_and_what_is_whole_is_kept() {
    let home = Home::new();
    let logs =
        ["first", "second"].map(|seed| cornered(header("2048", "8", seed), 5000, &mut Chance(1)));
    let bytes = logs.map(|log| tilereel_engine::reel::encode(&log)).concat();
    let file = home.write("cut.reel", &bytes[..bytes.len() - 100]);
    home.run("import cut.reel").fails(1, "cut short after 4864 moves");
    assert_eq!(home.one("list")["moves"], 5000);
    home.run("import cut.reel --salvage").fails(1, "cut short");
    assert_eq!(home.one("stats")["moves"], 5000 + 4864);
    assert_eq!(file.metadata().unwrap().len(), bytes.len() as u64 - 100);
}
