use tilereel_plugin::{Ink, Theme};

use super::{Emulator, every_look, samples, themed};
use crate::colour::{Colour, Depth, Rgb};
use crate::palette::Palette;

fn colour(colour: vt100::Color) -> Colour {
    match colour {
        vt100::Color::Default => Colour::Unset,
        vt100::Color::Idx(index) => Colour::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Colour::True(Rgb([red, green, blue])),
    }
}

#[test]
fn contrast_is_the_wcag_ratio() {
    let against_white = |hex| Colour::True(Rgb::hex(hex)).contrast(Colour::True(Rgb::WHITE));
    assert!((against_white(0x000000) - 21.0).abs() < 0.01);
    assert!((against_white(0x777777) - 4.48).abs() < 0.01);
}

#[test]
fn every_letter_and_digit_on_screen_is_readable() {
    for (theme, depth) in every_look() {
        for view in samples::all().into_iter().chain([samples::tiles(6, 1..=36)]) {
            let mut emulator = Emulator::new((100, 24), depth);
            emulator.show(&themed(view, theme), None);
            for at in (0..24).flat_map(|row| (0..100).map(move |column| (row, column))) {
                let cell = emulator.cell(at);
                if cell.contents().starts_with(char::is_alphanumeric) {
                    let (ink, paper) = (colour(cell.fgcolor()), colour(cell.bgcolor()));
                    let colourless = theme == Theme::Mono || depth == Depth::None;
                    assert_eq!([ink == Colour::Unset, paper == Colour::Unset], [colourless; 2]);
                    let ratio = ink.contrast(paper);
                    assert!(ratio >= 4.5, "{theme:?} {depth:?}: {ink:?} on {paper:?} is {ratio}");
                }
            }
        }
    }
}

#[test]
fn every_step_is_readable_and_the_usual_ones_differ() {
    for (theme, depth) in every_look() {
        let palette = Palette::new(theme, depth);
        for swatch in (0..=u8::MAX).map(|step| palette.swatch(Ink::Step(step))) {
            assert!(swatch.text.contrast(swatch.face) >= 4.5, "{theme:?} {depth:?} {swatch:?}");
        }
        let faces = (1..=13).map(|step| palette.swatch(Ink::Step(step)).face);
        let distinct: std::collections::BTreeSet<_> = faces.chain([palette.slot]).collect();
        assert_eq!(
            distinct.len(),
            if palette.has_colour() { 14 } else { 1 },
            "{theme:?} {depth:?}"
        );
    }
}

#[test]
fn piece_ghost_stack_and_emptiness_differ_by_more_than_colour() {
    for (theme, depth) in every_look() {
        let mut emulator = Emulator::new((80, 24), depth);
        emulator.show(&themed(samples::blocks(2), theme), None);
        let block = |row| [38, 39].map(|column| emulator.cell((row, column)).contents()).concat();
        let distinct: std::collections::BTreeSet<_> = [1, 10, 18, 20].map(block).into();
        assert_eq!(distinct.len(), 4, "{theme:?} {depth:?}\n{}", emulator.text());
    }
}

#[test]
fn the_mono_theme_sends_only_ascii_and_the_players_own_letters() {
    for (view, size) in
        samples::all().into_iter().flat_map(|v| [(v.clone(), (80, 24)), (v, (160, 50))])
    {
        let sent = Emulator::new(size, Depth::True).show(&themed(view, Theme::Mono), None);
        assert_eq!(sent.chars().find(|&c| !c.is_ascii() && !"玩家一\u{308}".contains(c)), None);
    }
}

#[test]
fn the_environment_gives_the_depth() {
    for (environment, depth) in [
        ("TERM=xterm", Depth::Sixteen),
        ("TERM=tmux-256color", Depth::Indexed),
        ("TERM=xterm-256color COLORTERM=truecolor", Depth::True),
        ("TERM=xterm-kitty NO_COLOR=", Depth::True),
        ("TERM=xterm-kitty COLORTERM=24bit NO_COLOR=1", Depth::None),
    ] {
        let variable = |name: &str| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(key, _)| key == name).map(|(_, value)| value.to_owned())
        };
        assert_eq!(Depth::from_environment(variable), depth, "{environment}");
    }
}
