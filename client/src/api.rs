//! The referee's routes. Whatever a server answers is bounded in size and in time.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilereel_app::ports::Competition;
use tilereel_app::remote;
use tilereel_engine::{Id, Log, json};
use tilereel_protocol::{
    Contests, Games, History, Leaderboard, Moves, NewPlayer, Player, Registered, SshKeys, State,
    limits,
};
use tilereel_receipt::KeySet;
use ureq::http::Response;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, RequestBuilder};

use crate::address::Address;
use crate::error::{Error, Result};

/// The most that an answer may take.
#[derive(Clone, Copy)]
struct Bounds {
    bytes: u64,
    seconds: u64,
}

const SMALL: Bounds = Bounds { bytes: 4 << 20, seconds: 8 };
/// Room for the longest game that a referee allows.
const LARGE: Bounds = Bounds { bytes: 64 << 20, seconds: 60 };

/// One referee. A token that it is given goes to that address alone: no redirect is followed.
#[derive(Clone)]
pub struct Api {
    agent: Agent,
    address: Address,
    token: Option<String>,
}

impl Api {
    /// For what anybody may ask.
    pub fn new(address: Address) -> Self {
        #[allow(deprecated, reason = "the post-quantum provider takes minutes longer to build")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let mut config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build())
            .user_agent(concat!("tilereel/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(5)));
        if address.is_loopback() {
            config = config.proxy(None);
        }
        Self { agent: config.build().new_agent(), address, token: None }
    }

    pub(crate) fn with_token(self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self }
    }

    pub(crate) fn address(&self) -> &Address {
        &self.address
    }

    pub(crate) fn keys(&self) -> Result<KeySet> {
        self.get("/.well-known/jwks.json", &[], SMALL)
    }

    pub(crate) fn register(&self, player: &NewPlayer) -> Result<Registered> {
        self.post("/api/v1/players", player, SMALL)
    }

    pub(crate) fn me(&self) -> Result<Player> {
        self.get("/api/v1/me", &[], SMALL)
    }

    pub(crate) fn finished_games(&self) -> Result<Vec<Log>> {
        self.logs("/api/v1/me/export")
    }

    pub(crate) fn ssh_keys(&self) -> Result<SshKeys> {
        self.get("/api/v1/me/keys", &[], SMALL)
    }

    pub(crate) fn leave(&self) -> Result<()> {
        let request = self.prepared(self.agent.delete(self.url("/api/v1/me")), SMALL);
        self.bytes(request.call(), SMALL).map(drop)
    }

    pub(crate) fn begin(&self, competition: &Competition) -> Result<State> {
        self.post("/api/v1/games", &remote::new_game(competition), SMALL)
    }

    /// The answer may take so many `seconds`.
    pub(crate) fn play(&self, id: Id, moves: &Moves, seconds: u64) -> Result<State> {
        self.post(&format!("/api/v1/games/{id}/moves"), moves, Bounds { seconds, ..SMALL })
    }

    pub(crate) fn state(&self, id: Id) -> Result<State> {
        self.get(&format!("/api/v1/games/{id}"), &[], SMALL)
    }

    pub(crate) fn history(&self, id: Id, from: usize) -> Result<History> {
        self.get(&format!("/api/v1/games/{id}/moves"), &[("from", from.to_string())], LARGE)
    }

    /// The log of a finished game. Nothing in it has been checked, except that it is that game's.
    pub fn log(&self, id: Id) -> Result<Log> {
        let mut logs = self.logs(&format!("/api/v1/games/{id}/log"))?;
        let log = logs.pop().filter(|log| log.header().id == Some(id));
        log.ok_or_else(|| self.garbled("it did not send the log of that game"))
    }

    fn logs(&self, path: &str) -> Result<Vec<Log>> {
        let bytes =
            self.bytes(self.prepared(self.agent.get(self.url(path)), LARGE).call(), LARGE)?;
        let log = |line: &str| json::decode(line).map_err(|error| self.garbled(error));
        String::from_utf8_lossy(&bytes).lines().map(log).collect()
    }

    pub(crate) fn unfinished(&self) -> Result<Games> {
        self.get("/api/v1/me/games", &[("unfinished", "true".into()), whole_page()], SMALL)
    }

    pub(crate) fn live(&self) -> Result<Games> {
        self.get("/api/v1/live", &[whole_page()], SMALL)
    }

    pub(crate) fn contests(&self) -> Result<Contests> {
        self.get("/api/v1/contests", &[whole_page()], SMALL)
    }

    /// Up to a page of rows, after the first `offset`.
    pub(crate) fn leaderboard(
        &self,
        competition: &Competition,
        bots: bool,
        offset: usize,
        rows: usize,
    ) -> Result<Leaderboard> {
        let limit = rows.clamp(1, limits::PAGE_ROWS as usize);
        let mut query = vec![("bots", bots.to_string())];
        query.extend([("offset", offset.to_string()), ("limit", limit.to_string())]);
        match competition {
            Competition::Contest(name) => query.push(("contest", name.clone())),
            Competition::RuleSet(set) => {
                query.push(("game", set.game().to_string()));
                for spec in set.game().options() {
                    query
                        .extend(set.options().get(spec.name).map(|it| (spec.name, it.to_string())));
                }
            }
        }
        self.get("/api/v1/leaderboard", &query, SMALL)
    }

    pub(crate) fn garbled(&self, cause: impl ToString) -> Error {
        Error::Garbled { address: self.address.clone(), cause: cause.to_string() }
    }

    fn get<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &[(&str, String)],
        bounds: Bounds,
    ) -> Result<T> {
        let request = self.agent.get(self.url(path)).query_pairs(query.iter().cloned());
        self.parsed(&self.bytes(self.prepared(request, bounds).call(), bounds)?)
    }

    fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
        bounds: Bounds,
    ) -> Result<T> {
        let body = serde_json::to_vec(body).expect("a request is plain data");
        let request = self.agent.post(self.url(path)).content_type("application/json");
        self.parsed(&self.bytes(self.prepared(request, bounds).send(&body), bounds)?)
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address)
    }

    fn prepared<B>(
        &self,
        request: RequestBuilder<B>,
        Bounds { seconds, .. }: Bounds,
    ) -> RequestBuilder<B> {
        let request = request.config().timeout_global(Some(Duration::from_secs(seconds))).build();
        match &self.token {
            Some(token) => request.header("Authorization", format!("Bearer {token}")),
            None => request,
        }
    }

    fn bytes(
        &self,
        sent: std::result::Result<Response<Body>, ureq::Error>,
        Bounds { bytes: most, .. }: Bounds,
    ) -> Result<Vec<u8>> {
        let unreachable =
            |cause: String| Error::Unreachable { address: self.address.clone(), cause };
        let failed = |error| match error {
            ureq::Error::BodyExceedsLimit(_) => self.garbled("its answer is too large"),
            ureq::Error::Timeout(_) => unreachable("it does not answer".into()),
            ureq::Error::Io(error) => unreachable(error.to_string()),
            error => unreachable(error.to_string()),
        };
        let mut response = sent.map_err(failed)?;
        let status = response.status();
        let bytes = response.body_mut().with_config().limit(most).read_to_vec().map_err(failed)?;
        if status.is_success() {
            return Ok(bytes);
        }
        Err(match serde_json::from_slice(&bytes) {
            Ok(failure) => Error::Refused(failure),
            // A proxy says this of a server that is down.
            Err(_) if status.is_server_error() || status == 429 => unreachable(status.to_string()),
            Err(_) => self.garbled(status),
        })
    }

    fn parsed<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        serde_json::from_slice(bytes).map_err(|error| self.garbled(error))
    }
}

fn whole_page() -> (&'static str, String) {
    ("limit", limits::PAGE_ROWS.to_string())
}
