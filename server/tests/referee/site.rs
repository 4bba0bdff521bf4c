//! A database with a server on it, whose clock stands still until a test turns it.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;
use tilereel_engine::Log;
use tilereel_receipt::{KeySet, Payload};
use tilereel_server::testing::{Clock, TestServer};

use crate::client::{Answer, Client};
use crate::sql::Sql;

/// 2030-01-01, at midnight.
pub(crate) const START: u64 = 1_893_456_000_000;
pub(crate) const HOUR: u64 = 3_600_000;

pub(crate) struct Database {
    folder: TempDir,
    /// The address of a PostgreSQL database, and the schema in it.
    postgres: Option<(String, String)>,
}

impl Database {
    pub(crate) fn new() -> Self {
        std::env::var("TILEREEL_TEST_POSTGRES")
            .map_or_else(|_| Self::sqlite(), |url| Self::in_postgres(&url))
    }

    pub(crate) fn in_postgres(url: &str) -> Self {
        let schema = format!("test_{:x}", getrandom::u64().unwrap());
        Sql::open(url).execute(&format!("CREATE SCHEMA {schema}"));
        let joint = if url.contains('?') { '&' } else { '?' };
        let url = format!("{url}{joint}options[search_path]={schema}");
        Self { folder: TempDir::new().unwrap(), postgres: Some((url, schema)) }
    }

    pub(crate) fn sqlite() -> Self {
        Self { folder: TempDir::new().unwrap(), postgres: None }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn flags(&self) -> [&str; 2] {
        match &self.postgres {
            Some((url, _)) => ["--database", url],
            None => ["--data", self.folder().to_str().unwrap()],
        }
    }

    pub(crate) fn serve(&self, flags: &[&str], clock: &Clock) -> TestServer {
        TestServer::with_clock(self.folder(), &[&self.flags(), flags].concat(), clock.clone())
            .unwrap()
    }

    pub(crate) fn open(&self) -> Sql {
        match &self.postgres {
            Some((url, _)) => Sql::open(url),
            None => Sql::sqlite(self.folder()),
        }
    }

    /// Changes it behind the server's back.
    pub(crate) fn tamper(&self, sql: &str) {
        self.open().execute(sql);
    }

    /// Makes every write of a move or a game fail, while games can still be found.
    pub(crate) fn break_moves(&self) {
        self.tamper("ALTER TABLE games RENAME COLUMN due TO broken");
    }

    pub(crate) fn mend_moves(&self) {
        self.tamper("ALTER TABLE games RENAME COLUMN broken TO due");
    }

    /// Keeps every move waiting until the connection that it gives is dropped.
    pub(crate) fn stall_moves(&self) -> Sql {
        let mut sql = self.open();
        sql.execute("BEGIN; UPDATE games SET hidden = hidden");
        sql
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((url, schema)) = &self.postgres
            && !std::thread::panicking()
        {
            Sql::open(url).execute(&format!("DROP SCHEMA {schema} CASCADE"));
        }
    }
}

pub(crate) struct Site {
    pub(crate) server: TestServer,
    /// It has no token.
    pub(crate) visitor: Client,
    pub(crate) database: Database,
}

impl Site {
    pub(crate) fn new() -> Self {
        Self::with_flags(&["--rate-limits", "off"])
    }

    pub(crate) fn with_flags(flags: &[&str]) -> Self {
        Self::on(Database::new(), flags)
    }

    pub(crate) fn on(database: Database, flags: &[&str]) -> Self {
        let server = database.serve(flags, &Clock::stopped_at(START));
        Self { visitor: Client::new(&server.url()), server, database }
    }

    pub(crate) fn second_instance(&self) -> TestServer {
        self.database.serve(&["--rate-limits", "off"], self.server.clock())
    }

    pub(crate) fn wait(&self, ms: u64) {
        self.server.clock().advance(ms);
    }

    pub(crate) fn join(&self, name: &str) -> Client {
        self.visitor.join(json!({ "name": name }))
    }

    /// Runs a command whose words have no spaces.
    pub(crate) fn operate(&self, line: &str) -> String {
        self.server.operate(&line.split(' ').collect::<Vec<_>>()).unwrap()
    }

    /// The same for one that must fail. Gives all that it says.
    pub(crate) fn refusal_of(&self, line: &str) -> String {
        format!("{:#}", self.server.operate(&line.split(' ').collect::<Vec<_>>()).unwrap_err())
    }

    /// Plays a game of tiles until it has more than `score` points, and ends it.
    pub(crate) fn beat(&self, player: &Client, request: Value, score: u64) -> Answer {
        let mut state = player.start(request);
        while state.number("score") <= score {
            self.wait(200);
            state = player.play(&state, state.possible_slide()).expect(200);
        }
        player.play(&state, "#").expect(200)
    }

    /// The log of a finished game and what its receipt says, both checked as a stranger would.
    pub(crate) fn verified(&self, state: &Answer) -> (Log, Payload) {
        let log = self.visitor.get(&state.path("/log")).expect(200);
        let log = tilereel_engine::json::decode(&log.text).unwrap();
        tilereel_engine::verify(&log).unwrap();
        let receipt = tilereel_receipt::check(&log).unwrap().unwrap();
        let keys: KeySet =
            serde_json::from_value(self.visitor.get("/.well-known/jwks.json").json).unwrap();
        assert!(keys.keys().iter().any(|key| key.kid() == receipt.kid));
        assert_eq!(state["commitment"], tilereel_protocol::commitment(&receipt.payload.seed));
        (log, receipt.payload)
    }

    /// The players on a leaderboard, in order.
    pub(crate) fn ranking(&self, query: &str) -> Value {
        self.visitor.get(&format!("leaderboard?{query}")).expect(200).column("rows", "player")
    }
}

pub(crate) fn tiles() -> Value {
    json!({ "game": "2048" })
}

/// A game in which every slide is possible for a long while.
pub(crate) fn roomy() -> Value {
    json!({ "game": "1024", "options": { "size": "10x10", "mode": "easy" } })
}

pub(crate) fn blocks(mode: &str) -> Value {
    json!({ "game": "blocks", "options": { "mode": mode } })
}
