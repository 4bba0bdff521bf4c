//! `list`, `leaderboard` and `stats`.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use jiff::tz::TimeZone;
use serde_json::json;
use tilereel_app::reports;
use tilereel_engine::projection::{RuleSetStats, StatsQuery, Summary};
use tilereel_plugin::View;
use tilereel_store::Filter;

use crate::arguments::{Leaderboard, List, Stats};
use crate::home::Home;
use crate::local::SystemCalendar;
use crate::output::{self, Output, Status, game_fields};

/// A long list is printed as tables of this many rows, so that it streams.
const PAGE: usize = 1000;

pub(super) fn list(
    list: List,
    player: Option<String>,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    let mut filter = Filter::default();
    (filter.game, filter.player) = (list.whose.game, list.whose.player.or(player));
    (filter.unfinished, filter.limit) = (list.unfinished, list.top);
    let mut print = |mut games: Vec<Summary>| -> Result<()> {
        home.mark_refereed(&mut games);
        if list.format.json {
            games.iter().try_for_each(|game| out.json(&game_fields(game)))?;
        } else {
            out.view(&id_first(reports::games(&games, &TimeZone::system())))?;
        }
        Ok(())
    };

    let (mut page, mut printed) = (Vec::new(), Ok(()));
    home.store.list(&filter, |game| {
        if page.len() == PAGE {
            printed = print(std::mem::take(&mut page));
        }
        page.push(game);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed?;
    match page.is_empty() {
        true if !list.format.json => {
            output::tell("There is no game to list. Start one with `tilereel play`.")
        }
        _ => print(page)?,
    }
    Ok(Status::Success)
}

/// On the command line the ID is what the next command needs.
fn id_first(mut table: tilereel_plugin::Table) -> View {
    let id = table.columns.iter().position(|column| column.title == "ID").unwrap_or(0);
    table.columns[..=id].rotate_right(1);
    table.rows.iter_mut().for_each(|row| row[..=id].rotate_right(1));
    let mut view = View::default();
    view.table = Some(table);
    view
}

pub(super) fn leaderboard(
    leaderboard: Leaderboard,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    let mut query =
        leaderboard.game.choices()?.leaderboard(&SystemCalendar).map_err(Error::from_boxed)?;
    (query.top, query.all) = (leaderboard.top, leaderboard.all);
    query.first_attempts &= !query.all;
    let mut games = home.store.leaderboard(&query)?;
    home.mark_refereed(&mut games);
    if !leaderboard.format.json {
        out.view(&reports::leaderboard(&query, &games, &TimeZone::system()))?;
        let mut warnings = View::default();
        warnings
            .text
            .extend((1..).zip(&games).filter_map(|(rank, game)| reports::warning(rank, game)));
        if !warnings.text.is_empty() {
            out.line("")?;
            out.view(&warnings)?;
        }
        return Ok(Status::Success);
    }
    for (rank, game) in (1u64..).zip(&games) {
        let mut fields = game_fields(game);
        fields.insert("rank".into(), rank.into());
        out.json(&fields)?;
    }
    Ok(Status::Success)
}

pub(super) fn stats(
    arguments: Stats,
    player: Option<String>,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    let mut query = StatsQuery::default();
    (query.game, query.player) = (arguments.whose.game, arguments.whose.player.or(player));
    query.mine = arguments.mine;
    let mut stats = home.store.stats(&query)?;
    home.mark_refereed(stats.rule_sets.iter_mut().filter_map(|set| set.best.as_mut()));
    if !arguments.format.json {
        out.view(&reports::statistics(&query, &stats, &TimeZone::system()))?;
        return Ok(Status::Success);
    }
    let rule_set = |set: &RuleSetStats| {
        output::object(json!({
            "game": set.rule_set.game(),
            "options": set.rule_set.options(),
            "games": set.games,
            "finished": set.finished,
            "wins": set.wins,
            "best_game": set.best.as_ref().map(game_fields),
        }))
    };
    out.json(&json!({
        "games": stats.games,
        "finished": stats.finished,
        "wins": stats.wins,
        "best": stats.best,
        "moves": stats.moves,
        "ms": stats.ms,
        "rule_sets": stats.rule_sets.iter().map(rule_set).collect::<Vec<_>>(),
    }))?;
    Ok(Status::Success)
}
