//! The site: pages that need no script, and a socket over which a visitor's screens are shown.

mod account;
mod assets;
mod links;
mod media;
mod pages;
mod play;
mod protection;
mod session;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::Uri;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tilereel_plugin::View;
use tokio::sync::Semaphore;
use tower_http::compression::predicate::{NotForContentType, Predicate};
use tower_http::compression::{CompressionLayer, DefaultPredicate};

use crate::derived::Derived;
use crate::error::Error;
use crate::referee::{Activity, Referee};
use crate::visit::Admission;
use links::Links;

/// A request that waits for a review counts against `--requests`, so only so many may wait long.
const MOST_WAITING_FOR_REVIEWS: usize = 32;

pub(super) struct Site {
    referee: Arc<Referee>,
    admission: Admission,
    links: Links,
    /// What to type to play over SSH, if that is offered.
    ssh_command: Option<String>,
    waiting_for_reviews: Semaphore,
    reviews: Arc<Derived<Arc<View>>>,
    recordings: Arc<Derived<Bytes>>,
    pictures: Arc<Derived<Bytes>>,
}

impl Site {
    pub(super) fn new(
        referee: Arc<Referee>,
        admission: Admission,
        ssh: Option<SocketAddr>,
        ssh_url: Option<&Uri>,
    ) -> anyhow::Result<Arc<Self>> {
        let links = Links::new(&referee.policy.url)?;
        let ssh_command = match ssh_url {
            Some(url) => url.host().map(|host| links::ssh_command(host, url.port_u16())),
            None => ssh.map(|address| links::ssh_command(&links.host, Some(address.port()))),
        };
        Ok(Arc::new(Self {
            links,
            ssh_command,
            waiting_for_reviews: Semaphore::new(MOST_WAITING_FOR_REVIEWS),
            reviews: crate::reviews::reviews(&referee)?,
            recordings: Derived::new(&referee, Activity::Drawing, media::record),
            pictures: Derived::new(&referee, Activity::Drawing, media::draw),
            referee,
            admission,
        }))
    }
}

pub(super) fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(pages::home))
        .route("/leaderboard", get(pages::leaderboard))
        .route("/live", get(pages::live))
        .route("/contests", get(pages::contests))
        .route("/contests/{name}", get(pages::contest))
        .route("/players/{name}", get(pages::player))
        .route("/games/{id}", get(pages::game))
        .route("/games/{id}/review", get(pages::reviewed_game))
        .route("/games/{id}/log", get(media::log))
        .route("/games/{id}/recording", get(media::recording))
        .route("/games/{id}/picture.gif", get(media::picture))
        .route("/games/{id}/socket", get(socket::watch))
        .route("/games/{id}/play", get(play::resume))
        .route("/games/{id}/play/socket", get(socket::play))
        .route("/play", get(pages::new_game).post(play::start))
        .route("/account", get(account::show))
        .route("/join", post(account::join))
        .route("/sign-in", post(account::sign_in))
        .route("/replace-token", post(account::replace_token))
        .route("/sign-out", post(account::sign_out))
        .route("/site.css", get(assets::style))
        .route("/robots.txt", get(assets::robots))
        .merge(tilereel_web::assets())
        .fallback(async || Error::not_found("page"))
        .layer(middleware::from_fn_with_state(site.clone(), protection::refuse_other_sites))
        .with_state(site)
}

/// `router` with its refusals as pages, the headers that protect a page, and compression.
pub(super) fn wrapped(router: Router, site: Arc<Site>) -> Router {
    let is_worth_it = DefaultPredicate::new().and(NotForContentType::const_new(media::RECORDING));
    router
        .layer(middleware::map_response_with_state(site, protection::as_page))
        .layer(CompressionLayer::new().compress_when(is_worth_it))
}
