//! Journals: beginning, resuming, following and committing.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use tilereel_engine::projection::{LeaderboardQuery, Origin, StatsQuery, Summary};
use tilereel_engine::{Event, Id, Log, Note};
use tilereel_store::{Error, Filter};

use crate::games::{game, header, moves_after, played_on};
use crate::{Home, NOTHING, QUIET, files_in, id};

#[test]
fn an_empty_home_reads_as_empty_and_stays_empty() {
    let home = Home::new();
    assert_eq!(home.listed(&Filter::default()), []);
    assert_eq!(home.stats(&StatsQuery::default()).unwrap().games, 0);
    assert!(matches!(home.resolve("last"), Err(Error::NoGames)));
    assert_eq!((home.rebuild(QUIET).unwrap(), home.verified()), (0, 0));
    assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING);
    assert_eq!(fs::read_dir(home.folder.path()).unwrap().count(), 0);
}

#[test]
fn playing_touches_nothing_but_its_journal() {
    let home = Home::new();
    let (_journal, log) = home.play(1, 20);
    let journal = home.journal(&log);
    assert_eq!(files_in(home.folder.path()), [journal.clone(), journal.with_extension("twin")]);
}

#[test]
fn the_best_game_is_known_without_sled_and_is_never_stale() {
    let home = Home::new();
    let rule_set = Summary::of(&game(1, 0)).unwrap().rule_set();
    let top =
        || home.leaderboard(&LeaderboardQuery::new(rule_set.clone())).unwrap().into_iter().next();
    assert_eq!(home.own_best(&rule_set).unwrap(), None);
    for number in 1..=6 {
        home.import_as(Origin::Mine, &[game(number, usize::MAX)]);
        assert_eq!(home.own_best(&rule_set).unwrap(), top());
    }
    home.play(7, usize::MAX).0.close().unwrap();
    let (best, sled) = (top().unwrap(), home.sled());
    fs::remove_dir_all(&sled).unwrap();
    assert_eq!(home.own_best(&rule_set).unwrap(), Some(best));
    assert!(!sled.exists() && home.take_warnings().is_empty());
}

#[test]
fn a_game_is_the_same_live_closed_and_abandoned() {
    let home = Home::new();
    let ((closed, first), (abandoned, second)) = (home.play(1, 30), home.play(2, 40));
    let logs = [first, second];
    assert_eq!(home.logs().unwrap(), logs);
    assert_eq!(home.stats(&StatsQuery::default()).unwrap().moves, 70);
    assert_eq!(home.verified(), 2);

    closed.close().unwrap();
    drop(abandoned);
    assert_eq!(home.logs().unwrap(), logs);
    assert_eq!(home.stats(&StatsQuery::default()).unwrap().moves, 70);
    assert_eq!(files_in(&home.path("store/journals")).len(), 0);
    assert_eq!(home.take_warnings(), NOTHING);
}

#[test]
fn a_live_game_is_refused_by_its_id() {
    let home = Home::new();
    let (journal, log) = home.play(1, 5);
    assert!(home.is_live(id(&log)));
    let refusal = home.resume(id(&log)).unwrap_err();
    assert!(matches!(refusal, Error::Live(_)) && refusal.to_string().contains(id(&log).as_str()));
    journal.close().unwrap();
    assert!(!home.is_live(id(&log)));
    assert_eq!(home.resume(id(&log)).unwrap().1, log);
}

#[test]
fn continuing_and_leaving_at_once_adds_nothing() {
    let home = Home::with(&[game(1, 25)]);
    let size = || fs::metadata(home.path("store/mirror")).unwrap().len();
    let before = size();
    for _ in 0..10 {
        home.resume(id(&game(1, 0))).unwrap().0.close().unwrap();
    }
    assert_eq!((home.logs().unwrap(), size()), (vec![game(1, 25)], before));
}

#[test]
fn a_finished_game_takes_a_name_or_a_note() {
    let mut log = game(1, 10_000);
    let home = Home::with(&[log.clone()]);
    for event in [Event::Named("Zoë".into()), Event::Note(Note::Hint)] {
        let (mut journal, _) = home.resume(id(&log)).unwrap();
        journal.append(&event).unwrap();
        journal.close().unwrap();
        log.append(event);
        assert_eq!(home.logs().unwrap(), [log.clone()]);
    }
}

