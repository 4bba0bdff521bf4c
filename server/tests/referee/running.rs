//! What an operator sees of the real binary: health, metrics, the log, overload and stopping.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::channel;
use std::thread;

use serde_json::json;

use crate::browser::eventually;
use crate::client::Answer;
use crate::instance::{Instance, operate};
use crate::site::{Database, roomy};

#[test]
fn metrics_count_what_happens_and_are_not_public() {
    let database = Database::new();
    let server = Instance::start(&database, &[]);
    let ada = server.visitor.join(json!({ "name": "Ada" }));
    let mut state = ada.start(roomy());
    for _ in 0..10 {
        state = ada.play(&state, state.possible_slide()).expect(200);
    }
    // Only the first move needed a read, and each needed one commit.
    assert_eq!([server.metric("move_reads_total"), server.metric("commit_seconds_count")], [1, 10]);
    ada.play(&state, "#").expect(200);
    ada.send("PUT", "/Ada", "");

    let moves = r#"{method="POST",route="/api/v1/games/{id}/moves",status="200"}"#;
    assert_eq!(server.metric(&format!("request_seconds_count{moves}")), 11);
    assert_eq!(server.metric("moves_total"), 11);
    for event in ["started", "finished"] {
        assert_eq!(server.metric(&format!("games_total{{event=\"{event}\"}}")), 1);
    }
    assert!(server.metric(r#"connections{protocol="http"}"#) >= 1);
    let all = server.monitor.get("/metrics").text;
    assert!(!all.contains("Ada") && !all.contains("PUT") && !all.contains(state.text_of("id")));

    server.visitor.get("/metrics").expect(404);
    server.monitor.get("live").expect(404);
    for address in [&server.visitor, &server.monitor] {
        address.get("/healthz").expect(200);
        eventually(|| address.get("/readyz").status == 200);
    }
}

#[test]
fn the_log_is_json_and_holds_no_secret() {
    let database = Database::new();
    let server = Instance::start(&database, &["--log-level", "debug", "--registration", "invite"]);
    let invite = operate(&database, &["invite"]);
    let account = server.visitor.post("players", json!({ "name": "Ada", "invite": invite }));
    let token = account.text_of("token");
    let ada = server.visitor.with_token(token);
    let state = ada.play(&ada.start(roomy()), "L").expect(200);
    // Tokens where none belongs, and the faults of a database.
    ada.get(&format!("games/{token}?token={token}")).expect(404);
    ada.with_header("cookie", &format!("tilereel={token}")).get(&format!("/{token}")).expect(404);
    database.break_moves();
    ada.play(&state, "R").expect(503);
    ada.post("games", roomy()).expect(503);
    database.mend_moves();
    let seed = ada.get(&ada.play(&state, "#").path("/log")).text_of("seed").to_owned();

    let log = server.log();
    let has = |level: &str, message: &str, field: &str| {
        let mut lines = log.iter().filter(|line| line["timestamp"].is_string());
        lines.any(|it| it["level"] == level && it["message"] == message && !it[field].is_null())
    };
    assert!(has("INFO", "serving", "address") && has("DEBUG", "answered", "route"));
    assert!(has("ERROR", "cannot store moves", "error"));
    assert!(has("ERROR", "cannot answer a request", "error"));
    let text = json!(log).to_string();
    assert!([token, &seed, &invite].iter().all(|secret| !text.contains(&secret[..12])), "{text}");
    assert!(!text.contains("postgres://"));
}

#[test]
fn a_move_that_the_database_does_not_answer_is_given_up_and_is_not_doubled() {
    let site = crate::site::Site::new();
    let ada = site.join("Ada");
    let state = ada.start(roomy());
    let stall = site.database.stall_moves();
    ada.play(&state, "L").refused(503, "unavailable");
    drop(stall);
    // The database may yet have carried the first try out.
    assert!([200, 409].contains(&ada.play(&state, "L").status));
    assert_eq!(ada.get(&state.path("/moves"))["moves"], "L");
}

#[test]
fn past_its_capacity_it_refuses_at_once_and_then_recovers() {
    let database = Database::new();
    let server = Instance::start(&database, &["--requests", "2"]);
    let ada = server.visitor.join(json!({ "name": "Ada" }));
    let games: Vec<Answer> = (0..6).map(|_| ada.start(roomy())).collect();

    let (sender, answers) = channel();
    let stall = database.stall_moves();
    let refused = thread::scope(|scope| {
        for game in &games {
            let (sender, ada) = (sender.clone(), ada.at(server.url()));
            scope.spawn(move || sender.send((game, ada.play(game, "L"))).unwrap());
        }
        // They come while the two that were let in still wait, and readers have room of their own.
        let refused: Vec<_> = answers.iter().take(4).collect();
        assert_eq!(server.metric("requests"), 2);
        server.visitor.get("leaderboard").expect(200);
        drop(stall);
        refused
    });
    assert_eq!(answers.try_iter().map(|(_, answer)| answer.status).collect::<Vec<_>>(), [200; 2]);
    for (game, refusal) in refused {
        assert_eq!(refusal.refused(503, "unavailable").headers["retry-after"], "1");
        ada.play(game, "L").expect(200);
    }
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let database = Database::new();
    let server = Instance::start(&database, &["--connections", "1"]);
    let mut only = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
    only.write_all(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n").unwrap();
    only.read_exact(&mut [0; 12]).unwrap();
    server.visitor.get("live").refused(503, "unavailable");
    drop(only);
    eventually(|| server.visitor.get("live").status == 200);
}

#[cfg(unix)]
#[test]
fn sigterm_lets_requests_finish_and_ends_streams_and_visits() {
    use rustix::process::{Pid, Signal, kill_process};

    let database = Database::new();
    let mut server = Instance::start(&database, &[]);
    let ada = server.visitor.join(json!({ "name": "Ada" }));
    let state = ada.start(roomy());
    let mut stream = server.visitor.open("GET", &state.path("/stream"), "").unwrap().into_body();
    let mut visit = crate::browser::Browser::new(server.url()).watch(state.text_of("id"));
    visit.opened();
    assert_eq!([server.metric("streams"), server.metric("visits")], [1, 1]);

    let stall = database.stall_moves();
    thread::scope(|scope| {
        let last_move = scope.spawn(|| ada.play(&state, "L"));
        eventually(|| server.metric("requests") == 1);
        kill_process(Pid::from_child(&server.process.child), Signal::TERM).unwrap();
        eventually(|| server.monitor.get("/readyz").text == "stopping\n");
        drop(stall);
        last_move.join().unwrap().expect(200);
    });
    // A stream that was cut off would be an error.
    stream.read_to_string().unwrap();
    assert!(server.process.child.wait().unwrap().success());
    assert_eq!(server.log().last().unwrap()["message"], "stopped");
    assert!(!database.folder().join("referee.sqlite-wal").exists());

    let next = Instance::start(&database, &[]);
    assert_eq!(next.visitor.get(&state.path("/moves"))["moves"], "L");
}
