//! The first page, and the list of live games.

use maud::{Markup, html};
use tilereel_engine::{Kind, Options, RuleSet};

use super::contests::contest_list;
use super::layout::{About, page};
use super::tables::{self, Detail, play_button};
use crate::error::Result;
use crate::http::extract::Parameters;
use crate::http::site::session::Session;
use crate::referee::BoardChoice;
use crate::storage::Page;

const FEW: Page = Page { offset: 0, limit: 5 };
const TAGLINE: &str = "This referee deals each game, keeps the clock and signs the result, so \
                       every score here can be replayed and checked.";
/// The powers of two on the board that adorns the page.
const ORNAMENT: [u8; 16] = [0, 0, 1, 0, 2, 1, 0, 0, 4, 5, 6, 3, 11, 10, 8, 7];

pub(in crate::http::site) async fn home(session: Session) -> Result<Markup> {
    let (referee, links) = (&session.site.referee, session.links());
    let mut boards = Vec::new();
    for game in Kind::all() {
        let choice = BoardChoice::RuleSet { game, rules: None, options: Options::default() };
        let board = referee.leaderboard(choice, false, FEW).await?;
        boards.push((RuleSet::new(game, &board.options), board));
    }
    let contests = referee.contests(session.account(), FEW).await?;
    let live = referee.live_games(FEW).await?;
    let unfinished = match session.player() {
        Some(player) => referee.games_of(&player.name, Some(player), true, FEW).await?.games,
        None => Vec::new(),
    };
    let (usual, best) = &boards[0];
    let about = About {
        title: "Puzzle games with scores you can believe".into(),
        description: format!("Play 2048, eight-way 1024 and falling blocks. {TAGLINE}"),
        link: Some(links.to("/")),
        picture: best.rows.first().map(|row| row.id),
    };
    let content = html! {
        section.hero {
            div {
                h1 { (about.title) }
                p.lead { (TAGLINE) }
                div.row {
                    (play_button(links, usual, &format!("Play {}", usual.game()), true))
                    a.button href=(links.to("/play")) { "Other games" }
                }
                p.muted { (standing(&session)) }
            }
            div.ornament aria-hidden="true" {
                @for step in ORNAMENT {
                    @if step == 0 { span {} } @else { span data-ink=(step) { (1 << step) } }
                }
            }
        }
        @if !unfinished.is_empty() {
            section #unfinished {
                h2 { "Your unfinished games" }
                div.card { (tables::games(&session, &unfinished)) }
            }
        }
        section #leaderboards {
            h2 { "Leaderboards" }
            div.cards {
                @for (rule_set, board) in &boards {
                    article.card {
                        header.spread {
                            h3 { (rule_set.game()) " " span.muted { (rule_set.variant()) } }
                            (play_button(links, rule_set, "Play", false))
                        }
                        (tables::ranks(&session, board, Detail::Brief))
                        a.more href=(links.leaderboard(rule_set)) { "All scores of " (rule_set.game()) }
                    }
                }
            }
        }
        div.halves {
            section #contests {
                h2 { "Contests" }
                div.card {
                    (contest_list(links, &contests))
                    @if contests.next.is_some() {
                        a.more href=(links.to("/contests")) { "All contests" }
                    }
                }
            }
            section #live {
                h2 { "Live games" }
                div.card {
                    (tables::live_games(links, &live.games))
                    @if live.next.is_some() { a.more href=(links.to("/live")) { "All live games" } }
                }
            }
        }
        (in_a_terminal(&session))
    };
    Ok(page(&session, &about, content))
}

fn in_a_terminal(session: &Session) -> Markup {
    let links = session.links();
    html! {
        section #terminal {
            h2 { "Play in a terminal" }
            div.card {
                @if let Some(command) = &session.site.ssh_command {
                    p { "With nothing to install:" }
                    pre { code { (command) } }
                }
                p { "With tilereel on your own machine:" }
                pre { code {
                    "tilereel join " (links.absolute(&links.root)) " --name NAME"
                    @if session.site.referee.policy.needs_invite { " --invite CODE" }
                    "\ntilereel play --online"
                } }
            }
        }
    }
}

/// Whether the visitor's games rank.
pub(super) fn standing(session: &Session) -> Markup {
    let (links, policy) = (session.links(), &session.site.referee.policy);
    html! {
        @if let Some(player) = session.account() {
            "You play as " (tables::player_link(links, &player.name)) "."
        } @else {
            @if policy.admits_guests { "Play at once as a guest, or " } @else { "To play here, " }
            a href=(links.to("/account")) { "pick a name" }
            @if policy.admits_guests { " to be ranked." } @else { "." }
        }
    }
}

pub(in crate::http::site) async fn live(session: Session, mut query: Parameters) -> Result<Markup> {
    let (part, link) = (query.page()?, session.links().to("/live"));
    let live = session.site.referee.live_games(part).await?;
    let about = About {
        title: "Live games".into(),
        description: "The games that have had a move in the last two minutes.".into(),
        link: Some(link.clone()),
        picture: None,
    };
    let content = html! {
        h1 { (about.title) }
        p.lead { (about.description) }
        div.card { (tables::live_games(session.links(), &live.games)) }
        (tables::paging(&link, part, live.next))
    };
    Ok(page(&session, &about, content))
}
