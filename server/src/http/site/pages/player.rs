//! A player's page: bests, a trend and games.

use maud::{Markup, html};
use tilereel_app::words::counted;
use tilereel_engine::Ranking;
use tilereel_plugin::{Chart, ChartKind, Point, Tone};
use tilereel_protocol::{Listing, Player, is_guest};

use super::layout::{About, page};
use super::words::{achievement, day, day_text, result, rule_set};
use super::{charts, tables};
use crate::error::Result;
use crate::http::extract::{Named, Parameters};
use crate::http::site::links::{Links, with};
use crate::http::site::session::Session;
use crate::referee::{GUEST_DAYS, Place, RANKS};

pub(in crate::http::site) async fn player(
    session: Session,
    Named(name): Named,
    mut query: Parameters,
) -> Result<Markup> {
    let (referee, links, part) = (&session.site.referee, session.links(), query.page()?);
    let player = referee.find_player(&name).await?;
    let games = referee.games_of(&player.name, session.player(), false, part).await?;
    let places = referee.places(&player).await?;
    let title_of = |place: &Place| rule_set(&place.game).to_string();
    let asked = places.iter().find(|place| query.0.get("trend") == Some(&title_of(place)));
    let chosen = asked.or(places.first()).map(|place| &place.game);
    let trend = match chosen {
        Some(best) => Some(trend(best, &referee.trend(best).await?)),
        None => None,
    };

    let link = links.player(&player.name);
    let tab = |place: &Place| {
        let link = with(&link, "trend", title_of(place)) + "#trend";
        (title_of(place), link, Some(place.game.id) == chosen.map(|game| game.id))
    };
    let about = About {
        title: player.name.clone(),
        description: description(&places),
        link: (!is_guest(&player.name)).then(|| link.clone()),
        picture: chosen.map(|game| game.id),
    };
    let content = html! {
        (heading(&player))
        @if let Some(trend) = &trend {
            section #bests { h2 { "Bests" } div.card { (bests(links, &places)) } }
            section #trend {
                h2 { "Trend" }
                @if places.len() > 1 { (tables::tabs("Game of the trend", places.iter().map(tab))) }
                div.card { (charts::chart(trend)) }
            }
        }
        section #games {
            h2 { "Games" }
            div.card {
                @if games.games.is_empty() {
                    p.empty { "There is no game here yet." }
                } @else {
                    (tables::games(&session, &games.games))
                }
            }
            (tables::paging(&link, part, games.next))
        }
    };
    Ok(page(&session, &about, content))
}

fn heading(player: &Player) -> Markup {
    html! {
        p.kicker { @if player.bot { "Program" } @else { "Player" } }
        h1 { bdi { (player.name) } }
        p.lead {
            @if is_guest(&player.name) {
                "A guest's games do not rank, and are kept for " (GUEST_DAYS) " days."
            } @else {
                "Joined on " (day(player.joined)) "."
            }
        }
        @if player.banned { p.notice data-tone="bad" { "A moderator has banned this account." } }
    }
}

fn description(places: &[Place]) -> String {
    let best = |Place { game, .. }: &Place| {
        format!("{} in {}", achievement(game.score, game.ranked_ms), rule_set(game))
    };
    let bests: Vec<String> = places.iter().take(3).map(best).collect();
    if bests.is_empty() {
        "No ranked game yet.".into()
    } else {
        format!("Bests: {}.", bests.join("; "))
    }
}

fn bests(links: &Links, places: &[Place]) -> Markup {
    html! {
        table.list {
            thead { tr {
                th scope="col" { "Game" }
                th.number scope="col" { "Best" }
                th.number scope="col" { "Rank" }
                th.number.wide-only scope="col" { "Date" }
            } }
            tbody {
                @for Place { game, rank } in places {
                    @let board = with(&links.leaderboard(&rule_set(game)), "bots", game.bot);
                    tr {
                        td { a href=(board) { (rule_set(game)) } }
                        td.number { a.result href=(links.game(game.id, "")) { (result(game)) } }
                        td.number { @if let Some(rank) = rank { (rank) } @else { "past " (RANKS) } }
                        td.number.wide-only { (day(game.played)) }
                    }
                }
            }
        }
    }
}

/// The `latest` results on the leaderboard of `best`, which is marked if it is among them.
fn trend(best: &Listing, latest: &[Listing]) -> Chart {
    let point = |game: &Listing| {
        let value = game.ranked_ms.unwrap_or(game.score);
        let mut point = Point::new(day_text(game.played), value, result(game));
        if game.id == best.id {
            point.tone = Tone::Good;
        }
        point
    };
    let (games, rule_set) = (counted(latest.len() as u64, "result"), rule_set(best));
    let way = if rule_set.ranking() == Ranking::Time { "; lower is better" } else { "" };
    let title = format!("The last {games} in {rule_set}{way}");
    Chart::new(title, ChartKind::Series, latest.iter().map(point).collect())
}
