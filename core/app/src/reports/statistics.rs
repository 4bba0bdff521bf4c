//! Statistics as figures, charts and personal bests.

use jiff::tz::TimeZone;
use tilereel_engine::Kind;
use tilereel_engine::projection::{Milestone, Recent, RuleSetStats, Stats, StatsQuery};
use tilereel_plugin::{Chart, ChartKind, Column, Field, Point, Table, Tone, View, printable};

use super::{day, result};
use crate::{dates, words};

/// The statistics that `query` asks for.
pub fn statistics(query: &StatsQuery, stats: &Stats, zone: &TimeZone) -> View {
    let mut view = View::new("Statistics");
    view.subtitle = query.game.map_or("all games", Kind::name).into();
    if let Some(player) = &query.player {
        view.subtitle += &format!(", by {}", printable(player));
    }
    if query.mine {
        view.subtitle += ", your own";
    }
    view.fields = vec![
        Field::new("Highest score", stats.best),
        Field::new("Games", stats.games),
        Field::new("Finished", stats.finished),
        Field::new("Wins", stats.wins),
        Field::new("Win rate", format!("{}%", words::percent(stats.wins, stats.games))),
        Field::new("Total moves", stats.moves),
        Field::new("Total time", words::duration(stats.ms)),
    ];
    if stats.games == 0 {
        view.text.push("No game has been played yet. Bots' games do not count here.".into());
        if query.mine {
            view.text.push("Imported ones count if they came by `tilereel import --mine`.".into());
        }
        return view;
    }
    view.charts.push(scores(&stats.recent, zone));
    let played = |game: &Kind| -> u64 {
        stats.rule_sets.iter().filter(|set| set.rule_set.game() == *game).map(|set| set.games).sum()
    };
    let most_played = Kind::all().into_iter().rev().max_by_key(played);
    view.charts.extend(most_played.map(|game| milestones(game, &stats.milestones)));
    view.charts.retain(|chart| !chart.points.is_empty());
    view.table = Some(personal_bests(&stats.rule_sets, zone));
    view
}

fn scores(recent: &[Recent], zone: &TimeZone) -> Chart {
    let point = |game: &Recent| {
        let date = match game.day {
            Some(day) => dates::day(day, &TimeZone::UTC),
            None => dates::day_and_time(game.played, zone),
        };
        let mut point = Point::new(date, game.score, game.score.to_string());
        point.tone = if game.won { Tone::Good } else { Tone::Plain };
        point
    };
    Chart::new("Score over time", ChartKind::Series, recent.iter().map(point).collect())
}

fn milestones(game: Kind, all: &[Milestone]) -> Chart {
    let mut reached: Vec<&Milestone> =
        all.iter().filter(|milestone| milestone.game == game).collect();
    reached.sort_by_key(|milestone| std::cmp::Reverse(milestone.value));
    let label = reached.first().map_or("", |milestone| milestone.label);
    let bar = |milestone: &Milestone| {
        Point::new(
            milestone.value.to_string(),
            milestone.games,
            words::counted(milestone.games, "game"),
        )
    };
    Chart::new(
        format!("{label} reached in {game}"),
        ChartKind::Bars,
        reached.into_iter().map(bar).collect(),
    )
}

fn personal_bests(rule_sets: &[RuleSetStats], zone: &TimeZone) -> Table {
    let mut columns = vec![Column::text("Game")];
    columns.extend(["Ranked best", "Games", "Win rate"].map(Column::number));
    columns.extend(["By", "On"].map(Column::text));
    let row = |stats: &RuleSetStats| {
        let best = stats.best.as_ref();
        vec![
            stats.rule_set.to_string(),
            best.map(result).unwrap_or_default(),
            stats.games.to_string(),
            format!("{}%", words::percent(stats.wins, stats.games)),
            best.map(|best| printable(&best.player)).unwrap_or_default(),
            best.map(|best| day(best, zone)).unwrap_or_default(),
        ]
    };
    Table::new(columns, rule_sets.iter().map(row).collect())
}
