//! The site's own files, which are inside the binary.

use std::sync::{Arc, LazyLock};

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;

use super::Site;
use crate::secrets;

const STYLE: &str = include_str!("site.css");

/// It changes with the style, so a browser may keep what it names.
pub(super) static STYLE_PATH: LazyLock<String> =
    LazyLock::new(|| format!("/site.css?v={:.12}", secrets::hash(STYLE)));

pub(super) async fn style() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/css; charset=utf-8"), (CACHE_CONTROL, "public, max-age=86400")], STYLE)
}

/// A crawler would have every game reviewed.
pub(super) async fn robots(State(site): State<Arc<Site>>) -> String {
    let paths = ["/api/", "/games/*/review", "/games/*/recording", "/games/*/log", "/account"];
    let rules = paths.map(|path| format!("Disallow: {}\n", site.links.to(path)));
    format!("User-agent: *\n{}", rules.concat())
}
