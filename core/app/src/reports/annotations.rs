//! A review's findings, laid over a replay.

use tilereel_coach::{Fault, Mistake, Review, TilesReview};
use tilereel_engine::tiles::{Tiles, Variant};
use tilereel_engine::{Game, Log};
use tilereel_plugin::{Chart, Notice, Tone, View};

use super::chances::{self, FAULT, tone};
use super::course::course;
use crate::games::tiles;
use crate::numbering::Numbering;
use crate::words::capitalised;

#[derive(Debug, Default)]
pub(crate) struct Annotations {
    /// In the order of the log.
    mistakes: Vec<Remark>,
    tiles: Option<(TilesReview, Variant)>,
    /// With the number of positions that each point stands for.
    chart: Option<(Chart, usize)>,
}

#[derive(Debug)]
struct Remark {
    /// How many moves come before the mistake.
    after: usize,
    notice: Notice,
}

impl Annotations {
    pub(crate) fn of(review: &Review, log: &Log) -> Self {
        match review {
            Review::Tiles(review) => {
                let start = Game::start(log.header()).ok();
                let variant = start.and_then(|game| game.state().map(Tiles::variant));
                Self {
                    mistakes: review.mistakes.iter().map(|it| remark(it, review)).collect(),
                    tiles: variant.map(|variant| (review.clone(), variant)),
                    chart: Some(course(review, &Numbering::of(log))),
                }
            }
            Review::Blocks(review) => Self {
                mistakes: review.mistakes.iter().map(finesse_remark).collect(),
                ..Self::default()
            },
        }
    }

    /// The review, if it is of 2048 or 1024.
    pub(crate) fn tiles(&self) -> Option<&TilesReview> {
        self.tiles.as_ref().map(|(review, _)| review)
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

    /// Adds the course of the game, and what there is to say about the position after `at` moves.
    pub(crate) fn add_to(&self, view: &mut View, at: usize) {
        if let Some((chart, span)) = &self.chart {
            let mut chart = chart.clone();
            chart.cursor = Some(at / span);
            view.charts.push(chart);
        }
        self.explain(view, at);
    }

    /// Adds what each move is worth after `at` moves, and what was wrong with the one played.
    pub(crate) fn explain(&self, view: &mut View, at: usize) {
        let index = self.mistakes.binary_search_by_key(&at, |remark| remark.after).ok();
        if let Some(index) = index {
            view.notice = Some(self.mistakes[index].notice.clone());
        }
        let Some((review, variant)) = &self.tiles else { return };
        let mistake = index.map(|index| review.mistakes[index]);
        if let (Some(grid), Some(mistake)) = (&mut view.grid, mistake) {
            grid.arrow = tiles::arrow(mistake.best as u8);
        }
        if let Some(choice) = review.choice(at + 1) {
            let played = Some((choice.played, mistake.map(|mistake| mistake.grade)));
            // The score stays. The rest would leave no room for the chart.
            view.fields.truncate(1);
            view.fields.extend(chances::fields(choice.goal, *variant, &choice.moves, played));
        }
        if mistake.is_none() && review.bad_luck.binary_search(&at).is_ok() {
            view.notice =
                Some(Notice::new(Tone::Plain, "Bad luck: the new tile did harm, not the move."));
        }
    }
}

fn remark(mistake: &Mistake, review: &TilesReview) -> Remark {
    let grade = capitalised(&mistake.grade.to_string());
    let (played, best) = (tiles::word(mistake.played as u8), tiles::word(mistake.best as u8));
    let cost = review.choice(mistake.at).map(|choice| chances::points(choice.cost));
    let cost = cost.map_or("was worse".into(), |cost| format!("cut the chance by {cost} points"));
    let reason = mistake.reason.map(|reason| format!(", as {reason}")).unwrap_or_default();
    let text = format!("{grade}: {played} {cost}{reason}. {} is better.", capitalised(best));
    Remark { after: mistake.at - 1, notice: Notice::new(tone(mistake.grade), text) }
}

fn finesse_remark(fault: &Fault) -> Remark {
    let text = format!("Finesse: {} took {}. Better: {}.", fault.piece, fault.played, fault.best);
    Remark { after: fault.at - 1, notice: Notice::new(tone(FAULT), text) }
}
