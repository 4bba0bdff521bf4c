//! Seeded games to store.

use tilereel_engine::{Event, Game, Header, Id, Log, Move, Note, verify};

/// Cheap, repeatable dice.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963);
        (self.0 >> 33) % bound
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u64) as usize]
    }
}

/// The header of game `number`: 2048, begun one hour after the game before.
pub(crate) fn header(number: u64) -> Header {
    let mut header = Header::default();
    header.id = Some(Id::from_bits(number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 14));
    header.seed = Some(format!("seed-{number}"));
    header.player = Some("ada".into());
    header.started = Some(1_000_000_000_000 + number * 3_600_000);
    header
}

/// Up to `count` more moves of `log`, which mostly keep to one corner.
pub(crate) fn moves_after(log: &Log, count: usize) -> Vec<Event> {
    let mut game: Game = verify(log).unwrap();
    let mut dice = Dice(log.header().started.unwrap_or(0) + log.len() as u64);
    let next = || {
        let codes = [b"LDRU", b"DLRU"][dice.below(2) as usize];
        let gap_ms = 100 + dice.below(900) as u32;
        let mut steps = codes.iter().map(|&code| Move { code, gap_ms });
        steps.find(|&step| game.play(step).is_ok()).map(Event::Move)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// The events of a sitting of up to `count` moves, which differ for each time `at` which it begins.
pub(crate) fn sitting(log: &Log, count: usize, at: u64) -> Vec<Event> {
    let mut events = moves_after(log, count);
    if let Some(Event::Move(first)) = events.first_mut() {
        first.gap_ms = 1000 + at as u32;
    }
    [vec![Event::Note(Note::Resumed(at))], events, vec![Event::Note(Note::Suspended(at))]].concat()
}

/// Whether `log` is the game of `earlier`, with all of its moves.
pub(crate) fn has_moves_of(log: &Log, earlier: &Log) -> bool {
    log.header().seed == earlier.header().seed
        && log.codes().starts_with(earlier.codes())
        && log.gaps().starts_with(earlier.gaps())
}

/// `log` with up to `count` more moves.
pub(crate) fn played_on(mut log: Log, count: usize) -> Log {
    moves_after(&log, count).into_iter().for_each(|event| log.append(event));
    log
}

/// Game `number`, played for up to `count` moves.
pub(crate) fn game(number: u64, count: usize) -> Log {
    played_on(Log::new(header(number)), count)
}
