//! The fast model against the engine's board.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilereel_engine::tiles::Direction;
use tilereel_engine::tiles::bitboard::pack;

use super::super::cache::Cache;
use super::super::expectimax::{Model, Tree};
use super::super::plain::Plain;
use super::*;

const VARIANT: Variant = Variant::FourWay { fours: 10 };

/// Boards with many merges and gaps, and tiles of every size that the fast model takes.
fn boards() -> impl Strategy<Value = Board> {
    let exponents = proptest::array::uniform16(prop_oneof![5 => 0..4_u8, 2 => 0..16_u8]);
    let boards = exponents.prop_map(|exponents| {
        let mut board = Board::new(4, 4);
        for (at, exponent) in board.places().zip(exponents) {
            board.place(at, exponent);
        }
        board
    });
    boards.prop_filter("too large", |board| Packed::of(board, VARIANT).is_some())
}

fn slides<M: Model>(model: &M, board: &M::Position) -> Vec<(Direction, M::Position)> {
    let mut slides = Vec::new();
    model.slides(board, |direction, slid| slides.push((direction, slid)));
    slides
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn slides_and_costs_are_those_of_the_engines_board(board in boards()) {
        let (packed, plain) = (Packed::new(10), Plain::of(&board, VARIANT));
        let expected = slides(&plain, &board).into_iter().map(|(way, slid)| (way, pack(&slid)));
        prop_assert_eq!(slides(&packed, &pack(&board)), expected.collect::<Vec<_>>());
        prop_assert_eq!(packed.cost(&pack(&board)), plain.cost(&board));
    }

    #[test]
    fn spawns_are_those_of_the_rules(board in boards(), fours in 0..=100_u8) {
        let mut expected = Vec::new();
        for at in board.places() {
            for (exponent, percent) in [(1, 100 - fours), (2, fours)] {
                let mut spawned = board;
                if percent > 0 && spawned.place(at, exponent) {
                    expected.push((pack(&spawned), u32::from(percent)));
                }
            }
        }
        let mut spawns = Vec::new();
        Packed::new(fours).spawns(&pack(&board), 2, |spawned, chance, _| {
            spawns.push((spawned, (100.0 * chance * board.empty_count() as f32).round() as u32));
        });
        expected.sort_unstable();
        spawns.sort_unstable();
        prop_assert_eq!(spawns, expected);
    }

    #[test]
    fn the_shortcut_gives_what_the_tree_gives(board in boards(), fours in 0..=100_u8) {
        let (model, cache) = (&Packed::new(fours), &mut Cache::default());
        let mut tree = Tree { model, cache, lost: f32::INFINITY, margin: 0.0, spawns: 0 };
        for (_, slid) in slides(model, &pack(&board)) {
            let Some((quick, _)) = model.shortcut(&slid) else { continue };
            let mut slow = 0.0;
            model.spawns(&slid, 1, |board, chance, _| slow += chance * tree.before_slide(&board, 0));
            prop_assert!((quick - slow).abs() <= 0.01 + 1e-5 * slow.abs(), "{quick} against {slow}");
        }
    }
}
