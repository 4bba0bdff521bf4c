//! The kitty keyboard protocol.

use tilereel_plugin::Action;
use tilereel_plugin::Key::*;
use tilereel_plugin::Stroke::*;

use super::*;

const RUSSIAN_A: &str = "\x1b[1092::97;;1092u";

#[test]
fn releases_are_promised_once_and_only_if_all_will_come() {
    assert_eq!(decode("\x1b[?31u\x1b[?31u"), [TerminalEvent::Input(Input::ReleasesReported)]);
    assert_eq!(decode("\x1b[?0u\x1b[?3u"), []);
}

#[test]
fn once_escape_has_a_sequence_no_delay_makes_a_key_of_its_byte() {
    let parts = [(0, &b"\x1b[?1u\x1b"[..]), (1500, b"[D\x1b[27u\x1b")];
    assert_eq!(decode_timed(&View::default(), &parts), presses([Left, Escape]));
}

#[test]
fn a_prompt_gets_what_was_typed() {
    for (bytes, text) in [
        ("\x1b[97:65;2;65u\x1b[97;65u\x1b[97:65;66;97u\x1b[97;2u\x1b[47:63;2u", "AAaA?"),
        ("\x1b[101;;235u\x1b[57406;129u", "ë7"),
        (RUSSIAN_A, "ф"),
        ("\x1b[108;3;322u\x1b[108;3;64u\x1b[97;7;261u", "ł@ą"),
        ("\x1b[0;;29609:128512u", "玩😀"),
        ("\x1b[101;;101:769u", "e\u{301}"),
        ("\x1b[57441;2u\x1b[57441;1:3u\x1b[0;;27:155u", ""),
    ] {
        assert_eq!(decode_in(&name_prompt(), bytes), typed(text), "{bytes:?}");
    }
}

#[test]
fn in_play_a_letter_that_is_not_latin_is_the_key_that_it_is_on() {
    assert_eq!(decode(RUSSIAN_A), typed("a"));
    assert_eq!(decode("\x1b[1092:1060:97;2;1060u\x1b[1092::97;65;1060u"), typed("aa"));
    assert_eq!(decode("\x1b[1089::99;5u"), [CLOSED]);
    // A French Q lies where A does, and Option with Q is no Q.
    assert_eq!(decode("\x1b[113::97;;113u\x1b[113;3;339u"), typed("qœ"));
}

#[test]
fn a_letter_that_the_player_has_bound_stays_itself() {
    let mut view = View::default();
    view.actions.push(Action::new("undo", "undo", vec!["ф".into()]));
    assert_eq!(decode_in(&view, RUSSIAN_A), typed("ф"));
}

#[test]
fn a_key_gets_its_meaning_from_the_view_that_the_key_before_brought() {
    let mut decoder = Decoder::default();
    decoder.feed(format!("\x1b[13u{RUSSIAN_A}").as_bytes(), Instant::now());
    assert_eq!(decoder.next_event(), Some(event(Enter, Press)));
    decoder.follow(&name_prompt());
    assert_eq!(decoder.next_event(), Some(event(Char('ф'), Press)));
}

#[test]
fn a_release_is_the_key_that_was_pressed_whatever_the_modifiers_did() {
    let strokes = |key| [Press, Repeat, Release].map(|stroke| event(key, stroke));
    assert_eq!(decode("\x1b[47:63;2;63u\x1b[47;1:2;47u\x1b[47;1:3u"), strokes(Char('?')));
    assert_eq!(decode("\x1b[D\x1b[1;1:2D\x1b[1;5:3D"), strokes(Left));
    assert_eq!(decode("\x1b[57417u\x1b[57417;1:2u\x1b[57417;1:3u"), strokes(Left));
    assert_eq!(decode("\x1b[1092::97u\x1b[1092::97;1:2u\x1b[1092;1:3u"), strokes(Char('a')));
}

#[test]
fn a_chord_stays_no_key_when_its_modifier_comes_up_first() {
    assert_eq!(decode("\x1b[57443;3u\x1b[113;3;113u\x1b[113;1:2;113u\x1b[113;1:3u"), []);
    assert_eq!(decode("\x1b[113;9u\x1b[99;7u\x1b[99;5:3u\x1b[13;1:3u\x1b[57358u"), []);
}

#[test]
fn either_shift_is_a_key() {
    for code in [57441, 57447] {
        let events = decode(format!("\x1b[{code};2u\x1b[{code};2:2u\x1b[{code};1:3u"));
        assert_eq!(events, [event(Shift, Press), event(Shift, Release)]);
    }
}

#[test]
fn text_that_belongs_to_no_key_is_released_at_once() {
    let tapped = [event(Char('a'), Press), event(Char('a'), Release)];
    assert_eq!(decode("\x1b[?31u\x1b[0;;97u")[1..], tapped);
    assert_eq!(decode("\x1b[?31ua")[1..], tapped);
}
