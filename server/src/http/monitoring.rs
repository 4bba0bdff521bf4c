//! The routes for load balancers and for Prometheus. No limit applies to them.

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;

use super::Shared;
use crate::error::Result;
use crate::referee::Referee;

/// Those that anybody may ask.
pub(super) fn health(referee: Arc<Referee>) -> Router {
    Router::new()
        .route("/healthz", get(async || plainly(StatusCode::OK, "alive")))
        .route("/readyz", get(readiness))
        .with_state(referee)
}

/// Those of the address that is not public.
pub(super) fn private(referee: Arc<Referee>) -> Router {
    Router::new().route("/metrics", get(metrics)).with_state(referee.clone()).merge(health(referee))
}

async fn readiness(referee: Shared) -> impl IntoResponse {
    match referee.why_unready() {
        None => plainly(StatusCode::OK, "ready"),
        Some(why) => plainly(StatusCode::SERVICE_UNAVAILABLE, why),
    }
}

async fn metrics(referee: Shared) -> Result<impl IntoResponse> {
    let text = referee.metrics.text().map_err(anyhow::Error::from)?;
    Ok(([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text))
}

fn plainly(status: StatusCode, text: &'static str) -> impl IntoResponse {
    (status, [(CACHE_CONTROL, "no-store")], format!("{text}\n"))
}
