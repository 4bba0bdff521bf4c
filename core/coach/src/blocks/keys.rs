//! The fewest keys that can have made a piece's moves. A log holds moves, not keys.

use tilereel_engine::blocks::{Blocks, Square};

/// A key that shifts or turns a piece, by the move that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Tap(u8),
    /// Held until the piece stops.
    Hold(u8),
}

/// Keys in words, such as `DAS left, CW`.
pub(super) fn describe(keys: &[Key]) -> String {
    let word = |code| match code {
        Blocks::LEFT => "left",
        Blocks::RIGHT => "right",
        Blocks::CLOCKWISE => "CW",
        Blocks::ANTICLOCKWISE => "CCW",
        _ => "180",
    };
    let words = keys.iter().map(|&key| match key {
        Key::Tap(code) => word(code).to_owned(),
        Key::Hold(code) => format!("DAS {}", word(code)),
    });
    if keys.is_empty() { "just drop".into() } else { words.collect::<Vec<_>>().join(", ") }
}

/// The keys that steered one piece.
#[derive(Debug, Default)]
pub(super) struct Steering {
    keys: Vec<Key>,
    /// The latest run of shifts one way, and where it starts in `keys`. Turns do not break it.
    run: Option<(u8, usize)>,
}

impl Steering {
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Adds a shift or a turn.
    pub(super) fn tap(&mut self, code: u8) {
        let shifts = code == Blocks::LEFT || code == Blocks::RIGHT;
        if shifts && self.run.is_none_or(|(way, _)| way != code) {
            self.run = Some((code, self.keys.len()));
        }
        self.keys.push(Key::Tap(code));
    }

    /// If the piece can go no further that way, the run may have been one held key.
    pub(super) fn look(&mut self, blocks: &Blocks) {
        let (Some((way, start)), Some((_, cells))) = (self.run, blocks.falling()) else { return };
        let step = if way == Blocks::LEFT { -1 } else { 1 };
        let stopped = cells.iter().any(|&(x, y)| blocks.square((x + step, y)) != Square::Empty);
        if stopped && self.keys[start + 1..].contains(&Key::Tap(way)) {
            let rest = self.keys.split_off(start + 1);
            self.keys[start] = Key::Hold(way);
            self.keys.extend(rest.into_iter().filter(|&key| key != Key::Tap(way)));
        }
    }
}
