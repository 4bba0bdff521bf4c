//! Leaderboards, statistics and lists, against plain sorting and counting.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilereel_engine::projection::{
    Leaderboard, LeaderboardQuery, Origin, Row, Stats, StatsQuery, Summary,
};
use tilereel_engine::{Event, Kind, Log, Mark, Move, OptionValue, verify};
use tilereel_store::{Filter, Journal};

use crate::games::{game, header, moves_after, played_on};
use crate::{Home, NOTHING, QUIET, id, summary};

const PLAYERS: [&str; 3] = ["ada", "ADA", "bob"];

#[derive(Clone, Debug)]
enum Step {
    Import(Vec<(usize, usize)>),
    /// Continues a game for some moves, undoes some, and perhaps renames it and leaves it live.
    Continue {
        game: usize,
        moves: usize,
        undos: usize,
        name: Option<usize>,
        live: bool,
    },
}

fn step() -> impl Strategy<Value = Step> {
    let name = prop::option::weighted(0.2, 0..PLAYERS.len());
    let continued = (0..100_usize, 0..20_usize, 0..4_usize, name, prop::bool::weighted(0.1));
    prop_oneof![
        1 => prop::collection::vec((0..36_usize, 0..70_usize), 1..4).prop_map(Step::Import),
        2 => continued.prop_map(|(game, moves, undos, name, live)| {
            Step::Continue { game, moves, undos, name, live }
        }),
    ]
}

/// A short game, whose `traits` choose its player, seed, size and mark.
fn varied(number: u64, traits: usize, moves: usize) -> Log {
    let mut header = header(number);
    header.player = Some(PLAYERS[traits % 3].into());
    header.seed = Some((traits / 3 % 2).to_string());
    header.options.set("size", OptionValue::Text(["2", "3"][traits / 6 % 2].into()));
    header.marks = [None, Some(Mark::Seeded), Some(Mark::Bot)][traits / 12].into_iter().collect();
    played_on(Log::new(header), moves)
}

fn take(home: &Home, step: Step, logs: &mut Vec<Log>, journals: &mut Vec<Journal>) {
    match step {
        Step::Import(games) => {
            let first = logs.len();
            for (traits, moves) in games {
                logs.push(varied(logs.len() as u64, traits, moves));
            }
            home.import_as(Origin::Played, &logs[first..]);
        }
        Step::Continue { game, moves, undos, name, live } => {
            let game = game % logs.len();
            let log = &mut logs[game];
            if home.is_live(id(log)) {
                return;
            }
            let mut journal = home.resume(id(log)).unwrap().0;
            let mut events = moves_after(log, moves);
            events.extend(vec![Event::Move(Move { code: Move::UNDO, gap_ms: 1 }); undos]);
            events.extend(name.map(|name| Event::Named(PLAYERS[name].into())));
            for event in events {
                let mut longer = log.clone();
                longer.append(event.clone());
                if verify(&longer).is_ok() {
                    journal.append(&event).unwrap();
                    *log = longer;
                }
            }
            if live { journals.push(journal) } else { journal.close().unwrap() }
        }
    }
}

fn plain_board(games: &[Summary], query: &LeaderboardQuery) -> Vec<Summary> {
    let mut games = games.to_vec();
    games.retain(|game| game.rule_set() == query.rule_set);
    games.retain(|game| query.seed.is_none() || game.seed == query.seed);
    if query.first_attempts {
        let firsts = games.into_iter().rev().map(|game| (game.player.to_lowercase(), game));
        games = firsts.collect::<BTreeMap<_, _>>().into_values().collect();
    }
    let excused = |mark| query.all || (mark == Mark::Seeded && query.seed.is_some());
    games.retain(|game| game.outcome.over && game.marks.iter().all(excused));
    games.sort_by_key(|game| (Reverse(game.outcome.score), game.played));
    games.truncate(query.top);
    games
}

