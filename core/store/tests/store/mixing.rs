//! The first law: mix the files of homes that share a past, from any moments, and a repair keeps
//! every game that is whole in any of them.

use std::collections::BTreeSet;
use std::fs;

use tilereel_engine::Log;
use tilereel_engine::projection::StatsQuery;
use tilereel_store::Error;

use crate::games::{Dice, game, has_moves_of, sitting};
use crate::{Home, NOTHING, QUIET, copy_files, files_in, id, trials};

/// A home at one moment, and what its files are known to hold.
struct Moment {
    home: Home,
    /// The games in its mirror, and in its sled.
    committed: Vec<Log>,
    /// The game whose journal a kill has left, and the state that the journal continues, if any.
    killed: Option<(Log, Option<Log>)>,
}

/// Some moments of homes, each of which is a copy of an earlier one that was then played in.
fn family(dice: &mut Dice) -> Vec<Moment> {
    let committed = vec![game(0, 20), game(1, 20)];
    let mut moments = vec![Moment { home: Home::with(&committed), committed, killed: None }];
    for number in 2..10 {
        let home = dice.pick(&moments).home.copy();
        let before = home.logs().unwrap();
        for at in [2 * number, 2 * number + 1] {
            match dice.below(6) {
                0 => home.play(at, 12).0.close().unwrap(),
                1 => drop(home.import(&[game(at, 12)])),
                2 => drop(home.rebuild(QUIET).unwrap()),
                3 => drop(home.compact(QUIET).unwrap()),
                _ => drop(home.sit(id(dice.pick(&before)), |log| sitting(log, 3, at))),
            }
        }
        let committed = home.logs().unwrap();
        let base = dice.pick(&committed);
        let killed = match dice.below(4) {
            0 => Some((home.play(100 + number, 7).1, None)),
            1 => Some((
                home.take_up(id(base), |log| sitting(log, 2, 100 + number)).1,
                Some(base.clone()),
            )),
            _ => None,
        };
        moments.push(Moment { home, committed, killed });
    }
    moments
}

/// A home made of the files of many moments.
struct Mixture<'a> {
    home: Home,
    /// The games that are whole in its files.
    whole: Vec<&'a Log>,
    /// The games that its files show to have existed.
    counted: Vec<&'a Log>,
}

fn mix<'a>(moments: &'a [Moment], dice: &mut Dice) -> Mixture<'a> {
    let home = Home::new();
    let (mut whole, mut counted) = (Vec::new(), Vec::new());
    // Half of the files come from one moment, so that many agree with each other.
    let usual = dice.pick(moments);
    let choose = |dice: &mut Dice| match dice.below(10) {
        0 => None,
        1..5 => Some(dice.pick(moments)),
        _ => Some(usual),
    };
    let take = |from: &Moment, name: &str, new_name: &str| {
        copy_files(
            &from.home.path(&format!("store/{name}")),
            &home.path(&format!("store/{new_name}")),
        );
    };
    fs::create_dir(home.path("store")).unwrap();
    for name in ["mirror", "ledger", "bests", "stamp"] {
        let Some(from) = choose(dice) else { continue };
        take(from, name, name);
        match name {
            "mirror" => whole.extend(&from.committed),
            "ledger" => counted.extend(&from.committed),
            _ => {}
        }
    }
    // One folder of sled may be copied over another, and then only the second is whole.
    let sleds: Vec<&Moment> = (0..2).filter_map(|_| choose(dice)).collect();
    let name = |from: &Moment| from.home.sled().file_name().unwrap().to_str().unwrap().to_owned();
    for (number, from) in sleds.iter().enumerate() {
        take(from, &name(from), &name(from));
        if sleds[number + 1..].iter().all(|later| name(later) != name(from)) {
            whole.extend(&from.committed);
        }
    }
    if dice.below(4) == 0 {
        let from = dice.pick(moments);
        take(from, "mirror", "mirror (conflicted copy)");
        whole.extend(&from.committed);
    }
    if let Some(from) = choose(dice)
        && let Some((log, base)) = &from.killed
    {
        if dice.below(2) == 0 {
            take(from, "journals", "journals");
            counted.push(log);
        } else {
            let id = id(log);
            take(from, &format!("journals/{id}.journal"), &format!("journals/{id} (copy).journal"));
        }
        if base.as_ref().is_none_or(|base| whole.iter().any(|log| has_moves_of(log, base))) {
            whole.push(log);
        }
    }
    Mixture { home, whole, counted }
}

