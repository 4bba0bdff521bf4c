//! The times of tiles, races, and the goals of small boards.

use proptest::prelude::*;
use tilereel_engine::projection::Summary;
use tilereel_engine::{
    Event, Game, Header, Id, Impossible, Invalid, Log, Move, Note, Split, Start, json, reel, verify,
};

use crate::{config, header, played, tries};

/// Looks at the largest tile after every move, and at nothing else.
fn splits_by_the_book(log: &Log) -> Vec<Split> {
    let mut game = Game::start(log.header()).unwrap();
    let (given, mut splits) = (game.outcome().figures[0], Vec::<Split>::new());
    for step in log.moves() {
        game.play(step).unwrap();
        let (largest, ms) = (game.outcome().figures[0], game.outcome().ms);
        splits.retain(|split| split.reached <= largest);
        if largest > given.max(4) && splits.iter().all(|split| split.reached != largest) {
            splits.push(Split::new(largest, ms));
        }
    }
    splits
}

fn cornering(header: Header, moves: usize, gap_ms: u32) -> Log {
    played(header, b"LDRD".iter().cycle().take(moves).map(|&code| (code, gap_ms))).0
}

fn tiles_of(log: &Log) -> Vec<u64> {
    Summary::of(log).unwrap().splits.iter().map(|split| split.reached).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_replay_finds_each_tile_when_it_first_appears_and_stands(
        game in prop::sample::select(&["2048", "1024"][..]),
        seed in "[a-z]{4}",
        side in 3..=5usize,
        corner in prop::sample::select(&[0u32, 0, 16, 16_384, 32_768][..]),
        runs in prop::collection::vec((tries(b"LDLDRU", 150), 0..30usize), 1..4),
    ) {
        let mut header = header(game, &[("size", &side.to_string())], &seed);
        if corner > 0 {
            let mut board = vec![vec![0; side]; side];
            board[side - 1][..3].copy_from_slice(&[corner, corner / 2, corner / 2]);
            header.start = Some(Start::new(board, 0, 0));
        }
        let tries = runs.into_iter().flat_map(|(slides, undos)| slides.into_iter().chain(vec![(b'<', 7); undos]));
        let (log, plain) = played(header, tries);
        let replayed = verify(&log).unwrap();
        prop_assert_eq!(replayed.splits(), splits_by_the_book(&log));
        prop_assert_eq!(replayed.splits(), plain.splits());
    }
}

#[test]
fn a_fork_has_only_the_times_of_its_own_tiles() {
    let log = cornering(header("2048", &[], "42"), 120, 100);
    let all = Summary::of(&log).unwrap();
    assert_eq!(tiles_of(&log), [8, 16, 32, 64, 128]);
    let at = all.split_ms(16).unwrap() as usize / 100;
    let mut fork = log.fork(at, Header::default());
    assert_eq!(tiles_of(&fork), [0; 0]);
    log.moves().skip(at).for_each(|step| fork.append(Event::Move(step)));
    assert_eq!(Summary::of(&fork).unwrap().splits, all.splits[2..]);
}

#[test]
fn no_tile_has_a_time_once_a_sitting_had_none() {
    let timed = cornering(header("2048", &[], "42"), 120, 100);
    assert_eq!(tiles_of(&cornering(timed.header().clone(), 120, 0)), [0; 0]);
    let after_16 = Summary::of(&timed).unwrap().split_ms(16).unwrap() as usize / 100 + 1;
    for (untimed, tiles) in [(0..3, vec![]), (after_16..after_16 + 3, vec![8, 16])] {
        let mut log = Log::new(timed.header().clone());
        for (index, step) in timed.moves().enumerate() {
            if index == untimed.start || index == untimed.end {
                log.append(Event::Note(Note::Resumed(1)));
            }
            let gap_ms = if untimed.contains(&index) { 0 } else { step.gap_ms };
            log.append(Event::Move(Move { gap_ms, ..step }));
        }
        assert_eq!(tiles_of(&log), tiles);
    }
}

#[test]
fn a_race_is_won_and_over_at_its_tile() {
    for (game, size) in [("2048", "4"), ("2048", "5"), ("1024", "4")] {
        let whole = cornering(header(game, &[("size", size)], "42"), 120, 100);
        let mut race = cornering(header(game, &[("size", size), ("race", "32")], "42"), 120, 100);
        let outcome = verify(&race).unwrap().outcome();
        assert!(outcome.won && outcome.over && outcome.figures == [32]);
        assert_eq!(Some(outcome.ms), Summary::of(&whole).unwrap().split_ms(32));

        let length = race.len();
        whole.moves().skip(length).for_each(|step| race.append(Event::Move(step)));
        let Err(Invalid::Move { at, why, .. }) = verify(&race) else { panic!("it went on") };
        assert_eq!((at, why), (length + 1, Impossible::Over));
    }
}

#[test]
fn a_race_needs_a_tile_that_the_board_can_make() {
    let start = |options: &[(&str, &str)]| Game::start(&header("2048", options, "42"));
    assert!(start(&[("size", "2"), ("race", "32")]).is_ok());
    assert!(start(&[("size", "10"), ("race", &(1u64 << 63).to_string())]).is_ok());
    for (options, cause) in [
        (&[("size", "2"), ("race", "64")][..], "no tile passes 32"),
        (&[("size", "2"), ("race", "32"), ("fours", "0")], "no tile passes 16"),
        (&[("race", "500")], "such as 512"),
        (&[("race", "4")], "from 8 up"),
    ] {
        assert!(start(options).unwrap_err().to_string().contains(cause), "{options:?}");
    }
}

#[test]
fn a_small_board_is_won_at_its_goal_only_if_the_header_names_it() {
    let game = |seed: u32| cornering(header("2048", &[("size", "2")], &seed.to_string()), 60, 100);
    let old = (0..100).map(game).find(|log| tiles_of(log) == [8, 16]).unwrap();
    let mut with_goal = old.header().clone();
    with_goal.set_goal();
    let new = cornering(with_goal.clone(), 60, 100);
    let [before, after] = [&old, &new].map(|log| Summary::of(log).unwrap());
    assert_eq!(
        (before.outcome.figures[0], before.outcome.won, after.outcome.won),
        (16, false, true)
    );
    assert_eq!(before.rule_set(), after.rule_set());
    assert_ne!(Id::of(&old), Id::of(&new));
    assert_eq!(json::decode(&json::encode(&new)).unwrap(), new);
    assert_eq!(reel::decode(&reel::encode(&new)).unwrap(), new);

    with_goal.goal = Some(8);
    assert!(Game::start(&with_goal).unwrap_err().to_string().contains("not the goal"));
}

#[test]
fn other_games_get_no_goal() {
    for (game, options) in [
        ("2048", &[][..]),
        ("1024", &[("size", "3x4")]),
        ("2048", &[("size", "3"), ("race", "64")]),
        ("blocks", &[]),
    ] {
        let mut header = header(game, options, "42");
        header.set_goal();
        assert_eq!(header.goal, None, "{game} {options:?}");
    }
}
