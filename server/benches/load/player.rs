//! A player of 2048, with an account and a connection, who starts a game whenever one is over.

use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use serde::Deserialize;
use tilereel_engine::Id;
use tilereel_protocol::Registered;
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, sleep_until};

use crate::connection::Connection;
use crate::measures::Spread;

/// What the server asks for with a refusal.
const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
struct State {
    id: Id,
    at: u64,
    over: bool,
    board: [[u32; 4]; 4],
}

impl State {
    /// It keeps to a corner, as a beginner does, so that a game lasts some 250 moves.
    fn slide(&self) -> char {
        let gives_way = |tile: u32, next: u32| tile > 0 && (next == 0 || next == tile);
        let can = |cell: &dyn Fn(usize, usize) -> u32| {
            (0..4).any(|line| (0..3).any(|step| gives_way(cell(line, step + 1), cell(line, step))))
        };
        if can(&|row, step| self.board[row][step]) {
            'L'
        } else if can(&|column, step| self.board[step][column]) {
            'U'
        } else if can(&|row, step| self.board[row][3 - step]) {
            'R'
        } else {
            'D'
        }
    }
}

pub(crate) struct Player {
    pub(crate) number: u32,
    connection: Connection,
    game: Option<State>,
    pub(crate) acknowledged: u64,
    /// For each move, the time from when it was due until its answer.
    pub(crate) moves: Vec<Duration>,
    /// For each refusal, the time that it took.
    pub(crate) refusals: Vec<Duration>,
}

impl Player {
    async fn join(address: &str, number: u32) -> Self {
        let mut connection = Connection::open(address).await;
        let request = format!(r#"{{"name":"Player {number}"}}"#);
        let (status, body) = connection.send("POST", "/api/v1/players", &request).await;
        assert_eq!(status, 201);
        connection.token = serde_json::from_slice::<Registered>(body).unwrap().token;
        let (moves, refusals) = Default::default();
        let mut player = Self { number, connection, game: None, acknowledged: 0, moves, refusals };
        player.slide().await;
        player
    }

    /// Makes one move, however many requests that takes.
    pub(crate) async fn slide(&mut self) {
        let before = self.acknowledged;
        while self.acknowledged == before {
            let (path, request) = match &self.game {
                Some(game) => (
                    format!("/api/v1/games/{}/moves", game.id),
                    format!(r#"{{"at":{},"moves":"{}"}}"#, game.at, game.slide()),
                ),
                None => ("/api/v1/games".into(), r#"{"game":"2048"}"#.into()),
            };
            let sent = Instant::now();
            match self.connection.send("POST", &path, &request).await {
                (status @ (200 | 201), body) => {
                    let state: State = serde_json::from_slice(body).unwrap();
                    self.game = (!state.over).then_some(state);
                    self.acknowledged += u64::from(status == 200);
                }
                (429 | 503, _) => {
                    self.refusals.push(sent.elapsed());
                    sleep(RETRY_AFTER).await;
                }
                (_, body) => panic!("{}", String::from_utf8_lossy(body)),
            }
        }
    }

    /// Moves from `first` on, once each `period`. A slow answer counts against the moves behind it too.
    pub(crate) async fn keep_pace(&mut self, first: Instant, period: Duration, moves: u32) {
        for due in (0..moves).map(|turn| first + period * turn) {
            sleep_until(due.into()).await;
            self.slide().await;
            self.moves.push(due.elapsed());
        }
    }

    /// Moves again as soon as it is answered.
    pub(crate) async fn hurry(&mut self, until: Instant) {
        while Instant::now() < until {
            let sent = Instant::now();
            self.slide().await;
            self.moves.push(sent.elapsed());
        }
    }
}

/// Players who share one thread.
pub(crate) struct Players {
    pub(crate) all: Vec<Player>,
    runtime: Runtime,
}

impl Players {
    pub(crate) fn new() -> Self {
        Self {
            all: Vec::new(),
            runtime: Builder::new_current_thread().enable_all().build().unwrap(),
        }
    }

    /// Adds players, each with a game that has begun, until there are so many.
    pub(crate) fn grow(&mut self, address: &str, count: u32) {
        let numbers: Vec<u32> = (self.all.len() as u32..count).collect();
        for few in numbers.chunks(16) {
            let joining = join_all(few.iter().map(|&number| Player::join(address, number)));
            self.all.extend(self.runtime.block_on(joining));
        }
    }

    /// Has them all `play` at once, after forgetting their earlier times.
    pub(crate) fn play(&mut self, play: impl AsyncFn(&mut Player)) {
        let playing = self.all.iter_mut().map(|player| {
            player.moves.clear();
            player.refusals.clear();
            play(player)
        });
        self.runtime.block_on(playing.collect::<FuturesUnordered<_>>().count());
    }

    pub(crate) fn moves(&self) -> Spread {
        self.all.iter().flat_map(|player| &player.moves).copied().collect()
    }

    pub(crate) fn refusals(&self) -> Spread {
        self.all.iter().flat_map(|player| &player.refusals).copied().collect()
    }

    pub(crate) fn acknowledged(&self) -> u64 {
        self.all.iter().map(|player| player.acknowledged).sum()
    }
}
