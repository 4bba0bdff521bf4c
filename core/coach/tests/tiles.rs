//! The player and the review of 2048 and 1024.

mod common;

use std::ops::ControlFlow;
use std::sync::Mutex;

use common::{Style, header, log_of, position, review_tiles};
use tilereel_coach::{Cause, Error, Grade, Player, review};
use tilereel_engine::tiles::{Board, Direction, Variant};
use tilereel_engine::{Game, Header, Log, Spawn, Timeline};

const RULES: [&str; 8] = [
    "2048",
    "2048 fours=0",
    "2048 fours=100",
    "2048 size=2x2",
    "2048 size=3x4",
    "1024",
    "1024 mode=easy size=3x3",
    "1024 size=2x5",
];

/// Left leaves one cell, where a 4 ends the game. Right leaves one beside a 2 and a 4.
const KNIFE_EDGE: [[u32; 4]; 4] =
    [[512, 256, 128, 64], [16, 32, 64, 32], [4, 8, 16, 2], [2, 0, 32, 8]];

fn choice(player: &mut Player, header: &Header) -> char {
    player.choose(&Game::start(header).unwrap()).unwrap().code.into()
}

/// The game of `header` with this tile as its next.
fn spawning(mut header: Header, row: u8, column: u8, value: u8) -> Header {
    header.spawns.push(Spawn::new(row, column, value).unwrap());
    header
}

/// Whether some `spawns` tiles on `board` leave no slide, by trying them all.
fn can_be_lost(board: &Board, variant: Variant, spawns: usize) -> bool {
    if spawns == 0 || board.empty_count() == 0 {
        return variant.directions().iter().all(|&way| variant.slide(board, way).is_none());
    }
    let fours = variant.percent_of_fours(board);
    let exponents = [(fours < 100).then_some(1), (fours > 0).then_some(2)];
    board.places().any(|at| {
        exponents.iter().flatten().any(|&exponent| {
            let mut next = *board;
            next.place(at, exponent) && can_be_lost(&next, variant, spawns - 1)
        })
    })
}

/// The places of the moves that risk the game although another does not, with the safe ones.
fn needless_risks(log: &Log) -> Vec<(usize, Vec<char>)> {
    let timeline = Timeline::new(log.clone()).unwrap();
    let judge = |(index, &code): (usize, &u8)| {
        let Game::Tiles(tiles) = timeline.after(index) else { unreachable!() };
        let variant = tiles.variant();
        let is_safe = |way: &&Direction| {
            let slid = variant.slide(tiles.board(), **way);
            slid.is_some_and(|(slid, _)| !can_be_lost(&slid, variant, variant.spawns_a_move()))
        };
        let safe = variant.directions().iter().filter(is_safe);
        let safe: Vec<char> = safe.map(|way| way.code().into()).collect();
        (!safe.is_empty() && !safe.contains(&code.into())).then_some((index + 1, safe))
    };
    log.codes().iter().enumerate().filter_map(judge).collect()
}

#[test]
fn the_player_beats_a_greedy_one_under_all_rules_and_takes_no_needless_risk() {
    for rules in RULES {
        let games = |style: Style| {
            (0..4).map(move |seed| style.play(header(rules, &seed.to_string()), 400))
        };
        let (mut coach, mut greedy) = (0, 0);
        for ((log, game), (_, other)) in games(Style::Coach(Some(2))).zip(games(Style::Greedy)) {
            assert_eq!(needless_risks(&log), [], "{rules}");
            coach += game.outcome().score;
            greedy += other.outcome().score;
        }
        assert!(coach > greedy || rules.contains("2x2"), "{rules}: {coach} against {greedy}");
    }
}

#[test]
fn the_player_plays_the_largest_board() {
    for rules in ["2048 size=10x10", "1024 size=10x10"] {
        assert_eq!(Style::Coach(None).play(header(rules, "1"), 10).0.len(), 10);
    }
}

#[test]
fn the_player_merges_past_32768() {
    let board = [[32768, 16384, 8192, 4096], [256, 512, 1024, 2048], [128, 64, 64, 0], [0; 4]];
    let (_, game) = Style::Coach(Some(4)).play(position(board, "1"), 60);
    assert_eq!(game.outcome().figures, [65536]);

    let board = [[65536, 65536, 8, 4], [2, 4, 16, 2], [4, 2, 8, 4], [2, 4, 16, 2]];
    let (_, game) = Style::Coach(None).play(position(board, "1"), 5);
    assert_eq!(game.outcome().figures, [131_072]);
}

#[test]
fn a_choice_depends_on_the_board_alone() {
    for rules in ["2048", "1024"] {
        let (log, _) = Style::Coach(Some(4)).play(header(rules, "1"), 120);
        let timeline = Timeline::new(log.clone()).unwrap();
        let mut used = Player::new(Some(4));
        for (index, &code) in log.codes().iter().enumerate().rev() {
            let mut same_board = header(rules, "other dice");
            let board = serde_json::from_value(timeline.after(index).position().1).unwrap();
            same_board.start = Some(tilereel_engine::Start::new(board, 0, 0));
            assert_eq!(choice(&mut used, &same_board), char::from(code));
            assert_eq!(choice(&mut Player::new(Some(4)), &same_board), char::from(code));
        }
    }
}

#[test]
fn a_depth_out_of_range_is_the_nearest_one() {
    let play = |depth| Style::Coach(Some(depth)).play(header("2048 size=2x3", "1"), 50).0;
    assert_eq!((play(0), play(255)), (play(1), play(*tilereel_coach::DEPTHS.end())));
}

