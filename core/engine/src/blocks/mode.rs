//! The modes: their goals, levels and speeds.

/// The time that a piece takes to fall a row at levels 1 to 20, in microseconds.
const INTERVALS: [u64; 20] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
];

/// A way to play blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Score over 150 lines, ever faster.
    Marathon,
    /// The same without a goal.
    Endless,
    /// 40 lines against the clock.
    Sprint,
    /// Score within two minutes.
    Ultra,
    /// The plain console game: no kicks, hold or ghost, and one preview.
    Classic,
    /// Rows of garbage, cleared against the clock.
    Dig,
}

impl Mode {
    pub(super) const NAMES: &[&str] = &["marathon", "endless", "sprint", "ultra", "classic", "dig"];

    pub(super) fn named(name: &str) -> Self {
        match name {
            "endless" => Self::Endless,
            "sprint" => Self::Sprint,
            "ultra" => Self::Ultra,
            "classic" => Self::Classic,
            "dig" => Self::Dig,
            _ => Self::Marathon,
        }
    }

    /// The lines that win it.
    pub fn goal_lines(self) -> Option<u64> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint => Some(40),
            _ => None,
        }
    }

    /// The counts of lines at which it takes a split.
    #[doc(hidden)]
    pub fn split_lines(self) -> &'static [u64] {
        if self == Self::Sprint { &[10, 20, 30, 40] } else { &[] }
    }

    /// The play time at which it is won.
    pub fn time_limit_ms(self) -> Option<u64> {
        (self == Self::Ultra).then_some(120_000)
    }

    pub(super) fn has_levels(self) -> bool {
        !matches!(self, Self::Sprint | Self::Ultra | Self::Dig)
    }

    pub(super) fn level(self, start: u64, lines: u64) -> u64 {
        if self.has_levels() { start.max(1 + lines / 10).min(20) } else { 1 }
    }

    pub(super) fn interval_us(self, level: u64) -> u64 {
        match self {
            Self::Classic => (1050 - 50 * level).max(100) * 1000,
            _ => INTERVALS[level as usize - 1],
        }
    }
}
