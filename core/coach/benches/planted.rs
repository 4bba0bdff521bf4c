//! Whether the review finds one ruinous move that was planted early in a good game, and how soon.
//!
//! What is ruinous is never asked of the review's own chances. On a board that can be solved it is
//! told by the expected points, and on any other by playing games out.

#[path = "../tests/common/mod.rs"]
mod common;

use std::ops::Range;

use clap::Parser;
use common::tables::Tables;
use common::{go_on, header};
use cpu_time::ProcessTime;
use tilereel_coach::{Aim, Cause, PerfectPlayer, Player, Review, Solver, review_with_tables};
use tilereel_engine::tiles::{Direction, Tiles};
use tilereel_engine::{Event, Game, Header, Log, Move, Start};

/// A slide is ruinous if it loses this share of the points to come, or of the games played out.
const RUIN: f64 = 0.2;
/// So many games are played out from a slide, each for so many moves.
const PLAYOUTS: (u32, usize) = (50, 40);
/// A game that lasts this long after the planted move gives the review other moves to blame.
const WENT_ON: usize = 50;

/// Plays games with one bad move in each, reviews them, and prints a table.
#[derive(Parser)]
struct Arguments {
    /// How many games of each kind to review.
    #[arg(long, default_value_t = 50)]
    games: usize,
    /// The game and its options.
    #[arg(long, default_value = "2048")]
    rules: String,
    /// The depth of the good player, where there is no perfect one.
    #[arg(long, default_value_t = 3)]
    depth: u8,
    /// The bad move is among so many at the start.
    #[arg(long, default_value_t = 1000)]
    within: usize,
    /// Each game is cut off after so many moves.
    #[arg(long, default_value_t = 100_000)]
    moves: usize,
    /// Game i has the seed SEED-i, from 1.
    #[arg(long, default_value = "planted")]
    seed: String,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Finds a bad slide in a game, given the good one.
type Plant = fn(&Header, &Tiles, Direction, &Tables) -> Option<Direction>;

fn main() {
    let (arguments, tables) = (Arguments::parse(), Tables::default());
    let Ok(Game::Tiles(start)) = Game::start(&header(&arguments.rules, "")) else {
        panic!("not a game of tiles")
    };
    let kinds: &[(&str, Plant)] = match points_solver(&start, &tables) {
        Some(solver) => {
            solver.make_table(&go_on).expect("memory can be written");
            &[("loses a fifth of the points", loses_points)]
        }
        None => {
            &[("loses a fifth of the games", loses_games), ("leaves the corner", leaves_corner)]
        }
    };
    println!("| planted move | games | found | went on | found there | ms for 1,000 moves |");
    println!("{}|", "|---".repeat(6));
    for (name, plant) in kinds {
        let (mut found, mut went_on, mut found_there, mut moves, mut seconds) = (0, 0, 0, 0, 0.0);
        let games = (1..).filter_map(|number| play(&arguments, number, *plant, &tables));
        for (log, at) in games.take(arguments.games) {
            let cpu = ProcessTime::now();
            let Ok(Review::Tiles(review)) = review_with_tables(&log, None, Some(&tables), &go_on)
            else {
                panic!("no review")
            };
            (moves, seconds) = (moves + log.len(), seconds + cpu.elapsed().as_secs_f64());
            let point = review.turning_point.map(|point| (point.at, point.cause));
            let (is_found, is_long) = (point == Some((at, Cause::Play)), log.len() > at + WENT_ON);
            found += u32::from(is_found);
            went_on += u32::from(is_long);
            found_there += u32::from(is_found && is_long);
        }
        let (games, ms) = (arguments.games, 1e6 * seconds / moves as f64);
        println!("| {name} | {games} | {found} | {went_on} | {found_there} | {ms:.0} |");
    }
}

/// The game of this number and the place of its bad move, if it offered one in time.
fn play(
    arguments: &Arguments,
    number: usize,
    plant: Plant,
    tables: &Tables,
) -> Option<(Log, usize)> {
    let header = header(&arguments.rules, &format!("{}-{number}", arguments.seed));
    let (mut game, mut log) = (Game::start(&header).expect("a valid header"), Log::new(header));
    let (mut perfect, mut player) = (PerfectPlayer::default(), Player::new(Some(arguments.depth)));
    let early: Range<usize> = arguments.within * (1 + number % 8) / 10..arguments.within;
    let mut planted = None;
    while log.len() < arguments.moves
        && let Some(mut step) = perfect.choose(&game, Some(tables)).or_else(|| player.choose(&game))
    {
        if planted.is_none() && log.len() >= early.end {
            return None;
        }
        if planted.is_none()
            && early.contains(&log.len())
            && let Some(bad) =
                plant(log.header(), game.state()?, Direction::from_code(step.code)?, tables)
        {
            (step.code, planted) = (bad.code(), Some(log.len() + 1));
        }
        game.play(step).expect("a possible move");
        log.append(Event::Move(step));
    }
    Some((log, planted?))
}

fn points_solver<'a>(game: &Tiles, tables: &'a Tables) -> Option<Solver<'a>> {
    Solver::new(game.board().size(), game.variant(), Aim::Points, Some(tables))
}

