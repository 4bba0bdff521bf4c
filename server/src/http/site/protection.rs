//! What every request to the site passes through, on its way in and out.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, HOST, ORIGIN, UPGRADE};
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use tilereel_protocol::{Code, Failure};

use super::{Site, pages};
use crate::error::{Error, Result};

const HTML: &str = "text/html; charset=utf-8";

/// A browser says which site sent a form or opened a socket. Only this one may.
pub(super) async fn refuse_other_sites(
    State(site): State<Arc<Site>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let only_reads = request.method().is_safe() && !request.headers().contains_key(UPGRADE);
    if !only_reads && !is_own_origin(&site, request.headers()) {
        let message = format!("only the pages of {} may do that", site.referee.policy.url);
        return Err(Error::refused(Code::NotYours, message));
    }
    Ok(next.run(request).await)
}

fn is_own_origin(site: &Site, headers: &HeaderMap) -> bool {
    let text = |name: HeaderName| headers.get(name).and_then(|value| value.to_str().ok());
    let Some(origin) = text(ORIGIN) else { return false };
    if site.referee.policy.is_url_given {
        return origin == site.links.origin;
    }
    // It is reached directly, under any name that its machine has.
    text(HOST).is_some_and(|host| origin == format!("http://{host}"))
}

/// Turns a refusal into a page, and adds the headers that confine a page to this site.
pub(super) async fn as_page(State(site): State<Arc<Site>>, response: Response) -> Response {
    let (mut head, mut body) = response.into_parts();
    let is_refusal = head.status.is_client_error() || head.status.is_server_error();
    if is_refusal && head.headers.get(CONTENT_TYPE).is_none_or(|given| given != HTML) {
        let page = pages::refusal(&site.links, head.status, head.extensions.get::<Failure>());
        body = Body::from(page.into_string());
        head.headers.remove(CONTENT_LENGTH);
        head.headers.insert(CONTENT_TYPE, HeaderValue::from_static(HTML));
        head.headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    for (name, value) in tilereel_web::HEADERS {
        head.headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    Response::from_parts(head, body)
}
