//! Chances on any board, by playing games out from it with dice of their own.

use rayon::prelude::*;
use tilereel_engine::Dice;
use tilereel_engine::tiles::{Board, Variant};

use crate::error::Error;
use crate::exact::Slides;
use crate::progress::{Report, tell};
use crate::slides;
use crate::tiles::Search;

/// So many games are played after each slide between two looks at the work that was done.
const BATCH: u32 = 20;
const MOST_GAMES: u32 = 1000;
/// No batch starts after this much work, counted as moves times cells times directions.
const WORK: u64 = 30_000_000;
/// A single game may take this much.
const WORK_OF_A_GAME: u64 = 1_000_000;

/// `slid` with the tiles that follow a slide.
pub fn spawn(slid: &Board, variant: Variant, dice: &mut Dice) -> Board {
    let mut board = *slid;
    for _ in 0..variant.spawns_a_move().min(slid.empty_count() as usize) {
        let index = dice.below(board.empty_count()) as usize;
        let is_four = dice.below(100) < variant.percent_of_fours(&board);
        if let Some(at) = board.places().filter(|&at| board.exponent(at) == 0).nth(index) {
            board.place(at, 1 + u8::from(is_four));
        }
    }
    board
}

/// The share of games that reach `goal` after each slide, and how many games that is of.
pub(super) fn chances(
    board: &Board,
    variant: Variant,
    goal: u64,
    progress: Report,
) -> Result<(Slides, u32), Error> {
    let slides: Vec<_> = slides::possible(board, variant).collect();
    let mut wins = vec![0; slides.len()];
    let (mut games, mut work) = (0, 0);
    while games < MOST_GAMES && work < WORK {
        for ((_, slid, _), wins) in slides.iter().zip(&mut wins) {
            tell(progress, work.max(WORK * u64::from(games) / u64::from(MOST_GAMES)), WORK)?;
            let play = |search: &mut Search, game| play_out(slid, variant, goal, game, search);
            let batch = (games..games + BATCH).into_par_iter().map_init(|| Search::new(1), play);
            for (won, taken) in batch.collect::<Option<Vec<_>>>().ok_or(Error::GoalTooFar(goal))? {
                *wins += u32::from(won);
                work += taken;
            }
        }
        games += BATCH;
    }
    let share = |wins: u32| f64::from(wins) / f64::from(games);
    Ok((slides.iter().zip(wins).map(|(slide, wins)| (slide.0, share(wins))).collect(), games))
}

/// Whether the game of this number reaches `goal`, and its work; unless it goes on for too long.
fn play_out(
    slid: &Board,
    variant: Variant,
    goal: u64,
    game: u32,
    search: &mut Search,
) -> Option<(bool, u64)> {
    let work_of_a_move = slid.places().count() * variant.directions().len();
    let (mut slid, mut dice) = (*slid, Dice::new(&format!("playout-{game}")));
    for work in (0..WORK_OF_A_GAME).step_by(work_of_a_move) {
        if slid.largest() >= goal {
            return Some((true, work));
        }
        let board = spawn(&slid, variant, &mut dice);
        match search.best(&board, variant) {
            Some(direction) => slid = board.slide(direction).0,
            None => return Some((board.largest() >= goal, work)),
        }
    }
    None
}
