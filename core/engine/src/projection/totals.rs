//! Running totals, and the statistics that follow from them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::distribution::Distribution;
use super::leaderboard::TopGames;
use super::{
    Averages, Milestone, Reached, Recent, Row, RuleSetStats, Stats, StatsQuery, Streaks, Summary,
    Tally,
};
use crate::tiles::FIRST_SPLIT;
use crate::{Id, Mark, Ranking, RuleSet};

/// How many finished games are remembered one by one.
const RECENT: usize = 100;

/// Adds games up to [`Stats`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals(BTreeMap<RuleSet, RuleSetTotals>);

/// All but `practice` is about the games that were played from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct RuleSetTotals {
    played: Tally,
    assisted: Tally,
    practice: Tally,
    moves: u64,
    ms: u64,
    top_score: u64,
    /// How many games have `top_score`. When the last of them goes, the next best is not known.
    top_scorers: u64,
    /// Games by a figure's index and its value.
    milestones: BTreeMap<(usize, u64), u64>,
    scores: Distribution,
    times: Distribution,
    daily_days: Distribution,
    /// The oldest first.
    recent: Vec<Finish>,
    personal_best: TopGames,
}

/// A finished game. They sort from the earliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Finish {
    played: u64,
    place: u64,
    id: Option<Id>,
    score: u64,
    won: bool,
    day: Option<u64>,
    time: Option<u64>,
}

impl Totals {
    /// Takes one more game into account, if [`Summary::is_counted`].
    pub fn add(&mut self, row: &Row) {
        if row.summary.is_counted() {
            self.add_to(&row.summary.rule_set(), row);
        }
    }

    pub(super) fn add_to(&mut self, rule_set: &RuleSet, row: &Row) {
        match self.0.get_mut(rule_set) {
            Some(totals) => totals.add(row, rule_set.ranking()),
            None => self.0.entry(rule_set.clone()).or_default().add(row, rule_set.ranking()),
        }
    }

    pub(super) fn remove(&mut self, game: &Summary) -> Option<()> {
        let rule_set = game.rule_set();
        let totals = self.0.get_mut(&rule_set)?;
        totals.remove(game)?;
        if totals.played.games + totals.practice.games == 0 {
            self.0.remove(&rule_set);
        }
        Some(())
    }

    /// The statistics of the rule sets that `query` asks for.
    pub fn stats(&self, query: &StatsQuery) -> Stats {
        let mut stats = Stats::default();
        let (mut recent, mut scores, mut days) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut milestones = BTreeMap::<_, u64>::new();
        let mut largest_tiles = Vec::new();
        for (rule_set, totals) in self.0.iter().filter(|(set, _)| query.covers(set)) {
            stats.games += totals.played.games;
            stats.finished += totals.played.finished;
            stats.wins += totals.played.wins;
            stats.assisted += totals.assisted;
            stats.practice += totals.practice;
            stats.best = stats.best.max(totals.top_score);
            stats.moves += totals.moves;
            stats.ms = stats.ms.saturating_add(totals.ms);
            recent.extend_from_slice(&totals.recent);
            days.extend(totals.daily_days.counts().into_iter().map(|(day, _)| day));
            for (&(figure, value), games) in &totals.milestones {
                *milestones.entry((rule_set.game(), figure, value)).or_default() += games;
            }
            let (own_scores, own_tiles) = (totals.scores.counts(), totals.largest_tiles(rule_set));
            stats.rule_sets.push(RuleSetStats {
                rule_set: rule_set.clone(),
                games: totals.played.games,
                finished: totals.played.finished,
                wins: totals.played.wins,
                best: totals.personal_best.games().next().cloned(),
                practice: totals.practice,
                scores: Averages::of(&own_scores),
                times: Averages::of(&totals.times.counts()),
                tiles: reached(&own_tiles),
                recent: totals.recent.iter().map(Recent::from).collect(),
            });
            scores.extend(own_scores);
            largest_tiles.extend(own_tiles);
        }
        recent.sort_unstable();
        stats.recent =
            recent[recent.len().saturating_sub(RECENT)..].iter().map(Recent::from).collect();
        for ((game, figure, value), games) in milestones {
            let label = game.figures()[figure].label;
            stats.milestones.push(Milestone { game, label, value, games });
        }
        scores.sort();
        stats.scores = Averages::of(&scores);
        stats.tiles = reached(&largest_tiles);
        stats.dailies = Streaks::of(&days);
        stats
    }
}

