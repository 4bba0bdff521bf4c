//! What a sitting costs: it follows what was added, and not the length of the game.

use std::fs;

use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Log, Move, Note, OptionValue};
use tilereel_store::{Filter, Follower, Journal, Store};

use crate::games::{game, header, moves_after, played_on, sitting};
use crate::{Home, NOTHING, QUIET, files_in, id, summary};

#[test]
fn a_hundred_sittings_at_a_long_game_add_under_two_megabytes() {
    let mut header = header(1);
    header.options.set("size", OptionValue::Text("10".into()));
    let mut log = played_on(Log::new(header), 50_000);
    let home = Home::with(std::slice::from_ref(&log));
    let size = |path: &str| -> u64 {
        files_in(&home.path(path)).iter().map(|file| fs::metadata(file).unwrap().len()).sum()
    };
    let before = [size(""), size("store/mirror")];
    for at in 0..100 {
        log = home.sit(id(&log), |log| sitting(log, 3, at));
    }
    let [all, mirror] = [size("").saturating_sub(before[0]), size("store/mirror") - before[1]];
    println!("100 sittings added {all} bytes, {mirror} of them to the mirror");
    assert!(all < 2_000_000 && mirror < 30_000);
    assert_eq!((log.len(), home.logs().unwrap() == [log.clone()]), (50_300, true));
    assert_eq!((home.rebuild(QUIET).unwrap(), home.verified()), (1, 1));
}

#[test]
fn continuing_needs_no_sled_and_writes_only_what_is_new() {
    let home = Home::with_own(&[game(1, 100), game(2, 10_000)]);
    let log = home.sit(id(&game(1, 0)), |log| moves_after(log, 3));
    home.play(3, 0).0.close().unwrap();
    // Whatever opened sled now would build it again, with a warning.
    let sled = home.sled();
    fs::remove_dir_all(&sled).unwrap();

    let mut filter = Filter::default();
    (filter.unfinished, filter.people_only, filter.limit) = (true, true, Some(1));
    assert_eq!(home.listed(&filter), [summary(&log)]);
    assert_eq!(home.resolve(id(&log).as_str()).unwrap(), id(&log));
    assert_eq!(home.resolve("last").unwrap(), id(&game(3, 0)));
    let (_journal, resumed) = home.resume(id(&log)).unwrap();
    assert!(home.own_best(&Summary::of(&log).unwrap().rule_set()).unwrap().is_some());
    assert_eq!(resumed, log);
    assert!(fs::metadata(home.journal(&log)).unwrap().len() < 100);
    assert!(!sled.exists());
    assert_eq!(home.take_warnings(), NOTHING);
}

#[test]
fn an_unfinished_game_is_the_best_until_it_is_marked() {
    let home = Home::with_own(&[game(2, 0)]);
    let finished = home.sit(id(&game(2, 0)), |log| {
        [moves_after(log, 5), vec![Event::Move(Move { code: Move::END, gap_ms: 1 })]].concat()
    });
    let rule_set = Summary::of(&finished).unwrap().rule_set();
    let best = || home.own_best(&rule_set).unwrap().unwrap().id.unwrap();
    assert_eq!(best(), id(&finished));
    // This one is left by a kill.
    let (_, left) = home.play(1, 50);
    assert_eq!(best(), id(&left));
    home.sit(id(&left), |_| vec![Event::Note(Note::Hint)]);
    assert_eq!(best(), id(&finished));
}

#[test]
fn a_follower_gets_each_event_once_across_sittings() {
    let home = Home::with(&[game(1, 9)]);
    let mut follower = home.follow(id(&game(1, 0))).unwrap();
    let mut seen = follower.poll().unwrap().unwrap();
    for at in 0..3 {
        let (mut journal, log) = home.take_up(id(&seen), |log| sitting(log, 1, at));
        let mut events = follower.new_events().unwrap();
        for event in [moves_after(&log, 2), vec![Event::Named(format!("{at}"))]].concat() {
            journal.append(&event).unwrap();
            assert_eq!(follower.new_events().unwrap(), std::slice::from_ref(&event));
            events.push(event);
        }
        // The follower sleeps through the end of this sitting.
        journal.append(&Event::Note(Note::Suspended(at))).unwrap();
        journal.close().unwrap();
        events.into_iter().for_each(|event| seen.append(event));
    }
    follower.new_events().unwrap().into_iter().for_each(|event| seen.append(event));
    assert_eq!((home.logs().unwrap(), follower.new_events().unwrap()), (vec![seen], vec![]));
}

#[test]
fn a_follower_reads_no_byte_of_a_journal_twice() {
    let home = Home::new();
    let (mut journal, log) = home.play(1, 5);
    let mut follower = home.follow(id(&log)).unwrap();
    assert_eq!(follower.poll().unwrap().as_ref(), Some(&log));
    let size = fs::metadata(home.journal(&log)).unwrap().len();
    fs::write(home.journal(&log), vec![0; size as usize]).unwrap();
    let events = moves_after(&log, 2);
    events.iter().for_each(|event| journal.append(event).unwrap());
    assert_eq!((follower.new_events().unwrap(), home.take_warnings()), (events, vec![]));
}

const _: fn() = || {
    fn is_send<T: Send>() {}
    is_send::<(Store, Journal, Follower)>();
};
