//! A game's page, and the page on which it is played.

use std::sync::Arc;
use std::time::Duration;

use maud::{Markup, html};
use tilereel_app::words::{capitalised, counted, duration, race_time};
use tilereel_engine::Id;
use tilereel_plugin::View;
use tilereel_protocol::{Code, Failure, Listing, is_guest};
use tilereel_receipt::Receipt;

use super::layout::{About, account_label, document, footer};
use super::review;
use super::tables::{play_button, player_link};
use super::words::{achievement, moment, rule_set};
use crate::error::{Error, Result};
use crate::http::extract::GameId;
use crate::http::site::links::{Links, with};
use crate::http::site::media::has_recording;
use crate::http::site::session::Session;
use crate::referee::GUEST_DAYS;

/// A review that takes longer does not hold the page up. It is then a link away.
const REVIEW_PATIENCE: Duration = Duration::from_secs(1);
/// For whoever follows that link.
const LONG_PATIENCE: Duration = Duration::from_secs(45);

/// What is known only of a game that is over.
struct Finished {
    receipt: Receipt,
    rank: Option<u32>,
    /// `None` while it is being made.
    review: Option<Result<Arc<View>, Failure>>,
}

pub(in crate::http::site) async fn game(session: Session, GameId(id): GameId) -> Result<Markup> {
    show(&session, id, REVIEW_PATIENCE).await
}

/// The same page, once its review is ready.
pub(in crate::http::site) async fn reviewed_game(
    session: Session,
    GameId(id): GameId,
) -> Result<Markup> {
    let place = session.site.waiting_for_reviews.try_acquire();
    show(&session, id, if place.is_ok() { LONG_PATIENCE } else { REVIEW_PATIENCE }).await
}

async fn show(session: &Session, id: Id, patience: Duration) -> Result<Markup> {
    let (site, links) = (&session.site, session.links());
    let game = site.referee.listing(id).await?;
    let mut finished = None;
    if game.over {
        let review = tokio::time::timeout(patience, site.reviews.of(id, session.address)).await;
        finished = Some(Finished {
            receipt: site.referee.receipt(id).await?,
            rank: site.referee.rank(&game).await?,
            review: review.ok().map(|review| review.map_err(Error::into_failure)),
        });
    }
    let address = links.absolute(&links.game(id, ""));
    let body = html! {
        main {
            div.site-stage.in-page data-heading="2" {
                @if game.over {
                    noscript { img src=(links.game(id, "/picture.gif")) alt="The last position"; }
                }
                @if has_recording(&game) {
                    (tilereel_web::player(&links.root, &links.game(id, "/recording")))
                } @else {
                    (tilereel_web::live(&links.root, &links.game(id, "/socket")))
                }
            }
            div.site-main {
                (heading(session, &game))
                (facts(links, &game, finished.as_ref().and_then(|it| it.rank)))
                @if let Some(finished) = &finished {
                    (review_section(links, &game, finished, &address))
                    (receipt_section(links, &game, &finished.receipt, &address))
                } @else {
                    (secrecy_section(&game, &address))
                }
            }
        }
        (footer(links))
    };
    Ok(document(links, account_label(session), &about(links, &game), body))
}

/// The page of the player, which is all screen.
pub(in crate::http::site) fn playing(session: &Session, game: &Listing) -> Markup {
    let links = session.links();
    let body = html! {
        main.site-stage { (tilereel_web::live(&links.root, &links.game(game.id, "/play/socket"))) }
    };
    document(links, account_label(session), &About::private(rule_set(game).to_string()), body)
}

fn about(links: &Links, game: &Listing) -> About {
    let (player, rule_set, moves) = (&game.player, rule_set(game), counted(game.moves, "move"));
    let (title, description) = if game.over {
        let (result, time) = (achievement(game.score, game.ranked_ms), duration(game.ms));
        (
            format!("{player}: {result} in {rule_set}"),
            format!("{moves} in {time}, dealt and signed by the referee. Watch the replay."),
        )
    } else {
        let points = counted(game.score, "point");
        (format!("{player} is playing {rule_set}"), format!("{points} after {moves}. Watch live."))
    };
    let link = (!game.hidden).then(|| links.game(game.id, ""));
    About { title, description, link, picture: game.over.then_some(game.id) }
}

