//! Terminals without the kitty protocol.

use tilereel_plugin::Key::*;

use super::*;

/// Spellings of keys, from xterm, rxvt, GNU screen and the Linux console.
pub(crate) const KEYS: &[(&[u8], Key)] = &[
    (b"A", Char('A')),
    (b"[", Char('[')),
    ("ë".as_bytes(), Char('ë')),
    ("Û".as_bytes(), Char('Û')),
    ("玩".as_bytes(), Char('玩')),
    ("😀".as_bytes(), Char('😀')),
    (b"\r\n", Enter),
    (b"\r\0\n", Enter),
    (b"\t", Tab),
    (b"\x7f", Backspace),
    (b"\x08", Backspace),
    (b"\x1b[A", Up),
    (b"\x1bOA", Up),
    (b"\x1b[1;2D", Left),
    (b"\x1bO2C", Right),
    (b"\x9bB", Down),
    (b"\x8fD", Left),
    ("\u{9b}C".as_bytes(), Right),
    (b"\x1b[H", Home),
    (b"\x1b[1~", Home),
    (b"\x1b[7~", Home),
    (b"\x1bOF", End),
    (b"\x1b[4~", End),
    (b"\x1b[8~", End),
    (b"\x1b[3~", Delete),
    (b"\x1b[5~", PageUp),
    (b"\x1b[6;2~", PageDown),
    (b"\x1bOt", Char('4')),
    (b"\x1bOp", Char('0')),
    (b"\x1bOk", Char('+')),
    (b"\x1bOX", Char('=')),
    (b"\x1bO ", Char(' ')),
    (b"\x1bOM", Enter),
    (b"\x1b[27;2;65~", Char('A')),
    (b"\x1b[27;2;63~", Char('?')),
    (b"\x1b[27;2;13~", Enter),
];

/// What a terminal may send that is no key of ours.
pub(crate) const NOISE: &[&[u8]] = &[
    // Chords.
    b"\x01",
    b"\0",
    b"\x1bb",
    b"\x1bq",
    b"\x1b ",
    b"\x1b.",
    b"\x1b\r",
    b"\x1b\x7f",
    "\x1bф".as_bytes(),
    b"\x1b\x1b[D",
    b"\x1b\x1bOD",
    b"\x1b\x1b[3~",
    b"\x1b[1;3D",
    b"\x1b[1;5A",
    b"\x1bO5A",
    b"\x1b[27;3;113~",
    b"\x1b[27;5;97~",
    // Other keys, of which rxvt's and the Linux console's break the grammar.
    b"\x1bOP",
    b"\x1b[15~",
    b"\x1b[Z",
    b"\x1b[[A",
    b"\x1b[3$",
    b"\x1b[23$",
    b"\x1b[3^",
    b"\x1b[d",
    b"\x1bOd",
    b"\x1b[224z",
    // Replies.
    b"\x1b[I",
    b"\x1b[?62;4c",
    b"\x1b[>41;379;0c",
    b"\x1b[12;40R",
    b"\x1b[8;24;80t",
    b"\x1b[?2026;2$y",
    b"\x1b[4;2$y",
    b"\x1b[2 q",
    b"\x1b[1;2?D",
    b"\x1b[5D",
    b"\x1b[99999999999999999999u",
    b"\x1b]11;rgb:aaaa/dddd/ffff\x07",
    b"\x1b]11;rgb:aaaa/dddd/ffff\x1b\\",
    "\x1b]lÜber was\x1b\\".as_bytes(),
    b"\x1bP>|XTerm(379) q\x1b\\",
    b"\x1bP1$r0 q\x1b\\",
    b"\x1b_Gi=1;was\x1b\\",
    b"\x1b^was\x1b\\",
    b"\x1bXwas\x1b\\",
    b"\x90>|was\x9c",
    b"\x9d11;was\x9c",
    // The mouse, in each encoding.
    b"\x1b[<64;10;10M",
    b"\x1b[<0;1;1m",
    b"\x1b[96;10;10M",
    b"\x1b[M`qa",
    b"\x1b[Ma\x9b\xe0",
    // Pastes.
    b"\x1b[200~wasd\r\x1b[Aq\x03\x1b[201~",
    b"\x1b[200~\x1b]q\x1b\x1b[201~",
    b"\x1b[200~\x1b[M\x1b[201~",
    // A byte-order mark, and malformed UTF-8 that is closed by a NUL.
    "\u{feff}".as_bytes(),
    b"\xff\0",
    b"\xc0\x9b\0",
    b"\xed\xa0\x90\0",
    b"\xf8\x88\x80\x80\x80\x9b\0",
];

