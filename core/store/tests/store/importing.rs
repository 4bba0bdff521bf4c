//! Importing, and exporting into an empty home.

use tilereel_engine::{Event, Id, Log, Move};
use tilereel_store::Filter;
use tilereel_store::Status::{Added, AlreadyThere, Extended};

use crate::games::{game, header, played_on};
use crate::{Home, id};

#[test]
fn importing_anything_twice_adds_it_once() {
    let nameless = game(2, 10).with_id(None);
    let namesake = game(3, 10).with_id(Some(id(&game(1, 0))));
    let logs = [game(1, 10), nameless.clone(), namesake];
    let home = Home::new();
    let twice = [logs.clone(), logs.clone()].concat();
    assert_eq!(home.import(&twice), [[Added; 3], [AlreadyThere; 3]].concat());
    assert_eq!(home.import(&logs), [AlreadyThere; 3]);
    let ids: Vec<Id> = home.logs().unwrap().iter().map(id).collect();
    assert_eq!(ids, [id(&logs[0]), Id::of(&nameless), Id::of(&game(3, 10).with_id(None))]);
}

#[test]
fn a_longer_log_takes_the_place_of_its_start() {
    let home = Home::with(&[game(1, 10)]);
    let longer = played_on(game(1, 10), 10);
    assert_eq!(home.import(&[longer.clone(), game(1, 10)]), [Extended, AlreadyThere]);
    assert_eq!(home.logs().unwrap(), [longer]);
}

#[test]
fn a_live_game_is_never_extended() {
    let home = Home::new();
    let (journal, log) = home.play(1, 10);
    let longer = played_on(log.clone(), 10);
    assert_eq!(home.import(&[log.clone(), longer.clone()]), [AlreadyThere, Added]);
    journal.close().unwrap();
    assert_eq!((home.log(id(&log)).unwrap(), home.verified()), (log, 2));
    assert_eq!((home.import(&[longer]), home.verified()), (vec![AlreadyThere], 2));
}

#[test]
fn an_invalid_log_is_refused_among_valid_ones() {
    let mut invalid = game(2, 3);
    invalid.append(Event::Move(Move { code: b'?', gap_ms: 0 }));
    let home = Home::new();
    let results = home.importer().add(vec![game(1, 3), invalid, game(3, 3)]).unwrap();
    let ids: Vec<_> = results.into_iter().map(|result| result.ok()?.summary.id).collect();
    assert_eq!(ids, [header(1).id, None, header(3).id]);
    assert_eq!(home.verified(), 2);
}

#[test]
fn an_export_restores_everything_in_order() {
    let undated = |number| {
        let mut header = header(number);
        header.started = None;
        played_on(Log::new(header), 5)
    };
    let home = Home::with(&[undated(9), game(2, 5), undated(7), game(1, 5), undated(8)]);
    let exported = home.logs().unwrap();
    assert_eq!(exported, [game(1, 5), game(2, 5), undated(9), undated(7), undated(8)]);
    assert_eq!(Home::with(&exported).logs().unwrap(), exported);

    let dates = || home.listed(&Filter::default()).into_iter().map(|game| game.played.unwrap());
    let before: Vec<u64> = dates().collect();
    home.rebuild(crate::QUIET).unwrap();
    assert!(dates().eq(before));
}

#[test]
fn many_logs_with_one_seed_and_time_are_each_matched_with_their_own_game() {
    // The times of their first moves tell them apart, and some share the first of those.
    let sibling = |number: u32, moves: usize| {
        let mut log = Log::new(header(1));
        let gaps = [number % 7, number / 7].into_iter().chain([100; 9]);
        for (step, gap_ms) in game(1, moves).moves().zip(gaps) {
            log.append(Event::Move(Move { gap_ms, ..step }));
        }
        log
    };
    let all = |moves| Vec::from_iter((0..300).map(|number| sibling(number, moves)));
    let home = Home::new();
    let statuses = home.import(&[all(4), all(6), all(1), all(5)].concat());
    let expected = [Added, Extended, AlreadyThere, AlreadyThere];
    assert_eq!(statuses, expected.map(|status| [status; 300]).concat());
    assert_eq!(home.import(&all(8)), [Extended; 300]);
    assert_eq!(home.verified(), 300);
}
