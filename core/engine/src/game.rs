//! A game of any kind, chosen at run time.

use serde_json::{Map, Value};

use crate::blocks::Blocks;
use crate::rules::Rules;
use crate::tiles::Tiles;
use crate::{Header, Impossible, Kind, Move, Outcome, SetupError};

/// The state that a header and some moves lead to. Cloning it is cheap, however long the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Game {
    /// 2048 or 1024.
    Tiles(Box<Tiles>),
    /// Falling blocks.
    Blocks(Box<Blocks>),
}

impl Game {
    /// The game before its first move.
    pub fn start(header: &Header) -> Result<Self, SetupError> {
        header.game.start(header)
    }

    /// Plays one move. If it is impossible, nothing changes but what time alone would change.
    pub fn play(&mut self, step: Move) -> Result<(), Impossible> {
        self.rules_mut().play(step)
    }

    /// Where it stands.
    pub fn outcome(&self) -> Outcome {
        self.rules().outcome()
    }

    /// The play time at which it next changes by itself, if it does.
    pub fn deadline_ms(&self) -> Option<u64> {
        self.rules().deadline_ms()
    }

    /// The position as a result field, with its name: `board` or `field`.
    pub fn position(&self) -> (&'static str, Value) {
        self.rules().position()
    }

    /// Every result that a claim can name, in a game of that `kind`.
    pub fn results(&self, kind: Kind) -> Map<String, Value> {
        let mut results = self.outcome().results(kind);
        let (name, position) = self.position();
        results.insert(name.into(), position);
        results
    }

    pub(crate) fn rules_mut(&mut self) -> &mut dyn Rules {
        match self {
            Self::Tiles(game) => game.as_mut(),
            Self::Blocks(game) => game.as_mut(),
        }
    }

    fn rules(&self) -> &dyn Rules {
        match self {
            Self::Tiles(game) => game.as_ref(),
            Self::Blocks(game) => game.as_ref(),
        }
    }
}

impl Outcome {
    /// Its values under their JSON names, in a game of that `kind`.
    pub fn results(&self, kind: Kind) -> Map<String, Value> {
        let common = [
            ("score", Value::from(self.score)),
            ("moves", self.moves.into()),
            ("ms", self.ms.into()),
            ("won", self.won.into()),
            ("over", self.over.into()),
        ];
        let own = kind.figures().iter().zip(&self.figures);
        let own = own.map(|(figure, &value)| (figure.name, value.into()));
        common.into_iter().chain(own).map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
