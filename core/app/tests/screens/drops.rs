//! A hard drop falls only on the piece that it was meant for.

use tilereel_plugin::Input;

use crate::Player;

/// The moves that come of `keys`, each pressed after so many milliseconds.
fn moves(first: Option<Input>, keys: &[(u64, &str)]) -> String {
    let mut player = Player::of("blocks", &[("pieces", "OOO")]);
    player.wait(1500);
    first.into_iter().for_each(|input| player.send(input));
    for &(gap, key) in keys {
        player.wait(gap);
        player.types(key);
    }
    player.wait(200);
    player.saved().into_iter().map(|(code, _)| code).collect()
}

#[test]
fn a_held_space_drops_one_piece_whatever_the_keyboard_s_delay_and_rate() {
    for (delay, rate) in [(31, 31), (250, 33), (500, 31), (660, 40), (500, 83)] {
        let keys = [&[(0, " "), (delay, " ")][..], &[(rate, " "); 30]].concat();
        assert_eq!(moves(None, &keys), "D", "{delay} and {rate}");
        assert_eq!(moves(None, &[&keys[..], &[(150, " ")]].concat()), "DD");
    }
}

#[test]
fn repeats_that_a_slow_line_brings_in_pairs_are_repeats_too() {
    assert_eq!(moves(None, &[&[(0, " "), (500, "  ")][..], &[(62, "  "); 15]].concat()), "D");
}

#[test]
fn taps_are_all_played_in_their_order() {
    assert_eq!(moves(None, &[(0, " "), (130, " "), (130, " ")]), "DDD");
    assert_eq!(moves(None, &[(0, " "), (200, " "), (20, "a"), (20, " ")]), "DDLD");
    assert_eq!(moves(None, &[(0, " "), (200, " "), (20, "p")]), "DD");
    assert_eq!(moves(None, &[(0, "   ")]), "DDD");
    assert_eq!(moves(None, &[(0, " "), (40, " ")]), "DD");
    assert_eq!(moves(Some(Input::ReleasesReported), &[(0, " "), (31, " ")]), "DD");
}

#[test]
fn a_drop_just_after_the_timer_locked_a_piece_is_ignored() {
    // The first piece locks by itself after 19.5 s.
    assert_eq!(moves(Some(Input::ReleasesReported), &[(19_503, " ")]), ".");
    assert_eq!(moves(None, &[(19_503, " ")]), ".");
    assert_eq!(moves(None, &[(19_600, " ")]), ".D");
    assert_eq!(moves(Some(Input::Piped), &[(19_503, " ")]), ".D");
}
