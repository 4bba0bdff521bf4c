//! The host key, and the real binary's start and stop.

use std::net::SocketAddr;
use std::thread;

use rustix::process::{Pid, Signal, kill_process};

use super::openssh::ENTER;
use super::*;
use crate::process::{Process, command};
use crate::site::Database;

fn start(database: &Database) -> (Process, SocketAddr) {
    let mut command = command(database.folder());
    let mut process =
        Process::start(command.args(database.flags()).env("TILEREEL_SERVER_SSH", "127.0.0.1:0"));
    let address = process.printed("listening on ssh://").parse().unwrap();
    (process, address)
}

#[test]
#[ignore = "it needs OpenSSH"]
fn it_is_the_same_on_instances_that_start_at_once_and_after_a_restart() {
    let (database, machine) = (Database::new(), Machine::without_key());
    let said = |address| String::from_utf8(machine.run(address, &[]).stderr).unwrap();
    let twins = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| start(&database))).map(|it| it.join().unwrap())
    });
    for (_process, address) in twins {
        assert!(said(address).contains("needs a terminal"));
    }
    assert!(said(start(&database).1).contains("needs a terminal"));
    assert!(said(start(&Database::new()).1).contains("Host key verification failed"));
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_server_that_stops_gives_the_terminal_back_and_keeps_the_game() {
    let (database, machine) = (Database::new(), Machine::with_key("ed25519"));
    let (process, address) = start(&database);
    let mut ada = machine.connect_with(address, &[], &[], (80, 24));
    ada.picks_name("Ada")
        .sees("Playing as Ada")
        .press(NEW_GAME)
        .press(ENTER)
        .sees("Score")
        .press(ROUND);
    first_game(&Client::new(&process.url), "players/Ada/games", has_moves(2));
    kill_process(Pid::from_raw(process.child.id() as i32).unwrap(), Signal::TERM).unwrap();
    ada.ends(1, "The server is stopping; connect again to go on.");

    let (_process, address) = start(&database);
    let ada = machine.connect_with(address, &[], &[], (80, 24));
    ada.sees("Playing as Ada").press(CONTINUE).sees("2048").press(ENTER).sees("Best");
}
