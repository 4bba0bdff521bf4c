//! The real binary, killed again and again under play. `TILEREEL_KILLS` says how often.

use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tilereel_engine::Dice;

use crate::client::{Answer, Client};
use crate::process::{Process, command};
use crate::site::Database;

const PLAYERS: usize = 4;

/// A player, and all that the server has told them of their latest game.
struct Witness {
    client: Client,
    state: Option<Answer>,
    moves: String,
    spawns: Vec<Value>,
    acknowledged: usize,
    finished: usize,
}

impl Witness {
    /// Checks that the server still has all of that, and takes up the game where it stands.
    fn resume(&mut self, url: &str) {
        self.client = self.client.at(url);
        let Some(state) = &self.state else { return };
        let history = self.client.get(&state.path("/moves")).expect(200);
        let (moves, spawns) = (history.text_of("moves"), history["spawns"].as_array().unwrap());
        assert!(
            moves.starts_with(&self.moves) && spawns.starts_with(&self.spawns),
            "a move was lost"
        );
        assert!(moves.len() <= self.moves.len() + 1, "a move was doubled");
        (self.moves, self.spawns) = (moves.into(), spawns.clone());
        self.state = Some(self.client.get(&state.path("")).expect(200));
    }

    /// Plays small games, so that kills also fall on starting and signing, until the server is gone.
    fn play(&mut self, progress: &Sender<()>) {
        loop {
            let (path, request, slide) = match &self.state {
                Some(state) if state["over"] == false => {
                    let slide = state.possible_slide();
                    (state.path("/moves"), json!({ "at": state["at"], "moves": slide }), slide)
                }
                _ => ("games".into(), json!({ "game": "2048", "options": { "size": "2x3" } }), ""),
            };
            let Ok(answer) = self.client.try_send("POST", &path, &request.to_string()) else {
                return;
            };
            let answer = answer.expect(if slide.is_empty() { 201 } else { 200 });
            if slide.is_empty() {
                (self.moves, self.spawns) = Default::default();
            }
            self.moves += slide;
            self.spawns.extend_from_slice(answer["spawns"].as_array().unwrap());
            self.acknowledged += slide.len();
            self.finished += usize::from(answer["over"] == true);
            self.state = Some(answer);
            progress.send(()).unwrap();
        }
    }
}

#[test]
fn kills_under_play_lose_nothing_that_was_acknowledged() {
    let kills: usize = std::env::var("TILEREEL_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let database = Database::new();
    let binary = || {
        let mut binary = command(database.folder());
        binary.args(database.flags()).args(["--rate-limits", "off"]);
        binary
    };
    let mut server = Process::start(&mut binary());
    let join = |number| Witness {
        client: Client::new(&server.url).join(json!({ "name": format!("Player {number}") })),
        state: None,
        moves: String::new(),
        spawns: Vec::new(),
        acknowledged: 0,
        finished: 0,
    };
    let mut witnesses: Vec<Witness> = (0..PLAYERS).map(join).collect();
    let mut dice = Dice::new("kills");

    for _ in 0..kills {
        let (progress, answers) = channel();
        thread::scope(|scope| {
            for witness in &mut witnesses {
                let progress = progress.clone();
                scope.spawn(move || witness.play(&progress));
            }
            drop(progress);
            answers.iter().take(1 + dice.below(40) as usize).for_each(drop);
            thread::sleep(Duration::from_micros(dice.below(3000).into()));
            drop(server);
        });
        server = Process::start(&mut binary());
        // This waits for any commit that the killed process had sent to PostgreSQL.
        database.tamper("UPDATE games SET hidden = 0 WHERE receipt IS NULL");
        witnesses.iter_mut().for_each(|witness| witness.resume(&server.url));
    }

    let report = binary().arg("verify").output().unwrap();
    assert!(report.status.success(), "{report:?}");
    let sum = |count: fn(&Witness) -> usize| witnesses.iter().map(count).sum::<usize>();
    let (moves, games) = (sum(|witness| witness.acknowledged), sum(|witness| witness.finished));
    assert!(moves > kills);
    println!("{kills} kills, {moves} acknowledged moves, {games} signed games, none lost");
}
