//! Online play on a terminal, over a line that is slow or fails.

use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;
use tilereel_server::testing::TestServer;

use super::Referee;
use crate::support::home::{Home, figure};
use crate::support::terminal::Terminal;

const HALF_A_ROUND_TRIP: Duration = Duration::from_millis(75);
/// Every slide is possible in this game, so each key is a move.
const PLAY: &str = "play 1024 --mode easy --size 8 --online --frontend raw";

fn board(terminal: &Terminal) -> String {
    terminal.text().lines().filter(|line| line.starts_with('|')).collect()
}

#[test]
fn a_slide_is_drawn_before_the_referee_answers_and_keys_typed_ahead_are_kept() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    referee.proxy.line().delay = HALF_A_ROUND_TRIP;
    let mut terminal = Terminal::showing(&ada, PLAY, "leave");
    assert!(board(&terminal).contains('['));
    referee.proxy.line().holds_answers = true;
    terminal
        .types("asdwasdw")
        .until("no new tile", |it| it.text().contains("leave") && !board(it).contains('['));
    assert_eq!(figure(&terminal.text(), "Moves"), Some(0));
    referee.proxy.line().holds_answers = false;
    terminal.shows_figure("Moves", 8).types("xy").shows("#1 online").types("q").ends();
    assert_eq!(ada.one("export last")["moves"], "LDRULDRU#");
}

#[test]
fn a_cut_line_a_lost_answer_and_a_killed_server_cost_no_move_and_double_none() {
    let mut referee = Referee::new();
    let ada = referee.player("Ada");
    let mut terminal = Terminal::showing(&ada, PLAY, "Moves");

    referee.proxy.line().loses_answers = true;
    terminal.types("as").shows("No connection");
    referee.proxy.line().loses_answers = false;
    terminal.shows_figure("Moves", 2).until("no notice", |it| !it.text().contains("No connection"));

    referee.proxy.line().server = None;
    terminal.types("dw").shows("No connection");
    referee.server = TestServer::start(referee.data.path(), &[]).unwrap();
    referee.proxy.line().server = Some(referee.server.address());
    terminal.shows_figure("Moves", 4).types("xy").shows("Refereed").types("q").ends();
    assert_eq!(ada.one("export last")["moves"], "LDRU#");
    ada.run("verify last --refereed").ok();
}

#[test]
fn a_killed_client_continues_on_another_machine_and_both_get_the_game() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    Terminal::showing(&ada, PLAY, "Moves")
        .types("asd")
        .shows_figure("Moves", 3)
        .signal(Signal::KILL)
        .ends();
    let laptop = referee.second_machine(&ada);
    laptop.pipe("continue", "wxy").ok();
    ada.run("continue").fails(2, "no unfinished game");
    for home in [&ada, &laptop] {
        assert_eq!(home.one("export last")["moves"], "LDRU#");
        home.run("verify last --refereed").ok();
    }
}

#[test]
fn a_game_that_went_on_elsewhere_is_shown_as_it_stands() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    let mut terminal = Terminal::showing(&ada, PLAY, "Moves");
    terminal.types("a").shows_figure("Moves", 1);
    referee.second_machine(&ada).pipe("continue", "sd").ok();
    terminal.types("w").shows("went on elsewhere").shows_figure("Moves", 3);
    terminal.types("axy").shows("Refereed").types("q").ends();
    assert_eq!(ada.one("export last")["moves"], "LDRL#");
}

#[test]
fn moves_that_never_arrived_are_told_of_and_local_play_goes_on_without_the_referee() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    ada.pipe("play --seed 42", "as").ok();
    let mut terminal = Terminal::showing(&ada, PLAY, "Moves");
    referee.proxy.line().server = None;
    assert_eq!(terminal.types("a").shows("No connection").types("\x03").ends(), Some(2));
    assert!(String::from_utf8_lossy(&terminal.written).contains("did not reach the referee"));
    ada.pipe("continue", "d").ok().prints("seeded");
}

#[test]
fn a_live_game_is_followed_from_its_address_to_its_end() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    let mut player = Terminal::showing(&ada, PLAY, "Moves");
    let url = ada.one("live")["url"].as_str().unwrap().to_owned();
    let stranger = Home::new();
    let id = url.rsplit('/').next().unwrap();
    for command in ["review", "analyse"] {
        stranger.run(&format!("{command} {url}")).fails(2, "the referee says");
        ada.run(&format!("{command} {id}")).fails(2, id);
    }
    let asked =
        ada.pipe(&format!("replay {url} --frontend line"), "analyse\na\ndrill\nquit\n").ok();
    assert_eq!(asked.out.matches("means nothing here").count(), 3, "{}", asked.out);
    let mut watcher = Terminal::showing(&stranger, &format!("replay {url} --frontend raw"), "live");
    player.types("asd").shows_figure("Moves", 3);
    watcher.shows("move 3 of 3, live").settle(Duration::from_millis(100));
    assert!(!watcher.text().contains("review"));
    player.types("wxy").shows("Refereed");
    watcher.shows("move 4 of 4, the end").shows("review");
}

#[test]
fn blocks_is_played_over_a_slow_line_and_watched() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    referee.proxy.line().delay = HALF_A_ROUND_TRIP;
    let mut terminal = Terminal::showing(&ada, "play blocks --online", "Lines");
    let url = ada.one("live")["url"].as_str().unwrap().to_owned();
    let stranger = Home::new();
    let mut watcher = Terminal::showing(&stranger, &format!("replay {url}"), "Lines");
    terminal.shows("0:01").types("aaa ddd x ");
    terminal.shows("0:02").types("ey").shows("#1 online");
    let game = ada.one("verify last --refereed");
    assert_eq!(
        (&game["pieces"], &game["score"]),
        (&json!(3), &json!(figure(&terminal.text(), "Score")))
    );
    watcher.shows("the end").shows_figure("Score", game["score"].as_u64().unwrap());
}

#[test]
fn blocks_that_falls_behind_is_ended_by_the_referee_and_can_be_forked() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    let mut terminal = Terminal::showing(&ada, "play blocks --online", "Lines");
    terminal.shows("0:01");
    referee.server.clock().advance(10_000);
    terminal.shows("The referee has ended").shows("#1 online").types("q").ends();
    ada.run("verify last --refereed").ok();
    ada.pipe("fork last --at 1", "a ").ok();
    assert_eq!(ada.one("verify last")["marks"], json!(["fork"]));
}

#[test]
fn a_newcomer_joins_and_enters_a_contest_from_the_menu() {
    let referee = Referee::new();
    referee.operate("contest create friday --game 2048 --closes 2h --attempts 3");
    let home = Home::new();
    let script = format!(
        "online\n{}\nAda\n\ncontests\n1\nyes\nleft\ndown\nright\nend\nyes\nscores\n1\nquit\n",
        referee.url()
    );
    let ran =
        home.pipe("--frontend line", &script).ok().prints("You have 3 attempts left at friday");
    ran.prints("Rank: #1 online").prints("Rank 1, Name Ada").prints("move 0 of");
}
