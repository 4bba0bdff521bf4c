//! What every request passes through: whose it is, whether that address has asked too much, and
//! whether the server has room for it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use super::connections::Peer;
use super::extract::whole_body;
use crate::error::{Error, Result};
use crate::metrics::Counted;
use crate::referee::{Activity, Referee};

pub(super) struct Guard {
    referee: Arc<Referee>,
    proxies: Vec<IpAddr>,
    /// Each kind has room of its own, so that readers cannot crowd the players out.
    posts: Semaphore,
    others: Semaphore,
}

/// The address that a request counts against.
#[derive(Clone, Copy)]
pub(super) struct Client(pub(super) IpAddr);

impl Guard {
    pub(super) fn new(referee: Arc<Referee>, proxies: Vec<IpAddr>, most_requests: usize) -> Self {
        // A read costs more than a move, so fewer make as long a queue.
        let others = Semaphore::new(most_requests.div_ceil(4));
        Self { referee, proxies, posts: Semaphore::new(most_requests), others }
    }

    async fn pass(&self, peer: IpAddr, mut request: Request, next: Next) -> Result<Response> {
        let client = client(peer, request.headers(), &self.proxies);
        self.referee.rate_limits.check_address(Activity::Request, client)?;
        let mut room = &self.posts;
        if request.method() != Method::POST {
            self.referee.rate_limits.check_address(Activity::Reading, client)?;
            room = &self.others;
        }
        let _place = room.try_acquire().map_err(|_| Error::Busy)?;
        let _counted = Counted::among(&self.referee.metrics.requests);
        request.extensions_mut().insert(Client(client));
        Ok(next.run(request).await)
    }
}

pub(super) async fn admit(
    State(guard): State<Arc<Guard>>,
    Extension(Peer(peer)): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    // Neither holds anything that a client chose, so they are safe in a label and in the log.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    let method = ["GET", "POST", "DELETE"].into_iter().find(|&known| request.method() == known);
    let method = method.unwrap_or("other");

    // If a refusal left the body unread, the connection would close under the next request.
    let (head, body) = request.into_parts();
    let body = whole_body(body).await;
    let began = Instant::now();
    let mut response = match body {
        Ok(body) => guard.pass(peer, Request::from_parts(head, body.into()), next).await,
        Err(refusal) => Err(refusal),
    }
    .unwrap_or_else(Error::into_response);

    let (status, seconds) = (response.status(), began.elapsed().as_secs_f64());
    let labels = [method, route, status.as_str()];
    guard.referee.metrics.request_seconds.with_label_values(&labels).observe(seconds);
    tracing::debug!(method, route, status = status.as_u16(), seconds, "answered");

    let headers = response.headers_mut();
    // Most answers depend on the token and the moment, so no proxy may keep one that does not ask.
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Each proxy appends the address that it heard from. What stands before that is anybody's word.
fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter();
    let mut forwarded = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let mut client = peer.to_canonical();
    while proxies.contains(&client)
        && let Some(text) = forwarded.next_back()
        && let Ok(address) = String::from_utf8_lossy(text).trim().parse::<IpAddr>()
    {
        client = address.to_canonical();
    }
    client
}
