use std::collections::HashSet;

use ratatui_core::style::Color;
use tilereel_plugin::{Ink, Theme};

use super::{Emulator, every_look, samples, themed, unicode};
use crate::colour::contrast;
use crate::{Depth, Palette};

fn colour(colour: vt100::Color) -> Color {
    match colour {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    }
}

#[test]
fn contrast_is_the_wcag_ratio() {
    let against_white = |grey| contrast(Color::Rgb(grey, grey, grey), Color::Rgb(255, 255, 255));
    assert!((against_white(0x00) - 21.0).abs() < 0.01);
    assert!((against_white(0x77) - 4.48).abs() < 0.01);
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
                    assert_eq!([ink == Color::Reset, paper == Color::Reset], [colourless; 2]);
                    let ink = match ink {
                        Color::Indexed(dark @ ..8) if cell.bold() => Color::Indexed(dark + 8),
                        ink => ink,
                    };
                    let ratio = contrast(ink, paper);
                    assert!(ratio >= 4.5, "{theme:?} {depth:?}: {ink:?} on {paper:?} is {ratio}");
                }
            }
        }
    }
}

#[test]
fn every_step_is_readable_and_the_usual_ones_differ() {
    for (theme, depth) in every_look() {
        let palette = Palette::new(theme, unicode(depth));
        for swatch in (0..=u8::MAX).map(|step| palette.swatch(Ink::Step(step))) {
            assert!(contrast(swatch.text, swatch.face) >= 4.5, "{theme:?} {depth:?} {swatch:?}");
        }
        let faces = (1..=13).map(|step| palette.swatch(Ink::Step(step)).face);
        let distinct: HashSet<_> = faces.chain([palette.slot]).collect();
        let expected = match palette.depth {
            Depth::None => 1,
            Depth::Eight => 8,
            _ => 14,
        };
        assert_eq!(distinct.len(), expected, "{theme:?} {depth:?}");
    }
}

#[test]
fn piece_ghost_stack_and_emptiness_differ_by_more_than_colour() {
    for (theme, depth) in every_look() {
        let mut emulator = Emulator::new((80, 24), depth);
        emulator.show(&themed(samples::blocks(2), theme), None);
        let block = |row| [38, 39].map(|column| emulator.cell((row, column)).contents()).concat();
        let distinct: HashSet<_> = [1, 10, 18, 20].map(block).into();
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
