//! Renaming and deleting, and what repairs, copies and imports make of them.

use std::collections::BTreeMap;
use std::fs;

use tilereel_engine::projection::{LeaderboardQuery, Origin, StatsQuery, Summary};
use tilereel_engine::{Event, Header, Id, Log, Move};
use tilereel_store::{Error, Filter, Status};

use crate::games::{Dice, game, header, played_on, sitting};
use crate::{Home, NOTHING, QUIET, copy_files, files_in, id, trials};

fn named(mut log: Log, name: &str) -> Log {
    log.append(Event::Named(name.into()));
    log
}

/// Each way in which a store is made again from a part of its files.
const REPAIRS: [fn(&Home); 6] = [
    |home| assert!(home.rebuild(QUIET).unwrap() > 0),
    |home| assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING),
    |home| fs::remove_dir_all(home.sled()).unwrap(),
    |home| fs::remove_file(home.path("store/mirror")).unwrap(),
    |home| fs::remove_file(home.path("store/ledger")).unwrap(),
    |home| drop(home.compact(QUIET).unwrap()),
];

#[test]
fn every_repair_keeps_renames_and_deletions() {
    let original = Home::with_own(&[game(1, 9), game(2, 10_000), game(3, 9), game(4, 9)]);
    original.sit(id(&game(3, 0)), |log| sitting(log, 3, 1));
    original.rename(id(&game(1, 0)), "bea").unwrap();
    original.rename(id(&game(2, 0)), "cy").unwrap();
    original.rename(id(&game(2, 0)), "di").unwrap();
    original.delete(&[id(&game(3, 0)), id(&game(4, 0))]).unwrap();
    original.import(&[game(4, 5)]);
    let expected = [named(game(1, 9), "bea"), named(game(2, 10_000), "di"), game(4, 5)];
    assert_eq!(original.logs().unwrap(), expected);
    for (first, repair) in REPAIRS.iter().enumerate() {
        for (second, next) in REPAIRS.iter().enumerate() {
            let home = original.copy();
            for repair in [repair, next] {
                repair(&home);
                assert!(home.logs().unwrap() == expected, "repairs {first} and {second}");
            }
            assert_eq!(home.verified(), 3);
        }
    }
}

#[test]
fn any_row_of_edits_repairs_and_old_copies_leaves_the_games_that_it_should() {
    for trial in 0..trials(3) {
        let mut dice = Dice(trial);
        // This one is never touched, so that there is always a store.
        let home = Home::with(&[game(0, 9)]);
        let mut expected = BTreeMap::from([(id(&game(0, 0)), game(0, 9))]);
        for at in 0..40 {
            let fresh = game(1 + dice.below(3), 9);
            let id = id(&fresh);
            match (dice.below(6), expected.remove(&id)) {
                (_, None) => {
                    assert_eq!(home.import(std::slice::from_ref(&fresh)), [Status::Added]);
                    expected.insert(id, fresh);
                }
                (0 | 1, Some(_)) => drop(home.delete(&[id]).unwrap()),
                (2 | 3, Some(log)) => {
                    home.rename(id, &format!("name {at}")).unwrap();
                    expected.insert(id, named(log, &format!("name {at}")));
                }
                (_, Some(_)) => drop(expected.insert(id, home.sit(id, |log| sitting(log, 2, at)))),
            }
            match dice.below(8) {
                0 => copy_files(&home.path("store/mirror"), &home.path(&format!("set-aside/{at}"))),
                1..4 => dice.pick(&REPAIRS)(&home),
                _ => {}
            }
            let found = home.logs().unwrap().into_iter().map(|log| (crate::id(&log), log));
            assert!(found.collect::<BTreeMap<_, _>>() == expected, "trial {trial}, step {at}");
        }
        assert_eq!(home.verified(), expected.len() as u64);
    }
}

