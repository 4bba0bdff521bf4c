//! A referee's lists as views. Every text in them is a stranger's.

use jiff::tz::TimeZone;
use tilereel_engine::{Kind, Options, Ranking, RuleSet};
use tilereel_plugin::{Column, Table, View, printable};
use tilereel_protocol::{Contest, Contests, Leaderboard, Listing, Row};

use crate::{dates, words};

/// A leaderboard, with each player's best game.
pub fn leaderboard(board: &Leaderboard, zone: &TimeZone) -> View {
    let rule_set = rule_set(board.game, &board.options);
    let mut view = View::new("Online high scores");
    view.subtitle = printable(&rule_set.to_string());
    if let Some(contest) = &board.contest {
        let closes = dates::day_and_time(contest.closes, zone);
        view.subtitle += &format!(", contest {} until {closes}", printable(&contest.name));
    }
    view.subtitle += if board.bots { ", programs" } else { ", people" };

    let figure = board.game.figures().first();
    let mut columns = vec![Column::number("Rank"), Column::text("Name"), Column::number("Score")];
    columns.extend([Column::text("Won"), Column::number("Moves")]);
    columns.extend(figure.map(|figure| Column::number(figure.label)));
    columns.extend([Column::number("Time"), Column::text("Date"), Column::text("ID")]);
    let time = if rule_set.ranking() == Ranking::Time { words::race_time } else { words::duration };
    let row = |game: &Row| {
        let mut row = vec![game.rank.to_string(), printable(&game.player), game.score.to_string()];
        row.extend([words::yes_or_no(game.won).into(), game.moves.to_string()]);
        let value = |name| game.results.get(name).and_then(|value| value.as_u64()).unwrap_or(0);
        row.extend(figure.map(|figure| value(figure.name).to_string()));
        row.extend([time(game.ms), dates::day(game.finished, zone), game.id.to_string()]);
        row
    };
    let empty = "No finished game is on this board yet.";
    with_table(view, columns, board.rows.iter().map(row), empty)
}

/// The contests, with how long each has left.
pub fn contests(contests: &Contests, zone: &TimeZone) -> View {
    let columns = ["Contest", "Game", "State", "Closes", "Attempts"].map(Column::text).into();
    let row = |contest: &Contest| {
        let state = if contest.open {
            format!("open for {}", words::span(contest.closes.saturating_sub(contests.now)))
        } else if contests.now < contest.opens {
            format!("opens in {}", words::span(contest.opens - contests.now))
        } else {
            "closed".into()
        };
        let attempts = match (contest.attempts, contest.attempts_left) {
            (None, _) => "any number".into(),
            (Some(all), Some(left)) => format!("{left} of {all} left"),
            (Some(all), None) => all.to_string(),
        };
        let game = printable(&rule_set(contest.game, &contest.options).to_string());
        vec![
            printable(&contest.name),
            game,
            state,
            dates::day_and_time(contest.closes, zone),
            attempts,
        ]
    };
    let rows = contests.contests.iter().map(row);
    with_table(View::new("Contests"), columns, rows, "This referee has no contest yet.")
}

/// Games that are not over.
pub fn games(title: &str, games: &[Listing], zone: &TimeZone) -> View {
    let mut columns = vec![Column::text("Game"), Column::text("Player")];
    columns.extend(["Score", "Moves"].map(Column::number));
    columns.extend(["Contest", "Played", "ID"].map(Column::text));
    let row = |game: &Listing| {
        vec![
            printable(&rule_set(game.game, &game.options).to_string()),
            printable(&game.player),
            game.score.to_string(),
            game.moves.to_string(),
            printable(game.contest.as_deref().unwrap_or_default()),
            dates::day_and_time(game.played, zone),
            game.id.to_string(),
        ]
    };
    with_table(View::new(title), columns, games.iter().map(row), "There is no such game now.")
}

fn rule_set(game: Kind, options: &Options) -> RuleSet {
    RuleSet::new(game, &game.complete(options).unwrap_or_default())
}

fn with_table(
    mut view: View,
    columns: Vec<Column>,
    rows: impl Iterator<Item = Vec<String>>,
    if_empty: &str,
) -> View {
    let rows: Vec<Vec<String>> = rows.collect();
    if rows.is_empty() {
        view.text.push(if_empty.into());
    } else {
        view.table = Some(Table::new(columns, rows));
    }
    view
}
