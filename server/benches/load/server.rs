//! The server that is measured, on a database of its own.

use std::time::Duration;

use tempfile::TempDir;

use crate::client::Client;
use crate::measures::cpu_time;
use crate::postgres::Postgres;
use crate::process::{Process, command};
use crate::sql::Sql;

pub(crate) enum Engine {
    Sqlite,
    Postgres(Postgres),
}

pub(crate) struct Server {
    pub(crate) process: Process,
    monitor: Client,
    postgres_url: Option<String>,
    home: TempDir,
}

/// What has been used and done so far.
pub(crate) struct Usage {
    /// The CPU time of the server, of PostgreSQL, and of this generator.
    cpu: [Duration; 3],
    moves: f64,
    commits: f64,
    reads: f64,
}

impl Server {
    pub(crate) fn start(engine: &Engine) -> Self {
        // A temporary folder may be in memory.
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut binary = command(home.path());
        binary.args(["--rate-limits", "off", "--metrics", "127.0.0.1:0", "--log-level", "warn"]);
        let mut postgres_url = None;
        if let Engine::Postgres(postgres) = engine {
            let name = format!("load_{:x}", getrandom::u64().unwrap());
            Sql::open(&postgres.url).execute(&format!("CREATE DATABASE {name}"));
            let url = postgres_url.insert(format!("{}?dbname={name}", postgres.url));
            binary.args(["--database", url]);
        }
        let mut process = Process::start(&mut binary);
        let monitor = Client::new(process.printed("metrics on ").trim_end_matches("/metrics"));
        Self { process, monitor, postgres_url, home }
    }

    pub(crate) fn address(&self) -> String {
        self.process.url.trim_start_matches("http://").to_owned()
    }

    pub(crate) fn sql(&self) -> Sql {
        match &self.postgres_url {
            Some(url) => Sql::open(url),
            None => Sql::sqlite(&self.home.path().join("server")),
        }
    }

    pub(crate) fn usage(&self) -> Usage {
        let metrics = self.monitor.get("/metrics").text;
        let metric = |name: &str| {
            let value = metrics.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
            value.expect("the server counts it")
        };
        let mut postgres = Vec::new();
        if self.postgres_url.is_some() {
            postgres = self.sql().numbers(
                "SELECT CAST(pid AS BIGINT) FROM pg_stat_activity WHERE pid <> pg_backend_pid()",
            );
        }
        let postgres = postgres.into_iter().map(|id| cpu_time(id as u32)).sum();
        Usage {
            cpu: [cpu_time(self.process.child.id()), postgres, cpu_time(std::process::id())],
            moves: metric("tilereel_moves_total "),
            commits: metric("tilereel_commit_seconds_count "),
            reads: metric("tilereel_move_reads_total "),
        }
    }

    /// Prints what each move since then has cost, with its share of starting and signing games.
    pub(crate) fn report_cost(&self, since: &Usage) {
        let now = self.usage();
        let moves = now.moves - since.moves;
        let [server, postgres, generator] = [0, 1, 2]
            .map(|it| now.cpu[it].saturating_sub(since.cpu[it]).as_micros() as f64 / moves);
        let postgres =
            if postgres > 0.0 { format!("{postgres:.0} in PostgreSQL, ") } else { "".into() };
        println!(
            "    a move: {server:.0} µs of CPU in the server, {postgres}{generator:.0} in the \
             generator; {:.1} share a commit; {:.1}% need a read",
            moves / (now.commits - since.commits),
            (now.reads - since.reads) / moves * 100.0
        );
    }

    /// Kills it, and checks that the database has exactly so many moves.
    pub(crate) fn kill_and_count(&mut self, acknowledged: u64) {
        self.process.child.kill().unwrap();
        self.process.child.wait().unwrap();
        let stored = self.sql().numbers("SELECT CAST(SUM(length) AS BIGINT) FROM games")[0];
        assert_eq!(stored as u64, acknowledged, "moves were lost or doubled");
        println!("  after a kill, the database has all {acknowledged} acknowledged moves");
    }
}