#[test]
fn each_spelling_is_its_key() {
    for &(bytes, key) in KEYS {
        assert_eq!(decode(bytes), presses([key]), "{}", bytes.escape_ascii());
    }
    assert_eq!(decode("\n\n\r\r\x1b[A\n"), presses([Enter, Enter, Enter, Enter, Up, Enter]));
}

#[test]
fn what_is_no_key_is_dropped_whole_and_spares_the_next_key() {
    let endless = [b"\x1b[", &[b'1'; 9999][..], b"A"].concat();
    for bytes in NOISE.iter().chain([&&endless[..]]) {
        assert_eq!(decode([bytes, &b"w"[..]].concat()), typed("w"), "{}", bytes.escape_ascii());
    }
    assert_eq!(decode(b"\xe7\x8ea\xffs\xe7\x1b[A"), presses([Char('a'), Char('s'), Up]));
}

#[test]
fn no_alt_chord_is_a_key_and_none_eats_a_key_that_comes_later() {
    for key in (0..=0x7f).filter(|key| ![0x03, 0x1b].contains(key)) {
        let pause = if b"[O".contains(&key) { 500 } else { 200 };
        let events = decode_timed(&View::default(), &[(0, &[0x1b, key]), (pause, b"a")]);
        assert_eq!(events, typed("a"), "{key}");
    }
}

#[test]
fn escape_is_a_key_only_once_nothing_follows() {
    let after = |ms, rest| decode_timed(&View::default(), &[(0, b"\x1b"), (ms, rest)]);
    assert_eq!(after(199, b"[D"), presses([Left]));
    assert_eq!(after(200, b"q"), presses([Escape, Char('q')]));
    assert_eq!(decode("\x1b\x1b\x1b"), presses([Escape; 3]));
    for cut_short in [&b"\x1b["[..], b"\x1b[1;", b"\x1bO", b"\x1b]11;\x1b", b"\x1b\xd1", b"\x9b"] {
        assert_eq!(decode(cut_short), [], "{}", cut_short.escape_ascii());
    }
}

#[test]
fn bytes_that_waited_while_the_program_was_busy_are_not_late() {
    let (mut decoder, start) = (Decoder::default(), Instant::now());
    decoder.feed(b"\x1b", start);
    decoder.feed(b"[D", start + Duration::from_millis(SILENCE_MS));
    assert_eq!(decoder.next_event(), Some(event(Left, Stroke::Press)));
}

#[test]
fn control_keys_work_in_every_spelling_and_ctrl_c_breaks_into_anything() {
    for bytes in ["\x03", "\x1b[27;5;99~", "\x1b[99;5u", "\x1b[1\x03", "\x1b]0;\x03", "\x1b\x03"] {
        assert_eq!(decode(bytes), [CLOSED], "{bytes:?}");
    }
    assert_eq!(decode("\x1a\x1b[27;5;122~"), [TerminalEvent::Suspend, TerminalEvent::Suspend]);
    assert_eq!(decode("\x0c"), [TerminalEvent::Redraw]);
    assert_eq!(decode("\x1b[O"), [TerminalEvent::Input(Input::FocusLost)]);
}

#[test]
fn a_paste_is_text_for_a_prompt_and_never_answers_it() {
    assert_eq!(decode_in(&name_prompt(), "\x1b[200~Zoë\r\n\x1b[A 玩\x1b[201~"), typed("Zoë  玩"));
    assert_eq!(decode_in(&name_prompt(), "\x1b[200~2\t4\r8\t16\r\n\x1b[201~"), typed("2 4 8 16"));
    let book = format!("\x1b[200~{}\x1b[201~", "a".repeat(100_000));
    assert_eq!(decode_in(&name_prompt(), book).len(), 1024);
}

#[test]
fn a_paste_may_stall_but_one_that_never_ends_does_not_take_the_keyboard() {
    let parts = [(0, &b"\x1b[200~a"[..]), (1500, b"q"), (SILENCE_MS, b"w")];
    assert_eq!(decode_timed(&View::default(), &parts), typed("w"));
}
