//! Flipped bytes, cut files and lost files.

use std::fs;
use std::path::Path;

use tilereel_engine::Log;
use tilereel_engine::projection::StatsQuery;
use tilereel_store::Error;

use crate::games::{Dice, game, moves_after};
use crate::{Home, NOTHING, QUIET, files_in, id, trials};

/// A store with merged pages, small ones, continued games and the journals of two killed games.
fn lived_in() -> (Home, Vec<Log>) {
    let mut logs: Vec<Log> = (0..40).map(|number| game(number, 300)).collect();
    let home = Home::with(&logs);
    for number in 40..61 {
        let (journal, log) = home.play(number, 30);
        journal.close().unwrap();
        logs.push(if number % 4 == 0 {
            home.sit(id(&log), |log| moves_after(log, 5))
        } else {
            log
        });
    }
    let (_killed, continued) = home.take_up(id(&logs[60]), |log| moves_after(log, 5));
    logs[60] = continued;
    logs.push(home.play(61, 30).1);
    (home, logs)
}

fn flip(path: &Path, at: usize) {
    let mut bytes = fs::read(path).unwrap();
    bytes[at] ^= 0x20;
    fs::write(path, bytes).unwrap();
}

fn harm(path: &Path, way: u64, dice: &mut Dice) {
    let mut bytes = fs::read(path).unwrap();
    let at = dice.below(bytes.len() as u64) as usize;
    match way % 4 {
        0 => return fs::remove_file(path).unwrap(),
        1 => bytes.truncate(at),
        _ => bytes[at] ^= 1 + dice.below(255) as u8,
    }
    fs::write(path, bytes).unwrap();
}

#[test]
fn damage_to_any_one_file_loses_nothing() {
    let (original, logs) = lived_in();
    let mut dice = Dice(1);
    for trial in 0..trials(48) {
        let home = original.copy();
        let mut files = files_in(home.folder.path());
        files.retain(|file| fs::metadata(file).unwrap().len() > 0);
        let file = &files[trial as usize % files.len()];
        harm(file, trial / files.len() as u64, &mut dice);

        let case = format!("trial {trial}, {}", file.display());
        if dice.below(4) > 0 {
            match home.stats(&StatsQuery::default()) {
                Ok(stats) => {
                    assert_eq!(stats.games, logs.len() as u64, "{case}");
                    assert!(home.logs().unwrap() == logs, "{case}");
                }
                Err(error) => assert!(matches!(error, Error::Damaged(_)), "{case}: {error}"),
            }
        }
        let diagnosis = home.doctor(QUIET).unwrap();
        assert_eq!((diagnosis.games, diagnosis.lost), (logs.len() as u64, 0), "{case}");
        home.take_warnings();
        assert!(home.logs().unwrap() == logs, "{case}");
        assert_eq!(home.verified(), logs.len() as u64, "{case}");
        assert_eq!(home.take_warnings(), NOTHING, "{case}");
    }
}

#[test]
fn a_lost_database_is_restored_unasked() {
    let (home, logs) = lived_in();
    fs::remove_dir_all(home.sled()).unwrap();
    assert_eq!(home.logs().unwrap(), logs);
    assert!(home.take_warnings()[0].contains("restored"));
    assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING);
}

#[test]
fn a_stale_database_catches_up() {
    let (home, old) = (Home::with(&[game(1, 9)]), Home::with(&[game(1, 9)]));
    home.import(&[game(2, 9)]);
    for name in ["store/mirror", "store/ledger"] {
        fs::copy(home.path(name), old.path(name)).unwrap();
    }
    assert_eq!(old.stats(&StatsQuery::default()).unwrap().games, 2);
    assert_eq!(old.take_warnings(), NOTHING);
}

#[test]
fn projections_of_another_version_are_rebuilt() {
    let home = Home::with(&[game(1, 9)]);
    tamper(&home, |recent| recent.insert("version", "0").unwrap());
    assert_eq!((home.verified(), home.take_warnings()), (1, vec![]));
    assert!(home.sled().ends_with("sled-2"));
}

#[test]
fn wrong_projections_are_found_and_rebuilt() {
    let home = Home::with(&[game(1, 10_000)]);
    tamper(&home, |recent| {
        let mut values = recent.iter().map(Result::unwrap);
        let (key, value) = values.find(|(key, _)| key.ends_with(b"summaries")).unwrap();
        let mut value = value.to_vec();
        let name = value.windows(3).position(|bytes| bytes == b"ada").unwrap();
        value[name] = b'i';
        recent.insert(key, value).unwrap()
    });
    let check = home.verify_all(QUIET, |_, _| std::ops::ControlFlow::Continue(())).unwrap();
    assert_eq!([check.summaries, check.leaderboards, check.statistics], [false; 3]);
    assert_eq!((home.rebuild(QUIET).unwrap(), home.verified()), (1, 1));
}

#[test]
fn a_log_that_this_version_cannot_read_is_never_deleted() {
    let home = Home::with_own(&[game(1, 9)]);
    let mirror = fs::read(home.path("store/mirror")).unwrap();
    // The same entry at the next offset, with a reel of format 9.
    let mut newer = mirror.clone();
    newer[8..16].copy_from_slice(&(mirror.len() as u64).to_le_bytes());
    newer[28 + tilereel_engine::reel::MAGIC.len()] = 9;
    let crc = crc32fast::hash(&newer[8..]);
    newer[4..8].copy_from_slice(&crc.to_le_bytes());
    let manifest = fs::read(home.path("store/ledger")).unwrap();
    fs::write(home.path("store/mirror"), [&mirror[..], &newer].concat()).unwrap();
    assert_eq!(home.verified(), 1);
    assert!(home.take_warnings()[0].contains("cannot replay"));

    fs::write(home.path("store/mirror"), mirror).unwrap();
    fs::write(home.path("store/ledger"), manifest).unwrap();
    home.rebuild(QUIET).unwrap();
    let has_it = |file| fs::read(file).unwrap().windows(newer.len()).any(|bytes| bytes == newer);
    assert!(files_in(&home.path("set-aside")).into_iter().any(has_it));
}