#[test]
fn accuracy_orders_players_as_their_scores_do() {
    let styles = [
        (Style::Random, 20),
        (Style::Greedy, 20),
        (Style::Heuristic(Some(1)), 4),
        (Style::Heuristic(Some(3)), 1),
    ];
    let (scores, accuracies): (Vec<_>, Vec<_>) = (styles.into_iter())
        .map(|(style, games)| {
            let (mut score, mut accuracy) = (0.0, 0.0);
            for seed in 0..games {
                let (log, game) = style.play(header("2048", &seed.to_string()), 2500);
                score += game.outcome().score as f64 / f64::from(games);
                accuracy += review_tiles(&log, Some(4)).accuracy / f64::from(games);
            }
            (score, accuracy)
        })
        .unzip();
    assert!(scores.is_sorted_by(|one, next| one < next), "{scores:?}");
    assert!(accuracies.is_sorted_by(|one, next| one + 2.0 < *next), "{accuracies:?}");
}

#[test]
fn a_needless_risk_is_always_a_mistake_and_the_better_move_is_safe() {
    let mut risks = 0;
    for (rules, seed) in RULES.iter().flat_map(|rules| (0..6).map(move |seed| (rules, seed))) {
        let (log, _) = Style::Random.play(header(rules, &seed.to_string()), 500);
        let mistakes = review_tiles(&log, Some(1 + seed % 3)).mistakes;
        for (at, safe) in needless_risks(&log) {
            let mistake = mistakes.iter().find(|mistake| mistake.at == at).expect(rules);
            assert!(mistake.grade >= Grade::Mistake && safe.contains(&mistake.best), "{mistake:?}");
            risks += 1;
        }
    }
    assert!(risks > 20, "only {risks} were tried");
}

#[test]
fn a_loss_that_could_be_avoided_is_put_down_to_play() {
    let log = log_of(spawning(position(KNIFE_EDGE, "1"), 3, 3, 4), "L", 0);
    let review = review_tiles(&log, None);
    assert_eq!(review.turning_point.map(|point| (point.at, point.cause)), Some((1, Cause::Play)));
    assert_eq!((review.mistakes.len(), review.bad_luck.len(), review.health[1]), (1, 0, 0));
}

#[test]
fn a_move_that_was_taken_back_is_graded_but_turns_nothing() {
    let log = log_of(spawning(position(KNIFE_EDGE, "1"), 3, 3, 2), "L<R#", 0);
    let review = review_tiles(&log, None);
    assert_eq!((review.mistakes[0].at, review.mistakes[0].played), (1, 'L'));
    assert_eq!((review.health.len(), review.health[0]), (5, review.health[2]));
    assert_ne!(review.turning_point.map(|point| point.at), Some(1));
}

#[test]
fn the_best_moves_are_never_graded_so_their_losses_are_luck() {
    let (log, game) = Style::Coach(Some(3)).play(header("2048 size=3x3", "1"), 5000);
    let review = review_tiles(&log, Some(3));
    assert!(game.outcome().over && !review.bad_luck.is_empty());
    assert_eq!((review.accuracy, review.mistakes), (100.0, vec![]));
    assert_eq!(review.turning_point.map(|point| point.cause), Some(Cause::Luck));
}

#[test]
fn a_game_without_moves_is_healthy() {
    let review = review_tiles(&Log::new(header("2048", "1")), None);
    assert_eq!((review.accuracy, review.turning_point), (100.0, None));
    assert!(matches!(review.health[..], [80..=100]), "{:?}", review.health);
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let (log, _) = Style::Greedy.play(header("2048", "1"), 500);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| review_tiles(&log, Some(4)))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn progress_rises_to_the_end_and_can_cancel() {
    for rules in ["2048", "blocks"] {
        let (log, _) = Style::Coach(Some(1)).play(header(rules, "1"), 100);
        let seen = Mutex::new(Vec::new());
        let watch = |done, total| {
            seen.lock().unwrap().push((done, total));
            ControlFlow::Continue(())
        };
        review(&log, Some(2), &watch).unwrap();
        let seen = seen.into_inner().unwrap();
        assert!(seen.is_sorted() && seen.last() == Some(&(100, 100)), "{seen:?}");

        let cancel =
            |done, _| if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert!(matches!(review(&log, Some(2), &cancel), Err(Error::Cancelled)));
    }
}

#[test]
fn an_impossible_move_is_named() {
    let error =
        review(&log_of(header("2048", "1"), "<", 0), None, &|_, _| ControlFlow::Continue(()));
    assert!(error.unwrap_err().to_string().starts_with("move 1 (<) is impossible"));
}

#[test]
fn the_json_has_the_promised_names() {
    let log = log_of(spawning(position(KNIFE_EDGE, "1"), 3, 3, 4), "L", 0);
    let review = review(&log, None, &|_, _| ControlFlow::Continue(())).unwrap();
    let json = serde_json::to_value(review).unwrap();
    let mistake = &json["mistakes"][0];
    assert!(json["accuracy"].is_f64() && mistake["at"] == 1 && mistake["played"] == "L");
    assert!(
        mistake["best"].is_string()
            && matches!(mistake["grade"].as_str(), Some("mistake" | "blunder"))
    );
    assert_eq!(json["turning_point"]["cause"], "play");
}