fn heading(session: &Session, game: &Listing) -> Markup {
    let (links, rule_set) = (session.links(), rule_set(game));
    html! {
        header.spread {
            div {
                p.kicker { @if game.over { "Replay" } @else { "Unfinished game" } }
                h1 { (rule_set) " by " (player_link(links, &game.player)) }
            }
            div.row {
                @if game.over {
                    a.button href=(links.game(game.id, "/log")) download { "Download the log" }
                }
                @if !game.over && session.is(&game.player) {
                    a.button.primary href=(links.game(game.id, "/play")) { "Continue" }
                } @else {
                    (play_button(links, &rule_set, "Play your own", true))
                }
            }
        }
        @if game.hidden {
            p.notice data-tone="bad" {
                "A moderator has taken this game off the leaderboards. The reason is in "
                a href=(links.to("/api/v1/moderation")) { "the moderators' record" } "."
            }
        }
        @if is_guest(&game.player) {
            p.muted {
                "A guest's game does not rank, and is kept for " (GUEST_DAYS) " days."
                @if session.is(&game.player) {
                    " " a href=(links.to("/account")) { "Pick a name" } ", and your next one counts."
                }
            }
        }
    }
}

/// While a game goes on, its figures are in its view, where they stay true.
fn facts(links: &Links, game: &Listing, rank: Option<u32>) -> Markup {
    let board = with(&links.leaderboard(&rule_set(game)), "bots", game.bot);
    html! {
        @if game.over {
            dl.fields {
                @if let Some(ms) = game.ranked_ms { div { dt { "Time" } dd { (race_time(ms)) } } }
                div { dt { "Score" } dd { (game.score) } }
                @for figure in game.game.figures() {
                    @if let Some(value) = game.results.get(figure.name) {
                        div { dt { (figure.label) } dd { (value) } }
                    }
                }
                div { dt { "Moves" } dd { (game.moves) } }
                @if game.ranked_ms.is_none() { div { dt { "Time" } dd { (duration(game.ms)) } } }
                @if let Some(rank) = rank { div { dt { "Rank" } dd { a href=(board) { "#" (rank) } } } }
            }
        }
        p.muted {
            "Started on " (moment(game.started))
            @if game.bot { ", by a program" }
            @if let Some(contest) = &game.contest {
                @let page = game.round.iter().fold(links.contest(contest), |page, it| with(&page, "round", it));
                ", in the contest " a href=(page) { bdi { (contest) } }
            }
            "."
        }
    }
}

fn review_section(links: &Links, game: &Listing, finished: &Finished, address: &str) -> Markup {
    let again = links.game(game.id, "/review#review");
    html! {
        section #review {
            h2 { "Review" }
            @match &finished.review {
                Some(Ok(view)) => (review::report(view, has_recording(game))),
                Some(Err(failure)) if !matches!(failure.error, Code::RateLimited | Code::Unavailable) => {
                    p { (capitalised(&failure.message)) ". Review it on your own machine:" }
                    pre { code { "tilereel review " (address) } }
                }
                waiting => {
                    p {
                        @if let Some(Err(failure)) = waiting {
                            (capitalised(&failure.message)) "."
                        } @else {
                            "The coach is grading each move."
                        }
                    }
                    a.button rel="nofollow" href=(again) { "Show the review" }
                }
            }
        }
    }
}

fn receipt_section(links: &Links, game: &Listing, receipt: &Receipt, address: &str) -> Markup {
    html! {
        section #receipt {
            h2 { "Receipt" }
            div.halves {
                div.card {
                    h3 { "What it proves" }
                    ul {
                        li { "This referee saw " bdi { (game.player) } " make these moves, in this order, by its own clock." }
                        li { "The seed was fixed before the first move, and hidden until the last." }
                        li { "No move was taken back, and the log has not changed since." }
                    }
                }
                div.card {
                    h3 { "What it does not prove" }
                    ul {
                        li { "That a person chose the moves. Nothing can prove that." }
                        li { "That the referee is honest. Whoever runs it can read every seed, and sign anything." }
                    }
                }
            }
            p { "Check it without believing this page:" }
            pre { code {
                "tilereel trust " (links.absolute(&links.root)) "\n"
                "tilereel verify --refereed " (address)
            } }
            dl.hashes {
                dt { "Signed" } dd { (moment(receipt.payload.finished)) }
                dt { "Key" } dd { code { (receipt.kid) } }
                dt { "Commitment" } dd { code { (game.commitment) } }
                dt { "Seed" } dd { code { (receipt.payload.seed) } }
            }
        }
    }
}

fn secrecy_section(game: &Listing, address: &str) -> Markup {
    html! {
        section {
            h2 { "While it is played" }
            p {
                "You see each move once the referee has stored it, and nothing that is still to "
                "come. The seed, the log and the review follow when the game is over."
            }
            p { "To follow it in a terminal:" }
            pre { code { "tilereel replay " (address) } }
            dl.hashes { dt { "Commitment" } dd { code { (game.commitment) } } }
        }
    }
}
