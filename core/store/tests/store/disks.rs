//! Disks that are full or read-only, as a child process sees them.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use tilereel_engine::projection::StatsQuery;
use tilereel_store::{Error, Store};

use crate::games::{game, header, moves_after};
use crate::processes::{as_child, childs_store};
use crate::{Home, NOTHING, QUIET};

const NOBODY: u32 = 65534;

/// Twenty stored games, and one in a journal.
fn stocked() -> Home {
    let home = Home::with(&(0..20).map(|number| game(number, 100)).collect::<Vec<_>>());
    home.play(20, 10);
    home
}

fn assert_passes(command: &mut Command) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(said.contains("1 passed") && !said.contains("panicked"), "{said}");
}

#[test]
#[ignore = "it is run as a child process"]
fn reads_work_and_writes_fail() {
    let Some(store) = childs_store() else { return };
    assert_eq!(store.stats(&StatsQuery::default()).unwrap().games, 21);
    assert_eq!(store.log(header(20).id.unwrap()).unwrap(), game(20, 10));
    assert_eq!(store.log(header(3).id.unwrap()).unwrap(), game(3, 100));
    assert!(matches!(store.importer().add(vec![game(30, 9)]), Err(Error::Io { .. })));
    assert!(matches!(store.rebuild(QUIET), Err(Error::Io { .. })));

    let log = game(21, 0);
    let play = store.begin(&log).and_then(|mut journal| {
        moves_after(&log, 100).iter().try_for_each(|event| journal.append(event))
    });
    assert!(matches!(play, Err(Error::Io { .. })));
}

#[test]
fn a_link_that_leads_nowhere_is_named() {
    let home = Home::new();
    std::os::unix::fs::symlink("/unplugged/disk", home.path("link")).unwrap();
    for folder in ["link", "link/deeper"] {
        let store = Store::new(&home.path(folder));
        let refusals = [
            store.check_reachable().err(),
            store.begin(&game(1, 0)).err(),
            store.stats(&StatsQuery::default()).err(),
            store.importer().add(vec![game(1, 9)]).err(),
            store.doctor(QUIET).err(),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap().to_string().contains("no /unplugged/disk"));
        }
    }
    Store::new(&home.path("not/yet")).check_reachable().unwrap();
}

#[test]
fn a_full_disk_harms_nothing() {
    for blocks in [0, 1] {
        let home = stocked();
        let mut command = Command::new("sh");
        command.arg("-c").arg(format!(r#"trap "" XFSZ; ulimit -f {blocks}; exec "$0" "$@""#));
        command.arg(env::current_exe().unwrap());
        as_child(&mut command, "disks::reads_work_and_writes_fail", home.folder.path());
        assert_passes(&mut command);
        // With one block, the new game has its first moves.
        assert_eq!((home.verified(), home.take_warnings()), (21 + blocks, vec![]));
    }
}

#[test]
fn a_read_only_store_can_be_read() {
    let home = stocked();
    let chmod = |mode| Command::new("chmod").args(["-R", mode]).arg(home.path("")).status();
    let mut command = Command::new(env::current_exe().unwrap());
    if fs::metadata(home.path("")).unwrap().uid() == 0 {
        // Root may write anywhere, and another user may not be able to reach this program.
        Command::new("cp")
            .arg(env::current_exe().unwrap())
            .arg(home.path("test"))
            .status()
            .unwrap();
        command = Command::new(home.path("test"));
        command.uid(NOBODY);
    }
    chmod("a=rX").unwrap();
    as_child(&mut command, "disks::reads_work_and_writes_fail", home.folder.path());
    assert_passes(&mut command);
    chmod("u+w").unwrap();
    assert_eq!(home.verified(), 21);
    assert_eq!(home.take_warnings(), NOTHING);
}
