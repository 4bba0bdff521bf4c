//! The leaderboard of a rule set.

use maud::{Markup, html};
use tilereel_app::remote::usual_rule_sets;
use tilereel_engine::{Kind, Ranking, RuleSet};
use tilereel_protocol::Leaderboard;

use super::layout::{About, page};
use super::tables::{self, Detail, play_button, tabs};
use super::words::achievement;
use crate::error::Result;
use crate::http::extract::Parameters;
use crate::http::lists::board_choice;
use crate::http::site::links::with;
use crate::http::site::session::Session;

pub(in crate::http::site) async fn leaderboard(
    session: Session,
    mut query: Parameters,
) -> Result<Markup> {
    let (links, bots, part) = (session.links(), query.flag("bots")?, query.page()?);
    // Other sites add parameters of their own to a shared link.
    let options = || Kind::all().into_iter().flat_map(Kind::options);
    query.0.retain(|name, _| name == "game" || options().any(|option| option.name == name));
    let board = session.site.referee.leaderboard(board_choice(query)?, bots, part).await?;
    let shown = RuleSet::new(board.game, &board.options);
    let link = links.leaderboard(&shown);

    let mut variants = usual_rule_sets();
    variants.retain(|other| other.game() == shown.game());
    if !variants.contains(&shown) {
        variants.push(shown.clone());
    }
    let variant = |it: &RuleSet| (it.variant(), links.leaderboard(it), *it == shown);
    let game = |game: Kind| {
        (game.to_string(), with(&links.to("/leaderboard"), "game", game), game == shown.game())
    };
    let about = About {
        title: format!("High scores of {shown}"),
        description: leader(&board),
        link: Some(link.clone()),
        picture: board.rows.first().map(|row| row.id),
    };
    let content = html! {
        header.spread {
            div {
                h1 { (shown) }
                p.lead {
                    @if shown.ranking() == Ranking::Time {
                        "Each player's fastest finish."
                    } @else {
                        "Each player's highest score."
                    }
                    " Open a result to watch its game."
                }
            }
            (play_button(links, &shown, "Play", true))
        }
        div.spread {
            (tabs("Game", Kind::all().into_iter().map(game)))
            (tables::people_or_programs(&link, bots))
        }
        (tabs("Variant", variants.iter().map(variant)))
        div.card { (tables::ranks(&session, &board, Detail::Full)) }
        (tables::paging(&with(&link, "bots", bots), part, board.next))
    };
    Ok(page(&session, &about, content))
}

/// Who is first on a board, in a sentence.
pub(super) fn leader(board: &Leaderboard) -> String {
    match board.rows.first() {
        Some(row) if row.rank == 1 => {
            format!("{} is first, with {}.", row.player, achievement(row.score, row.ranked_ms))
        }
        Some(row) => format!("The standings from rank {} on.", row.rank),
        None => "Nobody is on this board yet.".into(),
    }
}
