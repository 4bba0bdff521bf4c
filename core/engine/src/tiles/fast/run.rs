//! What every fast path needs to know about a run of slides.

use crate::dice::Dice;
use crate::tiles::Direction;
use crate::tiles::splits::Splits;

/// The dice of a run.
pub(super) struct Spawner<'a> {
    pub(super) dice: &'a mut Dice,
    pub(super) percent_of_fours: u32,
    /// How many it has spawned.
    pub(super) fours: u64,
}

impl Spawner<'_> {
    /// Which of the `empty` cells gets the tile, and whether that is a four.
    #[inline(always)]
    pub(super) fn roll(&mut self, empty: u32) -> (u32, bool) {
        let index = self.dice.below(empty);
        let four = self.dice.below(100) < self.percent_of_fours;
        self.fours += u64::from(four);
        (index, four)
    }
}

/// The play time of a run, which is added up only where it is needed.
pub(super) struct Stopwatch<'a> {
    pub(super) splits: &'a mut Splits,
    pub(super) gaps: &'a [u32],
    /// How many of the gaps `ms` has in it.
    pub(super) counted: usize,
    pub(super) ms: u64,
}

impl Stopwatch<'_> {
    /// The exponent of the tile that has yet to appear.
    #[inline(always)]
    pub(super) fn awaited(&self) -> u32 {
        self.splits.next.trailing_zeros()
    }

    /// Notes that the last of so many slides has made that tile. Gives whether the game goes on.
    #[cold]
    pub(super) fn split(&mut self, played: usize) -> bool {
        let ms = self.ms_after(played);
        self.splits.add(ms);
        !self.splits.has_finished_race()
    }

    pub(super) fn ms_after(&mut self, played: usize) -> u64 {
        self.ms += self.gaps[self.counted..played].iter().map(|&gap| u64::from(gap)).sum::<u64>();
        self.counted = played;
        self.ms
    }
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

/// Whether `code` is a slide up, down, left or right.
pub(super) fn is_straight(code: u8) -> bool {
    STRAIGHT[usize::from(code)] < 4
}

/// Whether a slide is along the columns, and whether it is away from the top left.
#[inline(always)]
pub(super) fn axis_and_side(code: u8) -> (bool, bool) {
    let index = STRAIGHT[usize::from(code)];
    (index < 2, index & 1 == 1)
}
