//! A review as figures, charts and a table of mistakes.

use tilereel_coach::{BlocksReview, Cause, Grade, Mistake, Odds, Review, TilesReview};
use tilereel_engine::Log;
use tilereel_engine::projection::Summary;
use tilereel_engine::tiles::Direction;
use tilereel_plugin::{Chart, ChartKind, Column, Field, Point, Table, Tone, View, printable};

use super::chances::{self, FAULT, marked};
use super::course::course;
use crate::games::tiles::word;
use crate::numbering::Numbering;
use crate::ports::{Failure, Ports};
use crate::{new_game, words};

/// The `review` of `log`. Its table has a row for each mistake, in order.
pub fn review(review: &Review, log: &Log, ports: &Ports) -> Result<View, Failure> {
    let game = Summary::of(log)?;
    let mut view = View::new("Review");
    view.subtitle = format!(
        "{}, by {}, score {}",
        game.rule_set(),
        printable(&game.player),
        game.outcome.score
    );
    let numbering = Numbering::of(log);
    match review {
        Review::Tiles(review) => tiles(&mut view, review, &numbering),
        Review::Blocks(review) => blocks(&mut view, review, &numbering, &best_splits(&game, ports)),
    }
    view.table.take_if(|table| table.rows.is_empty());
    Ok(view)
}

fn tiles(view: &mut View, review: &TilesReview, numbering: &Numbering) {
    let count = |grade: Grade, label| {
        let graded = review.mistakes.iter().filter(|mistake| mistake.grade == grade);
        Field::new(marked(grade, label), graded.count())
    };
    view.fields = vec![
        Field::new("Accuracy", format!("{:.1}%", review.accuracy)),
        count(Grade::Blunder, "Blunders"),
        count(Grade::Mistake, "Mistakes"),
        count(Grade::Inaccuracy, "Inaccuracies"),
        Field::new("Unlucky tiles", review.bad_luck.len()),
    ];
    view.text.push(turning_point(review, numbering));
    view.text.extend(review.method.map(chances::whose));
    view.charts.push(course(review, numbering).0);

    let mut columns = columns(&["Grade", "Played", "Better"]);
    columns.extend(review.method.map(|_| Column::number("Cost")));
    columns.push(Column::text("Why"));
    let row = |mistake: &Mistake| {
        let choice = review.choice(mistake.at);
        let slide = |code: char| {
            let chance = choice.zip(Direction::from_code(code as u8));
            match chance.and_then(|(choice, direction)| choice.chance(direction)) {
                Some(chance) => format!("{} {:.0}%", word(code as u8), 100.0 * chance),
                None => word(code as u8).into(),
            }
        };
        // The figures above explain the symbols, and the reason needs the room.
        let grade = if choice.is_some() { String::new() } else { mistake.grade.to_string() };
        let mut row = vec![numbering.after(mistake.at).to_string()];
        row.push(marked(mistake.grade, &grade).trim_end().into());
        row.extend([slide(mistake.played), slide(mistake.best)]);
        row.extend(choice.map(|choice| chances::points(choice.cost)));
        row.push(mistake.reason.map(|reason| reason.to_string()).unwrap_or_default());
        row
    };
    view.table = Some(Table::new(columns, review.mistakes.iter().map(row).collect()));
}

fn turning_point(review: &TilesReview, numbering: &Numbering) -> String {
    let Some(point) = review.turning_point else { return "The game had no turning point.".into() };
    let number = numbering.after(point.at);
    if point.cause == Cause::Luck {
        return format!(
            "The turning point was the tile after move {number}: bad luck, not bad play."
        );
    }
    let mut text = format!("The turning point was move {number}");
    if let Some(reason) =
        review.mistakes.iter().find(|it| it.at == point.at).and_then(|it| it.reason)
    {
        text += &format!(": {reason}");
    }
    if let Some(choice) = review.choice(point.at) {
        let slide = |odds: &Odds| {
            let played = if odds.direction == choice.played { " (played)" } else { "" };
            format!("{} {}{played}", chances::word(odds.direction), chances::percent(odds.chance))
        };
        let slides: Vec<String> = choice.moves.iter().map(slide).collect();
        text += &format!(". The chance of {} was: {}", choice.goal, slides.join(", "));
    }
    text + "."
}

fn blocks(view: &mut View, review: &BlocksReview, numbering: &Numbering, best_splits: &[u64]) {
    view.fields = vec![
        Field::new("Finesse", format!("{:.1}%", review.accuracy)),
        Field::new(marked(FAULT, "Faults"), review.mistakes.len()),
        Field::new("Pieces/s", format!("{:.2}", review.pieces_per_second)),
        Field::new("Keys/piece", format!("{:.2}", review.keys_per_piece)),
    ];
    let pace = review.pace.iter().map(|pace| {
        let rate = pace.pieces_per_second;
        Point::new(words::duration(pace.ms), (rate * 100.0) as u64, format!("{rate:.2}"))
    });
    let clears = review.clears.iter().filter(|kind| kind.count > 0);
    let clears = clears.map(|kind| Point::new(&kind.name, kind.count, kind.count.to_string()));
    let splits = review.splits.iter().enumerate().map(|(index, &ms)| {
        let mut point = Point::new(format!("{} lines", 10 * (index + 1)), ms, words::race_time(ms));
        if let Some(&best) = best_splits.get(index) {
            point.text += &format!(" {:+.2}", (ms as f64 - best as f64) / 1000.0);
            point.tone = if ms <= best { Tone::Good } else { Tone::Warning };
        }
        point
    });
    let splits_title =
        if best_splits.is_empty() { "Splits" } else { "Splits against the personal best" };
    view.charts = vec![
        Chart::new("Pieces a second", ChartKind::Series, pace.collect()),
        Chart::new("Clears", ChartKind::Bars, clears.collect()),
        Chart::new(splits_title, ChartKind::Bars, splits.collect()),
    ];
    view.charts.retain(|chart| !chart.points.is_empty());
    let rows = review.mistakes.iter().map(|fault| {
        vec![
            numbering.after(fault.at).to_string(),
            marked(FAULT, fault.grade),
            fault.piece.to_string(),
            fault.played.clone(),
            fault.best.clone(),
        ]
    });
    view.table = Some(Table::new(columns(&["Grade", "Piece", "Played", "Better"]), rows.collect()));
}

/// The move's number, and then these.
fn columns(titles: &[&str]) -> Vec<Column> {
    [Column::number("Move")].into_iter().chain(titles.iter().copied().map(Column::text)).collect()
}

/// The splits of the same player's best other game. A review does not need the store.
fn best_splits(game: &Summary, ports: &Ports) -> Vec<u64> {
    let mut query = new_game::leaderboard(game.rule_set(), None);
    query.top = 100;
    let mut ranked = ports.scores.leaderboard(&query).unwrap_or_default().into_iter();
    let best = ranked.find(|other| other.player == game.player && other.id != game.id);
    let log = best.and_then(|best| ports.archive.log(best.id?).ok());
    log.map(|log| tilereel_coach::splits(&log)).unwrap_or_default()
}
