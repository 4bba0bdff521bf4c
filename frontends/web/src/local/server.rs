//! The routes of the local server, and the guards that keep them to the player's own page.

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use maud::{DOCTYPE, html};
use subtle::ConstantTimeEq;
use tilereel_plugin::{Error, Input};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, watch};

use super::page::attend;
use crate::{HEADERS, Message, Socket, assets, head, live};

type Refusal = (StatusCode, &'static str);

const WRONG_ADDRESS: Refusal =
    (StatusCode::NOT_FOUND, "Open the whole address that tilereel printed.");
const FOREIGN: Refusal = (StatusCode::FORBIDDEN, "Only tilereel's own page may ask this.");

struct Server {
    port: u16,
    secret: String,
    shown: watch::Sender<Message>,
    inputs: mpsc::Sender<Input>,
}

/// Listens on a free port of the loopback interface, and gives the page's address.
pub(super) async fn start(
    shown: watch::Sender<Message>,
    inputs: mpsc::Sender<Input>,
) -> Result<String, Error> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| error.to_string())?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let (port, secret) = (listener.local_addr()?.port(), hex::encode(secret));
    let address = format!("http://127.0.0.1:{port}/{secret}");

    let server = Arc::new(Server { port, secret, shown, inputs });
    let router = Router::new()
        .route("/{secret}", get(page))
        .route("/{secret}/socket", get(socket))
        .merge(assets())
        .fallback(WRONG_ADDRESS)
        .layer(middleware::from_fn_with_state(server.clone(), refuse_other_sites))
        .with_state(server);
    // Without this a view may wait for the acknowledgement of the one before.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(address)
}

async fn refuse_other_sites(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    if server.is_own(request.headers()) { Ok(next.run(request).await) } else { Err(FOREIGN) }
}

impl Server {
    /// Another site's page sends its own `Origin`, or its own `Host` if it points its name here.
    fn is_own(&self, headers: &HeaderMap) -> bool {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header(HOST).unwrap_or_default();
        ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port))
            && header(ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
    }

    fn check(&self, secret: &str) -> Result<(), Refusal> {
        let matches = secret.as_bytes().ct_eq(self.secret.as_bytes());
        if matches.into() { Ok(()) } else { Err(WRONG_ADDRESS) }
    }
}

async fn page(
    State(server): State<Arc<Server>>,
    Path(secret): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    server.check(&secret)?;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { (head("", "tilereel")) }
            body { main { (live("", &format!("/{secret}/socket"))) } }
        }
    };
    Ok((HEADERS, [(CACHE_CONTROL, "no-store")], Html(page.into_string())))
}

async fn socket(
    State(server): State<Arc<Server>>,
    Path(secret): Path<String>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    server.check(&secret)?;
    if !headers.contains_key(ORIGIN) {
        return Err(FOREIGN);
    }
    let (shown, inputs) = (server.shown.subscribe(), server.inputs.clone());
    Ok(Socket::accept(upgrade, |socket| attend(socket, shown, inputs)))
}
