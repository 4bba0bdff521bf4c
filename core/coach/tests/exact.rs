//! The solver against a naive recursion on the engine's own board, and its tables under damage.

mod common;

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use common::tables::Tables;
use common::{Style, board, go_on, header};
use tilereel_coach::{Aim, Error, PerfectPlayer, Slides, Solver, TableStore};
use tilereel_engine::tiles::{Board, Variant};
use tilereel_engine::{Game, Timeline};

const USUAL: Variant = Variant::FourWay { fours: 10 };

/// Knows nothing of symmetry, layers or packed boards.
struct Naive {
    variant: Variant,
    aim: Aim,
    seen: HashMap<Vec<u8>, f64>,
}

impl Naive {
    fn new(variant: Variant, aim: Aim) -> Self {
        Self { variant, aim, seen: HashMap::new() }
    }

    fn slides(&mut self, board: &Board) -> Slides {
        let mut slides = Vec::new();
        for &direction in self.variant.directions() {
            if let Some((slid, points)) = self.variant.slide(board, direction) {
                let points = if self.aim == Aim::Points { points as f64 } else { 0.0 };
                slides.push((direction, points + self.spawning(&slid, Self::best)));
            }
        }
        slides
    }

    fn spawning(&mut self, board: &Board, then: fn(&mut Self, &Board) -> f64) -> f64 {
        let fours = f64::from(self.variant.percent_of_fours(board)) / 100.0;
        let mut mean = 0.0;
        for at in board.places() {
            for (exponent, chance) in [(1, 1.0 - fours), (2, fours)] {
                let mut next = *board;
                if chance > 0.0 && next.place(at, exponent) {
                    mean += chance * then(self, &next) / f64::from(board.empty_count());
                }
            }
        }
        mean
    }

    fn best(&mut self, board: &Board) -> f64 {
        if matches!(self.aim, Aim::Tile(goal) if board.largest() >= goal) {
            return 1.0;
        }
        let key: Vec<u8> = board.places().map(|at| board.exponent(at)).collect();
        if let Some(&value) = self.seen.get(&key) {
            return value;
        }
        let best = self.slides(board).into_iter().map(|(_, value)| value).fold(0.0, f64::max);
        self.seen.insert(key, best);
        best
    }
}

fn solve(board: &Board, variant: Variant, aim: Aim, tables: Option<&dyn TableStore>) -> Slides {
    let solver = Solver::new(board.size(), variant, aim, tables).unwrap();
    solver.slides(&[*board], &go_on).unwrap().unwrap().remove(0)
}

#[track_caller]
fn assert_close(found: &Slides, wanted: &Slides) {
    let is_close = |(one, other): (&(_, f64), &(_, f64))| {
        one.0 == other.0 && (one.1 - other.1).abs() <= 1e-12 * other.1
    };
    assert!(
        found.len() == wanted.len() && found.iter().zip(wanted).all(is_close),
        "{found:?} is not {wanted:?}"
    );
}

/// The boards of a game on 2x3, which passes several of a table's layers.
fn boards_of_a_game() -> Vec<Board> {
    let (log, _) = Style::Coach(Some(4)).play(header("2048 size=2x3", "1"), 500);
    let timeline = Timeline::new(log).unwrap();
    let board = |moves| match timeline.after(moves) {
        Game::Tiles(tiles) => *tiles.board(),
        _ => unreachable!(),
    };
    let boards: Vec<Board> = (0..=timeline.log().len()).map(board).collect();
    assert!(boards.last().unwrap().sum() > 72);
    boards
}

