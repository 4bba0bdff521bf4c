use proptest::prelude::*;
use tilereel_engine::blocks::Blocks;
use tilereel_engine::{Game, Header, Impossible, Log, json};

use crate::{config, header, results};

fn dig(rows: &str, seed: &str) -> Header {
    header("blocks", &[("mode", "dig"), ("rows", rows)], seed)
}

/// The vector in which all of 100 rows are cleared.
fn longest_race() -> Log {
    let logs = include_str!("../vectors/dig.jsonl").lines().map(|line| json::decode(line).unwrap());
    logs.max_by_key(Log::len).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn nine_rows_show_with_one_hole_each_and_none_under_another(seed in "\\PC{0,12}") {
        let game = Game::start(&dig("18", &seed)).unwrap();
        let rows: Vec<String> = serde_json::from_value(game.position().1).unwrap();
        prop_assert_eq!(rows.len(), 9);
        prop_assert!(rows.iter().all(|row| row.matches('.').count() == 1));
        prop_assert!(rows.windows(2).all(|pair| pair[0] != pair[1]));

        let sprint = Game::start(&header("blocks", &[("mode", "sprint")], &seed)).unwrap();
        prop_assert_eq!(game.dealt().pieces, sprint.dealt().pieces);
    }
}

#[test]
fn a_player_without_the_seed_waits_for_holes_and_a_spectator_sees_none_ahead() {
    let log = longest_race();
    let mut referee = Game::start(log.header()).unwrap();
    let (mut unseeded, mut first) = (log.header().clone(), referee.dealt());
    unseeded.seed = None;
    // With every piece known, only a hole can be missing.
    first.pieces = log.dealt_by(log.len()).unwrap().pieces;
    let (mut player, mut waits) = (Game::start_dealt(&unseeded, &first).unwrap(), 0);
    for step in log.moves() {
        referee.play(step).unwrap();
        if player.play(step) == Err(Impossible::NoSpawn) {
            waits += 1;
            player.reveal(&referee.dealt());
            player.play(step).unwrap();
        }
        assert_eq!(results(&player, &log), results(&referee, &log));
        let blocks = referee.state::<Blocks>().unwrap();
        let left = blocks.garbage_left().unwrap();
        assert_eq!(blocks.garbage_in_field(), left.min(9));
        assert_eq!(referee.dealt().for_spectators().holes.len(), 100 - left + left.min(9));
    }
    // 11 holes are known at the start, and each wait brings three more.
    assert_eq!((waits, referee.outcome().won), (30, true));
}

#[test]
fn a_hole_outside_the_field_is_not_taken_from_a_referee() {
    let mut dealt = Game::start(&dig("10", "1")).unwrap().dealt();
    dealt.holes[4] = 10;
    assert!(Game::start_dealt(&dig("10", "1"), &dealt).is_err());
}

#[test]
fn only_dig_has_rows() {
    let complete = |options| {
        let header = header("blocks", options, "1");
        header
            .game
            .complete(&header.options)
            .map(|it| it.number("rows"))
            .map_err(|it| it.to_string())
    };
    assert_eq!(complete(&[("mode", " Dig ")]), Ok(10));
    assert_eq!(complete(&[("mode", "sprint")]), Ok(0));
    assert_eq!(complete(&[("rows", "18")]), Err("rows needs the mode dig".into()));
    let refusal = "rows must be one of 10, 18, 100, not \"12\"";
    assert_eq!(complete(&[("mode", "dig"), ("rows", "12")]), Err(refusal.into()));
}