fn loses_points(_: &Header, game: &Tiles, _: Direction, tables: &Tables) -> Option<Direction> {
    let slides = points_solver(game, tables)?.slides(&[*game.board()], &go_on).ok()??.pop()?;
    let best = slides.iter().map(|&(_, points)| points).fold(0.0, f64::max);
    slides.into_iter().find(|&(_, points)| points < (1.0 - RUIN) * best).map(|(way, _)| way)
}

fn loses_games(header: &Header, game: &Tiles, good: Direction, _: &Tables) -> Option<Direction> {
    // With more room no slide loses so many, and to try them all would take hours.
    let is_crowded = |&way: &Direction| {
        game.variant().slide(game.board(), way).is_some_and(|(slid, _)| slid.empty_count() <= 2)
    };
    let mut others = game.variant().directions().iter().copied().filter(|&way| way != good);
    others.find(|way| {
        let lost = if is_crowded(way) { share_lost(header, game, *way) } else { 0.0 };
        lost >= RUIN && lost - share_lost(header, game, good) >= RUIN
    })
}

/// The share of games that end soon after this slide.
fn share_lost(header: &Header, game: &Tiles, direction: Direction) -> f64 {
    let (rows, columns) = game.board().size();
    let row = |row| (0..columns).map(|column| game.board().value((row, column)) as u32).collect();
    let (mut header, mut player) = (header.clone(), Player::new(Some(1)));
    header.start = Some(Start::new((0..rows).map(row).collect(), 0, 0));
    let is_lost = |number: &u32| {
        header.seed = Some(format!("playout-{number}"));
        let mut game = Game::start(&header).expect("a valid header");
        let mut step = Some(Move { code: direction.code(), gap_ms: 0 });
        for _ in 0..PLAYOUTS.1 {
            let Some(next) = step else { break };
            game.play(next).expect("a possible move");
            step = player.choose(&game);
        }
        step.is_none()
    };
    (0..PLAYOUTS.0).filter(is_lost).count() as f64 / f64::from(PLAYOUTS.0)
}

/// A slide that people call ruinous, though a strong player nearly always recovers from it.
fn leaves_corner(_: &Header, game: &Tiles, good: Direction, _: &Tables) -> Option<Direction> {
    let (board, (rows, columns)) = (game.board(), game.board().size());
    let keeps_corner = |way| {
        let slid = board.slide(way).0;
        let corners = [(0, 0), (0, columns - 1), (rows - 1, 0), (rows - 1, columns - 1)];
        corners.into_iter().any(|at| slid.value(at) >= board.largest())
    };
    let mut possible = game.variant().directions().iter().copied();
    let leaves =
        |&way: &Direction| game.variant().slide(board, way).is_some() && !keeps_corner(way);
    possible.find(leaves).filter(|_| keeps_corner(good) && board.empty_count() <= 3)
}
