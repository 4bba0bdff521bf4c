//! The routes of accounts.

use axum::body::Body as Streamed;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use futures_util::{StreamExt, stream};
use tilereel_protocol::{NewPlayer, Player, Registered, SshKeys};

use super::Shared;
use super::extract::{Body, Caller};
use super::guard::Client;
use crate::error::{Error, Result};

/// Make an account.
#[utoipa::path(post, path = "/api/v1/players", operation_id = "create_account",
    request_body = NewPlayer, responses(
        (status = 201, description = "The account, with its token", body = Registered),
    ),
)]
pub(super) async fn register(
    referee: Shared,
    Extension(Client(client)): Extension<Client>,
    Body(request): Body<NewPlayer>,
) -> Result<(StatusCode, Json<Registered>)> {
    Ok((StatusCode::CREATED, Json(referee.register(request, client).await?)))
}

/// The token's account.
#[utoipa::path(get, path = "/api/v1/me", operation_id = "get_account",
    security(("token" = [])), responses(
        (status = 200, description = "The account", body = Player),
    ),
)]
pub(super) async fn me(Caller(player): Caller) -> Json<Player> {
    Json(player)
}

/// Delete the token's account, with all its games and ranks. Its name stays taken.
#[utoipa::path(delete, path = "/api/v1/me", operation_id = "delete_account",
    security(("token" = [])), responses(
        (status = 204, description = "It is gone"),
    ),
)]
pub(super) async fn leave(referee: Shared, Caller(player): Caller) -> Result<StatusCode> {
    referee.leave(&player).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The log of each of the token's finished games, with its receipt.
#[utoipa::path(get, path = "/api/v1/me/export", operation_id = "export_games",
    security(("token" = [])), responses(
        (status = 200, description = "A log a line", body = String, content_type = "application/jsonl"),
    ),
)]
pub(super) async fn export(referee: Shared, Caller(player): Caller) -> Result<impl IntoResponse> {
    let games = stream::iter(referee.games_to_export(&player).await?);
    let lines = games.filter_map(move |id| {
        let referee = referee.clone();
        async move {
            match referee.log(id).await {
                Ok(log) => Some(Ok(log + "\n")),
                Err(Error::Refused(_not_over)) => None,
                // This breaks the answer off, so that it cannot be taken for a whole one.
                Err(error) => Some(Err(error.into_failure().message)),
            }
        }
    });
    Ok(([(CONTENT_TYPE, "application/jsonl")], Streamed::from_stream(lines)))
}

/// The SSH keys that open the token's account.
#[utoipa::path(get, path = "/api/v1/me/keys", operation_id = "list_ssh_keys",
    security(("token" = [])), responses(
        (status = 200, description = "The keys", body = SshKeys),
    ),
)]
pub(super) async fn ssh_keys(referee: Shared, Caller(player): Caller) -> Result<Json<SshKeys>> {
    Ok(Json(SshKeys { keys: referee.ssh_keys(&player).await? }))
}
