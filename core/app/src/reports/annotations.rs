//! A review's findings, laid over a replay.

use tilereel_coach::{Grade, Mistake, Review, TilesReview};
use tilereel_engine::Log;
use tilereel_plugin::{Chart, ChartKind, Notice, Point, Tone, View};

use crate::games::tiles;
use crate::numbering::Numbering;
use crate::words::capitalised;

/// A chart has at most this many points, however long the game.
const MOST_POINTS: usize = 240;

#[derive(Debug, Default)]
pub(crate) struct Annotations {
    /// In the order of the log.
    mistakes: Vec<Remark>,
    bad_luck: Vec<usize>,
    /// With the number of positions that each point stands for.
    health: Option<(Chart, usize)>,
}

#[derive(Debug)]
struct Remark {
    /// How many moves come before the mistake.
    after: usize,
    notice: Notice,
    better: Option<(i8, i8)>,
}

impl Annotations {
    pub(crate) fn of(review: &Review, log: &Log) -> Self {
        match review {
            Review::Tiles(review) => Self {
                mistakes: review.mistakes.iter().map(remark).collect(),
                bad_luck: review.bad_luck.clone(),
                health: Some(health(review, &Numbering::of(log))),
            },
            Review::Blocks(review) => {
                let remarks = review.mistakes.iter().map(|fault| {
                    let text = format!(
                        "Finesse: {} took {}. Better: {}.",
                        fault.piece, fault.played, fault.best
                    );
                    Remark {
                        after: fault.at - 1,
                        notice: Notice::new(Tone::Warning, text),
                        better: None,
                    }
                });
                Self { mistakes: remarks.collect(), ..Self::default() }
            }
        }
    }

    pub(crate) fn mistake_count(&self) -> usize {
        self.mistakes.len()
    }

    /// How many mistakes lie before the position `at`.
    pub(crate) fn mistakes_before(&self, at: usize) -> usize {
        self.mistakes.partition_point(|remark| remark.after < at)
    }

    /// How many moves come before the mistake at `index`.
    pub(crate) fn before_mistake(&self, index: usize) -> Option<usize> {
        self.mistakes.get(index).map(|remark| remark.after)
    }

    /// The same for the nearest mistake after or before the position `at`.
    pub(crate) fn mistake_beyond(&self, at: usize, way: isize) -> Option<usize> {
        let mut places = self.mistakes.iter().map(|remark| remark.after);
        if way > 0 { places.find(|&after| after > at) } else { places.rfind(|&after| after < at) }
    }

    /// Adds what there is to say about the position after `at` moves.
    pub(crate) fn add_to(&self, view: &mut View, at: usize) {
        if let Some((chart, span)) = &self.health {
            let mut chart = chart.clone();
            chart.cursor = Some(at / span);
            view.charts.push(chart);
        }
        if let Ok(index) = self.mistakes.binary_search_by_key(&at, |remark| remark.after) {
            view.notice = Some(self.mistakes[index].notice.clone());
            if let Some(grid) = &mut view.grid {
                grid.arrow = self.mistakes[index].better;
            }
        } else if self.bad_luck.binary_search(&at).is_ok() {
            view.notice =
                Some(Notice::new(Tone::Plain, "Bad luck: the new tile did harm, not the move."));
        }
    }
}

/// A sliding move as a word.
pub(super) fn word(code: char) -> &'static str {
    tiles::word(code as u8)
}

fn tone(mistake: &Mistake) -> Tone {
    if mistake.grade == Grade::Inaccuracy { Tone::Warning } else { Tone::Bad }
}

fn remark(mistake: &Mistake) -> Remark {
    let grade = capitalised(&mistake.grade.to_string());
    let text = format!(
        "{grade}: {} was played here, and {} is better.",
        word(mistake.played),
        word(mistake.best)
    );
    let better = tiles::arrow(mistake.best as u8);
    Remark { after: mistake.at - 1, notice: Notice::new(tone(mistake), text), better }
}

/// The chart, and how many positions each point stands for. It shows the worst of them.
pub(super) fn health(review: &TilesReview, numbering: &Numbering) -> (Chart, usize) {
    let span = review.health.len().div_ceil(MOST_POINTS).max(1);
    let point = |(index, positions): (usize, &[u8])| {
        let worst = positions.iter().copied().min().unwrap_or(0);
        Point::new(
            format!("move {}", numbering.after(index * span)),
            worst.into(),
            worst.to_string(),
        )
    };
    let mut points: Vec<Point> = review.health.chunks(span).enumerate().map(point).collect();
    for mistake in &review.mistakes {
        if let Some(point) =
            points.get_mut((mistake.at - 1) / span).filter(|point| point.tone != Tone::Bad)
        {
            point.tone = tone(mistake);
        }
    }
    (Chart::new("Health of the position", ChartKind::Series, points), span)
}
