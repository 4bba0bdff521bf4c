//! Each fast path against the plain rules, whichever one this processor would choose.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::dice::Dice;
use crate::rules::Rules;
use crate::{Game, Header, Move, OptionValue, Start};

const UNDO: Move = Move { code: Move::UNDO, gap_ms: 0 };

fn start(size: (u8, u8), fours: u64, corner: u32, race: Option<u64>, seed: String) -> Tiles {
    let mut header = Header { seed: Some(seed), ..Header::default() };
    header.options.set("size", OptionValue::Text(format!("{}x{}", size.0, size.1)));
    header.options.set("fours", OptionValue::Number(fours));
    if let Some(tile) = race {
        header.options.set("race", OptionValue::Number(tile));
    }
    if corner > 0 {
        let mut board = vec![vec![0; size.1.into()]; size.0.into()];
        (board[0][0], board[0][1], board[1][0]) = (corner, corner, corner / 2);
        header.start = Some(Start::new(board, 5, 7));
    }
    let Ok(Game::Tiles(tiles)) = Game::start(&header) else { unreachable!() };
    *tiles
}

fn state(tiles: &Tiles) -> impl PartialEq + std::fmt::Debug {
    let dice = tiles.dice.as_ref().map(Dice::position);
    (tiles.now.board, tiles.outcome(), dice, tiles.splits().to_vec())
}

/// `path` must play every possible slide of a run, and stop at the first impossible one.
/// It must also find each new tile at the time at which the plain rules do.
fn check(path: Path, sizes: impl Strategy<Value = (u8, u8)>, corners: &'static [u32]) {
    use prop::sample::select;

    let tries = prop::collection::vec((select(&b"LDLDRU"[..]), 0..300u32), 1..1000);
    let races = select(&[None, None, None, Some(16)][..]);
    let cases = (sizes, select(&[0, 10, 40, 100][..]), select(corners), races, "[a-z]{4}", tries);
    let config =
        Config { rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Config::default() };
    let ran =
        TestRunner::new(config).run(&cases, |(size, fours, corner, race, seed, mut tries)| {
            let mut plain = start(size, fours, corner, race.filter(|_| corner == 0), seed);
            let mut fast = plain.clone();
            tries.retain(|&(code, gap_ms)| plain.play(Move { code, gap_ms }).is_ok());
            let possible = tries.len();
            let is_impossible = |&code: &u8| plain.clone().play(Move { code, gap_ms: 1 }).is_err();
            if let Some(code) = b"LDRU".iter().copied().find(is_impossible) {
                tries.extend([code, b'U', b'L'].map(|code| (code, 1)));
            }

            let (codes, gaps): (Vec<u8>, Vec<u32>) = tries.into_iter().unzip();
            prop_assert_eq!(fast.play_run(path, &codes, &gaps), possible);
            prop_assert_eq!(state(&fast), state(&plain));
            for _ in 0..30 {
                prop_assert_eq!(fast.play(UNDO), plain.play(UNDO));
                prop_assert_eq!(state(&fast), state(&plain));
            }
            Ok(())
        });
    ran.unwrap();
}

const PACKABLE_CORNERS: &[u32] = &[0, 4096, 16_384];

#[test]
fn the_portable_path_equals_the_plain_rules() {
    check(packed::play_portably, Just((4, 4)), PACKABLE_CORNERS);
}

/// A test cannot be marked as ignored once it runs, so this says so past the capture of output.
#[cfg(target_arch = "x86_64")]
fn check_with_avx2(name: &str, check: impl FnOnce()) {
    use std::io::Write;

    if has_avx2() {
        check();
    } else {
        let warning = "was NOT TESTED: this processor lacks AVX2 or BMI2, and never takes it";
        writeln!(std::io::stderr(), "The {name} path {warning}.").unwrap();
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_bmi2_path_equals_the_plain_rules_if_this_processor_has_it() {
    check_with_avx2("BMI2", || check(packed::play_with_bmi2, Just((4, 4)), PACKABLE_CORNERS));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_vector_path_equals_the_plain_rules_if_this_processor_has_it() {
    let sizes = (2..=10u8, 2..=10u8);
    check_with_avx2("vector", || check(wide::play, sizes, &[0, 0, 32_768, 1 << 30]));
}

#[test]
fn a_run_takes_a_fast_path_wherever_this_processor_has_one() {
    for (size, corner, is_packable) in [(4, 0, true), (4, 32_768, false), (5, 0, false)] {
        let mut fast = start((size, size), 10, corner, None, "run".into());
        let (mut plain, mut codes) = (fast.clone(), b"LDRD".repeat(10));
        codes.retain(|&code| plain.play(Move { code, gap_ms: 0 }).is_ok());
        let expected = if is_packable || has_avx2() { codes.len() - 1 } else { 0 };
        assert_eq!(fast.play_fast(&codes, &[0; 40]), expected, "{size}x{size} with {corner}");
    }
}
