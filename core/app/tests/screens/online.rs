//! Play with a referee whose answers come later.

use tilereel_app::ports::{Competition, News};
use tilereel_app::{Launch, NewGame, Seed};
use tilereel_engine::{Event, Kind, Move, Options};
use tilereel_plugin::{Input, Key, Role};

use crate::Player;
use crate::memory::Memory;

fn refereed(game: &str) -> Player {
    let new = NewGame::new(Kind::named(game).unwrap(), Options::default(), Seed::Random);
    Player::at(Launch::PlayOnline(Competition::RuleSet(new.rule_set().unwrap())), Memory::default())
}

fn on_their_way(player: &Player) -> Vec<(char, u32)> {
    player.memory.1.desk().on_their_way.iter().map(|step| (step.code.into(), step.gap_ms)).collect()
}

fn answer_all(player: &mut Player) {
    while player.memory.1.answer() {
        player.wait(10);
    }
}

#[test]
fn a_pending_slide_is_drawn_at_once_and_its_tile_when_it_is_dealt() {
    let (mut player, mut local) = (refereed("2048"), Player::of("2048", &[]));
    player.types("a");
    local.types("a");
    let (pending, whole) = (player.view().grid.unwrap(), local.view().grid.unwrap());
    let old_tiles = whole.cells.iter().filter(|cell| cell.role != Role::New);
    assert_eq!(pending.cells, old_tiles.cloned().collect::<Vec<_>>());
    assert_eq!(pending.motion, whole.motion);

    answer_all(&mut player);
    assert_eq!((player.view().grid.unwrap(), player.app.deadline()), (whole, None));
}

#[test]
fn moves_typed_ahead_of_the_referee_give_the_same_game() {
    // Some of these cannot slide when their turn comes.
    const KEYS: &str = "aaaassssddwasd";
    for game in ["2048", "1024"] {
        let (mut player, mut local) = (refereed(game), Player::of(game, &[]));
        player.types(KEYS);
        local.types(KEYS);
        answer_all(&mut player);
        assert_eq!(player.memory.1.desk().log.as_ref().unwrap().codes(), local.log().codes());
        assert_eq!(player.view().grid.unwrap().cells, local.view().grid.unwrap().cells);
    }
}

#[test]
fn nothing_helps_in_a_refereed_game_and_its_name_stays() {
    let mut player = refereed("2048");
    player.types("auixy");
    assert_eq!(on_their_way(&player), [('L', 0), ('#', 0)]);
    answer_all(&mut player);
    let view = player.view();
    assert_eq!((view.callouts, view.prompt), (vec!["Game over".into()], None));
    assert!(view.actions.iter().all(|action| action.name != "name"));
}

#[test]
fn a_lost_connection_is_shown_until_it_is_back() {
    let mut player = refereed("2048");
    player.types("a");
    for trouble in [Some("No connection."), None] {
        player.memory.1.desk().news.push_back(News::Trouble(trouble.map(String::from)));
        player.wait(200);
        assert_eq!(player.notice(), trouble.unwrap_or_default());
    }
}

#[test]
fn blocks_keeps_to_the_referee_s_clock_and_cannot_be_paused() {
    let mut player = refereed("blocks");
    player.wait(2999);
    assert_eq!(player.view().grid.unwrap().cover.as_deref(), Some("1"));
    player.wait(101);
    player.types("ap?");
    player.send(Input::FocusLost);
    player.presses(Key::Escape);
    player.wait(900);
    assert_eq!(player.view().prompt.unwrap().question, "End this game?");
    assert_eq!(on_their_way(&player), [('L', 100), ('.', 400), ('.', 400)]);
}

#[test]
fn blocks_waits_without_spinning_when_the_dealt_pieces_run_out() {
    let mut player = refereed("blocks");
    player.send(Input::ReleasesReported);
    player.wait(3000);
    player.types("aaa ddd  aaa ddd  aaa ddd  ");
    let drops = |player: &Player| on_their_way(player).iter().filter(|step| step.0 == 'D').count();
    assert_eq!(drops(&player), 7);
    assert!(player.wait(30_000) < 2000);
    answer_all(&mut player);
    player.wait(100);
    assert!(player.field("Time").starts_with("0:30"), "{}", player.field("Time"));
}

#[test]
fn a_game_that_the_referee_ends_shows_the_referee_s_result() {
    let mut player = refereed("blocks");
    player.wait(3100);
    player.types(" ");
    let mut log = player.memory.1.desk().log.clone().unwrap();
    log.append(Event::Move(Move { code: Move::END, gap_ms: 0 }));
    player.memory.1.desk().news.push_back(News::Finished(log));
    player.wait(1000);
    assert_eq!(
        (player.field("Score"), player.view().callouts),
        ("0".into(), vec!["Game over".into()])
    );
    assert!(player.notice().starts_with("The referee has ended this game"), "{}", player.notice());
}

#[test]
fn a_late_key_does_not_hide_why_the_referee_ended_a_game() {
    let mut player = refereed("2048");
    let mut log = player.memory.1.desk().log.clone().unwrap();
    log.append(Event::Move(Move { code: Move::END, gap_ms: 0 }));
    player.memory.1.desk().news.push_back(News::Finished(log));
    player.types("asd");
    assert!(player.notice().starts_with("The referee has ended this game"), "{}", player.notice());
}

#[test]
fn a_refused_name_leaves_the_answers_in_the_form() {
    let mut player = Player::at(Launch::Menu, Memory::default());
    for line in ["online", "example.org", "Ada", ""] {
        player.send(Input::Line(line.into()));
    }
    assert_eq!(player.notice(), "Ada is taken at example.org");
    assert_eq!(player.view().prompt.unwrap().suggestion, "example.org");
}

#[test]
fn a_game_that_cannot_go_on_says_so_and_takes_no_more_moves() {
    let mut player = refereed("2048");
    player.types("a");
    player.memory.1.desk().news.push_back(News::Broken("the token is unknown".into()));
    player.wait(10);
    player.types("sd");
    assert_eq!(player.notice(), "This game cannot go on: the token is unknown");
    assert_eq!((on_their_way(&player).len(), player.app.deadline()), (1, None));
}

#[test]
fn a_live_game_is_watched_from_the_move_and_at_the_speed_that_were_asked_for() {
    let mut player = refereed("2048");
    player.types("asd");
    answer_all(&mut player);
    let label = |launch| Player::at(launch, player.memory.clone()).view().progress.unwrap().label;
    assert_eq!(label(Launch::watch_online("x")), "move 3 of 3, live");
    let asked = Launch::WatchOnline { game: "x".into(), at: Some(1), speed: 4.0 };
    assert_eq!(label(asked), "move 1 of 3, 4x");
}
