//! As many moves as the server takes, against as many rows as PostgreSQL takes one at a time.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::player::Players;
use crate::server::{Engine, Server};
use crate::sql::Sql;

const CLIENTS: [u32; 3] = [16, 64, 256];
const SECONDS: u64 = 6;
/// A number, since a limit on pgbench's time would count that of making its connections.
const INSERTS: u32 = 64_000;

pub(crate) fn run(engine: &Engine) {
    let (mut server, mut players) = (Server::start(engine), Players::new());
    for clients in CLIENTS {
        players.grow(&server.address(), clients);
        let (before, began) = (server.usage(), Instant::now());
        players.play(async |player| player.hurry(began + Duration::from_secs(SECONDS)).await);
        let seconds = began.elapsed().as_secs_f64();
        let rate = players.moves().count() as f64 / seconds;
        println!("  {clients} clients: {rate:.0} durable moves a second; {}", players.moves());
        server.report_cost(&before);
        if let Engine::Postgres(postgres) = engine {
            let inserts = pgbench(&postgres.url, clients);
            println!("    pgbench: {inserts:.0} inserts a second; ratio {:.2}", rate / inserts);
        }
    }
    server.kill_and_count(players.acknowledged());
}

/// Its inserts a second at their fastest: prepared, into a table with no index, and with a thread
/// for each processor. Each is committed as durably as a move.
fn pgbench(url: &str, clients: u32) -> f64 {
    let mut sql = Sql::open(url);
    let durable = "SELECT COUNT(*) FROM pg_settings
                   WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'on'";
    assert_eq!(sql.numbers(durable), [2]);
    sql.execute("DROP TABLE IF EXISTS inserts; CREATE TABLE inserts (client BIGINT, move TEXT)");
    let script = tempfile::NamedTempFile::new().unwrap();
    fs::write(&script, "INSERT INTO inserts VALUES (:client_id, 'L');").unwrap();

    let threads = std::thread::available_parallelism().unwrap();
    let output = Command::new("pgbench")
        .args(["--no-vacuum", "--protocol=prepared"])
        .args([
            format!("--client={clients}"),
            format!("--jobs={threads}"),
            format!("--transactions={}", INSERTS / clients),
        ])
        .arg("--file")
        .arg(script.path())
        .arg(url)
        .output()
        .expect("pgbench is on the path");
    let printed = String::from_utf8_lossy(&output.stdout);
    let rate = printed.lines().find_map(|line| line.strip_prefix("tps = ")?.split(' ').next());
    rate.unwrap_or_else(|| panic!("{output:?}")).parse().unwrap()
}
