use tilereel_app::{Launch, Watching};
use tilereel_plugin::{Input, Key, Stroke};

use crate::Player;
use crate::memory::Memory;

const COUNT_DOWN_MS: u64 = 1500;

fn running() -> Player {
    let mut player = Player::of("blocks", &[("pieces", "OOO")]);
    player.send(Input::ReleasesReported);
    player.wait(COUNT_DOWN_MS);
    player
}

#[test]
fn the_count_down_is_no_play_time_and_charges_a_held_key() {
    let mut player = Player::of("blocks", &[("pieces", "O")]);
    player.send(Input::ReleasesReported);
    player.send(Input::Key(Key::Left, Stroke::Press));
    for count in ["3", "2", "1"] {
        assert_eq!(
            (player.view().grid.unwrap().cover.as_deref(), player.saved()),
            (Some(count), vec![])
        );
        player.wait(500);
    }
    player.wait(500);
    assert_eq!(player.saved(), [('L', 0), ('L', 30), ('L', 30), ('L', 30)]);
}

#[test]
fn a_held_key_repeats_after_its_delay_until_it_is_released() {
    let mut player = running();
    player.send(Input::Key(Key::Right, Stroke::Press));
    player.wait(100);
    player.send(Input::Key(Key::Right, Stroke::Repeat));
    player.wait(90);
    player.send(Input::Key(Key::Right, Stroke::Release));
    player.wait(500);
    assert_eq!(player.saved(), [('R', 0), ('R', 150), ('R', 30)]);
}

#[test]
fn time_is_logged_at_each_lock_and_it_wakes_only_for_what_changes() {
    let mut player = running();
    // 19 rows at a second each, and half a second's lock delay.
    assert_eq!((player.wait(19_499), player.saved()), (19, vec![]));
    assert_eq!((player.wait(1), player.saved()), (1, vec![('.', 19_500)]));
}

#[test]
fn a_pause_hides_the_field_and_never_wakes() {
    let mut player = running();
    player.wait(250);
    player.types("p");
    let view = player.view();
    assert!(
        view.insets
            .iter()
            .map(|inset| &inset.grid)
            .chain(&view.grid)
            .all(|grid| grid.cells.is_empty())
    );
    assert_eq!(player.wait(60_000), 0);
    player.types("ap");
    player.send(Input::Key(Key::Char('a'), Stroke::Release));
    player.wait(COUNT_DOWN_MS + 10);
    player.types(" ");
    assert_eq!(player.saved(), [('.', 250), ('D', 10)]);
}

#[test]
fn a_stopped_process_wakes_to_a_pause_and_not_to_a_lost_game() {
    let mut player = running();
    player.wait(1000);
    player.app.update(None, 600_000);
    assert_eq!(
        (player.view().grid.unwrap().cover.as_deref(), player.saved()),
        (Some("Paused"), vec![('.', 1000)])
    );
}

#[test]
fn a_replay_shows_the_same_field_at_the_same_time_as_the_game_did() {
    let (mut played, mut fields) = (running(), Vec::new());
    for key in "a dd x ".chars() {
        played.wait(1300);
        fields.push(played.view().grid.unwrap().cells);
        played.wait(100);
        played.types(&key.to_string());
    }
    let mut player =
        Player::at(Launch::Replay(Watching::new(played.log(), false)), Memory::default());
    for field in fields {
        player.wait(1300);
        assert_eq!(player.view().grid.unwrap().cells, field);
        player.wait(100);
    }
}

#[test]
fn restarting_a_seeded_game_before_its_first_move_uses_up_no_attempt() {
    let mut player = Player::of("blocks", &[]);
    player.wait(1000);
    player.types("r");
    assert_eq!(player.view().grid.unwrap().cover.as_deref(), Some("1"));
    assert_eq!(player.memory.state().logs.len(), 1);
    assert_eq!(player.saved(), []);

    player.wait(600);
    player.types("ar");
    let attempts: Vec<Vec<u8>> =
        player.memory.state().logs.iter().map(|log| log.codes().into()).collect();
    assert_eq!(attempts, [&b"L#"[..], b""]);
}

#[test]
fn only_the_first_count_down_shows_the_field() {
    let shows_pieces = |player: &Player| !player.view().grid.unwrap().cells.is_empty();
    let mut player = Player::of("blocks", &[]);
    assert!(shows_pieces(&player));
    player.wait(COUNT_DOWN_MS + 100);
    player.types("pp");
    player.wait(COUNT_DOWN_MS - 1);
    assert!(!shows_pieces(&player));
    player.wait(1);
    assert!(shows_pieces(&player));

    let id = player.log().header().id.unwrap();
    assert!(!shows_pieces(&Player::at(Launch::Continue(id), player.memory)));
}

#[test]
fn shift_holds() {
    let mut player = running();
    player.presses(Key::Shift);
    assert_eq!(player.saved(), [('H', 0)]);
}

#[test]
fn shift_can_be_bound_and_so_can_a_key_that_needs_it() {
    let mut player = Player::at(Launch::Menu, Memory::default());
    let say = |player: &mut Player, lines: &[&str]| {
        lines.iter().for_each(|&line| player.send(Input::Line(line.into())));
    };
    let keys = |player: &Player| {
        let menu = player.view().menu.unwrap();
        menu.items[menu.selected].value.clone().unwrap()
    };
    say(&mut player, &["settings", "keys for blocks"]);
    for (shifted, expected) in [("<", "C Shift <"), ("", "C <"), ("", "C < Shift")] {
        say(&mut player, &["hold"]);
        player.presses(Key::Shift);
        player.types(shifted);
        player.send(Input::Key(Key::Shift, Stroke::Release));
        assert_eq!(keys(&player), expected);
    }
}
