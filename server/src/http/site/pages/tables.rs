//! Leaderboards and lists of games, as several pages show them.

use maud::{Markup, html};
use tilereel_app::words::{duration, race_time};
use tilereel_engine::{Ranking, RuleSet};
use tilereel_protocol::{Leaderboard, Listing};

use super::words::{day, ranked_by, result, rule_set};
use crate::http::site::links::{self, Links, with};
use crate::http::site::session::Session;
use crate::storage::Page;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Brief,
    Full,
}

pub(super) fn player_link(links: &Links, name: &str) -> Markup {
    html! { a.player href=(links.player(name)) { bdi { (name) } } }
}

pub(super) fn ranks(session: &Session, board: &Leaderboard, detail: Detail) -> Markup {
    let (links, rule_set) = (session.links(), RuleSet::new(board.game, &board.options));
    let (is_full, by_time) = (detail == Detail::Full, rule_set.ranking() == Ranking::Time);
    let figure = board.game.figures().first();
    html! {
        @if board.rows.is_empty() {
            p.empty { "Nobody is on this board yet." }
        } @else {
            table.list {
                thead { tr {
                    th.rank scope="col" { "#" }
                    th scope="col" { "Player" }
                    th.number scope="col" { (ranked_by(&rule_set)) }
                    @if is_full {
                        @if let Some(figure) = figure { th.number scope="col" { (figure.label) } }
                        th.number.wide-only scope="col" { "Moves" }
                        th.number.wide-only scope="col" { @if by_time { "Score" } @else { "Time" } }
                        th.number.wide-only scope="col" { "Date" }
                    }
                } }
                tbody {
                    @for row in &board.rows {
                        tr.own[session.is(&row.player)] {
                            td.rank { span data-rank=(row.rank) { (row.rank) } }
                            td.name { (player_link(links, &row.player)) }
                            td.number { a.result href=(links.game(row.id, "")) {
                                @if by_time { (race_time(row.ms)) } @else { (row.score) }
                            } }
                            @if is_full {
                                @if let Some(figure) = figure {
                                    td.number { @if let Some(it) = row.results.get(figure.name) { (it) } }
                                }
                                td.number.wide-only { (row.moves) }
                                td.number.wide-only {
                                    @if by_time { (row.score) } @else { (duration(row.ms)) }
                                }
                                td.number.wide-only { (day(row.finished)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Games of many players that are being played.
pub(super) fn live_games(links: &Links, games: &[Listing]) -> Markup {
    html! {
        @if games.is_empty() {
            p.empty { "Nobody is playing just now." }
        } @else {
            table.list {
                thead { tr {
                    th scope="col" { "Player" }
                    th scope="col" { "Game" }
                    th.number scope="col" { "Score" }
                    th.number.wide-only scope="col" { "Moves" }
                    th scope="col" { span.visually-hidden { "Link" } }
                } }
                tbody {
                    @for game in games {
                        tr {
                            td.name { (player_link(links, &game.player)) }
                            td { (rule_set(game)) }
                            td.number { (game.score) }
                            td.number.wide-only { (game.moves) }
                            td.number { a.live href=(links.game(game.id, "")) { "Watch" } }
                        }
                    }
                }
            }
        }
    }
}

/// Games of one player.
pub(super) fn games(session: &Session, games: &[Listing]) -> Markup {
    let links = session.links();
    html! {
        table.list {
            thead { tr {
                th scope="col" { "Game" }
                th.number scope="col" { "Result" }
                th.number.wide-only scope="col" { "Moves" }
                th.number.wide-only scope="col" { "Date" }
                th scope="col" { span.visually-hidden { "Link" } }
            } }
            tbody {
                @for game in games {
                    tr {
                        td {
                            (rule_set(game))
                            @if let Some(contest) = &game.contest {
                                " " a.tag href=(links.contest(contest)) { bdi { (contest) } }
                            }
                            @if game.hidden { " " span.tag { "hidden" } }
                        }
                        td.number { (result(game)) }
                        td.number.wide-only { (game.moves) }
                        td.number.wide-only { (day(game.played)) }
                        td.number {
                            @if game.over {
                                a href=(links.game(game.id, "")) { "Replay" }
                            } @else if session.is(&game.player) {
                                a href=(links.game(game.id, "/play")) { "Continue" }
                            } @else {
                                a href=(links.game(game.id, "")) { "Unfinished" }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The links from one `page` of the list at `link` to its neighbours.
pub(super) fn paging(link: &str, page: Page, next: Option<u32>) -> Markup {
    let at = |offset: u32| with(&with(link, "offset", offset), "limit", page.limit);
    html! {
        @if page.offset > 0 || next.is_some() {
            nav.paging aria-label="Pages" {
                @if page.offset > 0 {
                    a.button rel="prev" href=(at(page.offset.saturating_sub(page.limit))) { "Previous" }
                }
                @if let Some(next) = next { a.button rel="next" href=(at(next)) { "Next" } }
            }
        }
    }
}

/// Links of which one is to this page.
pub(super) fn tabs(label: &str, tabs: impl IntoIterator<Item = (String, String, bool)>) -> Markup {
    html! {
        nav.tabs aria-label=(label) {
            @for (text, link, is_current) in tabs {
                a href=(link) aria-current=[is_current.then_some("page")] { (text) }
            }
        }
    }
}

/// The choice between the people and the programs of the leaderboard at `link`.
pub(super) fn people_or_programs(link: &str, bots: bool) -> Markup {
    let programs = ("Programs".into(), with(link, "bots", true), bots);
    tabs("Players", [("People".into(), link.into(), !bots), programs])
}

pub(super) fn play_button(links: &Links, rule_set: &RuleSet, label: &str, main: bool) -> Markup {
    html! {
        form.inline method="post" action=(links.to("/play")) {
            @for (name, value) in links::parameters(rule_set) {
                input type="hidden" name=(name) value=(value);
            }
            button.primary[main] { (label) }
        }
    }
}
