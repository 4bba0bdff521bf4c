//! Errors as answers.

use axum::Json;
use axum::http::header::{CONNECTION, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tilereel_protocol::{Code, Failure, State};

use crate::error::Error;

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        match self {
            Self::Refused(failure) => refuse(&failure),
            Self::RateLimited(seconds) => {
                let message = format!("there were too many requests; try again in {seconds} s");
                ([(RETRY_AFTER, seconds)], Self::refused(Code::RateLimited, message))
                    .into_response()
            }
            Self::Internal(cause) => {
                tracing::error!("cannot answer a request: {cause:#}");
                let message = "the server cannot answer now; try again";
                ([(RETRY_AFTER, 1)], Self::refused(Code::Unavailable, message)).into_response()
            }
        }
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
