//! Bad and excessive requests.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::{Answer, Client};
use crate::site::{Site, roomy, tiles};

#[test]
fn a_bad_body_gets_an_error_in_the_usual_form() {
    let site = Site::new();
    let ada = site.join("Ada");
    let path = ada.start(roomy()).path("/moves");
    let deep = format!(r#"{{"at":0,"moves":"L","ms":{}}}"#, "[".repeat(10_000));
    for body in ["", "L", "[0, \"L\"]", "{", r#"{"at":0,"moves":"L"} x"#] {
        ada.send("POST", &path, body).refused(400, "malformed");
    }
    for body in [
        "{}",
        r#"{"at":-1,"moves":"L"}"#,
        r#"{"at":1e30,"moves":"L"}"#,
        r#"{"at":0,"at":0,"moves":"L"}"#,
        &deep,
    ] {
        ada.send("POST", &path, body).refused(422, "invalid");
    }
    let quoting = ada.post("games", json!({ "\u{1b}[2J".repeat(999): 0 })).refused(422, "invalid");
    assert!(quoting.text.len() < 400 && !quoting.text_of("message").contains('\u{1b}'));
    ada.send("POST", &path, "\u{feff}\r\n{\"at\": 0, \"moves\": \"L\"}\r\n").expect(200);
}

#[test]
fn a_bad_address_gets_an_error_in_the_usual_form() {
    let site = Site::new();
    for path in [
        "/api/nothing",
        "games/x",
        "games/0123456789",
        "games/%FF/log",
        "games/0123456789/stream",
        "players/%00/games",
        "contests/%00",
        "leaderboard?contest=%27%00",
    ] {
        site.visitor.get(path).refused(404, "not_found");
    }
    for query in [
        "game=chess",
        "size=99",
        "colour=red",
        "bots=maybe",
        "limit=0",
        "offset=-1",
        "offset=4294967295",
        "contest=x&size=4",
        "game=blocks&pieces=I",
    ] {
        site.visitor.get(&format!("leaderboard?{query}")).refused(422, "invalid");
    }
    site.visitor.send("DELETE", "games/0123456789", "").refused(405, "wrong_method");
}

#[test]
fn a_batch_past_the_limit_is_refused_whole() {
    let site = Site::new();
    let ada = site.join("Ada");
    let state = ada.start(roomy());
    ada.play(&state, &"L".repeat(4097)).refused(413, "too_large");
    assert_eq!(
        ada.play(&state, &format!("L#{}", "L".repeat(4094))).refused(422, "impossible_move")["at"],
        2
    );
}

#[test]
fn a_body_past_the_limit_is_refused_before_it_is_all_sent() {
    let site = Site::new();
    let chunk = format!("Transfer-Encoding: chunked\r\n\r\n20000\r\n{}", " ".repeat(65_537));
    for rest in ["Content-Length: 65537\r\n\r\n", &chunk] {
        let mut connection = TcpStream::connect(site.server.address()).unwrap();
        write!(connection, "POST /api/v1/players HTTP/1.1\r\nHost: x\r\n{rest}").unwrap();
        let mut status = [0; 12];
        connection.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
    }
}

#[test]
fn a_connection_outlasts_a_refusal_whose_body_came_late() {
    let site = Site::new();
    let mut connection = TcpStream::connect(site.server.address()).unwrap();
    write!(connection, "POST /api/v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n")
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    let rest = "{}GET /api/v1/live HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n";
    connection.write_all(rest.as_bytes()).unwrap();
    let mut answers = String::new();
    connection.read_to_string(&mut answers).unwrap();
    assert!(answers.starts_with("HTTP/1.1 401") && answers.contains("HTTP/1.1 200"), "{answers}");
}

/// Sends until it is refused, and gives how many requests were let through.
fn until_limited(send: impl Fn(usize) -> Answer) -> usize {
    let mut answers = (0..2000).map(send).enumerate();
    let (count, refusal) =
        answers.find(|(_, answer)| answer.status == 429).expect("there is a limit");
    assert!(refusal.refused(429, "rate_limited").headers.contains_key("retry-after"));
    count
}

fn register_from(client: &Client, forwarded: &str) -> Answer {
    client.with_header("x-forwarded-for", forwarded).post("players", json!({ "name": "Ada" }))
}

#[test]
fn a_forwarded_address_counts_only_from_a_named_proxy() {
    let site = Site::with_flags(&[]);
    assert!(until_limited(|n| register_from(&site.visitor, &format!("192.0.2.{}", n % 256))) >= 40);

    let site = Site::with_flags(&["--trusted-proxy", "127.0.0.1,192.0.2.9"]);
    // What the client wrote itself stands first, and the rest of its /64 is the same client.
    let chain = |n| format!("198.51.100.{}, 2001:db8::{n}, 192.0.2.9", n % 256);
    assert!(until_limited(|n| register_from(&site.visitor, &chain(n))) >= 40);
    register_from(&site.visitor, "2001:db8:0:1::1").refused(409, "name_taken");
}

#[test]
fn a_large_batch_counts_as_many_requests() {
    let site = Site::with_flags(&[]);
    let ada = site.join("Ada");
    let state = ada.start(roomy());
    // The allowance comes back as time passes, so each asks for most of it.
    assert!(until_limited(|_| ada.play(&state, &"L".repeat(60_000))) >= 1);
}

#[test]
fn one_players_excess_does_not_limit_another() {
    let site = Site::with_flags(&[]);
    let ada = site.join("Ada");
    assert!(until_limited(|_| ada.get("me/export")) >= 5);
    site.join("Bob").get("me/export").expect(200);

    let unlimited = site.second_instance();
    let elsewhere = ada.at(&unlimited.url());
    let games: Vec<_> = (0..200).map(|_| elsewhere.start(tiles())).collect();
    ada.post("games", tiles()).refused(403, "too_many_unfinished");
    ada.play(&games[0], "#").expect(200);
    ada.start(tiles());
}
