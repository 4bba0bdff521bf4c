//! The screens never wait for the store.

use tilereel_app::{App, Launch};
use tilereel_plugin::Key;

use crate::Player;
use crate::memory::{Memory, READ_ONLY};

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

#[test]
fn a_deletion_that_fails_is_told_even_if_the_player_did_not_wait_for_it() {
    let mut played = Player::of("2048", &[]);
    played.types("a");
    let mut player = Player::at(Launch::Menu, played.memory);
    player.types("3dy");
    assert_eq!((player.view().title, player.notice()), ("Delete".into(), READ_ONLY.into()));

    player.memory.hold_jobs();
    player.types("yq");
    player.memory.release_jobs();
    player.wait(100);
    assert_eq!((player.view().title, player.notice()), ("Replays".into(), READ_ONLY.into()));
    assert_eq!(player.app.finish(|_| ()).warnings, [READ_ONLY]);
}