#[test]
fn whole_games_have_the_naive_value_at_any_share_of_fours() {
    let aims = [Aim::Points, Aim::Tile(4), Aim::Tile(16), Aim::Tile(32), Aim::Tile(64)];
    let small = [0, 10, 37, 100].into_iter().flat_map(|fours| aims.map(|aim| ((2, 2), fours, aim)));
    let larger = [
        ((2, 3), 10, Aim::Points),
        ((3, 2), 50, Aim::Tile(32)),
        ((2, 4), 100, Aim::Tile(16)),
        ((3, 3), 0, Aim::Tile(8)),
    ];
    for (size, fours, aim) in small.chain(larger) {
        let variant = Variant::FourWay { fours };
        let found = Solver::new(size, variant, aim, None).unwrap().new_game(&go_on).unwrap();
        let wanted = Naive::new(variant, aim)
            .spawning(&Board::new(size.0, size.1), |naive, one| naive.spawning(one, Naive::best));
        assert!((found.unwrap() - wanted).abs() <= 1e-12 * wanted, "{size:?} {fours} {aim:?}");
    }
}

#[test]
fn late_positions_have_the_naive_values_and_need_no_table() {
    let positions = [
        ("256 128 16/4 0 256/8 4 16", Aim::Tile(512)),
        ("4 16 8/256 128 256/4 0 128", Aim::Tile(512)),
        ("256 0 8 4/4 16 256 32", Aim::Tile(512)),
        ("8 4/16 256/0 64/64 256", Aim::Tile(512)),
        ("256 32 128/64 256 16/2 0 4", Aim::Points),
        ("16384 512 4096/256 8192 128/2048 0 0", Aim::Points),
    ];
    let tables = Tables::default();
    for (text, aim) in positions {
        let wanted = Naive::new(USUAL, aim).slides(&board(text));
        assert!(wanted.iter().any(|&(_, value)| value > 0.0 && value != 1.0), "{text}");
        assert_close(&solve(&board(text), USUAL, aim, Some(&tables)), &wanted);
    }
    assert!(tables.parts().is_empty());
}

#[test]
fn a_goal_that_is_reached_or_has_no_room_is_answered_without_solving() {
    let opening = board("2 0 0/0 0 0/0 0 4");
    for (goal, chance) in [(2, 1.0), (4, 1.0), (2048, 0.0), (u64::MAX, 0.0)] {
        let slides = solve(&opening, USUAL, Aim::Tile(goal), None);
        assert_eq!(slides.iter().map(|slide| slide.1).collect::<Vec<_>>(), [chance; 4]);
    }
    let typed = board("1024 1024 2/4 8 16/2 4 8");
    assert_eq!(solve(&typed, USUAL, Aim::Tile(2048), None)[0].1, 1.0);
}

#[test]
fn only_2048_on_nine_cells_is_solved_and_much_only_where_a_table_can_be_kept() {
    for size in [(4, 4), (3, 4), (2, 5), (1, 4), (16, 16)] {
        assert!(Solver::new(size, USUAL, Aim::Points, None).is_none(), "{size:?}");
    }
    assert!(Solver::new((3, 3), Variant::EightWay { easy: false }, Aim::Points, None).is_none());
    let solver = Solver::new((3, 3), USUAL, Aim::Points, None).unwrap();
    assert_eq!(solver.new_game(&go_on).unwrap(), None);
    for other in ["32768 32768 0/0 0 0/0 0 0", "2 0/0 2"] {
        assert_eq!(solver.slides(&[board(other)], &go_on).unwrap(), None);
    }
}

