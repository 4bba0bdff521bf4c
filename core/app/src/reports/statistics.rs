//! Statistics as figures, charts and personal bests.

use jiff::tz::TimeZone;
use tilereel_engine::projection::{Averages, Reached, Recent, RuleSetStats, Stats, StatsQuery};
use tilereel_engine::{Kind, Ranking};
use tilereel_plugin::{Chart, ChartKind, Column, Field, Point, Table, Tone, View, printable};

use super::{day, drop_columns_to_fit, remove_column, result};
use crate::ports::Calendar;
use crate::{dates, words};

/// The statistics that `query` asks for.
pub fn statistics(query: &StatsQuery, stats: &Stats, calendar: &dyn Calendar) -> View {
    let mut view = View::new("Statistics");
    view.subtitle = subtitle(query, stats);
    view.fields = figures(stats, calendar.now_ms());
    // Results of different rule sets do not compare, so the charts keep to one.
    let Some(most_played) = stats.rule_sets.iter().rev().max_by_key(|set| set.games) else {
        view.text.push("No game has been played yet. Bots' games do not count here.".into());
        if query.mine {
            view.text.push("Imported ones count if they came by `tilereel import --mine`.".into());
        }
        return view;
    };
    let zone = calendar.time_zone();
    view.charts = vec![trend(most_played, &zone), shares(most_played, stats)];
    view.charts.retain(|chart| !chart.points.is_empty());
    view.table = Some(rule_sets(stats, &zone));
    view
}

fn subtitle(query: &StatsQuery, stats: &Stats) -> String {
    let mut subtitle = query.game.map_or("all games", Kind::name).to_owned();
    match &stats.rule_sets[..] {
        [only] if !query.options.is_empty() => subtitle = only.rule_set.to_string(),
        _ => {
            for (name, value) in query.options.iter() {
                subtitle += &printable(&format!(", {name} {value}"));
            }
        }
    }
    if let Some(player) = &query.player {
        subtitle += &format!(", by {}", printable(player));
    }
    if query.mine {
        subtitle += ", your own";
    }
    subtitle
}

fn figures(stats: &Stats, now_ms: u64) -> Vec<Field> {
    let mut fields = vec![
        Field::new("Highest score", stats.best),
        Field::new("Games", stats.games),
        Field::new("Finished", stats.finished),
        Field::new("Wins", stats.wins),
        Field::new("Win rate", share(stats.wins, stats.games)),
        Field::new("Total moves", stats.moves),
        Field::new("Total time", words::duration(stats.ms)),
    ];
    if stats.dailies.days > 0 {
        let (current, longest) = (stats.dailies.current(now_ms), stats.dailies.longest);
        fields.push(Field::new("Daily streak", words::counted(current, "day")));
        fields.push(Field::new("Longest streak", words::counted(longest, "day")));
    }
    if stats.assisted.wins > 0 {
        fields.push(Field::new("Wins with undo/hint", stats.assisted.wins));
    }
    if stats.practice.games > 0 {
        fields.push(Field::new("Practice games", stats.practice.games));
        fields.push(Field::new("Practice wins", stats.practice.wins));
    }
    fields
}

/// A percentage that is 0 only for none, and 100 only for all.
fn share(part: u64, whole: u64) -> String {
    match words::percent(part, whole) {
        0 if part > 0 => "<1%".into(),
        100 if part < whole => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

fn is_race(set: &RuleSetStats) -> bool {
    set.rule_set.ranking() == Ranking::Time
}

/// A score, or a time in milliseconds, by what the rule set ranks by.
fn written(result: u64, set: &RuleSetStats) -> String {
    if is_race(set) { words::tenths(result) } else { result.to_string() }
}

fn trend(set: &RuleSetStats, zone: &TimeZone) -> Chart {
    let point = |(game, mean): (Recent, u64)| {
        let date = match game.day {
            Some(day) => dates::day(day, &TimeZone::UTC),
            None => dates::day(game.played, zone),
        };
        let mut point = Point::new(date, mean, written(mean, set));
        point.tone = if game.won && !is_race(set) { Tone::Good } else { Tone::Plain };
        point
    };
    let title = format!("{} trend, {}", if is_race(set) { "Time" } else { "Score" }, set.rule_set);
    Chart::new(title, ChartKind::Series, set.trend().into_iter().map(point).collect())
}

/// The share of games that reach each tile, down to the largest that all do.
fn shares(set: &RuleSetStats, stats: &Stats) -> Chart {
    if !set.rule_set.game().has_tiles() {
        return milestones(set.rule_set.game(), stats);
    }
    let common = set.tiles.iter().rposition(|tile| tile.games == tile.out_of).unwrap_or(0);
    let bar = |tile: &Reached| {
        Point::new(tile.tile.to_string(), tile.games, share(tile.games, tile.out_of))
    };
    let bars = set.tiles[common..].iter().rev().map(bar).collect();
    Chart::new(format!("Tiles reached, {}", set.rule_set), ChartKind::Bars, bars)
}

/// In a game without tiles: how many games stand at each value of its figure, such as the level.
fn milestones(game: Kind, stats: &Stats) -> Chart {
    let reached = || stats.milestones.iter().rev().filter(|milestone| milestone.game == game);
    let bars = reached()
        .map(|it| Point::new(it.value.to_string(), it.games, words::counted(it.games, "game")));
    let label = reached().next().map_or("", |milestone| milestone.label);
    Chart::new(format!("{label} reached in {game}"), ChartKind::Bars, bars.collect())
}

fn rule_sets(stats: &Stats, zone: &TimeZone) -> Table {
    let mut columns = vec![Column::text("Game")];
    let numbers = ["Games", "Win rate", "Mean", "Median", "Ranked best", "Practice"];
    columns.extend(numbers.map(Column::number));
    columns.extend(["By", "On"].map(Column::text));
    let row = |set: &RuleSetStats| {
        let (best, results) =
            (set.best.as_ref(), if is_race(set) { set.times } else { set.scores });
        let average = |of: fn(&Averages) -> f64| {
            results.map(|results| written(of(&results).round() as u64, set)).unwrap_or_default()
        };
        vec![
            set.rule_set.to_string(),
            set.games.to_string(),
            if set.games > 0 { share(set.wins, set.games) } else { String::new() },
            average(Averages::mean),
            average(Averages::median),
            best.map(result).unwrap_or_default(),
            set.practice.games.to_string(),
            best.map(|best| printable(&best.player)).unwrap_or_default(),
            best.map(|best| day(best, zone)).unwrap_or_default(),
        ]
    };
    let mut table = Table::new(columns, stats.rule_sets.iter().map(row).collect());
    if stats.practice.games == 0 {
        remove_column(&mut table, "Practice");
    }
    drop_columns_to_fit(&mut table, ["On", "By", "Practice"]);
    table
}
