//! Live splits, and the goal of a small board.

use tilereel_app::{App, Launch, NewGame, Seed, Settings};
use tilereel_engine::{Event, Game, Header, Kind, Log, Move, OptionValue, Options, verify};
use tilereel_plugin::{Input, Key};

use crate::Player;
use crate::memory::Memory;

fn options(name: &str, value: &str) -> Options {
    Options::from_iter([(name.to_owned(), OptionValue::Text(value.into()))])
}

/// The engine's moves under the seed 42, at one pace.
fn earlier_game(game: &str, options: Options, moves: u64, gap_ms: u32) -> Log {
    let mut header = Header::new(Kind::named(game).unwrap());
    (header.options, header.seed) = (options, Some("42".into()));
    let (mut game, mut log) = (Game::start(&header).unwrap(), Log::new(header));
    let mut player = tilereel_coach::Player::new(Some(1));
    while let Some(step) = player.choose(&game).filter(|_| game.outcome().moves < moves) {
        let step = Move { gap_ms, ..step };
        game.play(step).unwrap();
        log.append(Event::Move(step));
    }
    log
}

fn after(best: &Log, options: Options) -> Player {
    let memory = Memory::default();
    memory.state().logs.push(best.clone());
    let new = NewGame::new(best.header().game, options, Seed::Chosen("42".into()));
    Player::at(Launch::Play(new), memory)
}

/// Makes the moves of `log`, with the `keys` of its `codes`, until the player's log has so many.
fn repeat(player: &mut Player, log: &Log, (codes, keys): (&str, &str), until: u64, gap_ms: u64) {
    for &code in &log.codes()[player.log().len()..until as usize] {
        player.wait(gap_ms);
        let at = codes.find(char::from(code)).unwrap();
        player.types(&keys[at..=at]);
    }
}

fn seconds(ms: u64) -> String {
    format!("{}.{}", ms / 1000, ms / 100 % 10)
}

#[test]
fn a_race_shows_its_lead_and_its_lag_against_a_game_that_was_no_race() {
    const KEYS: (&str, &str) = ("LDRU", "asdw");
    let best = earlier_game("2048", Options::default(), 50, 1000);
    let splits = verify(&best).unwrap().splits().to_vec();
    let [to_8, to_16, to_32] = [0, 1, 2].map(|index| splits[index].ms / 1000);
    let mut player = after(&best, options("race", "32"));
    player.wait(300);
    assert_eq!(player.field("Best"), format!("0:{to_32:02}.000"));
    assert_eq!([player.field("Time"), player.field("8")], ["0:00.3", &format!("(0:{to_8:02}.0)")]);

    repeat(&mut player, &best, KEYS, to_8, 200);
    let own = 300 + 200 * to_8;
    assert_eq!(player.field("8"), format!("-{} 0:0{}", seconds(1000 * to_8 - own), seconds(own)));

    // Looking away does not stop the clock.
    player.send(Input::FocusLost);
    player.wait(1000 * to_16 + 1500 - own);
    assert_eq!(player.field("16"), format!("+1.5 (0:{to_16:02}.0)"));

    repeat(&mut player, &best, KEYS, to_32, 1000);
    assert_eq!(player.view().callouts, ["You won!"]);
    assert_eq!(player.field("Time"), format!("0:{:02}.500", to_32 + to_16 - to_8 + 1));
    assert!(player.field("32").starts_with(&format!("+{}.5 ", to_16 - to_8 + 1)));
    assert_eq!(player.app.deadline(), None);
}

#[test]
fn a_sprint_has_a_split_for_each_ten_lines() {
    let best = earlier_game("blocks", options("mode", "sprint"), u64::MAX, 60);
    let splits = verify(&best).unwrap().splits().to_vec();
    assert!(splits.iter().map(|split| split.reached).eq([10, 20, 30, 40]));
    assert_eq!(splits[3].ms, verify(&best).unwrap().outcome().ms);

    let mut player = after(&best, options("mode", "sprint"));
    player.send(Input::ReleasesReported);
    player.wait(1500);
    let to_10 = splits[0].ms / 60;
    for &code in &best.codes()[..to_10 as usize] {
        player.wait(70);
        let key = Key::Char(char::from(
            b"ads zxcv"[b"LRSDACHF".iter().position(|&it| it == code).unwrap()],
        ));
        player.presses(key);
        player.send(Input::Key(key, tilereel_plugin::Stroke::Release));
    }
    assert!(player.field("10").starts_with(&format!("+{} ", seconds(10 * to_10))));
    assert!(player.field("20").starts_with('('));
}

#[test]
fn only_a_race_wakes_for_its_clock() {
    assert_eq!(Player::of("2048", &[("race", "64")]).wait(1000), 10);
    assert_eq!(Player::of("2048", &[]).wait(1000), 0);
}

#[test]
fn a_small_board_names_its_goal_and_is_won_there() {
    let mut player = Player::of("1024", &[("size", "2x3")]);
    assert_eq!(player.field("Goal"), "64");
    while player.view().prompt.is_none() {
        let game = verify(&player.log()).unwrap();
        let code = tilereel_coach::Player::new(Some(3)).choose(&game).unwrap().code;
        let at = "LDRUQEZC".find(char::from(code)).unwrap();
        player.types(&"asdwqezc"[at..=at]);
    }
    assert_eq!(player.view().prompt.unwrap().question, "You reached 64! Keep playing?");
}

#[test]
fn one_key_restarts_a_race_and_a_long_one_is_kept() {
    for (ms, before) in [(1000, &b"L#"[..]), (120_000, b"L")] {
        let mut player = Player::of("2048", &[("race", "64")]);
        player.wait(ms);
        player.types("arrr");
        assert_eq!([player.field("Moves"), player.field("Time")], ["0", "0:00.0"]);
        let logs = &player.memory.state().logs;
        assert_eq!(logs.iter().map(Log::codes).collect::<Vec<_>>(), [before, b""]);
        assert_eq!(logs[0].header().options, logs[1].header().options);
    }
    let mut player = Player::of("2048", &[]);
    player.types("ar");
    assert_eq!(player.field("Moves"), "1");
}

#[test]
fn restart_gives_way_to_a_key_that_the_player_has_bound() {
    let (memory, settings) = (Memory::default(), Settings::parse("keys.2048.left = 'R'").unwrap());
    let new = NewGame::new(Kind::default(), options("race", "64"), Seed::Chosen("42".into()));
    let app = App::new(Launch::Play(new), memory.ports(), settings, None, true);
    let mut player = Player { app, memory, now: 0 };
    player.types("r");
    assert_eq!(player.saved(), [('L', 0)]);
    assert!(player.view().actions.iter().any(|it| it.name == "restart" && it.keys.is_empty()));
}

#[test]
fn the_replay_of_a_race_shows_its_time_once() {
    let mut player = Player::of("2048", &[("race", "64")]);
    player.wait(1000);
    player.types("as");
    let replay = Launch::Replay(tilereel_app::Watching::new(player.log(), false));
    let fields = Player::at(replay, Memory::default()).view().fields;
    assert_eq!(fields.iter().filter(|field| field.label == "Time").count(), 1);
}
