//! The chart of how a game of 2048 or 1024 went.

use tilereel_coach::TilesReview;
use tilereel_plugin::{Chart, ChartKind, Point, Tone};

use super::chances::{percent, tone};
use crate::numbering::Numbering;

/// A chart has at most this many points, however long the game.
const MOST_POINTS: usize = 240;

/// The chart, and how many positions each point stands for. It shows the worst of them.
pub(super) fn course(review: &TilesReview, numbering: &Numbering) -> (Chart, usize) {
    let span = review.health.len().div_ceil(MOST_POINTS).max(1);
    let label = |index: usize| format!("move {}", numbering.after(index * span));
    let mut chart = if review.chances.is_empty() {
        let point = |(index, positions): (usize, &[u8])| {
            let worst = positions.iter().copied().min().unwrap_or(0);
            Point::new(label(index), worst.into(), worst.to_string())
        };
        let points = review.health.chunks(span).enumerate().map(point).collect();
        Chart::new("Health of the position", ChartKind::Series, points)
    } else {
        let point = |(index, positions): (usize, &[f64])| {
            let worst = positions.iter().copied().fold(1.0, f64::min);
            Point::new(label(index), (1000.0 * worst).round() as u64, percent(worst))
        };
        let points = chances(review).chunks(span).enumerate().map(point).collect();
        Chart::new(title(review), ChartKind::Series, points)
    };
    for mistake in &review.mistakes {
        let point = chart.points.get_mut((mistake.at - 1) / span);
        if let Some(point) = point.filter(|point| point.tone != Tone::Bad) {
            point.tone = tone(mistake.grade);
        }
    }
    (chart, span)
}

/// One for each position. Where no slide was played, it is what the last one left.
fn chances(review: &TilesReview) -> Vec<f64> {
    let mut left = 0.0;
    let chance = |(at, &health): (usize, &u8)| match review.choice(at) {
        Some(choice) => {
            left = choice.chance(choice.played).unwrap_or(0.0);
            left + choice.cost
        }
        None if health == 0 => 0.0,
        None => left,
    };
    (1..).zip(&review.health).map(chance).collect()
}

fn title(review: &TilesReview) -> String {
    let goals = || review.chances.iter().map(|choice| choice.goal);
    match (goals().min().unwrap_or(0), goals().max().unwrap_or(0)) {
        (first, last) if first == last => format!("Chance of {first}"),
        (first, _) => format!("Chance of {first}, then of each next tile"),
    }
}
