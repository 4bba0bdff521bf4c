//! The parts of the OpenAPI description that no single route gives.

use tilereel_protocol::Failure;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Info, OpenApi, Ref, Response, Server};

use crate::referee::Policy;

#[derive(utoipa::OpenApi)]
#[openapi(components(schemas(Failure)))]
struct Common;

/// Which part of a list is wanted.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "it only describes what `Parameters::page` reads")]
pub(super) struct PageParameters {
    /// How many rows to pass over: the `next` of the page before.
    offset: Option<u32>,
    /// The most rows to give: by default 50, and never more than 200.
    limit: Option<u32>,
}

pub(super) fn complete(description: &mut OpenApi, policy: &Policy) {
    description.merge(<Common as utoipa::OpenApi>::openapi());
    description.info = Info::new("The tilereel referee", env!("CARGO_PKG_VERSION"));
    description.info.description = Some("Times are milliseconds since 1970, in UTC.".into());
    // Without this a reader takes the paths to start at the root, which a proxy may have moved.
    description.servers = policy.is_url_given.then(|| vec![Server::new(&policy.url)]);
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", token);

    let mut refusal = Response::new("A refusal. Its `error` says which.");
    let failure = Content::new(Some(Ref::from_schema_name("Failure")));
    refusal.content.insert("application/json".into(), failure.into());
    for path in description.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post, &mut path.delete].into_iter().flatten() {
            operation.responses.responses.insert("default".into(), refusal.clone().into());
            // They would be the names of Rust's modules.
            operation.tags = None;
        }
    }
}
