//! The HTTP API, and the site. A handler only translates between a request and the referee.

mod connections;
mod extract;
mod games;
mod guard;
mod lists;
mod monitoring;
mod openapi;
mod players;
mod refusals;
mod site;
mod stream;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::routing::{any, get};
use axum::{Json, Router, middleware};
use tilereel_protocol::Code;
use tokio::net::TcpListener;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::arguments::Serving;
use crate::error::Error;
use crate::referee::Referee;
use crate::shutdown::Shutdown;
use crate::visit::Admission;
use connections::Acceptor;
use site::Site;

type Shared = axum::extract::State<Arc<Referee>>;

/// Answers on `listener` until the referee stops.
pub(crate) fn serve(
    listener: TcpListener,
    referee: Arc<Referee>,
    admission: Admission,
    serving: &Serving,
    ssh: Option<SocketAddr>,
) -> anyhow::Result<()> {
    let proxies = serving.trusted_proxy.clone();
    let guard = guard::Guard::new(referee.clone(), proxies, serving.requests as usize);
    let guard = middleware::from_fn_with_state(Arc::new(guard), guard::admit);
    let site = Site::new(referee.clone(), admission, ssh, serving.ssh_url.as_ref())?;
    // Outside the guard, so that its refusals become pages too.
    let pages = site::wrapped(site::router(site.clone()).layer(guard.clone()), site);
    let api = router(referee.clone()).layer(guard);
    let acceptor = Acceptor {
        router: api.merge(monitoring::health(referee.clone())).merge(pages),
        most_connections: serving.connections as usize,
        shutdown: referee.shutdown.clone(),
        metrics: referee.metrics.clone(),
        protocol: "http",
    };
    acceptor.spawn(listener);
    Ok(())
}

/// Gives the metrics on `listener` for as long as the runtime lasts, so also while the rest stops.
pub(crate) fn serve_metrics(listener: TcpListener, referee: Arc<Referee>) {
    let acceptor = Acceptor {
        most_connections: 100,
        shutdown: Shutdown::default(),
        metrics: referee.metrics.clone(),
        protocol: "metrics",
        router: monitoring::private(referee),
    };
    acceptor.spawn(listener);
}

fn router(referee: Arc<Referee>) -> Router {
    let (router, mut description) = OpenApiRouter::new()
        .routes(routes!(lists::keys))
        .routes(routes!(players::register))
        .routes(routes!(players::me, players::leave))
        .routes(routes!(players::export))
        .routes(routes!(players::ssh_keys))
        .routes(routes!(games::start))
        .routes(routes!(games::state))
        .routes(routes!(games::history, games::play))
        .routes(routes!(games::log))
        .routes(routes!(stream::watch))
        .routes(routes!(lists::leaderboard))
        .routes(routes!(lists::contests))
        .routes(routes!(lists::contest))
        .routes(routes!(lists::own_games))
        .routes(routes!(lists::games_of))
        .routes(routes!(lists::live))
        .routes(routes!(lists::moderation))
        .split_for_parts();
    openapi::complete(&mut description, &referee.policy);
    router
        .route("/api/v1/openapi.json", get(move || std::future::ready(Json(description.clone()))))
        .route(
            "/api/{*unknown}",
            any(async || Error::not_found("route; /api/v1/openapi.json lists them")),
        )
        .method_not_allowed_fallback(async || {
            Error::refused(Code::WrongMethod, "this route does not take that method")
        })
        .with_state(referee)
}