#[test]
fn what_could_not_be_read_back_is_refused() {
    let (home, name) = (Home::new(), Event::Named("x".repeat(65)));
    let (mut journal, mut log) = home.play(1, 3);
    assert!(matches!(journal.append(&name), Err(Error::TooLarge(_))));
    journal.close().unwrap();
    log.append(name);
    assert!(matches!(home.begin(&log), Err(Error::TooLarge(_))));
    assert!(matches!(home.importer().add(vec![log]), Err(Error::TooLarge(_))));
    assert_eq!((home.logs().unwrap(), home.take_warnings()), (vec![game(1, 3)], vec![]));
}

#[test]
fn a_journal_that_outlives_its_commit_counts_once() {
    let home = Home::new();
    let (journal, log) = home.play(1, 12);
    let bytes = fs::read(home.journal(&log)).unwrap();
    journal.close().unwrap();
    let further = played_on(log.clone(), 5);
    home.import(std::slice::from_ref(&further));
    fs::write(home.journal(&log), bytes).unwrap();
    assert_eq!(home.logs().unwrap(), [further]);
    assert_eq!(home.take_warnings(), NOTHING);
}

#[test]
fn a_follower_sees_each_growth_once() {
    let home = Home::new();
    let (mut journal, mut log) = home.play(1, 3);
    let mut follower = home.follow(id(&log)).unwrap();
    assert_eq!(follower.poll().unwrap().as_ref(), Some(&log));
    for event in moves_after(&log, 3) {
        assert_eq!(follower.poll().unwrap(), None);
        journal.append(&event).unwrap();
        log.append(event);
        assert_eq!(follower.poll().unwrap().as_ref(), Some(&log));
    }
    journal.append(&Event::Note(Note::Suspended(7))).unwrap();
    assert!(follower.is_live());
    journal.close().unwrap();
    assert!(!follower.is_live());
    assert_eq!(follower.poll().unwrap().unwrap().notes().len(), 1);
    assert_eq!(follower.poll().unwrap(), None);
    assert!(matches!(home.follow(Id::from_bits(1)), Err(Error::Unknown(_))));
}

#[test]
fn closing_does_not_wait_for_a_rebuild() {
    let home = Home::with(&[game(1, 10)]);
    let (journal, log) = home.play(2, 10);
    let journal = std::sync::Mutex::new(Some(journal));
    let close =
        |_, _| journal.lock().unwrap().take().into_iter().for_each(|it| it.close().unwrap());
    assert_eq!(home.rebuild(&close).unwrap(), 2);
    assert!(!home.is_live(id(&log)));
    assert_eq!(home.log(id(&log)).unwrap(), log);
}

#[test]
fn callbacks_run_outside_the_lock() {
    let home = Home::with(&[game(1, 10), game(2, 10)]);
    let mut calls = 0;
    let mut use_the_store = |flow| {
        calls += home.stats(&StatsQuery::default()).unwrap().games / 2;
        flow
    };
    home.list(&Filter::default(), |_| use_the_store(Break(()))).unwrap();
    home.each_log(QUIET, |_| use_the_store(Continue(()))).unwrap();
    home.verify_all(QUIET, |_, _| use_the_store(Continue(()))).unwrap();
    assert_eq!(calls, 5);
}

#[test]
fn an_id_is_found_by_a_unique_prefix_in_any_case() {
    let named = |number, name| Log::new(header(number)).with_id(Id::parse(name));
    let logs = [named(2, "abc0000000"), named(1, "abd0000000")];
    let home = Home::with(&logs);
    assert_eq!(home.resolve(" ABd ").unwrap(), id(&logs[1]));
    assert_eq!(home.resolve("LAST").unwrap(), id(&logs[0]));
    assert!(matches!(home.resolve("ab"), Err(Error::Ambiguous { count: 2, .. })));
    for text in ["", "x", "../ledger", "abc00000000", "\x1b[2J"] {
        let refusal = home.resolve(text).unwrap_err();
        assert!(matches!(refusal, Error::Unknown(_)) && !refusal.to_string().contains('\x1b'));
    }
}
