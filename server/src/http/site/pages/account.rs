//! The account's page, signed in or out.

use maud::{Markup, html};
use tilereel_app::words::capitalised;
use tilereel_engine::limits;
use tilereel_protocol::{Failure, Player};

use super::layout::{About, page};
use crate::http::site::session::Session;
use crate::referee::GUEST_DAYS;

/// What was typed into the forms, and why it was refused.
#[derive(Default)]
pub(in crate::http::site) struct AccountForm {
    pub(in crate::http::site) name: String,
    pub(in crate::http::site) invite: String,
    /// The contest to go back to.
    pub(in crate::http::site) contest: Option<String>,
    pub(in crate::http::site) refusal: Option<Failure>,
}

pub(in crate::http::site) fn signed_out(session: &Session, form: &AccountForm) -> Markup {
    let (links, needs_invite) = (session.links(), session.site.referee.policy.needs_invite);
    let contest = html! {
        @if let Some(name) = &form.contest { input type="hidden" name="contest" value=(name); }
    };
    let content = html! {
        h1 { "Pick a name" }
        p.lead { "With a name your games rank, and you can enter contests. It needs no address or password." }
        @if let Some(refusal) = &form.refusal {
            p.notice role="alert" data-tone="bad" { (capitalised(&refusal.message)) "." }
        }
        div.halves {
            form.card.stacked method="post" action=(links.to("/join")) {
                h2 { "New here" }
                label {
                    "Name"
                    input name="name" value=(form.name) required maxlength=(limits::NAME.most())
                        autocomplete="username" spellcheck="false";
                    small.muted { "Everybody sees it, and it cannot be changed." }
                }
                @if needs_invite {
                    label {
                        "Invitation"
                        input name="invite" value=(form.invite) required autocomplete="off"
                            autocapitalize="off" spellcheck="false";
                        small.muted { "The code that you got from whoever runs this referee." }
                    }
                }
                (contest)
                button.primary { "Take this name" }
            }
            form.card.stacked method="post" action=(links.to("/sign-in")) {
                h2 { "Already have one" }
                label {
                    "Token"
                    input type="password" name="token" required autocomplete="current-password";
                    small.muted {
                        "It is on this page wherever you are signed in. In a terminal, "
                        code { "tilereel account --token" } " prints it."
                    }
                }
                (contest)
                button { "Sign in" }
            }
        }
        @if let Some(guest) = session.player() {
            p.muted {
                "So far you are " a href=(links.player(&guest.name)) { (guest.name) }
                ". Those games stay unranked and are kept for " (GUEST_DAYS) " days. "
                "Once you have a name, you cannot go on with them."
            }
        }
    };
    page(session, &About::private("Pick a name"), content)
}

pub(in crate::http::site) fn account(
    session: &Session,
    player: &Player,
    token: &str,
    contest: Option<String>,
    is_token_new: bool,
) -> Markup {
    let links = session.links();
    let content = html! {
        header.spread {
            div { p.kicker { "Signed in as" } h1 { bdi { (player.name) } } }
            div.row {
                a.button href=(links.player(&player.name)) { "Your games" }
                @if let Some(contest) = &contest {
                    a.button.primary href=(links.contest(contest)) { "Back to the contest" }
                } @else {
                    a.button.primary href=(links.to("/play")) { "Play" }
                }
            }
        }
        @if player.banned { p.notice data-tone="bad" { "A moderator has banned this account." } }
        @if is_token_new {
            p.notice role="status" data-tone="good" { "You have a new token. The old one no longer works." }
        }
        section.card {
            h2 { "Your token" }
            p {
                "It takes the place of a password, so keep a copy. "
                "Whoever has it can play as you."
            }
            details open[is_token_new] { summary { "Show the token" } pre { code #token { (token) } } }
            p { "Sign in with it in another browser. For a terminal, run this and paste it:" }
            pre { code { "tilereel join " (links.absolute(&links.root)) " --token -" } }
            p.muted {
                "There, " code { "tilereel account --export" } " takes all your games, and "
                code { "tilereel account --leave" } " erases your account."
            }
        }
        form.card method="post" action=(links.to("/replace-token")) {
            h2 { "Replace your token" }
            p {
                "Do this if somebody else may have it. This browser gets a new token, and every "
                "other browser and terminal is signed out."
                @if session.site.ssh_command.is_some() {
                    " The account's SSH keys still work, so check them under Account when you "
                    "connect over SSH."
                }
            }
            p { label.check { input type="checkbox" required; "I will keep a copy of the new token" } }
            button { "Replace the token" }
        }
        form.card method="post" action=(links.to("/sign-out")) {
            h2 { "Sign out" }
            p { "This browser forgets your token. The token itself still works." }
            p { label.check { input type="checkbox" required; "I have a copy of my token" } }
            button { "Sign out" }
        }
    };
    page(session, &About::private("Your account"), content)
}
