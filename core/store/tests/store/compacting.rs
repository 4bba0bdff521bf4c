//! What a compaction erases, and what it keeps, also when it is killed.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use tilereel_engine::{Event, Log, reel};
use tilereel_store::{Error, Filter};

use crate::games::{Dice, game, header, moves_after, played_on, sitting};
use crate::processes::{as_child, childs_store};
use crate::{Home, NOTHING, QUIET, copy_files, files_in, id, trials};

const SECRET: &str = "a-secret";

/// A game with the secret in its seed and its name.
fn secret(number: u64, moves: usize) -> Log {
    let mut header = header(number);
    (header.seed, header.player) = (Some(format!("{SECRET}-{number}")), Some(SECRET.into()));
    played_on(Log::new(header), moves)
}

fn files_with(home: &Home, wanted: &[u8]) -> Vec<PathBuf> {
    let mut files = files_in(home.folder.path());
    files.retain(|file| memchr::memmem::find(&fs::read(file).unwrap(), wanted).is_some());
    files
}

/// A home with damaged files and conflicted copies, in which every secret game is deleted. Gives
/// the other games too.
fn untidy() -> (Home, Vec<Log>) {
    let home = Home::with_own(&[game(1, 200), secret(2, 10_000), game(3, 9), secret(4, 9)]);
    for at in 0..3 {
        home.sit(id(&game(3, 0)), |log| sitting(log, 3, at));
        home.sit(id(&game(4, 0)), |log| sitting(log, 3, at));
    }
    drop(home.begin(&secret(5, 20)).unwrap());
    let journal = home.journal(&game(5, 0));
    copy_files(&journal, &journal.with_extension("new"));
    copy_files(&journal, &journal.with_extension("copy.journal"));
    fs::write(&journal, &fs::read(&journal).unwrap()[..100]).unwrap();
    copy_files(&home.sled(), &home.path("store/sled-1 (conflicted copy)"));
    for name in ["store/mirror", "store/bests"] {
        copy_files(&home.path(name), &home.path(&format!("{name} (conflicted copy)")));
    }
    let mirror = fs::read(home.path("store/mirror")).unwrap();
    fs::write(home.path("store/mirror"), &mirror[7..]).unwrap();
    assert_eq!(home.doctor(QUIET).unwrap().games, 5);
    home.rename(id(&game(1, 0)), SECRET).unwrap();
    home.rename(id(&game(1, 0)), "bea").unwrap();
    home.delete(&[2, 4, 5].map(|number| id(&game(number, 0)))).unwrap();
    let logs = home.logs().unwrap();
    home.take_warnings();
    (home, logs)
}

#[test]
fn nothing_of_a_deleted_game_is_left_in_any_file() {
    let (home, logs) = untidy();
    let encoded = reel::encode(&secret(2, 10_000));
    let moves = &encoded[encoded.len() - 100..encoded.len() - 60];
    let listed = home.listed(&Filter::default());
    assert!(files_with(&home, SECRET.as_bytes()).len() >= 9 && files_with(&home, moves).len() >= 4);

    let compaction = home.compact(QUIET).unwrap();
    let none: [PathBuf; 0] = [];
    assert_eq!([files_with(&home, SECRET.as_bytes()), files_with(&home, moves)].concat(), none);
    assert_eq!((compaction.games, compaction.erased, compaction.left.len()), (2, 3, 0));
    let size = files_in(home.folder.path()).into_iter().map(|it| it.metadata().unwrap().len());
    assert_eq!(compaction.bytes_after, size.sum::<u64>());
    assert!(compaction.bytes_saved() > 0);
    assert_eq!((home.logs().unwrap(), home.listed(&Filter::default())), (logs, listed));
    assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING);

    let mirror = fs::read(home.path("store/mirror")).unwrap();
    assert_eq!(home.compact(QUIET).unwrap().erased, 0);
    assert!(fs::read(home.path("store/mirror")).unwrap() == mirror);
}

#[test]
fn a_game_that_only_a_copy_has_is_kept_and_a_backup_is_left_alone() {
    let here = Home::with(&[secret(1, 9), game(2, 9)]);
    let there = here.copy();
    there.import(&[game(3, 9)]);
    copy_files(&there.path("store/mirror"), &here.path("store/mirror 2"));
    copy_files(&here.path("store"), &here.path("store.bak"));
    fs::create_dir(here.path("set-aside")).unwrap();
    let notes = ["store/notes.txt", "set-aside/notes.txt", "set-aside/2048-notes.txt"]
        .map(|name| here.path(name));
    notes.iter().for_each(|path| fs::write(path, "mine").unwrap());
    here.delete(&[id(&game(1, 0))]).unwrap();
    let compaction = here.compact(QUIET).unwrap();
    assert_eq!(compaction.removed, [here.path("store/mirror 2")]);
    assert_eq!(compaction.left, [here.path("store.bak")]);
    assert_eq!(here.logs().unwrap(), [game(2, 9), game(3, 9)]);
    assert!(notes.iter().all(|path| path.exists()));
}

