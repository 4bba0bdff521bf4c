//! The list of contests, and the page of one.

use maud::{Markup, html};
use tilereel_app::words::{capitalised, counted};
use tilereel_engine::RuleSet;
use tilereel_protocol::{Contest, Contests, Period};

use super::layout::{About, page};
use super::leaderboard::leader;
use super::tables::{self, Detail};
use super::words::{moment, ranked_by, span};
use crate::error::Result;
use crate::http::extract::{Named, Parameters};
use crate::http::site::links::{Links, with};
use crate::http::site::session::Session;
use crate::referee::BoardChoice;

pub(in crate::http::site) async fn contests(
    session: Session,
    mut query: Parameters,
) -> Result<Markup> {
    let (part, link) = (query.page()?, session.links().to("/contests"));
    let contests = session.site.referee.contests(session.account(), part).await?;
    let about = About {
        title: "Contests".into(),
        description: "A contest has one game, a deadline and a leaderboard of its own.".into(),
        link: Some(link.clone()),
        picture: None,
    };
    let content = html! {
        h1 { (about.title) }
        p.lead { (about.description) }
        div.card { (contest_list(session.links(), &contests)) }
        (tables::paging(&link, part, contests.next))
    };
    Ok(page(&session, &about, content))
}

pub(super) fn contest_list(links: &Links, list: &Contests) -> Markup {
    html! {
        @if list.contests.is_empty() {
            p.empty { "No contest has been announced." }
        } @else {
            table.list {
                thead { tr {
                    th scope="col" { "Contest" }
                    th scope="col" { "Game" }
                    th.number scope="col" { "Time" }
                } }
                tbody {
                    @for contest in &list.contests {
                        tr {
                            td.name { a href=(links.contest(&contest.name)) { bdi { (contest.name) } } }
                            td { (rule_set(contest)) }
                            td.number.time.open[contest.open] { (time_left(contest, list.now)) }
                        }
                    }
                }
            }
        }
    }
}

pub(in crate::http::site) async fn contest(
    session: Session,
    Named(name): Named,
    mut query: Parameters,
) -> Result<Markup> {
    let (referee, links) = (&session.site.referee, session.links());
    let (bots, part, round) = (query.flag("bots")?, query.page()?, query.number("round")?);
    let contest = referee.contest(&name, session.account()).await?;
    let board = referee.leaderboard(BoardChoice::Contest { name, round }, bots, part).await?;
    let (rule_set, time_left) = (rule_set(&contest), time_left(&contest, referee.clock.now()));
    let link = links.contest(&contest.name);
    let shown_round = board.contest.as_ref().and_then(|it| it.round);
    let shown_link = shown_round.iter().fold(link.clone(), |link, it| with(&link, "round", it));
    let about = About {
        title: format!("The contest {}", contest.name),
        description: format!(
            "{}, {time_left}. {}",
            capitalised(&rule_set.to_string()),
            leader(&board)
        ),
        link: Some(link.clone()),
        picture: board.rows.first().map(|row| row.id),
    };
    let content = html! {
        header.spread {
            div {
                p.kicker { "Contest" }
                h1 { bdi { (contest.name) } }
                p.lead.open[contest.open] { (capitalised(&time_left)) }
            }
            @if contest.open { (entry(&session, &contest)) }
        }
        dl.fields.wordy {
            div { dt { "Game" } dd { a href=(links.leaderboard(&rule_set)) { (rule_set) } } }
            div { dt { "Ranked by" } dd { (ranked_by(&rule_set)) } }
            div { dt { "Attempts" } dd { (attempts(&contest)) } }
            div { dt { "Opens" } dd { (moment(contest.opens)) } }
            div { dt { "Closes" } dd { (moment(contest.closes)) } }
            @if let Some(period) = contest.every {
                div {
                    dt { "Repeats" }
                    dd { @match period { Period::Day => "Every day", Period::Week => "Every week" } }
                }
            }
        }
        p.muted {
            "An attempt counts from its start, and ends with the score that it has when the "
            "contest closes. Each has tiles or pieces of its own."
        }
        div.spread {
            h2 { "Standings" @if let Some(round) = shown_round { " of round " (round) } }
            (tables::people_or_programs(&shown_link, bots))
        }
        div.card { (tables::ranks(&session, &board, Detail::Full)) }
        (tables::paging(&with(&shown_link, "bots", bots), part, board.next))
        @if let (Some(shown), Some(coming)) = (shown_round, contest.round) {
            nav.paging aria-label="Rounds" {
                @for round in [shown - 1, shown + 1] {
                    @if (1..=coming).contains(&round) {
                        a.button href=(with(&link, "round", round)) { "Round " (round) }
                    }
                }
            }
        }
    };
    Ok(page(&session, &about, content))
}

/// The way into an open contest.
fn entry(session: &Session, contest: &Contest) -> Markup {
    let links = session.links();
    html! {
        @if session.account().is_none() {
            a.button.primary href=(with(&links.to("/account"), "contest", &contest.name)) {
                "Pick a name to enter"
            }
        } @else if contest.attempts_left == Some(0) {
            p.muted { "You have used every attempt." }
        } @else {
            form.inline method="post" action=(links.to("/play")) {
                input type="hidden" name="contest" value=(contest.name);
                button.primary { "Start an attempt" }
            }
        }
    }
}

fn rule_set(contest: &Contest) -> RuleSet {
    RuleSet::new(contest.game, &contest.options)
}

fn time_left(contest: &Contest, now: u64) -> String {
    if contest.open {
        format!("{} left", span(contest.closes.saturating_sub(now)))
    } else if now < contest.opens {
        format!("opens in {}", span(contest.opens - now))
    } else {
        "closed".into()
    }
}

fn attempts(contest: &Contest) -> String {
    match (contest.attempts, contest.attempts_left) {
        (None, _) => "Any number".into(),
        (Some(all), Some(left)) if contest.open => format!("{left} of {all} left"),
        (Some(all), _) => counted(all.into(), "attempt"),
    }
}
