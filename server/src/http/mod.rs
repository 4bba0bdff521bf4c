//! The HTTP API, and the site. A handler only translates between a request and the referee.

mod connections;
mod extract;
mod games;
mod guard;
mod lists;
mod openapi;
mod players;
mod refusals;
mod site;
mod stream;

use std::net::IpAddr;
use std::sync::Arc;

use axum::routing::{any, get};
use axum::{Json, Router, middleware};
use tilereel_protocol::Code;
use tokio::net::TcpListener;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::error::Error;
use crate::referee::Referee;
use crate::visit::Admission;
use site::Site;

type Shared = axum::extract::State<Arc<Referee>>;

/// Answers on `listener` for as long as the runtime lasts.
pub(crate) fn serve(
    listener: TcpListener,
    referee: Arc<Referee>,
    admission: Admission,
    proxies: Vec<IpAddr>,
) -> anyhow::Result<()> {
    let guard = guard::Guard { referee: referee.clone(), proxies: proxies.into() };
    let guard = middleware::from_fn_with_state(guard, guard::admit);
    let site = Site::new(referee.clone(), admission)?;
    // Outside the guard, so that its refusals become pages too.
    let pages = site::wrapped(site::router(site.clone()).layer(guard.clone()), site);
    tokio::spawn(connections::accept(listener, router(referee).layer(guard).merge(pages)));
    Ok(())
}

fn router(referee: Arc<Referee>) -> Router {
    let (router, mut description) = OpenApiRouter::new()
        .routes(routes!(lists::keys))
        .routes(routes!(players::register))
        .routes(routes!(players::me, players::leave))
        .routes(routes!(players::export))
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
    openapi::complete(&mut description);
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
