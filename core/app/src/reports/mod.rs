//! Projections as views. The screens and the commands show the same ones.

mod annotations;
pub(crate) mod chances;
mod course;
pub mod history;
pub mod online;
mod review;
mod statistics;

use jiff::tz::TimeZone;
use tilereel_engine::projection::{LeaderboardQuery, Origin, Summary};
use tilereel_engine::{Header, Mark, Ranking, RuleSet};
use tilereel_plugin::{Column, Field, Table, View, printable};
use unicode_width::UnicodeWidthStr;

pub(crate) use annotations::Annotations;
pub use chances::analysis;
pub use review::review;
pub use statistics::statistics;

use crate::{dates, words};

/// The widest table that a terminal of 80 columns shows whole, and the space between its columns.
const PAGE_WIDTH: usize = 79;
const GAP: usize = 2;

/// A table of `games`, one a row.
pub fn games(games: &[Summary], zone: &TimeZone) -> Table {
    let columns = vec![
        Column::text("Game"),
        Column::number("Result"),
        Column::text("Player"),
        Column::text("Played"),
        Column::text("State"),
        Column::text("From"),
        Column::number("Moves"),
        Column::text("ID"),
        Column::text("Notes"),
    ];
    Table::new(columns, games.iter().map(|game| game_row(game, zone)).collect())
}

pub(crate) fn game_row(game: &Summary, zone: &TimeZone) -> Vec<String> {
    vec![
        game.rule_set().to_string(),
        result(game),
        printable(&game.player),
        date(game, zone),
        state(game).into(),
        origin(game).into(),
        game.outcome.moves.to_string(),
        id(game),
        game.marks.to_string(),
    ]
}

/// A game in one line.
pub fn in_brief(game: &Summary) -> String {
    let (score, moves) = (game.outcome.score, words::counted(game.outcome.moves, "move"));
    let figure = game.game.figures().iter().zip(&game.outcome.figures).next();
    let figure =
        figure.map(|(figure, value)| format!("{} {value}, ", figure.name)).unwrap_or_default();
    let player = printable(&game.player);
    format!("{} by {player}, score {score}, {moves}, {figure}{}.", game.rule_set(), state(game))
}

/// Where a game stands, in a word or two.
pub fn state(game: &Summary) -> &'static str {
    match (game.outcome.over, game.outcome.won) {
        (false, _) => "unfinished",
        (true, true) => "won",
        (true, false) => "over",
    }
}

/// Where a stored game came from, or that a referee vouches for it.
fn origin(game: &Summary) -> &'static str {
    match game.origin {
        _ if game.refereed => "refereed",
        Some(Origin::Played) => "here",
        Some(Origin::Mine) => "mine",
        Some(_) => "imported",
        None => "",
    }
}

/// The leaderboard that `query` asks for, whose rows are `games`. The rank of a game that has
/// a [warning] is marked with `!`.
pub fn leaderboard(query: &LeaderboardQuery, games: &[Summary], zone: &TimeZone) -> View {
    let mut view = View::new("High scores");
    view.subtitle = query.rule_set.to_string();
    let daily = query.seed.as_deref().and_then(Header::day_of);
    match (&query.seed, daily) {
        (_, Some(day)) => view.subtitle += &format!(", daily game of {} (UTC)", printable(day)),
        (Some(seed), None) => view.subtitle += &format!(", seed {}", printable(seed)),
        (None, None) => {}
    }
    if query.first_attempts {
        view.subtitle += ", first attempts";
    }
    if query.all {
        view.subtitle += ", unranked games too";
    }
    if games.is_empty() {
        view.text.push(match query.rule_set.race() {
            Some(tile) => format!("No game with times has reached {tile} on this board yet."),
            None => "No finished game is on this board yet.".into(),
        });
        if !query.all {
            let seeded = if query.seed.is_some() { "" } else { ", a chosen seed" };
            view.text
                .push(format!("Games with an undo, a hint{seeded} or a bot are not ranked here."));
        }
        return view;
    }

    // The daily game changes at midnight in UTC, so its board keeps to that day.
    let (zone, date) =
        if daily.is_some() { (&TimeZone::UTC, "Date (UTC)") } else { (zone, "Date") };
    let is_race = query.rule_set.ranking() == Ranking::Time;
    let mut columns = vec![Column::number("Rank"), Column::text("Name"), Column::number("Score")];
    columns.extend([Column::text("Won"), Column::number("Moves")]);
    columns.extend(query.rule_set.game().figures().first().map(|it| Column::number(it.label)));
    let tile = query.rule_set.race();
    let time = tile.map_or("Time".into(), |tile| format!("Time to {tile}"));
    columns.extend([Column::number(time), Column::text(date), Column::text("From")]);
    columns.extend(query.all.then(|| Column::text("Notes")));
    columns.push(Column::text("ID"));
    let row = |(index, game): (usize, &Summary)| {
        let outcome = &game.outcome;
        let flag = if game.warnings.is_empty() { "" } else { "! " };
        let mut row = vec![
            format!("{flag}{}", index + 1),
            printable(&game.player),
            outcome.score.to_string(),
        ];
        row.extend([words::yes_or_no(outcome.won).into(), outcome.moves.to_string()]);
        row.extend(outcome.figures.first().map(u64::to_string));
        let ms = time_in(&query.rule_set, game);
        row.push(if is_race { words::race_time(ms) } else { words::duration(ms) });
        row.extend([day(game, zone), origin(game).into()]);
        row.extend(query.all.then(|| game.marks.to_string()));
        row.push(id(game));
        row
    };
    let mut table = Table::new(columns, games.iter().enumerate().map(row).collect());
    let figure = query.rule_set.game().figures().first().map(|figure| figure.label);
    if tile.is_some() {
        // They are about the whole game, which may have gone on past the tile.
        remove_column(&mut table, "Won");
        remove_column(&mut table, "Moves");
    }
    drop_columns_to_fit(&mut table, ["Won", "Moves"].into_iter().chain(figure));
    view.table = Some(table);
    view
}