#[test]
fn no_older_file_undoes_a_rename_or_a_deletion() {
    let old = Home::with_own(&[game(1, 9), game(2, 9)]);
    drop(old.take_up(id(&game(2, 0)), |log| sitting(log, 3, 1)));
    drop(old.play(3, 5));
    for is_compacted in [false, true] {
        for (name, place) in [
            ("mirror", "store/mirror"),
            ("ledger", "store/ledger"),
            ("sled-1", "store/sled-1"),
            ("journals", "store/journals"),
            ("mirror", "store/mirror (conflicted copy)"),
            ("", "store.bak"),
            ("", "set-aside"),
        ] {
            let home = old.copy();
            home.rename(id(&game(1, 0)), "bea").unwrap();
            home.delete(&[id(&game(2, 0)), id(&game(3, 0))]).unwrap();
            if is_compacted {
                home.compact(QUIET).unwrap();
            }
            copy_files(&old.path(&format!("store/{name}")), &home.path(place));
            let diagnosis = home.doctor(QUIET).unwrap();
            assert_eq!((diagnosis.lost, diagnosis.shortened), (0, 0), "{place}");
            assert_eq!(home.logs().unwrap(), [named(game(1, 9), "bea")], "{place}");
        }
    }
}

#[test]
fn a_deletion_on_another_machine_holds_unless_the_game_was_played_on_since() {
    let here = Home::with_own(&[game(1, 9), game(2, 9), game(3, 9)]);
    let there = here.copy();
    there.delete(&[1, 2, 3].map(|number| id(&game(number, 0)))).unwrap();
    let later = here.sit(id(&game(2, 0)), |log| sitting(log, 3, 1));
    let (journal, live) = here.take_up(id(&game(3, 0)), |log| sitting(log, 3, 2));
    copy_files(&there.path("store/mirror"), &here.path("store/mirror 2"));
    assert_eq!(here.doctor(QUIET).unwrap().games, 2);
    journal.close().unwrap();
    assert_eq!((here.rebuild(QUIET).unwrap(), here.logs().unwrap()), (2, vec![later, live]));
}

#[test]
fn the_deleted_half_of_a_split_does_not_come_back_from_a_conflicted_copy() {
    let here = Home::with_own(&[game(1, 9)]);
    let there = here.copy();
    let ours = here.sit(id(&game(1, 0)), |log| sitting(log, 3, 1));
    let theirs = there.sit(id(&game(1, 0)), |log| sitting(log, 3, 2));
    copy_files(&there.path("store/mirror"), &here.path("store/mirror 2"));
    assert_eq!(here.rebuild(QUIET).unwrap(), 2);
    let half = here.logs().unwrap().into_iter().find(|log| log.gaps() == theirs.gaps());
    here.delete(&[id(&half.unwrap())]).unwrap();
    assert_eq!((here.rebuild(QUIET).unwrap(), here.logs().unwrap()), (1, vec![ours]));
}

#[test]
fn the_projections_follow_among_many_games() {
    let logs: Vec<Log> =
        (0..400).map(|number| game(number, [10_000, 20][number as usize % 2])).collect();
    let home = Home::with_own(&logs);
    let query = LeaderboardQuery::new(Summary::of(&logs[0]).unwrap().rule_set());
    let before = home.leaderboard(&query).unwrap();
    let ids: Vec<Id> = before.iter().map(|game| game.id.unwrap()).collect();
    home.delete(&[ids[0], ids[0], id(&logs[1])]).unwrap();
    home.rename(ids[1], "bea").unwrap();
    home.rename(id(&logs[3]), "bea").unwrap();

    let after = home.leaderboard(&query).unwrap();
    assert_eq!((after[0].player.as_str(), &after[1..9]), ("bea", &before[2..]));
    assert_eq!(home.own_best(&query.rule_set).unwrap().unwrap().id, Some(ids[1]));
    let mut beas = StatsQuery::default();
    beas.player = Some("bea".into());
    assert_eq!((home.stats(&beas).unwrap().games, home.verified()), (2, 398));
    assert!(matches!(home.log(ids[0]), Err(Error::Unknown(_))));
}

