//! The fewest keys that bring a piece over each place.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use tilereel_engine::blocks::{Blocks, Piece, Point};
use tilereel_engine::{Game, Header, Log, OptionValue};

use super::keys::Key;
use super::position::tried;

/// The shortest way to every column and facing of every piece, above an empty field.
pub(super) struct Finesse(BTreeMap<[Point; 4], Vec<Key>>);

impl Finesse {
    /// Under the rules of `log`. The half turn counts only for a player who has shown a key for it.
    pub(super) fn of(log: &Log) -> Self {
        let shifts = [Blocks::LEFT, Blocks::RIGHT];
        let mut keys = [shifts.map(Key::Tap), shifts.map(Key::Hold)].concat();
        keys.extend([Blocks::CLOCKWISE, Blocks::ANTICLOCKWISE].map(Key::Tap));
        if log.codes().contains(&Blocks::FLIP) {
            keys.push(Key::Tap(Blocks::FLIP));
        }

        let mut ways = BTreeMap::new();
        let mut seen = BTreeSet::new();
        let entering = Piece::ALL.into_iter().filter_map(|piece| entering(log.header(), piece));
        let mut queue: VecDeque<_> = entering.map(|blocks| (blocks, Vec::new())).collect();
        while let Some((blocks, way)) = queue.pop_front() {
            let Some((_, cells)) = blocks.falling() else { continue };
            // The cells come in an order that tells the facings apart.
            if seen.insert(floored(cells)) {
                let further = |&key| Some((pressed(&blocks, key)?, [&way[..], &[key]].concat()));
                queue.extend(keys.iter().filter_map(further));
                ways.entry(outline(cells)).or_insert(way);
            }
        }
        Self(ways)
    }

    /// The fewest keys after which a drop can leave a piece on these cells.
    pub(super) fn best(&self, cells: [Point; 4]) -> Option<&[Key]> {
        self.0.get(&outline(cells)).map(Vec::as_slice)
    }
}

/// A game in the same mode, in which `piece` has just entered an empty field.
fn entering(like: &Header, piece: Piece) -> Option<Blocks> {
    let mut header = like.clone();
    header.options = like.game.complete(&like.options).ok()?;
    header.options.set("field", OptionValue::Rows(Vec::new()));
    header.options.set("pieces", OptionValue::Text(piece.letter().into()));
    Game::start(&header).ok()?.state().cloned()
}

fn pressed(blocks: &Blocks, key: Key) -> Option<Blocks> {
    match key {
        Key::Tap(code) => tried(blocks, code, 0),
        Key::Hold(code) => {
            std::iter::successors(tried(blocks, code, 0), |from| tried(from, code, 0)).last()
        }
    }
}

fn floored(cells: [Point; 4]) -> [Point; 4] {
    let lowest = cells.iter().fold(i8::MAX, |lowest, &(_, y)| lowest.min(y));
    cells.map(|(x, y)| (x, y - lowest))
}

/// The same for any two facings that fill the same cells, at any height.
fn outline(cells: [Point; 4]) -> [Point; 4] {
    let mut cells = floored(cells);
    cells.sort_unstable();
    cells
}
