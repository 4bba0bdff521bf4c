//! Requests that arrive at once, at two instances on one database.

use std::sync::Barrier;
use std::thread;

use serde_json::json;
use tilereel_server::testing::{Clock, TestServer};

use crate::client::{Answer, Client};
use crate::site::{Database, Site, roomy, tiles};

const RACERS: usize = 8;

fn at_once<T: Send>(work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = Barrier::new(RACERS);
    let (start, work) = (&start, &work);
    thread::scope(|scope| {
        let race = |racer| {
            scope.spawn(move || {
                start.wait();
                work(racer)
            })
        };
        let racers: Vec<_> = (0..RACERS).map(race).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

/// Sends half of the requests to the `other` instance. Gives the answers, the successes first.
fn race(
    client: &Client,
    other: &TestServer,
    send: impl Fn(&Client, usize) -> Answer + Sync,
) -> Vec<Answer> {
    let urls = [client.url.clone(), other.url()];
    let mut answers = at_once(|racer| send(&client.at(&urls[racer % 2]), racer));
    answers.sort_by_key(|answer| answer.status);
    answers
}

/// The one answer that is not that refusal.
fn winner(mut answers: Vec<Answer>, status: u16, code: &str) -> Answer {
    for loser in answers.split_off(1) {
        loser.refused(status, code);
    }
    assert!(answers[0].status < 300);
    answers.remove(0)
}

#[test]
fn of_racing_moves_one_stands_and_the_others_see_only_that_one() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    let mut state = ada.start(roomy());
    for end in ["", "", "", "", "", "#"] {
        let answers = race(&ada, &other, |ada, racer| {
            ada.play(&state, &format!("{}{end}", &"LDRUQEZC"[racer..=racer]))
        });
        for loser in &answers[1..] {
            assert_eq!((&loser["board"], &loser["spawns"]), (&answers[0]["board"], &json!([])));
        }
        state = winner(answers, 409, "out_of_step");
    }
    assert_eq!(site.verified(&state).0.len(), 7);
    site.operate("verify");
}

#[test]
fn the_last_attempt_is_given_once() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    site.operate("contest create friday --game 2048 --closes 2h --attempts 2");
    ada.start(json!({ "contest": "friday" }));
    winner(
        race(&ada, &other, |ada, _| ada.post("games", json!({ "contest": "friday" }))),
        403,
        "no_attempts_left",
    );
}

#[test]
fn a_name_and_an_invitation_are_each_given_once() {
    let flags = ["--registration", "invite"];
    let site = Site::with_flags(&flags);
    let other = site.database.serve(&flags, site.server.clock());
    let invites: Vec<String> = (0..=RACERS).map(|_| site.operate("invite")).collect();
    let join = |client: &Client, name: &str, invite: usize| {
        client.post("players", json!({ "name": name, "invite": invites[invite] }))
    };
    let alike = ["Bill", "BiII", "bill", "Bi11"];
    winner(
        race(&site.visitor, &other, |client, racer| join(client, alike[racer % 4], racer)),
        409,
        "name_taken",
    );
    winner(
        race(&site.visitor, &other, |client, racer| join(client, &format!("p{racer}"), RACERS)),
        403,
        "invite_needed",
    );
}

#[test]
fn games_that_finish_at_once_leave_their_player_one_place() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    let answers = race(&ada, &other, |ada, _| site.beat(ada, tiles(), 10));
    let best = answers.iter().map(|state| state.number("score")).max();
    assert_eq!(site.visitor.get("leaderboard").column("rows", "score"), json!([best]));
    site.operate("verify");
}

#[test]
fn a_game_that_is_due_is_ended_once() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    let state = ada.start(json!({ "game": "blocks" }));
    site.wait(7000);
    let logs = race(&ada, &other, |ada, _| ada.get(&state.path("/log")).expect(200));
    assert!(logs.iter().all(|log| log.text == logs[0].text && log["moves"] == "#"));
}

#[test]
fn instances_that_start_at_once_on_an_empty_database_share_a_key() {
    let database = Database::new();
    let keys = at_once(|_| {
        let server = database.serve(&[], &Clock::default());
        Client::new(&server.url()).get("/.well-known/jwks.json").column("keys", "kid")
    });
    assert!(keys.iter().all(|kids| *kids == json!([keys[0][0]])));
}
