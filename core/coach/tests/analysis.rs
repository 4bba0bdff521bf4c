//! The analysis of a position, and the review in chances.

mod common;

use std::ops::ControlFlow;

use common::tables::Tables;
use common::{Style, board, go_on, header, log_of, position, review_tiles};
use tilereel_coach::{Cause, Error, Method, Question, Review, review_with_tables};
use tilereel_engine::tiles::{Board, Direction, Tiles, Variant};
use tilereel_engine::{Event, Game, Log, Move, Timeline};

const USUAL: Variant = Variant::FourWay { fours: 10 };

fn question(text: &str, variant: Variant, goal: u64) -> Question {
    let mut question = Question::new(board(text), variant);
    question.goal = goal;
    question
}

/// A game on 2x3 in which each move is the best for the next tile from 64 on, except that the first
/// chance after move `plant_after` to lose a fifth is taken. Gives the place of that move too.
fn planted(seed: u32, plant_after: usize) -> (Log, Option<usize>) {
    let header = header("2048 size=2x3", &seed.to_string());
    let (mut game, mut log, mut plant) = (Game::start(&header).unwrap(), Log::new(header), None);
    while !game.outcome().over {
        let question = Question::new(*game.state::<Tiles>().unwrap().board(), USUAL);
        let moves = question.analyse(None, &go_on).unwrap().moves;
        let (mut chosen, worst) = (moves[0], moves[moves.len() - 1]);
        if plant.is_none() && log.len() >= plant_after && chosen.chance - worst.chance > 0.2 {
            (chosen, plant) = (worst, Some(log.len() + 1));
        }
        let step = Move { code: chosen.direction.code(), gap_ms: 0 };
        game.play(step).unwrap();
        log.append(Event::Move(step));
    }
    (log, plant)
}

#[test]
fn the_turning_point_is_the_ruinous_move_and_not_the_end() {
    let mut long_before_the_end = 0;
    for seed in 0..6 {
        let (log, Some(plant)) = planted(seed, 5) else { continue };
        let review = review_tiles(&log, None);
        assert_eq!(review.method, Some(Method::Exact));
        assert_eq!(review.turning_point.map(|it| (it.at, it.cause)), Some((plant, Cause::Play)));
        long_before_the_end += usize::from(plant + 8 < log.len());
    }
    assert!(long_before_the_end > 0);
}

#[test]
fn a_game_that_perfect_play_loses_is_lost_to_luck() {
    let games = (0..).map(|seed| planted(seed, usize::MAX).0);
    let log = games
        .into_iter()
        .find(|log| review_tiles(log, None).chances.iter().all(|it| it.goal == 64))
        .unwrap();
    let review = review_tiles(&log, None);
    assert_eq!((review.accuracy, review.mistakes), (100.0, vec![]));
    assert_eq!(review.turning_point.map(|point| point.cause), Some(Cause::Luck));
}

#[test]
fn each_slide_of_a_review_has_the_chances_that_its_analysis_gives() {
    for rules in ["2048 size=2x3 fours=30", "2048"] {
        let (log, _) = Style::Random.play(header(rules, "1"), 300);
        let (review, timeline) = (review_tiles(&log, None), Timeline::new(log.clone()).unwrap());
        assert_eq!(review.chances.len(), log.len());
        for choice in review.chances.iter().step_by(5) {
            let question = Question::in_game(&timeline, choice.at - 1).unwrap();
            let analysis = question.analyse(None, &go_on).unwrap();
            assert_eq!((analysis.goal, &analysis.moves), (choice.goal, &choice.moves));
            assert_eq!(Some(analysis.method), review.method);
            assert_eq!(choice.played.code(), log.codes()[choice.at - 1]);
            assert_eq!(choice.cost, choice.moves[0].chance - choice.chance(choice.played).unwrap());
        }
        let dearest = review.chances.iter().max_by(|one, other| one.cost.total_cmp(&other.cost));
        assert_eq!(review.turning_point.map(|point| point.at), dearest.map(|choice| choice.at));
    }
}

