//! Picking a name, signing in and out, and replacing a token.

use axum::Form;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use maud::Markup;
use serde::Deserialize;
use tilereel_protocol::NewPlayer;

use super::links::with;
use super::pages::{self, AccountForm};
use super::session::Session;
use crate::error::{Error, Result};
use crate::http::extract::Parameters;
use crate::referee::signed_out;

/// What either form may hold. It has no `Debug`, which would print the token.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    name: String,
    invite: String,
    token: String,
    /// The contest that the visitor came from.
    contest: Option<String>,
}

pub(super) async fn show(session: Session, mut parameters: Parameters) -> Markup {
    let contest = existing(&session, parameters.0.remove("contest")).await;
    match (session.account(), &session.known) {
        (Some(player), Some((_, token))) => {
            pages::account(&session, player, token, contest, parameters.0.contains_key("replaced"))
        }
        _ => pages::signed_out(&session, &AccountForm { contest, ..AccountForm::default() }),
    }
}

pub(super) async fn join(session: Session, Form(fields): Form<Fields>) -> Response {
    let request =
        NewPlayer { name: fields.name.clone(), bot: false, invite: Some(fields.invite.clone()) };
    enter(&session, fields, async |_| {
        Ok(session.site.referee.register(request, session.address).await?.token)
    })
    .await
}

pub(super) async fn sign_in(session: Session, Form(fields): Form<Fields>) -> Response {
    enter(&session, fields, async |token| {
        session.site.referee.authenticate(&token).await?;
        Ok(token)
    })
    .await
}

pub(super) async fn sign_out(session: Session) -> impl IntoResponse {
    (session.sign_out(), Redirect::to(&session.links().to("/")))
}

/// Signs every other browser and terminal out.
pub(super) async fn replace_token(session: Session) -> Result<impl IntoResponse> {
    let player = session.account().ok_or_else(signed_out)?;
    let token = session.site.referee.replace_token(player).await?;
    Ok((session.sign_in(&token), Redirect::to(&session.links().to("/account?replaced=true"))))
}

/// Signs in with the token that `get_token` gives for the typed one, or shows the forms again.
async fn enter(
    session: &Session,
    fields: Fields,
    get_token: impl AsyncFnOnce(String) -> Result<String>,
) -> Response {
    let Fields { name, invite, token, contest } = fields;
    let contest = existing(session, contest).await;
    let page = session.links().to("/account");
    let next = Redirect::to(&contest.iter().fold(page, |page, name| with(&page, "contest", name)));
    // The cookie may be the only copy of an account's token, so a stale form never replaces it.
    if session.account().is_some() {
        return next.into_response();
    }
    match get_token(token.trim().to_lowercase()).await.map_err(Error::into_failure) {
        Ok(token) => (session.sign_in(&token), next).into_response(),
        Err(failure) => {
            let status = StatusCode::from_u16(failure.error.status()).unwrap_or_default();
            let form = AccountForm { name, invite, contest, refusal: Some(failure) };
            (status, pages::signed_out(session, &form)).into_response()
        }
    }
}

/// The size of a compressed page tells how much of it repeats. So the page with the token shows no
/// text that another site can choose.
async fn existing(session: &Session, contest: Option<String>) -> Option<String> {
    Some(session.site.referee.contest(&contest?, None).await.ok()?.name)
}
