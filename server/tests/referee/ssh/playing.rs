//! The games, the lists and the terminal.

use serde_json::json;

use super::openssh::{ENTER, ESCAPE};
use super::*;
use crate::site::{Database, tiles};

#[test]
#[ignore = "it needs OpenSSH"]
fn somebody_without_a_key_plays_at_once_and_does_not_rank() {
    let site = site(&[]);
    let mut guest = guest(&site);
    assert!(!guest.received().to_lowercase().contains("password"));
    guest.press(CONTINUE).sees("no such game").press(ESCAPE).sees(GUEST);
    guest.press(NEW_GAME).press(ENTER).sees("Score").press(ROUND);
    let game = first_game(&site.visitor, "live", has_moves(2));
    assert!(tilereel_protocol::is_guest(game["player"].as_str().unwrap()));
    guest.press("x").press("y").sees("Refereed").sees("you played as a guest");
    assert_eq!(site.ranking("game=2048"), json!([]));
    let id = game["id"].as_str().unwrap();
    guest.press(CTRL_C).sees(&format!("{}/games/{id}", site.server.url()));
    guest.ends(0, "Thank you for playing.");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_game_goes_on_after_a_cut_line_on_another_instance_and_ranks_with_a_receipt() {
    let site = site(&[]);
    let (machine, ada) = member(&site, "Ada");
    ada.press(NEW_GAME).press(ENTER).sees("Score").press(ROUND);
    first_game(&site.visitor, "players/Ada/games", has_moves(2));
    drop(ada);

    let other = site.database.serve(&["--ssh", "127.0.0.1:0"], site.server.clock());
    let mut ada = machine.connect_with(other.ssh_address(), &[], &[], (80, 24));
    ada.sees("Playing as Ada").press(CONTINUE).sees("Continue online").press(ENTER).sees("Best");
    ada.press(&ROUND.repeat(5));
    first_game(&site.visitor, "players/Ada/games", has_moves(12));
    ada.press("x").press("y").sees("#1 online");
    let game = first_game(&site.visitor, "players/Ada/games", |game| game["over"] == true);
    let id = game["id"].as_str().unwrap();
    assert_eq!(site.verified(&site.visitor.get(&format!("games/{id}"))).1.player, "Ada");

    ada.press(ESCAPE)
        .sees("Playing as Ada")
        .press(HIGH_SCORES)
        .sees("Online high scores")
        .sees("Ada");
    ada.press(ESCAPE).press(REPLAYS).sees("Your finished games").press(ENTER).sees("speed");
    ada.press(ESCAPE).press(ESCAPE).press(EXIT);
    ada.ends(0, "Thank you");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn every_game_can_be_played() {
    // Blocks needs a clock that runs.
    let database = Database::new();
    let server = database.serve(&["--ssh", "127.0.0.1:0"], &Default::default());
    let (machine, api) = (Machine::with_key("ed25519"), Client::new(&server.url()));
    let connect = || machine.connect_with(server.ssh_address(), &[], &[], (80, 24));
    connect().picks_name("Ada").sees("Playing as Ada");
    for (steps, game, keys) in [(0, "2048", ROUND), (1, "1024", ROUND), (2, "blocks", " ")] {
        let ada = connect();
        ada.sees("Playing as").press(NEW_GAME).press(&"\x1b[C".repeat(steps)).press(ENTER);
        ada.sees("Score");
        let has_scored = || {
            ada.press(keys);
            std::thread::sleep(std::time::Duration::from_millis(200));
            let newest = api.get("players/Ada/games")["games"][0].clone();
            newest["game"] == game && newest["score"].as_u64() > Some(0)
        };
        assert!(eventually(has_scored), "{}", ada.text());
    }
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_contest_takes_a_name_and_counts_the_attempt() {
    let site = site(&[]);
    site.operate("contest create friday --game 2048 --closes 2h --attempts 2");
    let guest = guest(&site);
    guest.press(CONTESTS).sees("friday").press(ENTER).sees("Pick a name to enter a contest");

    let (_machine, ada) = member(&site, "Ada");
    ada.press(CONTESTS).sees("2 of 2 left").press(ENTER).sees("Start one?").press("y");
    ada.sees("Score").press(ROUND);
    first_game(&site.visitor, "players/Ada/games", has_moves(2));
    ada.press("x").press("y").sees("#1 online").press("r").sees("1 of 2 left");
    assert_eq!(site.ranking("contest=friday"), json!(["Ada"]));
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_live_game_is_followed() {
    let site = site(&["--rate-limits", "off"]);
    let bea = site.join("Bea");
    let mut state = bea.start(tiles());
    state = bea.play(&state, state.possible_slide()).expect(200);
    let guest = guest(&site);
    guest.press(LIVE_GAMES).sees("Bea").press(ENTER).sees("Score");
    while state.number("score") < 100 {
        state = bea.play(&state, state.possible_slide()).expect(200);
    }
    guest.sees(&format!(" {}", state.number("score")));
}

#[test]
#[ignore = "it needs OpenSSH"]
fn options_last_for_one_connection_and_name_nothing_of_the_servers() {
    let (site, machine) = (site(&[]), Machine::without_key());
    let guest = machine.connect(&site);
    guest.sees(GUEST).press(OPTIONS).sees("Animation");
    assert!(!guest.text().contains("Frontend") && !guest.text().contains("Name"));
    let background = |session: &Session| session.screen().cell(0, 79).unwrap().bgcolor();
    let usual = background(&guest);
    guest.press("\x1b[C");
    assert!(eventually(|| background(&guest) != usual));
    guest.press(ESCAPE).sees(GUEST).press(CTRL_C).sees("Thank you");
    assert!(!guest.received().contains("not saved"));
    assert_eq!(background(machine.connect(&site).sees(GUEST)), usual);
}

#[test]
#[ignore = "it needs OpenSSH"]
fn the_terminals_name_and_variables_choose_its_colours_and_characters() {
    let (site, machine) = (site(&[]), Machine::without_key());
    let received = |variables: &[(&str, &str)]| {
        let guest = machine.connect_with(site.server.ssh_address(), &[], variables, (80, 24));
        guest.sees(GUEST).sees("Exit").received()
    };
    let usual = received(&[]);
    assert!(usual.contains("48;5;") && !usual.contains("48;2;") && !usual.is_ascii());
    assert!(received(&[("COLORTERM", "truecolor")]).contains("48;2;"));
    assert!(!received(&[("NO_COLOR", "1")]).contains("48;"));
    assert!(received(&[("TERM", "vt100")]).is_ascii());
    assert!(received(&[("LANG", "C")]).is_ascii());
}

#[test]
#[ignore = "it needs OpenSSH"]
fn the_window_is_followed_and_clamped() {
    let (site, machine) = (site(&[]), Machine::without_key());
    let is_painted = |session: &Session, column, row| {
        session.screen().cell(row, column).unwrap().bgcolor() != vt100::Color::Default
    };
    let connect = |size| machine.connect_with(site.server.ssh_address(), &[], &[], size);

    let huge = connect((u16::MAX, u16::MAX));
    huge.sees(GUEST);
    assert!(eventually(|| is_painted(&huge, 255, 79)));
    assert!(!is_painted(&huge, 256, 0) && !is_painted(&huge, 0, 80));

    let unknown = connect((0, 0));
    unknown.sees(GUEST).press(NEW_GAME).press(ENTER).sees("Score");
    assert!(eventually(|| is_painted(&unknown, 79, 23)));
    unknown.resize(18, 5).sees("small").resize(120, 40).sees("Score");
    assert!(eventually(|| is_painted(&unknown, 119, 39)));
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_lone_escape_is_a_key_and_the_end_of_input_leaves() {
    let (site, machine) = (site(&[]), Machine::without_key());
    let mut guest = machine.connect(&site);
    guest.sees(GUEST).press("\x1b");
    guest.ends(0, "Thank you");

    let output = machine.run(site.server.ssh_address(), &["-tt"]);
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.ends_with("\x1b[?1049lThank you for playing.\r\n"), "{printed:?}");
    assert!(output.status.success());
}
