//! A page of a leaderboard among a million finished games, against one among a thousand.
//!
//! To play that many would take hours, so they are copies of one real game with other scores.

use std::time::{Duration, Instant};

use serde_json::json;
use tilereel_engine::Dice;
use tokio::runtime::Builder;

use crate::client::Client;
use crate::connection::Connection;
use crate::measures::Spread;
use crate::server::{Engine, Server};

const GAMES: [u32; 2] = [1000, 1_000_000];
const GAMES_EACH: u32 = 5;
const PAGE_ROWS: u32 = 50;
const SAMPLES: usize = 300;

pub(crate) fn run(engine: &Engine) {
    let servers = GAMES.map(|games| filled(engine, games));
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let mut connections =
        servers.each_ref().map(|it| runtime.block_on(Connection::open(&it.address())));
    let mut dice = Dice::new("pages");
    for (way, path) in [("API", "/api/v1/leaderboard"), ("site", "/leaderboard")] {
        for (depth, is_deep) in [("the first page", false), ("any page of the lower half", true)] {
            let mut times = [Vec::new(), Vec::new()];
            // They are timed in turns, so that noise affects both alike.
            for size in [0, 1].repeat(SAMPLES) {
                let half = GAMES[size] / GAMES_EACH / 2;
                let offset = if is_deep { half + dice.below(half - PAGE_ROWS) } else { 0 };
                times[size].push(runtime.block_on(page(&mut connections[size], path, offset)));
            }
            let [few, many] = times.map(|times| Spread::from_iter(times).ms(50));
            println!(
                "  {way}, {depth}: median {few:.2} ms at a thousand games, {many:.2} ms at a \
                 million; ratio {:.2}",
                many / few
            );
        }
    }
}

fn filled(engine: &Engine, games: u32) -> Server {
    let server = Server::start(engine);
    let finish_a_game = |name: &str| {
        let player = Client::new(&server.process.url).join(json!({ "name": name }));
        player.play(&player.start(json!({ "game": "2048" })), "#").expect(200);
    };
    finish_a_game("First");
    let mut sql = server.sql();
    // These only make the filling quicker, and end with this connection.
    sql.execute(match engine {
        Engine::Sqlite => "PRAGMA foreign_keys = OFF; PRAGMA cache_size = -2000000",
        Engine::Postgres(_) => "SET session_replication_role = replica; SET work_mem = '256MB'",
    });
    sql.copy_the_game(games / GAMES_EACH, GAMES_EACH);
    // Either database would have done this by itself, had the games come one by one.
    sql.execute(match engine {
        Engine::Sqlite => "PRAGMA wal_checkpoint(TRUNCATE)",
        Engine::Postgres(_) => "VACUUM ANALYZE",
    });
    finish_a_game("Last");
    server
}

async fn page(connection: &mut Connection, path: &str, offset: u32) -> Duration {
    let path = format!("{path}?game=2048&offset={offset}&limit={PAGE_ROWS}");
    let sent = Instant::now();
    let (status, body) = connection.send("GET", &path, "").await;
    let time = sent.elapsed();
    // Each of the copies has an ID that begins so.
    let rows =
        body.windows(5).filter(|bytes| matches!(bytes, [b'"' | b'/', b'1', b'0', b'0', b'0']));
    assert!(status == 200 && rows.count() >= PAGE_ROWS as usize - 2, "the page is not full");
    time
}
