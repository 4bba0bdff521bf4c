//! A client that knows only JSON, as an outside program does.

use std::ops::Index;
use std::time::Duration;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, Request, Response};

#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    pub(crate) url: String,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl Client {
    pub(crate) fn new(url: &str) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_recv_response(Some(Duration::from_secs(300))).build().into();
        Self { agent, url: url.into(), headers: Vec::new() }
    }

    /// The same on connections of its own, to the server at `url`.
    pub(crate) fn at(&self, url: &str) -> Self {
        Self { headers: self.headers.clone(), ..Self::new(url) }
    }

    pub(crate) fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.at(&self.url);
        client.headers.retain(|(other, _)| *other != name);
        client.headers.push((name, value.into()));
        client
    }

    pub(crate) fn with_token(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {}", token.trim()))
    }

    /// Registers, and gives a client with the token.
    pub(crate) fn join(&self, request: Value) -> Self {
        self.with_token(self.post("players", request).expect(201).text_of("token"))
    }

    /// A `path` without a leading slash is under `/api/v1/`.
    pub(crate) fn open(
        &self,
        method: &str,
        path: &str,
        body: &str,
    ) -> Result<Response<ureq::Body>, ureq::Error> {
        let prefix = if path.starts_with('/') { "" } else { "/api/v1/" };
        let mut request =
            Request::builder().method(method).uri(format!("{}{prefix}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        if method == "POST" {
            self.agent.run(request.body(body)?)
        } else {
            self.agent.run(request.body(())?)
        }
    }

    pub(crate) fn try_send(
        &self,
        method: &str,
        path: &str,
        body: &str,
    ) -> Result<Answer, ureq::Error> {
        let (head, mut body) = self.open(method, path, body)?.into_parts();
        let text = body.read_to_string()?;
        let json = serde_json::from_str(&text).unwrap_or_default();
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, text, json })
    }

    pub(crate) fn send(&self, method: &str, path: &str, body: &str) -> Answer {
        self.try_send(method, path, body).unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, &body.to_string())
    }

    pub(crate) fn start(&self, request: Value) -> Answer {
        self.post("games", request).expect(201)
    }

    /// Sends `moves` for the game that `state` shows.
    pub(crate) fn play(&self, state: &Answer, moves: &str) -> Answer {
        self.post(&state.path("/moves"), json!({ "at": state["at"], "moves": moves }))
    }

    pub(crate) fn play_timed(&self, state: &Answer, moves: &str, ms: &[u32]) -> Answer {
        self.post(&state.path("/moves"), json!({ "at": state["at"], "moves": moves, "ms": ms }))
    }
}

impl Answer {
    #[track_caller]
    pub(crate) fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn refused(self, status: u16, code: &str) -> Self {
        assert_eq!((self.status, self["error"].as_str()), (status, Some(code)), "{}", self.text);
        assert!(!self.text_of("message").is_empty());
        self
    }

    #[track_caller]
    pub(crate) fn text_of(&self, name: &str) -> &str {
        self[name].as_str().unwrap_or_else(|| panic!("no {name} in {}", self.text))
    }

    #[track_caller]
    pub(crate) fn number(&self, name: &str) -> u64 {
        self[name].as_u64().unwrap_or_else(|| panic!("no {name} in {}", self.text))
    }

    /// One field of each item of a list.
    #[track_caller]
    pub(crate) fn column(&self, list: &str, field: &str) -> Value {
        let items = self[list].as_array().unwrap_or_else(|| panic!("no {list} in {}", self.text));
        items.iter().map(|item| item[field].clone()).collect()
    }

    /// The path of the game that it shows.
    pub(crate) fn path(&self, rest: &str) -> String {
        format!("games/{}{rest}", self.text_of("id"))
    }

    /// A slide that is possible on the board that it shows, for a game that is not over. The first
    /// choice goes round with the moves.
    pub(crate) fn possible_slide(&self) -> &'static str {
        self.possible_slide_from(self.number("at"))
    }

    /// The same with the first choice of another `turn`.
    pub(crate) fn possible_slide_from(&self, turn: u64) -> &'static str {
        let board: Vec<Vec<u64>> = serde_json::from_value(self["board"].clone()).unwrap();
        let cell = |row: usize, column: usize| board.get(row)?.get(column).copied();
        let mut ways = [("L", 0, -1), ("D", 1, 0), ("R", 0, 1), ("U", -1, 0)];
        ways.rotate_left(turn as usize % 4);
        let slides = |&(_, down, right): &(&str, isize, isize)| {
            let mut places =
                (0..10usize).flat_map(|row| (0..10usize).map(move |column| (row, column)));
            places.any(|(row, column)| {
                let next = cell(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                cell(row, column)
                    .is_some_and(|tile| tile > 0 && (next == Some(0) || next == Some(tile)))
            })
        };
        ways.into_iter().find(slides).expect("something slides").0
    }
}

impl Index<&str> for Answer {
    type Output = Value;

    fn index(&self, name: &str) -> &Value {
        &self.json[name]
    }
}