#[test]
fn a_rename_leaves_a_game_without_a_date_where_it_is_in_the_list() {
    let mut undated = header(1);
    undated.started = None;
    let home = Home::with(&[played_on(Log::new(undated), 5)]);
    let played = || home.listed(&Filter::default())[0].played.unwrap();
    let before = played();
    std::thread::sleep(std::time::Duration::from_millis(5));
    home.rename(id(&game(1, 0)), "bea").unwrap();
    assert_eq!(played(), before + 1);
}

#[test]
fn a_live_or_unknown_game_stops_the_whole_change() {
    let home = Home::with(&[game(1, 9), game(2, 9)]);
    let [first, second, unknown] = [1, 2, 3].map(|number| id(&game(number, 0)));
    let (journal, log) = home.take_up(second, |log| sitting(log, 3, 1));
    assert!(matches!(home.delete(&[first, second]), Err(Error::Live(_))));
    assert!(matches!(home.rename(second, "bea"), Err(Error::Live(_))));
    assert!(matches!(home.delete(&[first, unknown]), Err(Error::Unknown(_))));
    assert!(matches!(home.rename(first, &"x".repeat(1000)), Err(Error::TooLarge(_))));
    journal.close().unwrap();
    assert_eq!(home.logs().unwrap(), [log, game(1, 9)]);
}

#[test]
fn an_import_brings_a_deleted_game_back_but_an_import_of_its_home_does_not() {
    let home = Home::with(&[game(1, 9), game(2, 9)]);
    home.delete(&[id(&game(1, 0))]).unwrap();
    let other = Home::new();
    other.importer().add_store_files(home.folder.path(), false).unwrap();
    assert_eq!(other.logs().unwrap(), [game(2, 9)]);

    let back = home.importer().add(vec![game(1, 5)]).unwrap().remove(0).unwrap();
    assert_eq!((back.status, back.was_deleted), (Status::Added, true));
    // This sitting ends short of where the deleted game had come.
    let log = home.sit(id(&game(1, 0)), |log| sitting(log, 1, 1));
    assert_eq!((home.rebuild(QUIET).unwrap(), home.log(id(&log)).unwrap()), (2, log));
    assert!(files_in(&home.path("set-aside")).is_empty());
}

/// The finished daily game that `player` began at hour `number` of its day.
fn daily(number: u64, player: &str) -> Log {
    let mut header = header(number);
    header.seed = Some(format!("{}1970-01-01", Header::DAILY));
    (header.player, header.started) = (Some(player.into()), Some(number * 3_600_000));
    let mut log = played_on(Log::new(header), 10 * number as usize);
    log.append(Event::Move(Move { code: Move::END, gap_ms: 1 }));
    log
}

#[test]
fn neither_deleting_nor_renaming_gives_a_daily_attempt_back() {
    let logs = [daily(1, "Ada"), daily(2, "ada"), daily(3, "bea"), daily(4, "bea")];
    let [first, _, beas, beas_second] = logs.each_ref().map(id);
    let mut query = LeaderboardQuery::new(Summary::of(&logs[0]).unwrap().rule_set());
    (query.seed, query.first_attempts) = (logs[0].header().seed.clone(), true);
    let board = |home: &Home| -> Vec<Id> {
        home.leaderboard(&query).unwrap().iter().map(|game| game.id.unwrap()).collect()
    };
    let home = Home::with_own(&logs);
    home.delete(&[beas_second]).unwrap();
    home.rename(first, "cy").unwrap();
    assert_eq!(board(&home), [beas, first]);
    home.rename(first, "ADA").unwrap();
    assert_eq!(board(&home), [beas, first]);

    home.delete(&[first]).unwrap();
    home.import_as(Origin::Played, &[daily(5, "ada"), daily(6, "cy")]);
    for repair in REPAIRS.iter().chain(&REPAIRS) {
        repair(&home);
        assert_eq!(board(&home), [beas]);
    }
    home.import(&logs[..1]);
    assert_eq!(board(&home), [beas, first]);
}