#[test]
fn a_repair_keeps_every_game_that_is_whole_in_any_file() {
    let mut dice = Dice(12);
    let mut moments = Vec::new();
    for trial in 0..trials(40) {
        if trial % 20 == 0 {
            moments = family(&mut dice);
        }
        let Mixture { home, whole, counted } = mix(&moments, &mut dice);
        let assert_kept = |logs: &[Log]| {
            for log in &whole {
                assert!(
                    logs.iter().any(|kept| has_moves_of(kept, log)),
                    "trial {trial} lost a game"
                );
            }
        };
        // Whatever runs first must not destroy what the repair needs.
        let first = match dice.below(4) {
            0 => home.stats(&StatsQuery::default()).map(drop),
            1 => home.rebuild(QUIET).map(|_| assert_kept(&home.logs().unwrap())),
            2 => home.play(999, 3).0.close(),
            _ => Ok(()),
        };
        assert!(matches!(first, Ok(()) | Err(Error::Damaged(_))), "trial {trial}: {first:?}");
        let told = home.take_warnings().join("\n");
        let diagnosis = home.doctor(QUIET).unwrap();
        let logs = home.logs().unwrap();
        assert_kept(&logs);
        for log in &logs {
            let copies = logs.iter().filter(|other| has_moves_of(other, log)).count();
            assert_eq!(copies, 1, "trial {trial} has a game twice");
        }

        let is_gone = |log: &&&Log| logs.iter().all(|it| it.header().seed != log.header().seed);
        let mut gone: BTreeSet<_> = counted.iter().filter(is_gone).map(|log| id(log)).collect();
        // The first command has set aside a journal that nothing could be made of, and said so.
        gone.retain(|id| !told.contains(&format!("the journal of game {id}")));
        assert_eq!(
            (diagnosis.games, diagnosis.lost),
            (logs.len() as u64, gone.len() as u64),
            "trial {trial}"
        );

        let again = home.doctor(QUIET).unwrap();
        assert_eq!(
            (again.findings.len(), again.lost),
            (again.strays.len(), 0),
            "trial {trial}: {again:?}"
        );
        assert!(
            home.logs().unwrap() == logs && home.verified() == logs.len() as u64,
            "trial {trial}"
        );
    }
}

/// Two homes that share one game, and have two more each.
fn two_machines() -> (Home, Home) {
    let here = Home::with(&[game(0, 9)]);
    let there = here.copy();
    here.import(&[game(1, 9), game(2, 9)]);
    there.import(&[game(3, 9), game(4, 9)]);
    (here, there)
}

#[test]
fn any_command_makes_the_union_if_nothing_is_lost_by_it() {
    for names in [&["mirror"][..], &["mirror", "ledger"], &["sled-1"], &["sled-1", "stamp"]] {
        let (here, there) = two_machines();
        for name in names.iter().map(|name| format!("store/{name}")) {
            copy_files(&there.path(&name), &here.path(&name));
        }
        assert_eq!(
            here.logs().unwrap(),
            [0, 1, 2, 3, 4].map(|number| game(number, 9)),
            "{names:?}"
        );
        assert!(here.take_warnings().iter().any(|warning| warning.ends_with("sled-1: 2")));
    }
}

#[test]
fn games_that_only_the_manifest_knows_are_counted_and_named() {
    let (here, there) = two_machines();
    copy_files(&there.path("store/ledger"), &here.path("store/ledger"));
    here.play(5, 3).0.close().unwrap();
    let diagnosis = here.doctor(QUIET).unwrap();
    assert_eq!((diagnosis.games, diagnosis.lost), (4, 2));
    assert!(diagnosis.findings.concat().contains(id(&game(4, 0)).as_str()));
}

#[test]
fn a_loss_is_counted_beyond_the_games_that_the_manifest_names() {
    let old = Home::with(&[game(0, 1), game(1, 1)]);
    let new = old.copy();
    new.import(&(2..302).map(|number| game(number, 1)).collect::<Vec<_>>());
    copy_files(&new.path("store/ledger"), &old.path("store/ledger"));
    old.play(999, 3);
    let diagnosis = old.doctor(QUIET).unwrap();
    assert_eq!((diagnosis.games, diagnosis.lost), (3, 300));
}

#[test]
fn a_journal_without_its_beginning_waits_until_that_is_back() {
    let home = Home::with(&[game(1, 9)]);
    let old = home.copy();
    home.sit(id(&game(1, 0)), |log| sitting(log, 3, 1));
    let (_, log) = home.take_up(id(&game(1, 0)), |log| sitting(log, 3, 2));
    copy_files(&home.path("store/journals"), &old.path("store/journals"));
    let diagnosis = old.doctor(QUIET).unwrap();
    assert_eq!((diagnosis.games, diagnosis.lost, diagnosis.shortened), (1, 0, 1));

    copy_files(&home.path("store/mirror"), &old.path("store/mirror 2"));
    assert_eq!(old.doctor(QUIET).unwrap().strays, [old.path("store/mirror 2")]);
    assert_eq!(old.logs().unwrap(), [log]);
}

#[test]
fn a_live_game_outlasts_the_writing_of_a_new_mirror() {
    let home = Home::with(&[game(1, 9), game(2, 9)]);
    home.sit(id(&game(2, 0)), |log| sitting(log, 3, 1));
    let (journal, log) = home.take_up(id(&game(2, 0)), |log| sitting(log, 3, 2));
    let mirror = fs::read(home.path("store/mirror")).unwrap();
    fs::write(home.path("store/mirror"), &mirror[7..]).unwrap();
    assert_eq!(home.rebuild(QUIET).unwrap(), 2);
    home.take_warnings();
    journal.close().unwrap();
    assert_eq!((home.log(id(&log)).unwrap(), home.verified()), (log, 2));
    assert_eq!(home.take_warnings(), NOTHING);
    assert!(files_in(&home.path("store/journals")).is_empty());
}