/// Checks the answers against `logs`, which are by their start, and gives the statistics.
fn check(home: &Home, logs: &[Log]) -> Vec<Stats> {
    let games: Vec<Summary> = logs.iter().map(summary).collect();
    assert!(home.listed(&Filter::default()).iter().eq(games.iter().rev()));
    assert_eq!(home.verified(), games.len() as u64);
    for choice in 0..8 {
        let mut query = LeaderboardQuery::new(games[0].rule_set());
        query.all = choice & 1 != 0;
        query.seed = (choice & 2 != 0).then(|| "0".into());
        query.first_attempts = choice & 4 != 0;
        assert_eq!(home.leaderboard(&query).unwrap(), plain_board(&games, &query), "{query:?}");
    }
    for all in [false, true] {
        let mut query = LeaderboardQuery::new(games[0].rule_set().with_race(Some(16)));
        query.all = all;
        let kept = home.leaderboard(&query).unwrap();
        // So many places are not kept, and are found by a pass over the games.
        query.top = 101;
        assert!(kept.iter().eq(home.leaderboard(&query).unwrap().iter().take(10)));
    }
    let stats = [None, Some("Ada"), Some("bob")].map(|player| {
        let mut query = StatsQuery::default();
        query.player = player.map(String::from);
        let stats = home.stats(&query).unwrap();
        query.mine = true;
        assert_eq!(home.stats(&query).unwrap(), stats);
        let own = |game: &&Summary| player.is_none_or(|it| it.eq_ignore_ascii_case(&game.player));
        let counted = games
            .iter()
            .filter(own)
            .filter(|game| !game.marks.has(Mark::Bot) && game.outcome.moves > 0);
        let outcomes = || counted.clone().map(|game| &game.outcome);
        assert_eq!(stats.games, outcomes().count() as u64);
        assert_eq!(stats.games, stats.milestones.iter().map(|it| it.games).sum::<u64>());
        assert_eq!(stats.best, outcomes().map(|it| it.score).max().unwrap_or(0));
        assert_eq!(stats.moves, outcomes().map(|it| it.moves).sum::<u64>());
        assert_eq!(stats.ms, outcomes().map(|it| it.ms).sum::<u64>());
        let finished = outcomes().filter(|it| it.over).map(|it| it.score);
        assert!(stats.recent.iter().map(|it| it.score).eq(finished));
        stats
    });
    stats.into()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: crate::trials(6) as u32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_rebuild_equals_the_incremental_projections(steps in prop::collection::vec(step(), 30..60)) {
        let (mut logs, mut journals) = (vec![varied(0, 6, 10)], Vec::new());
        let home = Home::with_own(&logs);
        steps.into_iter().for_each(|step| take(&home, step, &mut logs, &mut journals));
        let incremental = check(&home, &logs);
        drop(journals);
        assert_eq!(home.rebuild(QUIET).unwrap(), logs.len() as u64);
        assert_eq!(check(&home, &logs), incremental);
        assert_eq!(home.take_warnings(), NOTHING);
    }
}

#[test]
fn answers_go_past_the_places_and_players_that_are_kept() {
    let of_own_player = |number: u64| {
        let mut log = game(number, 10_000);
        log.append(Event::Named(format!("player {}", number % 50)));
        log
    };
    let logs: Vec<Log> = (0..600).map(of_own_player).collect();
    let games: Vec<Summary> = logs.iter().map(summary).collect();
    let home = Home::with_own(&logs);

    let mut query = LeaderboardQuery::new(games[0].rule_set());
    query.top = 150;
    let board = home.leaderboard(&query).unwrap();
    assert_eq!(board, plain_board(&games, &query));
    let rank = |at: usize| home.rank(&query, board[at].id.unwrap()).unwrap();
    assert_eq!([rank(0), rank(99), rank(100)], [Some(1), Some(100), None]);

    let mut query = StatsQuery::default();
    let stats = home.stats(&query).unwrap();
    assert_eq!((stats.recent.len(), stats.rule_sets[0].best.as_ref()), (100, Some(&board[0])));
    assert_eq!(stats.recent[99].played, games[599].played.unwrap());
    for (player, games) in [("Player 0", 12), ("player 49", 12), ("nobody", 0)] {
        query.player = Some(player.into());
        assert_eq!(home.stats(&query).unwrap().games, games);
    }
}

#[test]
fn a_tie_goes_to_the_earlier_game() {
    let ended = |number| {
        let mut log = game(number, 0);
        log.append(Event::Move(Move { code: Move::END, gap_ms: 0 }));
        log
    };
    let home = Home::with(&[ended(2), ended(1), ended(3)]);
    let query = LeaderboardQuery::new(Summary::of(&ended(1)).unwrap().rule_set());
    let ranks = [1, 2, 3].map(|number| home.rank(&query, id(&ended(number))).unwrap());
    assert_eq!(ranks, [Some(1), Some(2), Some(3)]);
}

#[test]
fn a_race_ranks_won_games_by_time() {
    let mut header = header(0);
    header.game = Kind::named("blocks").unwrap();
    header.options.set("mode", OptionValue::Text("sprint".into()));
    let mut race = Summary::of(&Log::new(header)).unwrap();
    let mut board = Leaderboard::new(LeaderboardQuery::new(race.rule_set()));
    for (place, (ms, won)) in (0..).zip([(70, true), (10, false), (50, true)]) {
        (race.outcome.ms, race.outcome.score) = (ms, ms);
        (race.outcome.won, race.outcome.over) = (won, true);
        board.add(&Row::new(place, race.clone()));
    }
    assert!(board.finish().iter().map(|game| game.outcome.ms).eq([50, 70]));
}

#[test]
fn a_list_is_filtered() {
    let logs = [varied(0, 0, 99), varied(1, 1, 1), varied(2, 2, 1), varied(3, 24, 1)];
    let home = Home::with(&logs);
    let passed = |narrow: fn(&mut Filter)| -> Vec<usize> {
        let mut filter = Filter::default();
        narrow(&mut filter);
        let number = |game: Summary| logs.iter().position(|log| log.header().id == game.id);
        home.listed(&filter).into_iter().filter_map(number).collect()
    };
    assert_eq!(passed(|only| only.unfinished = true), [3, 2, 1]);
    assert_eq!(passed(|only| (only.people_only, only.limit) = (true, Some(2))), [2, 1]);
    assert_eq!(passed(|only| (only.player, only.limit) = (Some("Ada".into()), Some(2))), [3, 1]);
    home.play(4, 0).0.close().unwrap();
    let mut unfinished = Filter::default();
    unfinished.unfinished = true;
    assert_eq!([home.listed(&unfinished).len(), home.listed(&Filter::default()).len()], [3, 5]);
    assert_eq!(passed(|only| only.game = Kind::named("blocks")), [0; 0]);
}
