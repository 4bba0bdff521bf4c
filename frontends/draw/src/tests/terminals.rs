use std::collections::BTreeSet;

use tilereel_plugin::{Cell, Hue, Ink, Role};

use super::{Emulator, samples, terminal};
use crate::{Capabilities, Charset, Depth};

#[test]
fn the_environment_gives_the_colours_and_characters() {
    use Charset::{Ascii, Console, Unicode};
    for (environment, depth, charset) in [
        ("TERM=xterm", Depth::Sixteen, Unicode),
        ("TERM=tmux-256color LANG=en_GB.utf8", Depth::Indexed, Unicode),
        ("TERM=xterm-256color COLORTERM=truecolor", Depth::True, Unicode),
        ("TERM=xterm-kitty NO_COLOR= LC_ALL= LC_CTYPE=UTF-8 LANG=C", Depth::True, Unicode),
        ("TERM=xterm-kitty COLORTERM=24bit NO_COLOR=1", Depth::None, Unicode),
        ("TERM=screen COLORTERM=truecolor", Depth::Indexed, Unicode),
        ("TERM=screen.xterm-kitty", Depth::Indexed, Unicode),
        ("TERM=xterm-256color COLORTERM=truecolor STY=1.x TMUX=/a", Depth::Indexed, Unicode),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=/a", Depth::True, Unicode),
        ("TERM=linux COLORTERM=truecolor", Depth::Eight, Console),
        ("TERM=screen.linux STY=1.x LANG=C", Depth::Eight, Ascii),
        ("TERM=xterm-256color LC_ALL=C LANG=C.UTF-8", Depth::Indexed, Ascii),
        ("TERM=xterm LC_CTYPE=POSIX", Depth::Sixteen, Ascii),
        ("TERM=xterm LANG=de_DE.ISO-8859-1", Depth::Sixteen, Ascii),
        ("TERM=vt100 COLORTERM=truecolor LANG=C.UTF-8", Depth::None, Ascii),
        ("TERM=vt220", Depth::None, Ascii),
        ("TERM=vte-256color", Depth::Indexed, Unicode),
    ] {
        assert_eq!(terminal(environment), Capabilities { depth, charset }, "{environment}");
    }
}

#[test]
fn a_terminal_without_unicode_gets_only_ascii() {
    for environment in ["TERM=vt100", "TERM=xterm LC_ALL=C", "COLORTERM=truecolor LANG=C"] {
        for size in [(80, 24), (160, 50), (20, 5)] {
            let mut emulator = Emulator::of(size, terminal(environment));
            for (frame, view) in (0..).zip(samples::all()) {
                let sent = emulator.show(&view, Some(frame % 4)) + &emulator.show(&view, None);
                assert!(sent.is_ascii(), "{environment}\n{}", emulator.text());
            }
        }
    }
}

#[test]
fn the_linux_console_gets_no_bright_background_and_tells_the_pieces_apart() {
    use Hue::*;
    let mut emulator = Emulator::of((80, 24), terminal("TERM=linux"));
    for view in samples::all() {
        emulator.show(&view, None);
        for at in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
            let cell = emulator.cell(at);
            assert!(
                cell.is_wide_continuation() || matches!(cell.bgcolor(), vt100::Color::Idx(..8))
            );
        }
    }

    let mut view = samples::blocks(0);
    let pieces = (0..).zip([Cyan, Blue, Orange, Yellow, Green, Purple, Red]);
    let cell = |(column, hue)| Cell::new((20, column), Ink::Hue(hue), Role::Plain);
    view.grid.as_mut().unwrap().cells = pieces.map(cell).collect();
    emulator.show(&view, None);
    let background = |column: u16| format!("{:?}", emulator.cell((20, 30 + 2 * column)).bgcolor());
    assert_eq!((0..8).map(background).collect::<BTreeSet<_>>().len(), 8);
    let empty = emulator.cell((20, 45));
    assert!(empty.contents() == "·" && empty.fgcolor() != empty.bgcolor());

    emulator.show(&samples::tiles(4, []), None);
    let crossing = emulator.cell(emulator.find("┼"));
    assert_eq!(emulator.text().matches('┼').count(), 9);
    assert_ne!(crossing.fgcolor(), crossing.bgcolor());
}
