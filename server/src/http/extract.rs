//! The parts of a request. Each refuses in the API's own form, which axum's extractors do not.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use tilereel_engine::Id;
use tilereel_protocol::limits::{BODY_BYTES, PAGE_ROWS};
use tilereel_protocol::{Code, Player, read_request};

use crate::error::{Error, Result};
use crate::referee::Referee;
use crate::storage::Page;

const BODY_PATIENCE: Duration = Duration::from_secs(10);
const USUAL_PAGE_ROWS: u32 = 50;
const LAST_OFFSET: u32 = 10_000_000;

/// The player whose token came with the request, if one did. An unknown token is refused.
pub(super) struct Viewer(pub(super) Option<Player>);

impl FromRequestParts<Arc<Referee>> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, referee: &Arc<Referee>) -> Result<Self> {
        match token(&parts.headers)? {
            Some(token) => Ok(Self(Some(referee.authenticate(token).await?))),
            None => Ok(Self(None)),
        }
    }
}

/// The same where a token is needed.
pub(super) struct Caller(pub(super) Player);

impl FromRequestParts<Arc<Referee>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, referee: &Arc<Referee>) -> Result<Self> {
        Viewer::from_request_parts(parts, referee).await?.0.map(Self).ok_or_else(token_needed)
    }
}

/// The token that came with the request, which has not been looked up.
pub(super) struct Token(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for Token {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self(token(&parts.headers)?.ok_or_else(token_needed)?.to_owned()))
    }
}

fn token(headers: &HeaderMap) -> Result<Option<&str>> {
    let Some(header) = headers.get(AUTHORIZATION) else { return Ok(None) };
    match header.to_str().unwrap_or_default().split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(token_needed()),
    }
}

fn token_needed() -> Error {
    Error::refused(Code::Unauthorized, "send your token as \"Authorization: Bearer TOKEN\"")
}

/// The one variable part of the path.
pub(super) struct Named(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for Named {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(name)| Self(name)).map_err(|_| Error::not_found("name"))
    }
}

/// The same as a game's ID.
pub(super) struct GameId(pub(super) Id);

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let Named(text) = Named::from_request_parts(parts, state).await?;
        Id::parse(&text).map(Self).ok_or_else(|| Error::not_found("game"))
    }
}

/// The parameters of the query that have not been taken yet.
pub(super) struct Parameters(pub(super) BTreeMap<String, String>);

impl<S: Send + Sync> FromRequestParts<S> for Parameters {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|Query(all)| Self(all)).map_err(|_| Error::invalid("the query cannot be read"))
    }
}

impl Parameters {
    pub(super) fn number<T: FromStr>(&mut self, name: &str) -> Result<Option<T>> {
        let number = self.0.remove(name).map(|text| text.trim().parse()).transpose();
        number.map_err(|_| Error::invalid(format!("\"{name}\" must be a whole number")))
    }

    pub(super) fn flag(&mut self, name: &str) -> Result<bool> {
        let flag = self.0.remove(name).map_or(Ok(false), |text| text.to_lowercase().parse());
        flag.map_err(|_| Error::invalid(format!("\"{name}\" must be true or false")))
    }

    pub(super) fn page(&mut self) -> Result<Page> {
        let offset = self.number("offset")?.unwrap_or(0);
        let limit = self.number("limit")?.unwrap_or(USUAL_PAGE_ROWS);
        if offset > LAST_OFFSET || limit == 0 {
            return Err(Error::invalid(format!(
                "\"offset\" must be at most {LAST_OFFSET}, and \"limit\" at least 1"
            )));
        }
        Ok(Page { offset, limit: limit.min(PAGE_ROWS) })
    }
}

/// A body of JSON, whatever its `Content-Type` says.
pub(super) struct Body<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = whole_body(request.into_body()).await?;
        read_request(&bytes).map(Self).map_err(Error::Refused)
    }
}

/// Waits for a body, within the limits of size and time.
pub(super) async fn whole_body(body: axum::body::Body) -> Result<Bytes> {
    let too_large = || {
        Error::refused(Code::TooLarge, format!("the body is past the limit of {BODY_BYTES} bytes"))
    };
    if body.size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large());
    }
    tokio::time::timeout(BODY_PATIENCE, to_bytes(body, BODY_BYTES))
        .await
        .map_err(|_| Error::refused(Code::TooSlow, "the body did not arrive in time"))?
        // The other cause is a broken connection, where no answer arrives anyway.
        .map_err(|_| too_large())
}
