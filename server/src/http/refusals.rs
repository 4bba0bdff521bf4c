//! Errors as answers.

use axum::http::header::{CONNECTION, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use tilereel_protocol::{Code, Failure, State};

use crate::error::Error;

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let retry_after = match self {
            Self::Refused(_) => None,
            Self::RateLimited(seconds) => Some([(RETRY_AFTER, seconds)]),
            Self::Busy | Self::Internal(_) => Some([(RETRY_AFTER, 1)]),
        };
        let failure = self.into_failure();
        // With the failure beside it, the site can answer with a page instead.
        (retry_after, Extension(failure.clone()), refuse(&failure)).into_response()
    }
}

fn refuse(failure: &Failure) -> Response {
    /// With the state's fields beside the error, a client can read any answer to moves as a state.
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        failure: &'a Failure,
        #[serde(flatten)]
        state: Option<&'a State>,
    }

    let status = StatusCode::from_u16(failure.error.status()).expect("each code has a status");
    let mut response =
        (status, Json(Body { failure, state: failure.state.as_deref() })).into_response();
    if failure.error == Code::Unauthorized {
        response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    // The rest of the body is never read, so the client must not use this connection again.
    if matches!(failure.error, Code::TooLarge | Code::TooSlow) {
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
