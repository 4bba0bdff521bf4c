//! Games made without the binary.

use tilereel_engine::{Event, Game, Header, Kind, Log, Move, OptionValue};

/// SplitMix64, for choices that must be the same in every run.
pub(crate) struct Chance(pub(crate) u64);

impl Chance {
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ bits >> 31) % bound
    }

    /// The four slides, in the order in which somebody who keeps to the bottom would try them.
    pub(crate) fn corner_order(&mut self) -> [u8; 4] {
        *[b"LDRU", b"DLRU", b"RDLU"][self.below(3) as usize]
    }

    /// A person's time for a move: mostly a quarter of a second, at times several seconds.
    pub(crate) fn gap_ms(&mut self) -> u32 {
        let longest = if self.below(10) == 0 { 6000 } else { 400 };
        90 + self.below(longest) as u32
    }
}

pub(crate) fn header(game: &str, size: &str, seed: &str) -> Header {
    let mut header = Header::new(Kind::named(game).unwrap());
    header.options.set("size", OptionValue::Text(size.into()));
    header.seed = Some(seed.into());
    header
}

/// A sliding game played towards a corner, to its end or for `most` moves.
pub(crate) fn cornered(header: Header, most: usize, chance: &mut Chance) -> Log {
    let mut game = Game::start(&header).unwrap();
    let mut log = Log::new(header);
    while log.len() < most {
        let order = chance.corner_order();
        let gap_ms = chance.gap_ms();
        let mut steps = order.iter().map(|&code| Move { code, gap_ms });
        let Some(step) = steps.find(|&step| game.play(step).is_ok()) else { break };
        log.append(Event::Move(step));
    }
    log
}
