use tilereel_app::{Launch, Watching};
use tilereel_engine::Mark;
use tilereel_plugin::{Input, Key, Tone};

use crate::Player;
use crate::memory::Memory;

#[test]
fn a_move_is_saved_with_its_time_and_nothing_wakes_in_between() {
    let mut player = Player::of("2048", &[]);
    assert_eq!(player.wait(700), 0);
    player.types("a");
    assert_eq!((player.saved(), player.field("Moves")), (vec![('L', 700)], "1".into()));
}

#[test]
fn a_break_is_not_play_time() {
    let mut player = Player::of("2048", &[]);
    player.wait(200);
    player.send(Input::FocusLost);
    player.wait(60_000);
    player.types("a");
    player.wait(8 * 3_600_000);
    player.types("s");
    assert_eq!(player.saved(), [('L', 200), ('D', 300_000)]);
}

#[test]
fn a_full_disk_is_told_until_the_moves_are_saved_after_all() {
    let mut player = Player::of("2048", &[]);
    player.memory.state().is_full = true;
    for key in ["a", "!", "p"] {
        player.types(key);
        let notice = player.view().notice.unwrap();
        assert_eq!(
            (notice.tone, &*notice.text),
            (Tone::Bad, "This game is not being saved: the disk is full")
        );
    }
    player.memory.state().is_full = false;
    player.types("s");
    assert_eq!((player.view().notice, player.saved().len()), (None, 2));
}

#[test]
fn keys_that_were_on_their_way_answer_no_question() {
    let mut player =
        Player::from_board(vec![vec![0; 4], vec![0; 4], vec![0; 4], vec![1024, 1024, 0, 0]]);
    player.types("adw");
    assert_eq!((player.view().prompt.is_some(), player.saved().len()), (true, 1));
    player.wait(1000);
    player.types("w");
    assert_eq!((player.view().prompt, player.saved().len()), (None, 2));

    let mut player = Player::of("2048", &[("size", "2")]);
    for _ in 0..30 {
        player.types("asdw");
        player.wait(200);
    }
    player.types("фыAda");
    assert_eq!(player.view().prompt.unwrap().typed.unwrap(), "Ada");
}

#[test]
fn a_replay_keeps_the_pace_but_shortens_long_pauses() {
    let mut played = Player::of("2048", &[]);
    for (gap, key) in [(300, "a"), (60_000, "s"), (400, "d")] {
        played.wait(gap);
        played.types(key);
    }
    let mut player =
        Player::at(Launch::Replay(Watching::new(played.log(), false)), Memory::default());
    for (ms, moves) in [(299, "0"), (1, "1"), (999, "1"), (1, "2")] {
        player.wait(ms);
        assert_eq!(player.field("Moves"), moves);
    }
    player.types("+");
    player.wait(200);
    assert_eq!((player.field("Moves"), player.app.deadline()), ("3".into(), None));
}

#[test]
fn saving_is_tried_again_without_a_key() {
    let mut player = Player::of("2048", &[]);
    player.memory.state().is_full = true;
    player.types("a");
    player.memory.state().is_full = false;
    player.wait(2000);
    assert_eq!(
        (player.notice(), player.saved().len(), player.app.deadline()),
        ("".into(), 1, None)
    );
}

#[test]
fn the_first_undo_or_hint_is_asked_about_and_playing_on_declines_it() {
    for (key, mark) in [("u", Mark::Undo), ("i", Mark::Hint)] {
        let mut player = Player::of("2048", &[]);
        for answer in ["n", "s", key] {
            player.types(&format!("a{key}"));
            assert!(player.view().prompt.unwrap().question.contains("will not rank"));
            player.types(answer);
            assert!(!player.log().marks().has(mark));
        }
        assert!(player.log().codes().contains(&b'D'));
        player.types("y");
        assert!(player.log().marks().has(mark));
        player.types("du");
        assert_eq!((player.view().prompt, player.saved().last().unwrap().0), (None, '<'));
    }
}

#[test]
fn shift_alone_is_no_mistake() {
    let mut player = Player::of("2048", &[]);
    player.presses(Key::Shift);
    assert_eq!(player.notice(), "");
}

#[test]
fn the_replay_numbers_moves_as_the_panel_does() {
    let mut played = Player::of("2048", &[]);
    played.types("asuydasxy");
    assert_eq!(played.log().codes(), b"LD<RLD#");
    let mut player =
        Player::at(Launch::Replay(Watching::new(played.log(), false)), Memory::default());
    for number in [1, 2, 1, 2, 3, 4, 4] {
        player.presses(Key::Right);
        assert!(player.view().progress.unwrap().label.starts_with(&format!("move {number} of 4")));
        assert_eq!(player.field("Moves"), number.to_string());
    }
    player.send(Input::Line("2".into()));
    assert_eq!(player.view().progress.unwrap().done, 4);
}
