//! The fast paths of 2048, for runs of plain slides.
//!
//! Everything else, and the last slide of each run, is left to the plain rules, against which
//! they are tested. They count no points: those follow from the tiles and from the fours spawned.

pub mod bitboard;
mod packed;
mod run;
#[cfg(target_arch = "x86_64")]
mod wide;

use super::history::SEGMENT;
use super::{Board, Tiles, Variant};
use run::{Spawner, Stopwatch, is_straight};

/// Converting the board both ways costs about as much as this many plain moves.
const SHORTEST_RUN: usize = 8;

/// Plays slides on a board until one changes nothing or a race is over, and gives how many it played.
type Path = fn(&mut Board, &[u8], &mut Spawner<'_>, &mut Stopwatch<'_>) -> usize;

impl Tiles {
    /// Plays some of the moves, but never the last, and gives how many.
    pub(super) fn play_fast(&mut self, codes: &[u8], gaps: &[u32]) -> usize {
        let rolls_every_tile = self.dice.is_some() && self.now.listed_used >= self.listed.len();
        if self.has_ended() || !rolls_every_tile || !matches!(self.variant, Variant::FourWay { .. })
        {
            return 0;
        }
        let Some(path) = path_for(self.board(), codes.len().min(SEGMENT)) else { return 0 };
        let slides = codes.iter().take(SEGMENT).take_while(|&&code| is_straight(code)).count();
        if slides < SHORTEST_RUN {
            return 0;
        }
        self.play_run(path, &codes[..slides - 1], gaps)
    }

    /// Plays the slides up to the first impossible one, and gives how many.
    fn play_run(&mut self, path: Path, slides: &[u8], gaps: &[u32]) -> usize {
        self.open_segment().extend_from_slice(slides);
        let percent_of_fours = self.variant.percent_of_fours(self.board());
        let dice = self.dice.as_mut().expect("a run has dice");
        let mut spawner = Spawner { dice, percent_of_fours, fours: 0 };
        let points_before = points_from_twos(&self.now.board);
        let mut stopwatch = Stopwatch { splits: &mut self.splits, gaps, counted: 0, ms: self.ms };
        let played = path(&mut self.now.board, slides, &mut spawner, &mut stopwatch);
        self.now.score += points_from_twos(&self.now.board) - points_before - 4 * spawner.fours;
        self.now.moves += played as u64;
        self.ms = stopwatch.ms_after(played);
        self.history.keep_of_open_segment(played);
        played
    }
}

/// The best path on this processor for so many `slides`.
fn path_for(board: &Board, slides: usize) -> Option<Path> {
    match (bitboard::fits(board, 4 * slides as u64), has_avx2()) {
        #[cfg(target_arch = "x86_64")]
        (true, true) => Some(packed::play_with_bmi2),
        #[cfg(target_arch = "x86_64")]
        (false, true) => Some(wide::play),
        (true, _) => Some(packed::play_portably),
        (false, _) => None,
    }
}

/// Whether this processor has AVX2, BMI2 and the rest of x86-64-v3.
fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return <archmage::X64V3Token as archmage::SimdToken>::summon().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// The points that the tiles would have scored, had all been built from twos.
fn points_from_twos(board: &Board) -> u64 {
    board.exponents().map(|exponent| u64::from(exponent - 1) << exponent).sum()
}

#[cfg(test)]
mod tests;
