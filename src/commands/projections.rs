//! `list` and `leaderboard`.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use jiff::tz::TimeZone;
use tilereel_app::reports;
use tilereel_engine::projection::Summary;
use tilereel_plugin::View;
use tilereel_store::Filter;

use crate::arguments::{Leaderboard, List};
use crate::home::Home;
use crate::local::SystemCalendar;
use crate::output::{self, Output, Status, game_fields, splits_field};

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
        leaderboard.choices()?.leaderboard(&SystemCalendar).map_err(Error::from_boxed)?;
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
        fields.extend(splits_field(game));
        let tile_ms = query.rule_set.race().and_then(|tile| game.split_ms(tile));
        fields.extend(tile_ms.map(|ms| ("tile_ms".to_owned(), ms.into())));
        out.json(&fields)?;
    }
    Ok(Status::Success)
}
