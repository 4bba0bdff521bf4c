//! New games that go on from a move of another.

use super::{Header, Id, Log, Note, Parent};
use crate::{Dealt, Game, Mark, OptionValue, SetupError};

/// The option that lists the first pieces of a game.
const PIECES: &str = "pieces";

impl Log {
    /// A new game that repeats the first `moves` moves of this one, and names it as its parent.
    ///
    /// It keeps the marks, except that of a bot.
    /// `fresh` gives the ID, the player and the starting time; also the seed, if tiles are listed.
    #[must_use]
    pub fn fork(&self, moves: usize, fresh: Header) -> Self {
        let moves = moves.min(self.len());
        let mut header = Header {
            id: fresh.id,
            player: fresh.player,
            started: fresh.started,
            parent: Some(Parent { id: self.header.id.unwrap_or_else(|| Id::of(self)), at: moves }),
            receipt: None,
            marks: self.marks().without(Mark::Bot),
            ..self.header.clone()
        };
        let listed = self.listed_spawns_used(moves);
        if header.seed.is_none() || listed < header.spawns.len() {
            header.spawns.truncate(listed);
            header.seed = fresh.seed;
        }
        let (codes, gaps) = (self.codes[..moves].to_vec(), self.gaps[..moves].to_vec());
        let notes = fresh.started.map(|at| (moves, Note::Resumed(at))).into_iter().collect();
        Self::from_parts(header, codes, gaps, notes, None)
    }

    fn listed_spawns_used(&self, moves: usize) -> usize {
        if self.header.spawns.is_empty() {
            return 0;
        }
        let Ok(mut game) = Game::start(&self.header) else { return 0 };
        // Up to an impossible move, the count is still the right one.
        let _ = game.rules_mut().play_all(&self.codes[..moves], &self.gaps[..moves]);
        game.rules().listed_spawns_used()
    }

    /// A drill: a [fork](Self::fork) that lists the tiles or pieces that were dealt so far, and
    /// deals the rest from the seed of `fresh`. It fails for dig, and for a game that tells no [`Dealt`].
    pub fn fork_with_new_tiles(&self, moves: usize, fresh: Header) -> Result<Self, SetupError> {
        let dealt = self.dealt_by(moves).unwrap_or_default().for_spectators();
        if !dealt.holes.is_empty() {
            return Err(SetupError::new("dig cannot be dealt anew, as its garbage has one seed"));
        }
        if dealt == Dealt::default() && self.header.start.is_none() {
            return Err(SetupError::new("this game cannot be dealt anew"));
        }
        let seed = fresh.seed.clone();
        let mut fork = self.fork(moves, fresh);
        let header = &mut fork.header;
        (header.seed, header.spawns) = (seed, dealt.spawns);
        header.marks = header.marks.without(Mark::Seeded);
        if !dealt.pieces.is_empty() {
            header.options.set(PIECES, OptionValue::Text(dealt.pieces));
        }
        Ok(fork)
    }

    /// If it is a [drill](Self::fork_with_new_tiles), how many moves of its parent it repeats.
    #[doc(hidden)]
    pub fn dealt_anew_after(&self) -> Option<usize> {
        let lists = !self.header.spawns.is_empty() || self.header.options.get(PIECES).is_some();
        self.header.parent.filter(|_| lists).map(|parent| parent.at)
    }

    /// All that has been dealt once so many `moves` are played, if those are possible.
    #[doc(hidden)]
    pub fn dealt_by(&self, moves: usize) -> Option<Dealt> {
        let mut game = Game::start(&self.header).ok()?;
        let opening = game.dealt();
        // `dealt` gives only the newest tiles, but all the pieces so far.
        let has_tiles = opening.pieces.is_empty();
        let mut spawns = opening.spawns;
        for step in self.moves().take(moves) {
            let before = game.outcome().moves;
            game.play(step).ok()?;
            if has_tiles && game.outcome().moves > before {
                spawns.extend(game.dealt().spawns);
            }
        }
        Some(Dealt { spawns, ..game.dealt() })
    }
}
