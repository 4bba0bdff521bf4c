//! A player's way through the screens, on a terminal.

use rustix::process::Signal;

use crate::support::home::{Home, figure};
use crate::support::terminal::Terminal;
use crate::{DRAWING, last_moves, to_the_end};

#[test]
fn a_game_is_played_killed_continued_finished_ranked_and_watched() {
    for frontend in DRAWING {
        let home = Home::new();
        let menu = || Terminal::showing(&home, &format!("--frontend {frontend}"), "High scores");
        let mut first = menu();
        first
            .types("\r")
            .shows("Size")
            .types("sa")
            .shows("3x3")
            .types("\r")
            .shows("Moves")
            .types("asdwasdw")
            .types("p")
            .shows("Saved.");
        let shown = figure(&first.text(), "Moves").unwrap();
        assert_eq!(first.signal(Signal::KILL).ends(), None);

        let mut second = menu();
        second.types("2").shows("1 game").types("\r").shows("Best").shows_figure("Moves", shown);
        second
            .types("x")
            .shows("End this game?")
            .types("n")
            .types("y")
            .shows("Y means nothing here");
        // Keys that run past the end would be taken for a name, however slow the machine.
        for key in to_the_end().chars() {
            second.types(&format!("{key}!")).until("an answer", |terminal| {
                terminal.text().contains("! means") || terminal.text().contains("Your name?")
            });
            if second.text().contains("Your name?") {
                break;
            }
            second.types("p").shows("Saved.");
        }
        second.types("\x7fAda\r").shows("again").shows("#1");
        let score = figure(&second.text(), "Score").unwrap();
        second.types("b").shows("High scores").shows("Ada").types("\r").shows("move ");
        let moves = last_moves(&home).len();
        second
            .types("\x1b[F")
            .shows(&format!("move {moves} of {moves}"))
            .shows_figure("Score", score);
        second.types("\x1b[D").shows(&format!("move {} of {moves}, paused", moves - 1));
        assert_eq!(second.types("\x03").ends(), Some(0));
        assert_eq!(home.one("leaderboard --size 3")["score"], score);
    }
}

#[test]
fn the_browser_filters_and_help_and_statistics_open() {
    for frontend in DRAWING {
        let home = Home::new();
        home.pipe("play --player ada", "asdxy").ok();
        home.pipe("play 1024 --player 玩家一", "asdxy").ok();
        let mut terminal = Terminal::showing(&home, &format!("--frontend {frontend}"), "Replays");
        terminal
            .types("3")
            .shows("2 games")
            .shows("玩家一")
            .types("/ADA")
            .shows("1 with")
            .types("\r\r")
            .shows("by ada");
        terminal
            .types("?")
            .shows("One move back")
            .types("q")
            .shows("by ada")
            .types("qq")
            .shows("Settings");
        terminal.types("5").shows("Win rate").shows("Score trend");
    }
}

#[test]
fn a_live_game_is_refused_by_name_and_its_replay_follows_it() {
    let home = Home::new();
    let mut player = Terminal::showing(&home, "play --seed 42", "Moves");
    player.types("as").shows_figure("Moves", 2);
    let id = home.one("list")["id"].as_str().unwrap().to_owned();
    home.run("continue").fails(2, &id);
    let mut watcher = Terminal::showing(&home, "replay last", "move 2 of 2, live");
    watcher.types(" ").shows("paused");
    player.types("d");
    watcher.shows("move 2 of 3").types(" ").shows("move 3 of 3, live");
    player.types("s");
    watcher.shows("move 4 of 4, live");
    assert_eq!(player.types("q").ends(), Some(0));
    watcher.shows("the end");
}

#[test]
fn a_person_is_asked_before_a_review_marks_their_game() {
    let home = Home::new();
    home.pipe("play", "asd").ok();
    assert_eq!(Terminal::showing(&home, "review last", "Go on?").types("n\n").ends(), Some(2));
    assert_eq!(home.one("list")["marks"], serde_json::json!([]));
}

#[test]
fn a_wait_for_the_store_leaves_no_warning_behind() {
    let home = Home::new();
    home.pipe("play", "xy").ok();
    let mut terminal = Terminal::showing(&home, "", "Statistics");
    let lock = std::fs::File::open(home.data().join("store/lock")).unwrap();
    lock.lock().unwrap();
    terminal.types("\x1b[B\x1b[B\x1b[B\x1b[B\r").shows("Waiting for the saved games");
    // The store speaks up after a second.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    drop(lock);
    terminal.shows("Highest score").signal(Signal::TERM).ends();
    assert_eq!(terminal.count("is using the store"), 0);
}
