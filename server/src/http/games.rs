//! The routes of one game.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use tilereel_protocol::{Failure, History, Moves, NewGame, State};

use super::Shared;
use super::extract::{Body, Caller, GameId, Parameters, Token, Viewer};
use super::guard::Client;
use crate::error::Result;
use crate::referee::Bearer;

/// Start a game, or an attempt at a contest.
#[utoipa::path(post, path = "/api/v1/games", operation_id = "start_game",
    security(("token" = [])), request_body = NewGame,
    responses((status = 201, description = "The game, with its opening", body = State)),
)]
pub(super) async fn start(
    referee: Shared,
    Caller(player): Caller,
    Extension(Client(client)): Extension<Client>,
    Body(request): Body<NewGame>,
) -> Result<(StatusCode, Json<State>)> {
    Ok((StatusCode::CREATED, Json(referee.start_game(&player, client, request).await?)))
}

/// Add moves to a game. They are durable before they are answered.
#[utoipa::path(post, path = "/api/v1/games/{id}/moves", operation_id = "add_moves",
    security(("token" = [])),
    params(("id" = String, Path)),
    request_body = Moves,
    responses(
        (status = 200, description = "All of them stand", body = State),
        (status = 409, description = "`at` is not the log's length; nothing changed", body = Failure),
        (status = 422, description = "One is refused, and those before it stand", body = Failure),
    ),
)]
pub(super) async fn play(
    referee: Shared,
    Token(token): Token,
    GameId(id): GameId,
    Body(request): Body<Moves>,
) -> Result<Json<State>> {
    referee.play(Bearer::Account(&token), id, &request).await.map(Json)
}

/// Where a game stands.
#[utoipa::path(get, path = "/api/v1/games/{id}", operation_id = "get_game",
    security((), ("token" = [])),
    params(("id" = String, Path)),
    responses((status = 200, description = "Its state", body = State)),
)]
pub(super) async fn state(
    referee: Shared,
    Viewer(viewer): Viewer,
    GameId(id): GameId,
) -> Result<Json<State>> {
    referee.state(id, viewer.as_ref()).await.map(Json)
}

/// A game's moves, with what they dealt.
#[utoipa::path(get, path = "/api/v1/games/{id}/moves", operation_id = "get_history",
    security((), ("token" = [])),
    params(("id" = String, Path), ("from" = Option<usize>, Query, description = "How many to pass over")),
    responses((status = 200, description = "The moves", body = History)),
)]
pub(super) async fn history(
    referee: Shared,
    Viewer(viewer): Viewer,
    GameId(id): GameId,
    mut parameters: Parameters,
) -> Result<Json<History>> {
    let from = parameters.number("from")?.unwrap_or(0);
    referee.history(id, from, viewer.as_ref()).await.map(Json)
}

/// A finished game's log, with its `seed` and `receipt`.
#[utoipa::path(get, path = "/api/v1/games/{id}/log", operation_id = "get_log",
    params(("id" = String, Path)), responses(
        (status = 200, description = "The log, in its JSON form", body = Object),
        (status = 409, description = "The game is not over", body = Failure),
    ),
)]
pub(super) async fn log(referee: Shared, GameId(id): GameId) -> Result<impl IntoResponse> {
    Ok(([(CONTENT_TYPE, "application/json")], referee.log(id).await?))
}
