//! Several processes at once, and kills at random moments.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{env, thread};

use tilereel_engine::projection::StatsQuery;
use tilereel_store::{Error, Store};

use crate::games::{Dice, game, header, moves_after};
use crate::{Home, NOTHING, QUIET, trials};

/// The arguments and variables that make this program run one of its ignored tests on `home`.
pub(crate) fn as_child(command: &mut Command, test: &str, home: &Path) {
    command.args(["--ignored", "--exact", "--nocapture", test]).env("CHILD_HOME", home);
}

/// The store of a child, or `None` if somebody runs the ignored tests by hand.
pub(crate) fn childs_store() -> Option<Store> {
    Some(Store::new(Path::new(&env::var_os("CHILD_HOME")?)))
}

/// Does one job over and over, and prints each game's length as soon as it counts as saved.
#[test]
#[ignore = "it is run as a child process"]
fn work_until_killed() {
    let Some(store) = childs_store() else { return };
    let first: u64 = env::var("CHILD_FIRST").unwrap().parse().unwrap();
    println!("\nready");
    for number in (first..).step_by(4) {
        match first / 10_000 % 7 {
            0 | 1 => play(&store, number),
            2 => {
                let logs = (number..number + 4).map(|number| game(number, 20)).collect();
                store.importer().add(logs).unwrap();
                (number..number + 4).for_each(|number| println!("saved {number} 20"));
            }
            3 => drop(store.rebuild(QUIET).unwrap()),
            4 => assert_eq!(store.doctor(QUIET).unwrap().lost, 0),
            5 => drop(store.compact(QUIET).unwrap()),
            _ => drop(store.stats(&StatsQuery::default()).unwrap()),
        }
        store.take_warnings().iter().for_each(|warning| println!("warning {warning}"));
    }
}

fn play(store: &Store, number: u64) {
    let mut log = game(number, 0);
    let mut journal = store.begin(&log).unwrap();
    for _ in 0..2 {
        for event in moves_after(&log, 15) {
            journal.append(&event).unwrap();
            log.append(event);
            println!("saved {number} {}", log.len());
        }
        journal.close().unwrap();
        (journal, log) = store.resume(header(number).id.unwrap()).unwrap();
    }
}

/// Starts a child, kills it after `delay`, and gives what it said was saved.
fn kill_one(home: &Home, child: u64, delay: Duration) -> BTreeMap<u64, usize> {
    let mut command = Command::new(env::current_exe().unwrap());
    as_child(&mut command, "processes::work_until_killed", home.folder.path());
    command.env("CHILD_FIRST", (child * 10_000).to_string()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line == "ready").unwrap();
    thread::sleep(delay);
    assert_eq!(child.try_wait().unwrap(), None, "the child failed");
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = lines.filter_map(|line| {
        assert!(!line.starts_with("warning"), "{line}");
        let (number, moves) = line.strip_prefix("saved ")?.split_once(' ')?;
        Some((number.parse().ok()?, moves.parse().ok()?))
    });
    saved.collect()
}

#[test]
fn kills_lose_nothing_and_count_nothing_twice() {
    const AT_ONCE: u64 = 3;
    let (mut home, mut saved, mut dice) = (Home::new(), BTreeMap::new(), Dice(1));
    for round in 0..trials(36).div_ceil(AT_ONCE) {
        if round % 12 == 0 {
            (home, saved) = (Home::new(), BTreeMap::new());
        }
        thread::scope(|scope| {
            let children = [0, 1, 2].map(|child| {
                let (home, delay) = (&home, Duration::from_micros(dice.below(120_000)));
                let child = (round * AT_ONCE + child) * 7 + dice.below(7);
                scope.spawn(move || kill_one(home, child, delay))
            });
            saved.extend(children.into_iter().flat_map(|child| child.join().unwrap()));
        });

        let logs = home.logs().unwrap();
        let by_seed: BTreeMap<_, _> = logs.iter().map(|log| (&log.header().seed, log)).collect();
        assert_eq!([by_seed.len() as u64, home.verified()], [logs.len() as u64; 2]);
        for (&number, &moves) in &saved {
            assert!(by_seed[&header(number).seed].len() >= moves, "game {number} lost moves");
        }
        assert_eq!(home.take_warnings(), NOTHING);
    }
}

#[test]
fn of_many_that_resume_one_game_one_gets_it() {
    let (home, id) = (Home::with(&[game(1, 5)]), header(1).id.unwrap());
    let resumed = thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| home.resume(id))).map(|thread| thread.join().unwrap())
    });
    let refused = resumed.iter().filter(|resumed| matches!(resumed, Err(Error::Live(_))));
    assert_eq!((refused.count(), resumed.iter().flatten().count()), (5, 1));
}

#[test]
fn a_wait_for_the_lock_is_told_while_it_lasts() {
    let home = Home::with(&[game(1, 5)]);
    let holder = File::open(home.path("store/lock")).unwrap();
    holder.lock().unwrap();
    let (tell, told) = mpsc::channel();
    home.on_wait(Some(Arc::new(move |notice| {
        tell.send(notice.to_owned()).unwrap();
        holder.unlock().unwrap();
    })));
    assert_eq!(home.verified(), 1);
    assert!(told.try_recv().unwrap().starts_with("waiting for another tilereel"));
}
