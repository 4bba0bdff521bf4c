//! The routes of leaderboards and lists.

use axum::Json;
use tilereel_engine::{Kind, OptionValue};
use tilereel_protocol::{Contest, Contests, Decisions, Games, Leaderboard};
use tilereel_receipt::KeySet;

use super::Shared;
use super::extract::{Caller, Named, Parameters, Viewer};
use super::openapi::PageParameters;
use crate::error::{Error, Result};
use crate::referee::BoardChoice;

/// Every key that has signed receipts, the newest first.
#[utoipa::path(get, path = "/.well-known/jwks.json", operation_id = "list_signing_keys",
    responses(
        (status = 200, description = "A JWK Set (RFC 7517)", body = Object),
    ),
)]
pub(super) async fn keys(referee: Shared) -> Result<Json<KeySet>> {
    referee.public_keys().await.map(Json)
}

/// Each player's best game, in a game with some options or in a contest.
///
/// Any other parameter is an option of the game, such as `size` or `mode`.
#[utoipa::path(get, path = "/api/v1/leaderboard", operation_id = "get_leaderboard",
    params(
        ("game" = Option<String>, Query, description = "By default 2048"),
        ("rules" = Option<u32>, Query, description = "The version of its rules; by default the newest"),
        ("contest" = Option<String>, Query, description = "In place of the game and its options"),
        ("round" = Option<u32>, Query, description = "By default the one that opened last"),
        ("bots" = Option<bool>, Query, description = "Programs in place of people"),
        PageParameters,
    ),
    responses((status = 200, description = "A page of it", body = Leaderboard)),
)]
pub(super) async fn leaderboard(
    referee: Shared,
    mut parameters: Parameters,
) -> Result<Json<Leaderboard>> {
    let (bots, page) = (parameters.flag("bots")?, parameters.page()?);
    referee.leaderboard(board_choice(parameters)?, bots, page).await.map(Json)
}

pub(super) fn board_choice(mut parameters: Parameters) -> Result<BoardChoice> {
    if let Some(name) = parameters.0.remove("contest") {
        let round = parameters.number("round")?;
        if !parameters.0.is_empty() {
            return Err(Error::invalid("a contest settles the game and its options"));
        }
        return Ok(BoardChoice::Contest { name, round });
    }
    let game = match parameters.0.remove("game") {
        Some(name) => Kind::named(&name).ok_or_else(|| Error::invalid("unknown game"))?,
        None => Kind::default(),
    };
    let rules = parameters.number("rules")?;
    let options = parameters.0.into_iter().map(|(name, text)| (name, OptionValue::Text(text)));
    Ok(BoardChoice::RuleSet { game, rules, options: options.collect() })
}

/// The contests, with the attempts that a token has left.
#[utoipa::path(get, path = "/api/v1/contests", operation_id = "list_contests",
    security((), ("token" = [])), params(PageParameters),
    responses((status = 200, description = "A page of them", body = Contests)),
)]
pub(super) async fn contests(
    referee: Shared,
    Viewer(viewer): Viewer,
    mut parameters: Parameters,
) -> Result<Json<Contests>> {
    referee.contests(viewer.as_ref(), parameters.page()?).await.map(Json)
}

/// One contest, with the attempts that a token has left.
#[utoipa::path(get, path = "/api/v1/contests/{name}", operation_id = "get_contest",
    security((), ("token" = [])),
    params(("name" = String, Path)),
    responses((status = 200, description = "The round that is open, or else the next", body = Contest)),
)]
pub(super) async fn contest(
    referee: Shared,
    Viewer(viewer): Viewer,
    Named(name): Named,
) -> Result<Json<Contest>> {
    referee.contest(&name, viewer.as_ref()).await.map(Json)
}

/// The token's games.
#[utoipa::path(get, path = "/api/v1/me/games", operation_id = "list_own_games",
    security(("token" = [])),
    params(("unfinished" = Option<bool>, Query, description = "Only those that are not over"), PageParameters),
    responses((status = 200, description = "A page of them", body = Games)),
)]
pub(super) async fn own_games(
    referee: Shared,
    Caller(player): Caller,
    parameters: Parameters,
) -> Result<Json<Games>> {
    let name = Named(player.name.clone());
    games_of(referee, Viewer(Some(player)), name, parameters).await
}

/// A player's games.
#[utoipa::path(get, path = "/api/v1/players/{name}/games", operation_id = "list_games_of_player",
    security((), ("token" = [])),
    params(
        ("name" = String, Path),
        ("unfinished" = Option<bool>, Query, description = "Only those that are not over"),
        PageParameters,
    ),
    responses((status = 200, description = "A page of them", body = Games)),
)]
pub(super) async fn games_of(
    referee: Shared,
    Viewer(viewer): Viewer,
    Named(name): Named,
    mut parameters: Parameters,
) -> Result<Json<Games>> {
    let (only_unfinished, page) = (parameters.flag("unfinished")?, parameters.page()?);
    referee.games_of(&name, viewer.as_ref(), only_unfinished, page).await.map(Json)
}

/// The unfinished games that have changed in the last two minutes.
#[utoipa::path(get, path = "/api/v1/live", operation_id = "list_live_games",
    params(PageParameters), responses(
        (status = 200, description = "A page of them", body = Games),
    ),
)]
pub(super) async fn live(referee: Shared, mut parameters: Parameters) -> Result<Json<Games>> {
    referee.live_games(parameters.page()?).await.map(Json)
}

/// The public record of what moderators did.
#[utoipa::path(get, path = "/api/v1/moderation", operation_id = "list_decisions",
    params(PageParameters), responses(
        (status = 200, description = "A page of it", body = Decisions),
    ),
)]
pub(super) async fn moderation(
    referee: Shared,
    mut parameters: Parameters,
) -> Result<Json<Decisions>> {
    referee.decisions(parameters.page()?).await.map(Json)
}
