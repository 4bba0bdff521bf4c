//! It is a game and nothing else, and nobody holds a place for ever.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use russh::ChannelMsg;
use tokio::runtime::Runtime;

use super::*;
use crate::ssh_client::SshClient;

const MINUTE: u64 = 60_000;

/// A connection that has been greeted, or `None` if it was closed instead.
fn greeted(site: &Site) -> Option<TcpStream> {
    let stream = TcpStream::connect(site.server.ssh_address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut greeting = String::new();
    BufReader::new(&stream).read_line(&mut greeting).unwrap();
    (greeting == "SSH-2.0-tilereel\r\n").then_some(stream)
}

#[track_caller]
fn assert_refused(site: &Site, arguments: &[&str], status: i32, words: &str) {
    let machine = Machine::with_key("ed25519");
    let arguments = [&["-o", "LogLevel=INFO"], arguments].concat();
    let output = machine.run(site.server.ssh_address(), &arguments);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains(words) && output.stdout.is_empty(), "{arguments:?}: {output:?}");
    assert_eq!(output.status.code(), Some(status), "{arguments:?}");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn without_a_terminal_or_with_a_command_there_is_one_sentence() {
    let site = site(&[]);
    assert_refused(
        &site,
        &[],
        1,
        "tilereel needs a terminal. Connect from one, or with ssh -tt.\n",
    );
    let file = site.database.folder().join("made");
    assert_refused(&site, &["touch", file.to_str().unwrap()], 1, "runs no commands");
    assert!(!file.exists());

    let machine = Machine::without_key();
    let mut on_terminal =
        machine.connect_with(site.server.ssh_address(), &["-t", "sh"], &[], (80, 24));
    assert_eq!(on_terminal.status(), Some(1));
    assert!(!on_terminal.sees("runs no commands").received().contains('\x1b'));
}

#[test]
#[ignore = "it needs OpenSSH"]
fn there_is_no_subsystem_and_no_forwarding() {
    let site = site(&[]);
    assert_refused(&site, &["-s", "sftp"], 255, "subsystem request failed");

    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = target.local_addr().unwrap().to_string();
    assert_refused(&site, &["-W", &address], 255, "administratively prohibited");
    let socket = site.database.folder().join("socket").display().to_string();
    for place in ["127.0.0.1:0", &socket] {
        let forward = ["-N", "-o", "ExitOnForwardFailure=yes", "-R", &format!("{place}:{address}")];
        assert_refused(&site, &forward, 255, "remote port forwarding failed");
    }
    target.set_nonblocking(true).unwrap();
    assert_eq!(target.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// OpenSSH asks for these only on a machine that has an agent or a display.
#[test]
fn there_is_no_agent_no_display_and_no_second_session() {
    let site = site(&[]);
    Runtime::new().unwrap().block_on(async {
        let mut client = SshClient::open(site.server.ssh_address(), 1, 1024).await;
        client.channel.agent_forward(true).await.unwrap();
        client.channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
        for _ in 0..2 {
            assert!(matches!(client.channel.wait().await, Some(ChannelMsg::Failure)));
        }
        assert!(client.connection.channel_open_session().await.is_err());
    });
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_full_server_says_so_until_somebody_leaves() {
    let (site, machine) = (site(&["--visitors", "1"]), Machine::without_key());
    let first = guest(&site);
    let mut second = machine.connect(&site);
    assert_eq!(second.status(), Some(1));
    second.sees("This server is full; try again soon.");
    drop(first);
    assert!(eventually(|| is_let_in(&site, &machine)));
}

fn is_let_in(site: &Site, machine: &Machine) -> bool {
    let session = machine.connect(site);
    assert!(eventually(|| session.text().contains(GUEST) || session.text().contains("is full")));
    session.text().contains(GUEST)
}

#[test]
fn connections_are_limited_from_one_address_and_in_all() {
    for (flags, most) in [(&[][..], 80), (&["--rate-limits", "off", "--visitors", "10"], 26)] {
        let site = site(flags);
        let mut held: Vec<_> = (0..most).map(|_| greeted(&site).expect("there is room")).collect();
        assert!(greeted(&site).is_none());
        held.pop();
        assert!(eventually(|| greeted(&site).is_some()));
    }
}

#[test]
#[ignore = "it needs OpenSSH"]
fn those_that_do_not_log_in_or_ask_for_the_game_are_cut_off_after_a_minute() {
    let (site, machine) = (site(&[]), Machine::without_key());
    let (silent, mut slow) = (greeted(&site).unwrap(), greeted(&site).unwrap());
    slow.write_all(b"SSH-2.0-slow\r\n").unwrap();
    let mut aimless = machine.connect_with(
        site.server.ssh_address(),
        &["-N", "-o", "LogLevel=VERBOSE"],
        &[],
        (80, 24),
    );
    aimless.sees("Authenticated");
    let player = guest(&site);
    site.wait(MINUTE);
    for mut stream in [silent, slow] {
        let end = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert!(matches!(end, Ok(_) | Err(ErrorKind::ConnectionReset)), "{end:?}");
    }
    assert_eq!(aimless.status(), Some(255));
    player.press(OPTIONS).sees("Animation");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn the_idle_get_their_terminal_back_after_ten_minutes() {
    let site = site(&[]);
    let mut idle = guest(&site);
    site.wait(9 * MINUTE);
    idle.press(OPTIONS).sees("Animation");
    site.wait(9 * MINUTE);
    idle.press("q").sees(GUEST);
    site.wait(10 * MINUTE);
    idle.ends(1, "Nothing has happened for a while");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn what_is_not_ssh_is_dropped_and_what_is_no_key_is_ignored() {
    let site = site(&[]);
    let mut stream = greeted(&site).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let end = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
    assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "{end:?}");

    let pasted = format!("\x1b[200~{}\x1b[201~\x1a\x0c", "q9\r".repeat(20_000));
    guest(&site).press(&pasted).press(OPTIONS).sees("Animation");
}

/// OpenSSH cannot be told to have so small a window.
#[test]
#[ignore = "it needs OpenSSH"]
fn a_client_that_stops_reading_loses_its_place() {
    let (site, machine) = (site(&["--visitors", "1"]), Machine::without_key());
    let runtime = Runtime::new().unwrap();
    let mut stalled = runtime.block_on(SshClient::open(site.server.ssh_address(), 1, 256));
    runtime.block_on(async {
        stalled.ask_for_game((80, 24)).await;
        assert!(matches!(stalled.channel.wait().await, Some(ChannelMsg::Data { .. })));
    });
    assert!(!is_let_in(&site, &machine));
    // Far less than it takes to count as idle.
    let mut turns = 0..20;
    assert!(eventually(|| {
        if turns.next().is_some() {
            site.wait(20_000);
            std::thread::sleep(Duration::from_millis(500));
        }
        stalled.connection.is_closed()
    }));
    assert!(eventually(|| is_let_in(&site, &machine)));
}
