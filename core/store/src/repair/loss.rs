//! What the manifest counts, but no file has.

use std::collections::HashMap;
use std::ops::Range;

use tilereel_engine::Id;

use crate::error::Result;
use crate::home::Home;
use crate::index::Index;
use crate::manifest::Manifest;
use crate::salvage::Salvage;

#[derive(Debug, Default)]
pub(super) struct Loss {
    /// The games that the manifest names and that lack moves: how many each had, and how many it
    /// has if it is there at all.
    games: Vec<(Id, u32, Option<u32>)>,
    /// How many of the earlier games, which the manifest only counts, are gone.
    unnamed: u64,
    /// The ranges of the mirror that have no sound copy.
    holes: Vec<Range<u64>>,
}

impl Loss {
    /// Holds `manifest`, and a mirror of `length` bytes, against all that was found.
    pub(super) fn assess(
        manifest: Option<&Manifest>,
        salvage: &mut Salvage,
        length: u64,
    ) -> Result<Self> {
        let mut found = HashMap::<Id, u32>::new();
        salvage.each(0, |game| {
            if let (Some(id), None) = (game.segment.id(), game.segment.base) {
                let moves = found.entry(id).or_default();
                *moves = (*moves).max(game.segment.log.len() as u32);
            }
            Ok(())
        })?;
        // The manifest may be older than a deletion.
        found.extend(salvage.tombstones.deleted_ids().map(|id| (id, u32::MAX)));
        let (counted, named) = manifest.map_or((0, &[][..]), |it| (it.games, &it.latest));
        let mut games: Vec<_> =
            named.iter().map(|&(id, had)| (id, had, found.remove(&id))).collect();
        games.retain(|&(_, had, has)| has < Some(had));
        let unnamed = counted.saturating_sub((named.len() + found.len()) as u64);
        Ok(Self { games, unnamed, holes: salvage.holes(length) })
    }

    pub(super) fn is_any(&self) -> bool {
        !self.games.is_empty() || self.unnamed > 0 || !self.holes.is_empty()
    }

    /// Notes that a game once had so many `moves`, as a journal shows.
    pub(super) fn expect(&mut self, id: Id, moves: u32) {
        match self.games.iter_mut().find(|(other, ..)| *other == id) {
            Some((_, had, _)) => *had = moves.max(*had),
            None => self.games.push((id, moves, None)),
        }
    }

    /// Takes back what journals have brought to the `index` since.
    pub(super) fn update(&mut self, index: &Index) {
        for (id, _, has) in &mut self.games {
            *has = (*has).max(index.look_up(*id).map(|record| record.moves));
        }
        self.games.retain(|&(_, had, has)| has < Some(had));
    }

    pub(super) fn lost_games(&self) -> u64 {
        self.unnamed + self.games.len() as u64 - self.shortened_games()
    }

    pub(super) fn shortened_games(&self) -> u64 {
        self.games.iter().filter(|(.., has)| has.is_some()).count() as u64
    }

    pub(super) fn warn(&self, home: &Home) {
        let mirror = home.mirror.display();
        for Range { start, end } in &self.holes {
            home.warn(format!("bytes {start} to {end} of {mirror} have no sound copy anywhere"));
        }
        for (id, had, has) in &self.games {
            home.warn(match has {
                Some(has) => format!("game {id} has only {has} of its {had} moves"),
                None => {
                    format!("game {id} is in no file; importing an export of it brings it back")
                }
            });
        }
    }
}
