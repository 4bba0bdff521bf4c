//! What every request passes through: whose it is, and whether that address has asked too much.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::IntoResponse;

use super::connections::Peer;
use super::extract::whole_body;
use crate::error::Result;
use crate::referee::{Activity, Referee};

#[derive(Clone)]
pub(super) struct Guard {
    pub(super) referee: Arc<Referee>,
    pub(super) proxies: Arc<[IpAddr]>,
}

/// The address that a request counts against.
#[derive(Clone, Copy)]
pub(super) struct Client(pub(super) IpAddr);

pub(super) async fn admit(
    State(guard): State<Guard>,
    Extension(Peer(peer)): Extension<Peer>,
    request: Request,
    next: Next,
) -> Result<impl IntoResponse> {
    // If a refusal left the body unread, the connection would close under the next request.
    let (head, body) = request.into_parts();
    let mut request = Request::from_parts(head, whole_body(body).await?.into());
    let client = client(peer, request.headers(), &guard.proxies);
    guard.referee.rate_limits.check_address(Activity::Request, client)?;
    if request.method() != Method::POST {
        guard.referee.rate_limits.check_address(Activity::Reading, client)?;
    }
    request.extensions_mut().insert(Client(client));
    let mut response = next.run(request).await;
    // Most answers depend on the token and the moment, so no proxy may keep one that does not ask.
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    Ok(([(X_CONTENT_TYPE_OPTIONS, "nosniff")], response))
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
