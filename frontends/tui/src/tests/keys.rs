use tilereel_plugin::Key::{self, *};
use tilereel_plugin::{Input, Stroke};

use crate::input::{Decoder, Event};

/// The events of `bytes`, which must be the same whether they come at once or one by one.
fn decode(bytes: impl AsRef<[u8]>) -> Vec<Event> {
    let [whole, piecemeal] = [usize::MAX, 1].map(|size| {
        let mut decoder = Decoder::default();
        bytes.as_ref().chunks(size).for_each(|chunk| decoder.feed(chunk));
        decoder.give_up();
        std::iter::from_fn(|| decoder.next()).collect::<Vec<_>>()
    });
    assert_eq!(whole, piecemeal);
    whole
}

fn key(key: Key, stroke: Stroke) -> Event {
    Event::Input(Input::Key(key, stroke))
}

fn presses<const N: usize>(keys: [Key; N]) -> [Event; N] {
    keys.map(|pressed| key(pressed, Stroke::Press))
}

#[test]
fn plain_terminals_give_presses_in_order() {
    assert_eq!(decode("\x1bOA\x1b[AA\x1b[1;2D"), presses([Up, Up, Char('A'), Left]));
    assert_eq!(
        decode("ë玩\r\n\x7f\x08"),
        presses([Char('ë'), Char('玩'), Enter, Enter, Backspace, Backspace])
    );
    assert_eq!(decode("\x1bOw\x1bOM\x1b[5~\x1b[H"), presses([Char('7'), Enter, PageUp, Home]));
    assert_eq!(decode("\x1b\x1b[B\x1b\r\x1b"), presses([Escape, Down, Escape, Enter, Escape]));
}

#[test]
fn chords_reports_and_rubbish_are_no_keys() {
    let noise =
        b"\x01\x1bx\x1b[1;5A\x1b[97;3u\x1b[57441;2u\x1b[?62;4c\x1b[I\x1b[[A\x1bOP\xff\xe7w\x1b[1";
    assert_eq!(decode(noise), presses([Char('w')]));
}

#[test]
fn control_keys_close_and_suspend() {
    for bytes in ["\x03", "\x1b[99;5u\x1b[99;5:3u", "\x1b[99;69u", "\x1b[1089::99;5u", "\x1b[1\x03"]
    {
        assert_eq!(decode(bytes), [Event::Input(Input::Closed)], "{bytes:?}");
    }
    assert_eq!(decode("\x1a\x1b[122;5u"), [Event::Suspend, Event::Suspend]);
    assert_eq!(decode("\x1b[O"), [Event::Input(Input::FocusLost)]);
}

#[test]
fn releases_are_promised_once_and_only_if_all_will_come() {
    assert_eq!(decode("\x1b[?31u\x1b[?31u"), [Event::Input(Input::ReleasesReported)]);
    assert_eq!(decode("\x1b[?0u\x1b[?1u"), []);
}

#[test]
fn kitty_text_is_what_was_typed() {
    let typed = "\x1b[97:65;2;65u\x1b[97;65u\x1b[97:65;66;97u\x1b[101;;235u\x1b[57406;129u";
    assert_eq!(decode(typed), presses(['A', 'A', 'a', 'ë', '7'].map(Char)));
    assert_eq!(
        decode("\x1b[0;;29609u"),
        [Stroke::Press, Stroke::Release].map(|s| key(Char('玩'), s))
    );
}

#[test]
fn a_release_is_the_key_that_was_pressed_whatever_the_modifiers_did() {
    let strokes = |held| [Stroke::Press, Stroke::Repeat, Stroke::Release].map(|s| key(held, s));
    assert_eq!(decode("\x1b[47:63;2;63u\x1b[47;1:2;47u\x1b[47;1:3u"), strokes(Char('?')));
    assert_eq!(decode("\x1b[D\x1b[1;1:2D\x1b[1;5:3D"), strokes(Left));
}
