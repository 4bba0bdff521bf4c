//! The screens after a game say what is so.

use tilereel_app::{Launch, NewGame, Seed, Watching};
use tilereel_engine::{Event, Header, Kind, Log, Mark, Move, Options};
use tilereel_plugin::{Input, Key, Stroke};

use crate::Player;
use crate::memory::Memory;

#[test]
fn a_dead_board_is_over_even_if_it_was_won() {
    let mut player = Player::from_board(vec![vec![1024, 1024], vec![8, 16]]);
    player.types("a");
    assert_eq!(player.view().callouts, ["Game over", "You won with 2048"]);
}

#[test]
fn a_game_that_does_not_rank_says_why() {
    let why = |mut player: Player, keys: &str| {
        player.wait(2000);
        player.types(keys);
        assert_eq!(player.field("Rank"), "unranked");
        player.notice()
    };
    assert_eq!(why(Player::of("2048", &[]), "asuyxy"), "Not ranked: a move was taken back.");
    assert!(why(Player::of("blocks", &[("mode", "sprint")]), " ey").contains("a finished race"));

    let daily = || Launch::Play(NewGame::new(Kind::default(), Options::default(), Seed::Daily));
    let mut first = Player::at(daily(), Memory::default());
    first.types("asxy");
    assert_eq!(first.field("Rank"), "#1 daily");
    assert!(why(Player::at(daily(), first.memory), "asxy").contains("only the first try"));
}

#[test]
fn the_daily_board_keeps_to_one_day_and_names_its_zone() {
    let new = NewGame::new(Kind::default(), Options::default(), Seed::Daily);
    let mut player = Player::at(Launch::Play(new), Memory::default());
    player.types("asxy");
    player.presses(Key::Enter);
    player.types("b");
    let view = player.view();
    assert!(view.subtitle.contains("1970-01-02 (UTC)"), "{}", view.subtitle);
    assert!(view.table.unwrap().rows[0].contains(&"1970-01-02".to_owned()));
}

#[test]
fn a_review_that_fails_says_so() {
    let mut header = Header::default();
    header.seed = Some("42".into());
    let mut log = Log::new(header);
    log.append(Event::Move(Move { code: b'?', gap_ms: 0 }));
    let player = Player::at(Launch::Review(Watching::new(log, false)), Memory::default());
    assert!(player.view().text[0].contains("could not be reviewed"));
    assert_eq!(player.app.deadline(), None);
}

#[test]
fn a_game_with_no_move_is_not_offered_to_go_on_with() {
    assert_eq!(Player::of("2048", &[]).app.finish(|_| ()).farewell, None);
}

#[test]
fn a_game_that_could_not_be_saved_is_a_failure() {
    let mut player = Player::of("2048", &[]);
    player.memory.state().is_full = true;
    player.types("a");
    let exit = player.app.finish(|_| ());
    assert_eq!(exit.failure.unwrap().to_string(), "the game was not saved: the disk is full");
    assert_eq!(exit.farewell, None);
}

#[test]
fn the_last_move_can_be_taken_back_while_the_name_is_asked_for() {
    for undo in [Input::Key(Key::Tab, Stroke::Press), Input::Line("Undo".into())] {
        let mut player = Player::from_board(vec![vec![2, 2], vec![8, 16]]);
        while player.view().prompt.is_none() {
            player.types("adws");
        }
        assert_eq!(player.view().actions.last().unwrap().keys, ["Tab"]);
        let finished = player.log();
        player.send(undo);
        assert_eq!(player.view().prompt, None);
        assert!(player.log().marks().has(Mark::Fork));
        assert_eq!(player.memory.state().logs[0], finished);
    }
}
