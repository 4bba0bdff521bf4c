//! Starting a game from a form, and going on with it.

use std::collections::BTreeMap;

use axum::Form;
use axum::response::{IntoResponse, Redirect, Response};
use tilereel_protocol::NewGame;

use super::pages;
use super::session::Session;
use crate::error::{Error, Result};
use crate::game::fair_options;
use crate::http::extract::{GameId, Parameters};
use crate::http::lists::board_choice;
use crate::referee::BoardChoice;

/// Whoever is not known yet becomes a guest.
pub(super) async fn start(
    session: Session,
    Form(mut fields): Form<BTreeMap<String, String>>,
) -> Result<impl IntoResponse> {
    fields.retain(|_, value| !value.trim().is_empty());
    let request = match board_choice(Parameters(fields))? {
        BoardChoice::RuleSet { game, options, .. } => {
            let options = fair_options(game, &options).map_err(Error::invalid)?;
            NewGame { game: Some(game), options, contest: None }
        }
        BoardChoice::Contest { name, .. } => NewGame { contest: Some(name), ..NewGame::default() },
    };
    let referee = &session.site.referee;
    let (player, token) = match session.known.clone() {
        Some(known) => known,
        None => referee.admit_guest(session.address, &request).await?,
    };
    let game = referee.start_game(&player, session.address, request).await;
    let next = game.map(|game| Redirect::to(&session.links().game(game.listing.id, "/play")));
    Ok((session.sign_in(&token), next))
}

/// For anybody but its player this leads to the game's page, so the address can be shared.
pub(super) async fn resume(session: Session, GameId(id): GameId) -> Result<Response> {
    let game = session.site.referee.listing(id).await?;
    if game.over || !session.is(&game.player) {
        return Ok(Redirect::to(&session.links().game(id, "")).into_response());
    }
    Ok(pages::playing(&session, &game).into_response())
}