#[test]
fn moves_that_wait_for_their_beginning_outlast_the_file_that_they_lay_in() {
    let there = Home::with(&[game(1, 9), secret(2, 9)]);
    let first = fs::read(there.path("store/mirror")).unwrap();
    let log = there.sit(id(&game(1, 0)), |log| sitting(log, 3, 1));
    let here = Home::with(&[secret(2, 9)]);
    fs::create_dir(here.path("set-aside")).unwrap();
    let damaged = &fs::read(there.path("store/mirror")).unwrap()[50..];
    fs::write(here.path("set-aside/1-mirror"), damaged).unwrap();
    here.delete(&[id(&game(2, 0))]).unwrap();
    for _ in 0..2 {
        assert_eq!(here.compact(QUIET).unwrap().games, 0);
        assert!(files_with(&here, SECRET.as_bytes()).is_empty());
    }
    fs::write(here.path("store/mirror 2"), first).unwrap();
    assert_eq!((here.rebuild(QUIET).unwrap(), here.logs().unwrap()), (1, vec![log]));
}

#[test]
fn a_log_that_this_version_cannot_read_is_kept() {
    let home = Home::with_own(&[secret(1, 9), game(2, 9)]);
    home.sit(id(&game(2, 0)), |log| sitting(log, 3, 1));
    home.delete(&[id(&game(1, 0))]).unwrap();
    // The first entry of another mirror, with a reel of format 9.
    let mut newer = fs::read(Home::with_own(&[game(3, 9)]).path("store/mirror")).unwrap();
    let mirror = fs::read(home.path("store/mirror")).unwrap();
    newer[8..16].copy_from_slice(&(mirror.len() as u64).to_le_bytes());
    newer[28 + reel::MAGIC.len()] = 9;
    let crc = crc32fast::hash(&newer[8..]);
    newer[4..8].copy_from_slice(&crc.to_le_bytes());
    fs::write(home.path("store/mirror"), [&mirror[..], &newer].concat()).unwrap();
    assert_eq!(home.compact(QUIET).unwrap().games, 1);
    assert!(fs::read(home.path("store/mirror")).unwrap().ends_with(&newer[16..]));
}

#[test]
fn a_store_with_a_loss_is_left_for_the_doctor() {
    let home = Home::with(&[game(1, 9), game(2, 9)]);
    home.delete(&[id(&game(2, 0))]).unwrap();
    fs::remove_dir_all(home.sled()).unwrap();
    let damaged = fs::read(home.path("store/mirror")).unwrap().split_off(50);
    fs::write(home.path("store/mirror"), &damaged).unwrap();
    assert!(matches!(home.compact(QUIET), Err(Error::Damaged(_))));
    assert_eq!(fs::read(home.path("store/mirror")).unwrap(), damaged);
}

#[test]
fn live_games_and_readers_go_on_through_a_compaction() {
    let (home, logs) = untidy();
    let (mut continued, mut log) = home.take_up(id(&game(3, 0)), |log| sitting(log, 2, 9));
    let (new, new_log) = home.play(6, 5);
    let mut follower = home.follow(id(&log)).unwrap();
    follower.poll().unwrap();
    let mut read = 0;
    let compact_meanwhile = |_| {
        read += 1;
        home.compact(QUIET).unwrap();
        std::ops::ControlFlow::Continue(())
    };
    home.each_log(QUIET, compact_meanwhile).unwrap();
    let events: Vec<Event> = moves_after(&log, 3);
    for event in &events {
        continued.append(event).unwrap();
        log.append(event.clone());
    }
    assert_eq!((read, follower.new_events().unwrap()), (3, events));
    [continued, new].into_iter().for_each(|journal| journal.close().unwrap());
    assert_eq!(home.logs().unwrap(), [log, logs[1].clone(), new_log]);
    assert_eq!((home.verified(), home.take_warnings()), (3, vec![]));
}

#[test]
#[ignore = "it is run as a child process"]
fn compact_once() {
    let Some(store) = childs_store() else { return };
    println!("\nready");
    store.compact(QUIET).unwrap();
}

#[test]
fn a_kill_at_any_moment_of_a_compaction_loses_nothing() {
    let (original, logs) = untidy();
    let start = |home: &Home| {
        let mut command = Command::new(env::current_exe().unwrap());
        as_child(&mut command, "compacting::compact_once", home.folder.path());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap() == "ready").unwrap().unwrap();
        child
    };
    let home = original.copy();
    let (mut child, began) = (start(&home), Instant::now());
    assert!(child.wait().unwrap().success());
    let (span, mut dice, mut states) = (began.elapsed(), Dice(1), BTreeSet::new());

    for trial in 0..trials(24) {
        let home = original.copy();
        // The second run meets what the first one left.
        for _ in 0..=trial % 2 {
            let mut child = start(&home);
            thread::sleep(span * dice.below(1000) as u32 / 1000);
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let size = |name| fs::metadata(home.path(name)).ok().map(|file| file.len());
        let files = fs::read_dir(home.path("store")).unwrap().count();
        states.insert((
            size("store/mirror"),
            size("store/mirror.new"),
            size("store/ledger"),
            files,
        ));

        assert!(home.logs().unwrap() == logs, "trial {trial}");
        assert_eq!((home.verified(), home.take_warnings()), (2, vec![]), "trial {trial}");
        assert_eq!(home.compact(QUIET).unwrap().games, 2);
        assert!(files_with(&home, SECRET.as_bytes()).is_empty(), "trial {trial}");
    }
    println!("the kills left {} different states", states.len());
}
