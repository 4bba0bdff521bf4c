//! The fast paths of 2048, for runs of plain slides.
//!
//! Everything else, and the last slide of each run, is left to the plain rules, against which
//! they are tested. They count no points: those follow from the tiles and from the fours spawned.

mod packed;
#[cfg(target_arch = "x86_64")]
mod wide;

use super::history::SEGMENT;
use super::{Board, Direction, Tiles, Variant};
use crate::dice::Dice;

/// Converting the board both ways costs about as much as this many plain moves.
const SHORTEST_RUN: usize = 8;

/// Plays slides on a board until one changes nothing, and gives how many it played.
type Path = fn(&mut Board, &[u8], &mut Spawner<'_>) -> usize;

/// The dice of a run.
struct Spawner<'a> {
    dice: &'a mut Dice,
    percent_of_fours: u32,
    fours: u64,
}

impl Spawner<'_> {
    /// Which of the `empty` cells gets the tile, and whether that is a four.
    #[inline(always)]
    fn roll(&mut self, empty: u32) -> (u32, bool) {
        let index = self.dice.below(empty);
        let four = self.dice.below(100) < self.percent_of_fours;
        self.fours += u64::from(four);
        (index, four)
    }
}

impl Tiles {
    /// Plays some of the moves, but never the last, and gives how many.
    pub(super) fn play_fast(&mut self, codes: &[u8], gaps: &[u32]) -> usize {
        let Variant::FourWay { fours } = self.variant else { return 0 };
        if self.ended || self.dice.is_none() || self.now.listed_used < self.listed.len() {
            return 0;
        }
        let Some(path) = path_for(self.board(), codes.len().min(SEGMENT)) else { return 0 };
        let slides =
            codes.iter().take(SEGMENT).take_while(|&&code| STRAIGHT[usize::from(code)] < 4);
        let slides = slides.count();
        if slides < SHORTEST_RUN {
            return 0;
        }

        let run = &codes[..slides - 1];
        self.open_segment().extend_from_slice(run);
        let dice = self.dice.as_mut().expect("checked above");
        let mut spawner = Spawner { dice, percent_of_fours: fours.into(), fours: 0 };
        let worth_before = worth(&self.now.board);
        let played = path(&mut self.now.board, run, &mut spawner);
        self.now.score += worth(&self.now.board) - worth_before - 4 * spawner.fours;
        self.now.moves += played as u64;
        self.ms += gaps[..played].iter().map(|&gap| u64::from(gap)).sum::<u64>();
        self.history.keep_of_open_segment(played);
        played
    }
}

/// The best path on this processor for so many `slides`.
fn path_for(board: &Board, slides: usize) -> Option<Path> {
    let is_packable = packed::holds(board, slides);
    #[cfg(target_arch = "x86_64")]
    if <archmage::X64V3Token as archmage::SimdToken>::summon().is_some() {
        return Some(if is_packable { packed::play_with_bmi2 } else { wide::play });
    }
    is_packable.then_some(packed::play_portably)
}

/// For each character: 0 to 3 for up, down, left and right, and more for any other.
static STRAIGHT: [u8; 256] = {
    let mut table = [u8::MAX; 256];
    let mut index = 0;
    while index < 4 {
        table[Direction::ALL[index].code() as usize] = index as u8;
        index += 1;
    }
    table
};

/// Whether a slide is along the columns, and whether it is away from the top left.
#[inline(always)]
fn way(code: u8) -> (bool, bool) {
    let index = STRAIGHT[usize::from(code)];
    (index < 2, index & 1 == 1)
}

/// The points that the tiles would have scored, had all been built from twos.
fn worth(board: &Board) -> u64 {
    board.exponents().map(|exponent| u64::from(exponent - 1) << exponent).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::{Game, Header, Move};

    /// On one processor, `verify` reaches only some of the paths.
    #[test]
    fn the_portable_path_equals_the_plain_rules() {
        for seed in 0..50 {
            let header = Header { seed: Some(seed.to_string()), ..Header::default() };
            let Ok(Game::Tiles(mut plain)) = Game::start(&header) else { unreachable!() };
            let (mut board, mut dice) = (*plain.board(), plain.dice.clone().unwrap());
            let mut codes = b"LDRDLDU".repeat(100);
            codes.retain(|&code| plain.play(Move { code, gap_ms: 0 }).is_ok());
            let possible = codes.len();
            codes.push(b'L');

            let mut spawner = Spawner { dice: &mut dice, percent_of_fours: 10, fours: 0 };
            assert_eq!(packed::play_portably(&mut board, &codes, &mut spawner), possible);
            assert_eq!(board, *plain.board());
        }
    }
}