impl RuleSetTotals {
    fn add(&mut self, row: &Row, ranking: Ranking) {
        let (game, outcome) = (&row.summary, &row.summary.outcome);
        if game.is_practice() {
            return self.practice += Tally::of(outcome);
        }
        self.played += Tally::of(outcome);
        if game.is_assisted() {
            self.assisted += Tally::of(outcome);
        }
        self.moves += outcome.moves;
        // A stranger's log may last for a billion years. Wrapping keeps `remove` exact.
        self.ms = self.ms.wrapping_add(outcome.ms);
        if outcome.score > self.top_score {
            (self.top_score, self.top_scorers) = (outcome.score, 0);
        }
        self.top_scorers += u64::from(outcome.score == self.top_score);
        for milestone in milestones(game) {
            *self.milestones.entry(milestone).or_default() += 1;
        }
        if let Some(day) = game.streak_day() {
            self.daily_days.add(day);
        }
        if outcome.over {
            self.add_finished(row, ranking);
        }
    }

    fn add_finished(&mut self, row: &Row, ranking: Ranking) {
        let (game, outcome) = (&row.summary, &row.summary.outcome);
        let has_time = ranking == Ranking::Time && outcome.won && !game.doubtful_time;
        self.scores.add(outcome.score);
        if has_time {
            self.times.add(outcome.ms);
        }
        let (played, place, id) = row.age();
        let (day, time) = (game.played_day(), has_time.then_some(outcome.ms));
        let finish =
            Finish { played, place, id, score: outcome.score, won: outcome.won, day, time };
        self.recent.insert(self.recent.partition_point(|other| *other < finish), finish);
        if self.recent.len() > RECENT {
            self.recent.remove(0);
        }
        if game.marks.without(Mark::Seeded).is_empty() && !game.is_doubtful(ranking) {
            self.personal_best.offer(row, ranking, 1);
        }
    }

    /// Takes back an unfinished game. `None` if what is left cannot be told without the rest.
    fn remove(&mut self, game: &Summary) -> Option<()> {
        let outcome = &game.outcome;
        if game.is_practice() {
            return self.practice.remove(outcome);
        }
        self.played.remove(outcome)?;
        if game.is_assisted() {
            self.assisted.remove(outcome)?;
        }
        self.moves = self.moves.checked_sub(outcome.moves)?;
        self.ms = self.ms.wrapping_sub(outcome.ms);
        self.top_scorers =
            self.top_scorers.checked_sub((outcome.score == self.top_score).into())?;
        for milestone in milestones(game) {
            let games = self.milestones.remove(&milestone)?;
            self.milestones.extend((games > 1).then(|| (milestone, games - 1)));
        }
        if let Some(day) = game.streak_day() {
            self.daily_days.remove(day);
        }
        (self.top_scorers > 0 || self.played.games == 0).then_some(())
    }

    /// Each largest tile, and how many games have it. It is empty in a game without tiles.
    fn largest_tiles(&self, rule_set: &RuleSet) -> Vec<(u64, u64)> {
        let all = self.milestones.iter().filter(|_| rule_set.game().has_tiles());
        all.map(|(&(_, tile), &games)| (tile, games)).collect()
    }
}

impl From<&Finish> for Recent {
    fn from(finish: &Finish) -> Self {
        let Finish { played, score, won, day, time, .. } = *finish;
        Self { played, score, won, day, time }
    }
}

fn milestones(game: &Summary) -> impl Iterator<Item = (usize, u64)> {
    let figures = game.game.figures().iter().zip(&game.outcome.figures).enumerate();
    figures.filter_map(|(index, (figure, &value))| figure.milestone.then_some((index, value)))
}

/// How many games got as far as each tile, given how many have each as their `largest`.
fn reached(largest: &[(u64, u64)]) -> Vec<Reached> {
    let at_least = |tile: u64| -> u64 {
        largest.iter().filter(|&&(largest, _)| largest >= tile).map(|&(_, games)| games).sum()
    };
    let (tiles, out_of) =
        (std::iter::successors(Some(FIRST_SPLIT), |it| it.checked_mul(2)), at_least(0));
    let all = tiles.map(|tile| Reached { tile, games: at_least(tile), out_of });
    all.take_while(|reached| reached.games > 0).collect()
}
