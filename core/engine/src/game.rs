//! A game of any kind, chosen at run time.

use std::any::Any;

use serde_json::{Map, Value};

use crate::blocks::Blocks;
use crate::tiles::{Tiles, small_board_goal};
use crate::{Dealt, Header, Impossible, Kind, Move, Outcome, Rules, Setup, SetupError, Split};

/// The state that a header and some moves lead to. Cloning it is cheap, however long the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Game {
    /// 2048 or 1024.
    Tiles(Box<Tiles>),
    /// Falling blocks.
    Blocks(Box<Blocks>),
    /// A game that was added with [`Kind::register`].
    Other(Box<dyn Rules>),
}

impl Game {
    /// The game before its first move, under the version of the rules that `header` names.
    pub fn start(header: &Header) -> Result<Self, SetupError> {
        Self::set_up(header, None)
    }

    /// The same for a game whose seed a referee keeps, from what it has `dealt` so far.
    pub fn start_dealt(header: &Header, dealt: &Dealt) -> Result<Self, SetupError> {
        Self::set_up(header, Some(dealt))
    }

    fn set_up(header: &Header, dealt: Option<&Dealt>) -> Result<Self, SetupError> {
        let Header { game, rules, .. } = *header;
        let Some(start) = game.0.versions.get((rules as usize).wrapping_sub(1)) else {
            return Err(SetupError(format!("{game} has no rules version {rules}")));
        };
        let options = game.complete(&header.options)?;
        if let Some(goal) = header.goal
            && small_board_goal(game, &options) != Some(goal)
        {
            return Err(SetupError(format!("{goal} is not the goal of a game with these options")));
        }
        start(&Setup { header, options, dealt })
    }

    /// Its state, if that has the type `T`.
    pub fn state<T: Rules>(&self) -> Option<&T> {
        (self.rules() as &dyn Any).downcast_ref()
    }

    /// See [`Rules::dealt`].
    pub fn dealt(&self) -> Dealt {
        self.rules().dealt()
    }

    /// See [`Rules::reveal`].
    pub fn reveal(&mut self, dealt: &Dealt) {
        self.rules_mut().reveal(dealt);
    }

    /// Plays one move. If it is impossible, nothing changes but what time alone would change.
    pub fn play(&mut self, step: Move) -> Result<(), Impossible> {
        self.rules_mut().play(step)
    }

    /// Where it stands.
    pub fn outcome(&self) -> Outcome {
        self.rules().outcome()
    }

    /// See [`Rules::splits`].
    pub fn splits(&self) -> &[Split] {
        self.rules().splits()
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
            Self::Other(game) => game.as_mut(),
        }
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        match self {
            Self::Tiles(game) => game.as_ref(),
            Self::Blocks(game) => game.as_ref(),
            Self::Other(game) => game.as_ref(),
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