/// What the audit has against the game at `rank` of a leaderboard.
pub fn warning(rank: usize, game: &Summary) -> Option<String> {
    (!game.warnings.is_empty())
        .then(|| format!("Warning on rank {rank}: {}", game.warnings.join(" ")))
}

/// The time of `game` as it counts in `rule_set`: up to the tile of a race, or else all of it.
fn time_in(rule_set: &RuleSet, game: &Summary) -> u64 {
    rule_set.race().and_then(|tile| game.split_ms(tile)).unwrap_or(game.outcome.ms)
}

/// Removes those columns, in that order, for as long as the table is wider than a page.
fn drop_columns_to_fit<'a>(table: &mut Table, titles: impl IntoIterator<Item = &'a str>) {
    for title in titles {
        if table_width(table) > PAGE_WIDTH {
            remove_column(table, title);
        }
    }
}

fn table_width(table: &Table) -> usize {
    let widths = table.columns.iter().enumerate().map(|(index, column)| {
        table.rows.iter().map(|row| row[index].width()).fold(column.title.width(), usize::max)
    });
    widths.map(|width| width + GAP).sum::<usize>() - GAP
}

fn remove_column(table: &mut Table, title: &str) {
    if let Some(index) = table.columns.iter().position(|column| column.title == title) {
        table.columns.remove(index);
        table.rows.iter_mut().for_each(|row| drop(row.remove(index)));
    }
}

/// What a game is ranked by: its score, or the time of a race that was won.
fn result(game: &Summary) -> String {
    match game.rule_set().ranking() {
        Ranking::Time if game.outcome.won => words::race_time(game.outcome.ms),
        _ => game.outcome.score.to_string(),
    }
}

/// The best of the rule set, which an unmarked game in progress may already be.
pub(crate) fn best_field(game: &Summary, best: Option<&Summary>) -> Field {
    let rule_set = game.rule_set();
    let value = match rule_set.ranking() {
        Ranking::Time => best.map_or("none".into(), |it| words::race_time(time_in(&rule_set, it))),
        _ => {
            let own = if game.marks.is_empty() { game.outcome.score } else { 0 };
            own.max(best.map_or(0, |best| best.outcome.score)).to_string()
        }
    };
    Field::new("Best", value)
}

/// The lines that stay on the terminal after a game.
pub(crate) fn farewell(game: &Summary) -> String {
    let (id, moves) = (id(game), words::counted(game.outcome.moves, "move"));
    let standing = format!("{}, score {} in {moves}", game.rule_set(), game.outcome.score);
    if game.outcome.over || game.marks.has(Mark::Bot) {
        format!("Saved: {standing}.\nTo watch it: tilereel replay {id}")
    } else {
        format!("Saved: {standing}.\nTo go on: tilereel continue {id}")
    }
}

/// A game's seed, unless it is random and the game unfinished: whoever knows it can look ahead.
pub fn visible_seed(game: &Summary) -> Option<&str> {
    let is_known = game.marks.has(Mark::Seeded);
    game.seed.as_deref().filter(|_| game.outcome.over || is_known)
}

fn id(game: &Summary) -> String {
    game.id.map(String::from).unwrap_or_default()
}

fn date(game: &Summary, zone: &TimeZone) -> String {
    match (game.played_day(), game.played) {
        (None, Some(played)) => dates::day_and_time(played, zone),
        _ => day(game, zone),
    }
}

fn day(game: &Summary, zone: &TimeZone) -> String {
    match (game.played_day(), game.played) {
        // A file that gives only a day means that day in every zone.
        (Some(day), _) => dates::day(day, &TimeZone::UTC),
        (None, played) => played.map(|played| dates::day(played, zone)).unwrap_or_default(),
    }
}