#[test]
fn what_sled_has_half_overwritten_is_no_finding() {
    let home = Home::with(&[game(1, 9)]);
    let first = fs::read(home.path("store/mirror")).unwrap().len();
    let log = home.sit(id(&game(1, 0)), |log| moves_after(log, 3));
    let mirror = fs::read(home.path("store/mirror")).unwrap();
    let scraps =
        (1..80).flat_map(|cut| [&mirror[cut..first], &mirror[first + cut..], &mirror[..cut]]);
    fs::write(home.sled().join("scraps"), Vec::from_iter(scraps).join(&0)).unwrap();
    assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING);
    assert_eq!(home.logs().unwrap(), [log]);
}

/// Changes what sled holds, behind the store's back.
fn tamper<T>(home: &Home, change: impl FnOnce(&sled::Tree) -> T) {
    let config = || sled::Config::new().path(home.sled()).segment_size(64 << 10);
    let open = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        config().flush_every_ms(None).open().ok()
    };
    let db = (0..500).find_map(open).unwrap();
    change(&db.open_tree("recent").unwrap());
    db.flush().unwrap();
}

#[test]
fn an_unfinished_snapshot_does_not_keep_sled_shut() {
    let home = Home::with(&[game(1, 9)]);
    fs::write(home.sled().join("snap.0000000000FFFFFF.generating"), "").unwrap();
    assert_eq!((home.verified(), home.take_warnings()), (1, vec![]));
}

#[test]
fn a_torn_append_is_dropped_quietly() {
    let home = Home::with(&[game(1, 9)]);
    let mirror = fs::read(home.path("store/mirror")).unwrap();
    fs::write(home.path("store/mirror"), [&mirror[..], &mirror[..40]].concat()).unwrap();
    home.import(&[game(2, 9)]);
    assert_eq!((home.verified(), home.take_warnings()), (2, vec![]));
    assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING);
}

#[test]
fn a_damaged_mirror_is_reported_mended_and_kept_aside() {
    let logs = [game(1, 50), game(2, 50)];
    let home = Home::with(&logs);
    let whole = fs::read(home.path("store/mirror")).unwrap();
    flip(&home.path("store/mirror"), 100);
    let damaged = fs::read(home.path("store/mirror")).unwrap();
    assert_eq!(home.verified(), 2);
    assert!(home.take_warnings()[0].contains("tilereel doctor"));

    let diagnosis = home.doctor(QUIET).unwrap();
    assert!(diagnosis.findings[0].contains("mirror"));
    assert_eq!(fs::read(diagnosis.set_aside.unwrap().join("1-mirror")).unwrap(), damaged);
    assert_eq!(fs::read(home.path("store/mirror")).unwrap(), whole);
}

#[test]
fn with_both_copies_damaged_the_rest_is_recovered_and_the_loss_is_told() {
    let logs = [game(1, 50), game(2, 50), game(3, 50)];
    let home = Home::with(&logs);
    fs::remove_dir_all(home.sled()).unwrap();
    let mirror = home.path("store/mirror");
    flip(&mirror, 60);
    flip(&mirror, fs::metadata(&mirror).unwrap().len() as usize - 20);
    assert!(matches!(home.logs(), Err(Error::Damaged(_))));
    assert!(matches!(home.rebuild(QUIET), Err(Error::Damaged(_))));

    let diagnosis = home.doctor(QUIET).unwrap();
    assert_eq!((diagnosis.games, diagnosis.lost, diagnosis.shortened), (2, 1, 1));
    assert_eq!(home.logs().unwrap(), [game(2, 50), game(3, 0)]);
    home.import(&logs);
    assert_eq!(home.logs().unwrap(), logs);
    assert_eq!(home.doctor(QUIET).unwrap().findings, NOTHING);
}

#[test]
fn every_cut_of_a_journal_is_reported_and_loses_nothing() {
    for cut in 1..=20 {
        let home = Home::new();
        let (_, log) = home.play(1, 8);
        let bytes = fs::read(home.journal(&log)).unwrap();
        fs::write(home.journal(&log), &bytes[..bytes.len() - cut]).unwrap();
        assert_eq!(home.log(id(&log)).unwrap(), log);
        assert!(home.take_warnings()[0].contains(id(&log).as_str()));
        assert_eq!(files_in(&home.path("set-aside")).len(), 2);
    }
}

#[test]
fn a_journal_and_its_replica_cut_alike_keep_what_is_whole() {
    let home = Home::new();
    let (_, log) = home.play(1, 8);
    for file in files_in(&home.path("store/journals")) {
        let bytes = fs::read(&file).unwrap();
        fs::write(file, &bytes[..bytes.len() - 3]).unwrap();
    }
    assert_eq!(home.log(id(&log)).unwrap(), game(1, 7));
    assert!(home.take_warnings()[0].contains("7 moves"));
}

#[test]
fn a_newer_store_is_refused_by_its_version() {
    let home = Home::with(&[game(1, 9)]);
    let line = "tilereel-store 7 anything";
    let manifest = format!("{line} {:08x}\n", crc32fast::hash(line.as_bytes()));
    fs::write(home.path("store/ledger"), manifest).unwrap();
    let refusals = [home.logs().err(), home.begin(&game(2, 0)).err(), home.doctor(QUIET).err()];
    for refusal in refusals {
        assert!(refusal.unwrap().to_string().contains("format version 7"));
    }
}
