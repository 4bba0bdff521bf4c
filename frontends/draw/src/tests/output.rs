use std::time::{Duration, Instant};

use tilereel_plugin::{Motion, Theme};

use super::{Emulator, samples, terminal, themed, unicode};
use crate::animation::{Animation, CRUMBLE_FRAMES};
use crate::{Depth, Screen};

#[test]
fn differences_add_up_to_the_same_screen_as_a_fresh_frame() {
    for (size, depth) in
        [((80, 24), Depth::True), ((121, 41), Depth::Sixteen), ((61, 25), Depth::None)]
    {
        let mut running = Emulator::new(size, depth);
        let views = [samples::all(), samples::all().into_iter().rev().collect()].concat();
        for (index, view) in (0..).zip(views) {
            let view = themed(view, if index % 5 == 4 { Theme::Light } else { Theme::Dark });
            let sent = running.show(&view, Some(index % 6)) + &running.show(&view, None);
            let mut fresh = Emulator::new(size, depth);
            fresh.show(&view, None);
            assert!(running.appearance() == fresh.appearance(), "{}", running.text());
            assert!(
                !["[J", "[2J", "[3J"].iter().any(|erase| sent.contains(&format!("\x1b{erase}")))
            );
            assert_eq!(running.show(&view, None), "");
        }
    }
}

#[test]
fn every_view_is_drawn_or_declined_at_every_size() {
    let terminals = [unicode(Depth::True), unicode(Depth::Sixteen), terminal("TERM=linux")];
    let sizes = [0, 17, 32, 41, 64, 80, 129]
        .into_iter()
        .flat_map(|x| (1..46).step_by(11).map(move |y| (x, y)));
    for view in samples::all().into_iter().chain(samples::odd()) {
        for (index, (columns, rows)) in sizes.clone().enumerate() {
            let (mut screen, mut sent) =
                (Screen::new((columns, rows), terminals[index % 3]), vec![]);
            screen.show(&view, Some(index as u32 % 7), &mut sent).unwrap();
            let is_declined = String::from_utf8(sent).unwrap().contains("too small");
            assert!(columns < 17 || screen.fits() != is_declined, "{columns}x{rows}");
        }
    }
    assert!(samples::all().iter().all(|view| Emulator::showing(view).screen.fits()));
}

#[test]
fn a_screen_can_move_to_another_thread() {
    let (mut screen, mut sent) = (Screen::new((80, 24), unicode(Depth::True)), Vec::new());
    let drawing =
        std::thread::spawn(move || screen.show(&samples::title(), None, &mut sent).map(|()| sent));
    let here = Emulator::new((80, 24), Depth::True).show(&samples::title(), None);
    assert_eq!(drawing.join().unwrap().unwrap(), here.as_bytes());
}

#[test]
fn a_tick_of_the_clock_costs_a_few_bytes() {
    let mut view = samples::blocks(9);
    let mut emulator = Emulator::showing(&view);
    view.fields[4].value = "1:07.4".into();
    emulator.show(&view, None);
    view.fields[4].value = "1:07.5".into();
    assert_eq!(emulator.show(&view, None), "\x085");
}

#[test]
fn clearing_four_lines_of_a_tall_stack_costs_under_4_kb() {
    let mut emulator = Emulator::showing(&samples::blocks(14));
    let (mut view, mut motion) = (samples::blocks(10), Motion::new(1));
    motion.cleared = vec![17, 18, 19, 20];
    view.grid.as_mut().unwrap().motion = Some(motion);
    let frames = (0..CRUMBLE_FRAMES).map(Some).chain([None]);
    let sent: Vec<_> = frames.map(|frame| emulator.show(&view, frame).len()).collect();
    assert!(!sent.contains(&0) && sent.iter().sum::<usize>() < 4000, "{sent:?}");
}

#[test]
fn a_move_that_changes_most_of_the_board_costs_under_1400_bytes() {
    let mut emulator =
        Emulator::showing(&samples::tiles(4, [0, 0, 1, 1, 0, 1, 2, 3, 0, 2, 4, 5, 3, 5, 6, 8]));
    let sent =
        emulator.show(&samples::tiles(4, [2, 0, 0, 1, 1, 2, 3, 0, 2, 4, 5, 0, 3, 5, 6, 8]), None);
    assert!(sent.len() < 1400, "{}", sent.len());
}

#[test]
fn a_tile_slides_towards_its_place_and_then_merges() {
    let view = samples::merge();
    let mut emulator = Emulator::showing(&view);
    let mut rightmost = |frame| {
        emulator.show(&view, Some(frame));
        emulator.lines()[emulator.find("64").0 as usize]
            .rsplit_once("64")
            .unwrap()
            .0
            .chars()
            .count()
    };
    assert!([0, 1, 2, 3].map(&mut rightmost).is_sorted_by(|one, next| one > next));
    emulator.show(&view, Some(4));
    assert!(emulator.text().contains("128") && !emulator.text().contains("64"));
}

#[test]
fn a_motion_runs_once_for_96_ms_unless_a_view_replaces_it() {
    let (start, mut view) = (Instant::now(), samples::merge());
    let at = |milliseconds| start + Duration::from_millis(milliseconds);
    let mut animation = Animation::default();
    animation.follow(&view, start);
    assert_eq!((animation.frame(), animation.next_frame_at()), (Some(0), Some(at(16))));
    animation.follow(&view, at(50));
    animation.advance(at(95));
    assert_eq!(animation.frame(), Some(5));
    animation.advance(at(96));
    animation.follow(&view, at(97));
    assert_eq!(animation.next_frame_at(), None);

    let mut replaced = Animation::default();
    replaced.follow(&view, start);
    replaced.follow(&samples::title(), start);
    assert_eq!(replaced.frame(), None);

    let mut unwanted = Animation::default();
    view.look.animation = false;
    unwanted.follow(&view, start);
    assert_eq!(unwanted.frame(), None);
}