#[test]
fn a_table_changes_no_answer_however_it_is_damaged_and_is_then_made_again() {
    let mut boards = boards_of_a_game();
    // No game comes to this one, so the table lacks it and some of what follows.
    boards.push(board("8 8 8/8 8 8"));
    let answers = |tables: Option<&dyn TableStore>| {
        let solver = Solver::new((2, 3), USUAL, Aim::Points, tables).unwrap();
        solver.slides(&boards, &go_on).unwrap().unwrap()
    };
    let (wanted, tables) = (answers(None), Tables::default());
    let solver = Solver::new((2, 3), USUAL, Aim::Points, Some(&tables)).unwrap();
    assert!(solver.make_table(&go_on).unwrap() > 10_000);
    assert_eq!((solver.make_table(&go_on).unwrap(), answers(Some(&tables))), (0, wanted.clone()));

    let whole = tables.parts().clone();
    let name = |sum: &str| ("2x3-fours10-points-v1".to_owned(), sum.to_owned());
    let flipped: Vec<u8> =
        (0..).zip(&whole[&name("48")]).map(|(i, b)| b ^ u8::from(i % 8 == 2)).collect();
    let cut = whole[&name("48")][..100].to_vec();
    for damaged in
        [None, Some(Vec::new()), Some(cut), Some(flipped), Some(whole[&name("72")].clone())]
    {
        tables.parts().remove(&name("48"));
        tables.parts().extend(damaged.map(|bytes| (name("48"), bytes)));
        assert_eq!(answers(Some(&tables)), wanted);
        assert!(solver.make_table(&go_on).unwrap() > 0);
        assert!(*tables.parts() == whole);
    }
}

#[test]
fn a_table_is_made_only_once_wherever_its_last_layer_falls() {
    for (size, fours) in [(2, 2), (2, 3)].into_iter().flat_map(|it| [(it, 0), (it, 10), (it, 100)])
    {
        for aim in (3..=7).map(|exponent| Aim::Tile(1 << exponent)).chain([Aim::Points]) {
            let tables = Tables::default();
            let solver = Solver::new(size, Variant::FourWay { fours }, aim, Some(&tables)).unwrap();
            solver.make_table(&go_on).unwrap();
            assert_eq!(solver.make_table(&go_on).unwrap(), 0, "{size:?}, {fours}, {aim:?}");
        }
    }
}

#[test]
fn a_table_that_was_cancelled_is_not_taken_for_whole() {
    let tables = Tables::default();
    let solver = Solver::new((2, 3), USUAL, Aim::Points, Some(&tables)).unwrap();
    let latest = AtomicU64::new(0);
    let stop_late = |done, whole| {
        assert!(latest.swap(done, Relaxed) <= done);
        if done > whole * 9 / 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    assert!(matches!(solver.make_table(&stop_late), Err(Error::Cancelled)));
    assert!(tables.parts().len() > 5);
    assert!(solver.make_table(&go_on).unwrap() > 0);
}

struct FullDisk;

impl TableStore for FullDisk {
    fn read(&self, _: &str, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn write(&self, _: &str, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

#[test]
fn an_early_position_makes_the_table_or_does_without_and_any_threads_agree() {
    let (opening, aim, tables) = (board("2 0 0/0 0 0/0 2 0"), Aim::Tile(128), Tables::default());
    let on = |threads, tables: &dyn TableStore| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&opening, USUAL, aim, Some(tables)))
    };
    let slides = on(3, &tables);
    assert!(!tables.parts().is_empty());
    assert_eq!(on(1, &FullDisk), slides);
}

#[test]
fn the_perfect_player_takes_the_naive_best_and_never_makes_a_table() {
    let (tables, mut naive) = (Tables::default(), Naive::new(USUAL, Aim::Points));
    let mut player = PerfectPlayer::default();
    let mut game = Game::start(&header("2048 size=3x2", "1")).unwrap();
    while let Some(step) = player.choose(&game, Some(&tables)) {
        let Game::Tiles(tiles) = &game else { unreachable!() };
        let slides = naive.slides(tiles.board());
        let chosen = slides.iter().find(|slide| slide.0.code() == step.code).unwrap();
        assert!(chosen.1 > naive.best(tiles.board()) - 1e-9);
        game.play(step).unwrap();
    }
    assert!(game.outcome().over);

    let larger = Game::start(&header("2048 size=2x4 fours=100", "1")).unwrap();
    assert_eq!((player.choose(&larger, Some(&tables)), tables.parts().len()), (None, 0));
    let solver = Solver::new((2, 4), Variant::FourWay { fours: 100 }, Aim::Points, Some(&tables));
    solver.unwrap().make_table(&go_on).unwrap();
    assert!(player.choose(&larger, Some(&tables)).is_some());
}
