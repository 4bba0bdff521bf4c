//! The game against a real referee, which each test starts on loopback.

mod accounts;
mod history;
#[cfg(unix)]
mod playing;
mod proxy;
mod races;
mod receipts;

use serde_json::Value;
use tempfile::TempDir;
use tilereel_server::testing::TestServer;

use crate::support::home::Home;
use proxy::Proxy;

/// A server behind a proxy, so that its address outlasts it.
struct Referee {
    server: TestServer,
    proxy: Proxy,
    data: TempDir,
}

impl Referee {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(flags: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let server = TestServer::start(data.path(), &[&["--rate-limits", "off"], flags].concat());
        let server = server.unwrap();
        Self { proxy: Proxy::to(server.address()), server, data }
    }

    fn url(&self) -> String {
        self.proxy.url()
    }

    fn game_url(&self, id: &Value) -> String {
        format!("{}/games/{}", self.url(), id.as_str().unwrap())
    }

    fn operate(&self, line: &str) -> String {
        self.server.operate(&line.split(' ').collect::<Vec<_>>()).unwrap()
    }

    /// A new home that has joined under `name`.
    fn player(&self, name: &str) -> Home {
        let home = Home::new();
        home.run(&format!("join {} --name {name}", self.url())).ok();
        home
    }

    /// A new home with the account of `first`.
    fn second_machine(&self, first: &Home) -> Home {
        let (home, token) = (Home::new(), first.run("account --token").ok().out);
        home.pipe(&format!("join {} --token -", self.url()), &token).ok();
        home
    }
}

/// Plays a short online game to its end, and gives what `verify` says of it.
fn finish_a_game(home: &Home, flags: &str) -> Value {
    home.pipe(&format!("play {flags}"), "asdwasdwxy").ok();
    home.one("verify last")
}
