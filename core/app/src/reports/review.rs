//! A review as figures, charts and a table of mistakes.

use tilereel_coach::{BlocksReview, Cause, Grade, Review, TilesReview};
use tilereel_engine::Log;
use tilereel_engine::projection::Summary;
use tilereel_plugin::{Chart, ChartKind, Column, Field, Point, Table, Tone, View, printable};

use super::annotations::{health, word};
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
    let count =
        |grade: Grade| review.mistakes.iter().filter(|mistake| mistake.grade == grade).count();
    view.fields = vec![
        Field::new("Accuracy", format!("{:.1}%", review.accuracy)),
        Field::new("Blunders", count(Grade::Blunder)),
        Field::new("Mistakes", count(Grade::Mistake)),
        Field::new("Inaccuracies", count(Grade::Inaccuracy)),
        Field::new("Unlucky tiles", review.bad_luck.len()),
    ];
    view.text.push(match &review.turning_point {
        Some(point) if point.cause == Cause::Luck => {
            format!(
                "The turning point was the tile after move {}: bad luck, not bad play.",
                numbering.after(point.at)
            )
        }
        Some(point) => format!("The turning point was move {}.", numbering.after(point.at)),
        None => "The game had no turning point.".into(),
    });
    view.charts.push(health(review, numbering).0);
    let rows = review.mistakes.iter().map(|mistake| {
        let (played, best) = (word(mistake.played), word(mistake.best));
        vec![
            numbering.after(mistake.at).to_string(),
            mistake.grade.to_string(),
            played.into(),
            best.into(),
        ]
    });
    view.table = Some(mistakes("Grade", rows));
}

fn blocks(view: &mut View, review: &BlocksReview, numbering: &Numbering, best_splits: &[u64]) {
    view.fields = vec![
        Field::new("Finesse", format!("{:.1}%", review.accuracy)),
        Field::new("Faults", review.mistakes.len()),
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
            fault.piece.to_string(),
            fault.played.clone(),
            fault.best.clone(),
        ]
    });
    view.table = Some(mistakes("Piece", rows));
}

fn mistakes(what: &str, rows: impl Iterator<Item = Vec<String>>) -> Table {
    let mut columns = vec![Column::number("Move")];
    columns.extend([what, "Played", "Better"].map(Column::text));
    Table::new(columns, rows.collect())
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
