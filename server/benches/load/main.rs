//! The load generator. It starts the real binary, and plays real games against it on loopback.
//!
//! ```sh
//! cargo bench -p tilereel-server --bench load              # every part
//! cargo bench -p tilereel-server --bench load -- crowd     # or saturation, leaderboard, overload
//! cargo bench -p tilereel-server --bench load -- sqlite    # or postgres: only on that database
//! ```
//!
//! It needs Linux, and PostgreSQL's programs for the parts on that.

#[path = "../../tests/support/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
mod connection;
mod crowd;
mod leaderboard;
mod measures;
mod overload;
mod player;
#[path = "../../tests/support/postgres.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod postgres;
#[path = "../../tests/support/process.rs"]
mod process;
mod saturation;
mod server;
#[path = "../../tests/support/sql.rs"]
mod sql;

use std::process::ExitCode;
use std::time::Instant;

use server::Engine;

type Part = (&'static str, fn(&Engine));

const PARTS: [Part; 4] = [
    ("crowd", crowd::run),
    ("saturation", saturation::run),
    ("overload", overload::run),
    ("leaderboard", leaderboard::run),
];
const DATABASES: [&str; 2] = ["sqlite", "postgres"];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let parts = PARTS.map(|(name, _)| name);
    let is_among = |names: &[&str], word: &String| names.contains(&word.as_str());
    if !words.iter().all(|word| is_among(&parts, word) || is_among(&DATABASES, word)) {
        eprintln!("name any of {}, {}", parts.join(", "), DATABASES.join(", "));
        return ExitCode::from(2);
    }
    let is_chosen = |name: &str, of: &[&str]| {
        words.iter().any(|word| word == name) || !words.iter().any(|word| is_among(of, word))
    };

    tilereel_server::testing::allow_many_connections();
    let began = Instant::now();
    for (part, run) in PARTS.into_iter().filter(|(part, _)| is_chosen(part, &parts)) {
        for database in DATABASES.into_iter().filter(|name| is_chosen(name, &DATABASES)) {
            println!("\n{part}, on {database}");
            run(&match database {
                "sqlite" => Engine::Sqlite,
                _ => Engine::Postgres(postgres::Postgres::start()),
            });
        }
    }
    println!("\nall in {} s", began.elapsed().as_secs());
    ExitCode::SUCCESS
}
