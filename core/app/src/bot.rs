//! The engine as a player of whole games, and as the giver of hints.

use std::num::NonZero;
use std::sync::Arc;

use tilereel_coach::{PerfectPlayer, Player, TableStore};
use tilereel_engine::tiles::Tiles;
use tilereel_engine::{Game, Log, Move};

/// The coach's player, which ends a game that has gone on for too long.
pub struct Bot {
    player: Player,
    /// It has first say, unless a depth was asked for.
    perfect: Option<PerfectPlayer>,
    tables: Option<Arc<dyn TableStore>>,
    most_moves: NonZero<u64>,
}

impl Bot {
    /// A bot that searches to `depth`, and makes at most so many moves a game. Without a depth it
    /// plays a small board perfectly, if `tables` has its table. It never makes one.
    pub fn new(
        depth: Option<u8>,
        most_moves: NonZero<u64>,
        tables: Option<Arc<dyn TableStore>>,
    ) -> Self {
        let perfect = depth.is_none().then(PerfectPlayer::default);
        Self { player: Player::new(depth), perfect, tables, most_moves }
    }

    /// The best move that can be had at once.
    pub(crate) fn hint(game: &Game, tables: Option<Arc<dyn TableStore>>) -> Option<Move> {
        Self::new(None, NonZero::<u64>::MAX, tables).choose_after(game, 0)
    }

    /// Its next move in the `game` that `log` has led to, unless that is over.
    pub fn choose(&mut self, game: &Game, log: &Log) -> Option<Move> {
        self.choose_after(game, log.len())
    }

    /// The same after so many `moves`.
    pub(crate) fn choose_after(&mut self, game: &Game, moves: usize) -> Option<Move> {
        let perfect = self.perfect.as_mut().and_then(|it| it.choose(game, self.tables.as_deref()));
        let mut step = perfect.or_else(|| self.player.choose(game))?;
        if moves as u64 >= self.most_moves.get() {
            step.code = Move::END;
        }
        Some(step)
    }

    /// Whether its choice in `game` may have to read a table.
    pub(crate) fn may_read(&self, game: &Game) -> bool {
        self.perfect.is_some() && game.state::<Tiles>().is_some_and(PerfectPlayer::can_play)
    }
}
