use tilereel_app::{Launch, Watching};
use tilereel_engine::{Header, Id, Log, Start};
use tilereel_plugin::{Input, Tone};

use crate::Player;
use crate::world::Memory;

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
    player.world.disk().is_full = true;
    for key in ["a", "!", "p"] {
        player.types(key);
        let notice = player.view().notice.unwrap();
        assert_eq!(
            (notice.tone, &*notice.text),
            (Tone::Bad, "This game is not being saved: the disk is full")
        );
    }
    player.world.disk().is_full = false;
    player.types("s");
    assert_eq!((player.view().notice, player.saved().len()), (None, 2));
}

#[test]
fn keys_that_were_on_their_way_answer_no_question() {
    let (world, mut header) = (Memory::default(), Header::default());
    header.seed = Some("42".into());
    header.start =
        Some(Start::new(vec![vec![0; 4], vec![0; 4], vec![0; 4], vec![1024, 1024, 0, 0]], 0, 0));
    world.disk().log = Some(Log::new(header));
    let mut player = Player::at(Launch::Continue(Id::from_bits(0)), world);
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
    player.types("Ada");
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
