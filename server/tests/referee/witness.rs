//! Players who remember all that they were told, to see whether the server does.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::browser::eventually;
use crate::client::{Answer, Client};

/// One game, as far as it was acknowledged.
struct Told {
    state: Answer,
    moves: String,
    spawns: Vec<Value>,
    /// The slide whose request got no answer, if there is one.
    unanswered: &'static str,
}

pub(crate) struct Witness {
    client: Client,
    games: Vec<Told>,
}

impl Witness {
    pub(crate) fn four(visitor: &Client) -> Vec<Self> {
        let join = |number| visitor.join(json!({ "name": format!("Player {number}") }));
        (0..4).map(|number| Self { client: join(number), games: Vec::new() }).collect()
    }

    /// Makes one request of the server behind `client`, or repeats the one that failed. Gives
    /// whether it was answered. The games are small, so that faults also fall on starting and signing.
    fn act(&mut self, client: &Client) -> bool {
        let post = |path: &str, request: Value| {
            let answer = client.try_send("POST", path, &request.to_string());
            answer.ok().filter(|answer| answer.status != 503)
        };
        let Some(game) = self.games.last_mut().filter(|game| game.state["over"] == false) else {
            let request = json!({ "game": "2048", "options": { "size": "2x4" } });
            let Some(state) = post("games", request).map(|it| it.expect(201)) else { return false };
            let spawns = state["spawns"].as_array().unwrap().clone();
            self.games.push(Told { state, moves: String::new(), spawns, unanswered: "" });
            return true;
        };
        let slide = game.state.possible_slide();
        let is_repeated = !std::mem::replace(&mut game.unanswered, slide).is_empty();
        let request = json!({ "at": game.moves.len(), "moves": slide });
        let Some(state) = post(&game.state.path("/moves"), request) else { return false };
        assert!(state.status == 200 || (state.status == 409 && is_repeated), "{}", state.text);
        assert_eq!(state["at"], game.moves.len() + 1, "a move was lost or doubled");
        // After a 409 the move stands, but its tile was never told.
        game.spawns.push(state["spawns"].get(0).cloned().unwrap_or_default());
        game.moves += slide;
        (game.state, game.unanswered) = (state, "");
        true
    }

    /// Checks that the server at `url` has every move and tile that was told, and no other move.
    pub(crate) fn check(&self, url: &str) {
        let client = self.client.at(url);
        for game in &self.games {
            let history = client.get(&game.state.path("/moves")).expect(200);
            let more = history.text_of("moves").strip_prefix(&game.moves).expect("none is lost");
            assert!(more.is_empty() || more == game.unanswered, "a move was doubled");
            let spawns = history["spawns"].as_array().unwrap();
            assert!(game.spawns.iter().zip(spawns).all(|(told, it)| told.is_null() || told == it));
        }
    }

    pub(crate) fn moves(&self) -> usize {
        self.games.iter().map(|game| game.moves.len()).sum()
    }

    pub(crate) fn finished(&self) -> usize {
        self.games.iter().filter(|game| game.state["over"] == true).count()
    }
}

/// Play that is going on.
#[derive(Default)]
pub(crate) struct Play {
    answered: AtomicUsize,
    failed: AtomicUsize,
    is_over: AtomicBool,
}

impl Play {
    /// Has the `witnesses` play during `events`. Each goes to the next of the `urls` after every
    /// few moves, and whenever a request fails.
    pub(crate) fn during(witnesses: &mut [Witness], urls: &[&str], events: impl FnOnce(&Self)) {
        let play = &Self::default();
        thread::scope(|scope| {
            for witness in witnesses {
                scope.spawn(|| play.take_part(witness, urls));
            }
            let _ending = Ending(play);
            events(play);
        });
    }

    /// Waits for so many more answers.
    pub(crate) fn goes_on(&self, answers: usize) {
        let goal = self.answered.load(Ordering::SeqCst) + answers;
        self.until(|| self.answered.load(Ordering::SeqCst) >= goal);
    }

    /// Waits until some request has failed.
    pub(crate) fn is_disturbed(&self) {
        self.until(|| self.failed.swap(0, Ordering::SeqCst) > 0);
    }

    fn until(&self, is_so: impl Fn() -> bool) {
        eventually(|| {
            assert!(!self.is_over.load(Ordering::SeqCst), "a player has found a fault");
            is_so()
        });
    }

    fn take_part(&self, witness: &mut Witness, urls: &[&str]) {
        let _ending = Ending(self);
        let clients: Vec<Client> = urls.iter().map(|url| witness.client.at(url)).collect();
        for client in clients.iter().cycle() {
            for _ in 0..5 {
                if self.is_over.load(Ordering::SeqCst) {
                    return;
                }
                if !witness.act(client) {
                    self.failed.fetch_add(1, Ordering::SeqCst);
                    thread::sleep(Duration::from_millis(10));
                    break;
                }
                self.answered.fetch_add(1, Ordering::SeqCst);
            }
        }
    }
}

/// Ends the play also when its thread panics.
struct Ending<'a>(&'a Play);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Ordering::SeqCst);
    }
}
