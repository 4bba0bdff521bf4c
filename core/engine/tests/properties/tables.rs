//! The kept tables against plain sorting, as games come, go and are stored.

use proptest::prelude::*;
use tilereel_engine::projection::{LeaderboardQuery, Row, StatsQuery, Summary, Tables};
use tilereel_engine::{Log, Mark, Split};

use crate::{config, header};

/// An unfinished game that made 8 after `ms`, or a finished one with that score.
fn row(place: u64, ms: u64, is_over: bool, is_marked: bool) -> Row {
    let mut game = Summary::of(&Log::new(header("2048", &[], "42"))).unwrap();
    game.splits = vec![Split::new(8, ms)];
    (game.outcome.moves, game.outcome.over) = (1, is_over);
    game.outcome.score = if is_over { ms } else { 0 };
    game.marks = is_marked.then_some(Mark::Hint).into_iter().collect();
    Row::new(place, game)
}

fn tables_of(rows: &[Row]) -> Tables {
    let mut tables = Tables::default();
    rows.iter().for_each(|row| tables.add(row));
    tables
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..config() })]

    #[test]
    fn boards_of_tiles_and_medians_stay_exact(
        steps in prop::collection::vec((1..400u64, any::<bool>(), prop::bool::weighted(0.2), 0..4usize), 500),
    ) {
        let (mut rows, mut tables) = (Vec::<Row>::new(), Tables::default());
        for (place, (ms, is_over, is_marked, action)) in (0..).zip(steps) {
            rows.push(row(place, ms, is_over, is_marked));
            tables.add(&rows[rows.len() - 1]);
            if place % 50 == 0 {
                tables = rmp_serde::from_slice(&rmp_serde::to_vec(&tables).unwrap()).unwrap();
            }
            rows.sort_by_key(|row| (row.summary.split_ms(8), row.place));
            // The fastest unfinished game goes, which wears the lists down.
            let unfinished = rows.iter().position(|row| !row.summary.outcome.over);
            if let Some(index) = unfinished.filter(|_| place > 300 && action > 0) {
                let gone = rows.remove(index);
                tables = tables.without(&gone).unwrap_or_else(|| tables_of(&rows));
            }
        }
        let fresh = tables_of(&rows);
        prop_assert!(tables.same_leaderboards(&fresh) && tables.same_stats(&fresh));

        let mut query = LeaderboardQuery::new(rows[0].summary.rule_set().with_race(Some(8)));
        for all in [true, false] {
            (query.all, query.top) = (all, Tables::PLACES);
            let ranked = rows.iter().filter(|row| all || row.summary.marks.is_empty());
            let places: Vec<u64> = ranked.map(|row| row.place).take(query.top).collect();
            prop_assert_eq!(tables.race_places(&query), Some(places));
        }
        prop_assert_eq!(&tables.fastest_places()[..], &tables.race_places(&query).unwrap()[..1]);

        let finished = rows.iter().map(|row| &row.summary.outcome).filter(|it| it.over);
        let scores: Vec<f64> = finished.map(|it| it.score as f64).collect();
        let averages = tables.stats(&StatsQuery::default()).unwrap().scores.unwrap();
        let count = scores.len();
        prop_assert_eq!(averages.median(), (scores[(count - 1) / 2] + scores[count / 2]) / 2.0);
        prop_assert_eq!(averages.mean(), scores.iter().sum::<f64>() / count as f64);
    }
}
