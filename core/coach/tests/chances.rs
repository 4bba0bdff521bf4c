//! The trained network's play, and the chances on 4x4.

mod common;

use common::{Style, header, position, slides};
use tilereel_coach::{Player, Strength, chances};
use tilereel_engine::Game;
use tilereel_engine::tiles::{Board, Direction, Variant};

const USUAL: Variant = Variant::FourWay { fours: 10 };
/// Up lifts the largest tile out of its corner.
const BOTTOM_ROW: [[u32; 4]; 4] =
    [[0, 2, 2, 0], [2, 8, 4, 0], [16, 64, 256, 16], [2048, 1024, 512, 128]];

fn board_of(rows: [[u32; 4]; 4]) -> Board {
    let Ok(Game::Tiles(tiles)) = Game::start(&position(rows, "1")) else { panic!("{rows:?}") };
    *tiles.board()
}

fn best_chance(board: &Board, goal: u64, strength: Strength) -> f32 {
    chances(board, USUAL, goal, strength).unwrap()[0].1
}

#[test]
fn with_no_search_the_network_scores_far_more_than_the_heuristic() {
    let total = |style: Style| -> u64 {
        let game = |seed: u8| style.play(header("2048", &seed.to_string()), usize::MAX).1;
        (0..8).map(|seed| game(seed).outcome().score).sum()
    };
    assert!(total(Style::Coach(Some(1))) > 4 * total(Style::Heuristic(Some(1))));
}

#[test]
fn a_board_with_32768_is_played_as_the_one_with_its_large_tiles_halved() {
    let (log, _) = Style::Coach(Some(1)).play(header("2048", "1"), 100);
    for (small, _) in slides(&log) {
        let choice = |top: [u32; 4]| {
            let row = |row| [0, 1, 2, 3].map(|column| small.value((row, column)) as u32);
            let game = Game::start(&position([top, row(1), row(2), row(3)], "1")).unwrap();
            Player::new(Some(2)).choose(&game)
        };
        assert_eq!(choice([32768, 16384, 2048, 512]), choice([16384, 8192, 2048, 512]));
    }
}

#[test]
fn lifting_the_largest_tile_out_of_its_corner_is_ruinous() {
    let board = board_of(BOTTOM_ROW);
    let found = chances(&board, USUAL, 4096, Strength::for_board(&board)).unwrap();
    let [(_, best), .., (Direction::Up, up)] = found[..] else { panic!("{found:?}") };
    assert!(best - up > 0.15, "{found:?}");
}

#[test]
fn a_further_goal_is_less_likely_and_a_stronger_player_more_so() {
    let board = board_of(BOTTOM_ROW);
    let by_goal = |strength| [2048, 4096, 8192, 16384].map(|it| best_chance(&board, it, strength));
    let (middling, bot) = (by_goal(Strength::for_board(&board)), by_goal(Strength::BOT));
    assert!(middling.is_sorted_by(|near, far| near > far) && middling[0] == 1.0, "{middling:?}");
    assert!((1..4).all(|goal| bot[goal] > middling[goal]), "{bot:?} {middling:?}");
    assert_eq!(best_chance(&board, 1 << 63, Strength::BOT), 0.0);
}

#[test]
fn a_slide_that_makes_the_goal_is_certain_and_one_that_must_lose_is_hopeless() {
    let board = board_of([[1024, 1024, 8, 4], [2, 4, 16, 2], [4, 2, 8, 4], [2, 4, 16, 2]]);
    assert_eq!(best_chance(&board, 2048, Strength::for_board(&board)), 1.0);

    let board = board_of([[512, 256, 128, 64], [16, 32, 64, 32], [32, 8, 16, 64], [0, 16, 32, 8]]);
    let found = chances(&board, USUAL, 1024, Strength::BOT).unwrap();
    assert!(found.contains(&(Direction::Left, 0.0)), "{found:?}");
}

#[test]
fn putting_off_the_last_merge_costs_nothing() {
    let board = board_of([[1024, 1024, 8, 4], [2, 4, 16, 2], [0, 0, 0, 0], [4, 0, 0, 0]]);
    let found = chances(&board, USUAL, 2048, Strength::for_board(&board)).unwrap();
    assert!(found.contains(&(Direction::Up, 1.0)), "{found:?}");
}

#[test]
fn other_rules_get_no_chances() {
    let board = board_of(BOTTOM_ROW);
    for variant in [Variant::FourWay { fours: 50 }, Variant::EightWay { easy: false }] {
        assert_eq!(chances(&board, variant, 4096, Strength::BOT), None);
    }
    assert_eq!(chances(&Board::new(5, 5), USUAL, 4096, Strength::BOT), None);
}

#[test]
fn strength_is_told_from_the_moves_of_games_that_are_equally_long() {
    let tiles = [Style::Random, Style::Heuristic(Some(1)), Style::Coach(Some(2))].map(|style| {
        let (log, _) = style.play(header("2048", "1"), 400);
        Strength::of(&slides(&log)).typical_tile()
    });
    assert!(tiles[0] <= 256 && tiles[2] >= 8192, "{tiles:?}");
    assert!(tiles.is_sorted_by(|weaker, stronger| weaker < stronger), "{tiles:?}");
}

#[test]
fn in_new_games_low_chances_mostly_fail_and_high_ones_mostly_come_true() {
    // For each third of the scale: the positions, the sum of their chances, and their successes.
    let mut thirds = [[0.0; 3]; 3];
    for (seed, slips) in (0..90).zip([0, 50, 200].into_iter().cycle()) {
        let header = header("2048", &format!("test-{seed}"));
        let (log, end) = Style::Heuristic(Some(1)).play_with_slips(header, usize::MAX, slips);
        let slides = slides(&log);
        let strength = Strength::of(&slides);
        for (board, _) in slides.iter().step_by(40) {
            let goal = 2 * board.largest();
            let chance = best_chance(board, goal, strength);
            let [count, called, reached] = &mut thirds[((3.0 * chance) as usize).min(2)];
            *count += 1.0;
            *called += chance;
            *reached += f32::from(end.outcome().figures[0] >= goal);
        }
    }
    for [count, called, reached] in thirds {
        assert!(count > 50.0 && (called - reached).abs() < 0.15 * count, "{thirds:?}");
    }
}
