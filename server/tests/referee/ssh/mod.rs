//! Play over SSH, through OpenSSH's own client on loopback.

mod accounts;
mod host_key;
mod limits;
mod openssh;
mod playing;

use serde_json::Value;

use crate::client::Client;
use crate::site::Site;
use openssh::{Machine, Session, eventually};

// The keys of the title menu's items.
const NEW_GAME: &str = "1";
const CONTINUE: &str = "2";
const REPLAYS: &str = "3";
const CONTESTS: &str = "4";
const HIGH_SCORES: &str = "5";
const LIVE_GAMES: &str = "6";
const ACCOUNT: &str = "7";
const OPTIONS: &str = "8";
const EXIT: &str = "9";

const GUEST: &str = "Playing as a guest";
const CTRL_C: &str = "\x03";
/// Left, down, right and up, of which at least two are possible early in a game.
const ROUND: &str = "\x1b[D\x1b[B\x1b[C\x1b[A";

fn site(flags: &[&str]) -> Site {
    Site::with_flags(&[&["--ssh", "127.0.0.1:0"], flags].concat())
}

/// A new machine whose key has an account of this `name`, at the title menu.
fn member(site: &Site, name: &str) -> (Machine, Session) {
    let machine = Machine::with_key("ed25519");
    let session = machine.connect(site);
    session.picks_name(name).sees(&format!("Playing as {name}"));
    (machine, session)
}

/// Waits until the list of games at `path` starts with one that `is_ready`, and gives that.
#[track_caller]
fn first_game(client: &Client, path: &str, is_ready: impl Fn(&Value) -> bool) -> Value {
    let first = || client.get(path).expect(200)["games"][0].clone();
    assert!(eventually(|| first().is_object() && is_ready(&first())), "{}", first());
    first()
}

fn has_moves(least: u64) -> impl Fn(&Value) -> bool {
    move |game| game["moves"].as_u64() >= Some(least)
}

/// Somebody without a key, at the title menu.
fn guest(site: &Site) -> Session {
    let machine = Machine::without_key();
    let session = machine.connect(site);
    session.sees(GUEST);
    session
}