#[test]
fn a_review_is_blind_to_the_seed() {
    let (log, _) = Style::Greedy.play(header("2048 size=2x3", "1"), 300);
    let timeline = Timeline::new(log.clone()).unwrap();
    let mut listed = header("2048 size=2x3", "another seed");
    listed.spawns = (0..=log.len()).flat_map(|at| timeline.after(at).dealt().spawns).collect();
    let same_tiles = log_of(listed, str::from_utf8(log.codes()).unwrap(), 0);
    assert_eq!(review_tiles(&log, None), review_tiles(&same_tiles, None));
}

#[test]
fn taking_the_largest_tile_from_its_corner_is_graded_and_explained() {
    let rows = [[0, 2, 2, 0], [2, 8, 4, 0], [16, 64, 256, 16], [2048, 1024, 512, 128]];
    let review = review_tiles(&log_of(position(rows, "1"), "U", 0), None);
    let mistake = review.mistakes[0];
    assert_eq!(mistake.reason.unwrap().to_string(), "the 2048 left its corner");
    let choice = review.choice(1).unwrap();
    assert!(choice.cost > choice.moves[0].chance / 4.0, "{choice:?}");
    assert_eq!((choice.goal, review.turning_point.map(|point| point.at)), (4096, Some(1)));
    assert!(choice.is_mended_by(choice.moves[0].direction) && !choice.is_mended_by(Direction::Up));
}

#[test]
fn a_board_that_needs_a_table_is_graded_by_health_where_none_can_be_kept() {
    let (log, game) = Style::Coach(Some(1)).play(header("2048 size=3x3", "1"), 45);
    assert_eq!(game.outcome().figures, [64]);
    let review = review_tiles(&log, None);
    assert_eq!((review.method, review.chances.len()), (None, 0));
    let exact = review_with_tables(&log, None, Some(&Tables::default()), &go_on);
    assert!(matches!(exact, Ok(Review::Tiles(review)) if review.method == Some(Method::Exact)));
}

#[test]
fn playouts_come_near_what_can_be_counted_and_are_always_the_same() {
    // Left frees the last cell. A 2 there ends the game, and a 4 all but surely leads to a 16.
    let variant = Variant::FourWay { fours: 30 };
    let question = question("4 2 4 2 4/2 4 2 4 2/4 2 4 2 8/2 4 0 8 4", variant, 16);
    let analysis = question.analyse(None, &go_on).unwrap();
    let left = analysis.moves.iter().find(|odds| odds.direction == Direction::Left).unwrap();
    assert_eq!(analysis.method, Method::Playouts { games: 1000 });
    assert!((0.25..0.35).contains(&left.chance), "{left:?}");
    assert_eq!(question.analyse(None, &go_on).unwrap(), analysis);
}

#[test]
fn a_goal_too_far_to_play_out_is_refused_and_an_analysis_can_be_cancelled() {
    let empty_rows = "/0 0 0 0 0 0 0 0 0 0".repeat(9);
    let far = question(&format!("2 2 0 0 0 0 0 0 0 0{empty_rows}"), USUAL, 1 << 20);
    assert!(matches!(far.analyse(None, &go_on), Err(Error::GoalTooFar(_))));
    for question in [far, question("2 0 0/0 0 0/0 0 2", USUAL, 512)] {
        let cancelled = question.analyse(Some(&Tables::default()), &|_, _| ControlFlow::Break(()));
        assert!(matches!(cancelled, Err(Error::Cancelled)));
    }
}

#[test]
fn an_empty_board_has_no_moves_by_any_method() {
    for side in [2, 4, 5] {
        let question = Question::new(Board::new(side, side), USUAL);
        assert_eq!(question.analyse(None, &go_on).unwrap().moves, []);
    }
}
