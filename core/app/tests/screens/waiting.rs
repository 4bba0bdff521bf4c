//! The screens never wait: not for the store, and not for a referee.

use tilereel_app::{App, Launch, NewGame, Seed};
use tilereel_engine::{Kind, Options};
use tilereel_plugin::{Key, Role};

use crate::Player;
use crate::memory::Memory;

const _: fn() = || {
    fn is_send<T: Send>() {}
    is_send::<App>();
};

#[test]
fn keys_that_are_typed_while_a_screen_loads_are_kept_for_it() {
    let mut player = Player::at(Launch::Menu, Memory::default());
    player.memory.hold_jobs();
    player.types("  as");
    player.wait(100);
    assert_eq!((player.view().title, player.notice()), ("tilereel".into(), "".into()));
    player.memory.release_jobs();
    player.wait(100);
    assert_eq!(player.view().title, "2048");
    assert!(!player.saved().is_empty());
}

#[test]
fn a_long_wait_is_explained_and_can_be_given_up() {
    let mut player = Player::at(Launch::Menu, Memory::default());
    player.memory.hold_jobs();
    player.types("4");
    player.wait(1000);
    assert!(player.notice().starts_with("Waiting for the saved games"));
    player.presses(Key::Escape);
    player.memory.release_jobs();
    assert_eq!(player.wait(1000), 0);
    assert_eq!((player.view().title, player.notice()), ("tilereel".into(), "".into()));
}

#[test]
fn the_end_screen_takes_keys_before_the_rank_is_known() {
    let mut player = Player::of("2048", &[]);
    player.memory.hold_jobs();
    player.types("asxyAda");
    player.wait(1000);
    assert_eq!(player.view().prompt.unwrap().typed.unwrap(), "Ada");
    assert!(player.notice().starts_with("Waiting for the saved games"));
    player.memory.release_jobs();
    player.wait(1000);
    assert_eq!((player.field("Rank"), player.notice()), ("#1 on seed".into(), "".into()));
}

fn refereed(game: &str) -> Player {
    let memory = Memory::default();
    memory.state().is_refereed = true;
    let new =
        NewGame::new(Kind::named(game).unwrap(), Options::default(), Seed::Chosen("42".into()));
    Player::at(Launch::Play(new), memory)
}

#[test]
fn a_pending_slide_is_drawn_at_once_and_its_tile_when_it_is_dealt() {
    let (mut player, mut local) = (refereed("2048"), Player::of("2048", &[]));
    player.types("a");
    local.types("a");
    let (pending, whole) = (player.view().grid.unwrap(), local.view().grid.unwrap());
    let old_tiles = whole.cells.iter().filter(|cell| cell.role != Role::New);
    assert_eq!(pending.cells, old_tiles.cloned().collect::<Vec<_>>());
    assert_eq!((&pending.motion, player.saved()), (&whole.motion, vec![]));

    player.memory.answer();
    player.wait(10);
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
        for _ in KEYS.chars() {
            player.memory.answer();
            player.wait(150);
        }
        assert_eq!(player.log().codes(), local.log().codes());
        assert_eq!(player.view().grid.unwrap().cells, local.view().grid.unwrap().cells);
        assert!(player.view().actions.iter().all(|action| action.name != "undo"));
    }
}
