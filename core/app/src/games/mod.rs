//! How each game looks and is steered. The rest of the app knows a game only by [`Presentation`].

mod blocks;
pub(crate) mod tiles;

use std::sync::{LazyLock, PoisonError, RwLock};

use tilereel_engine::blocks::Blocks;
use tilereel_engine::tiles::Tiles;
use tilereel_engine::{Game, Kind, Rules, SetupError, Spec};
use tilereel_plugin::{Field, Grid, Motion, View};

use crate::controls::{Control, Layout};
use crate::repeat::{Repeat, Timing};

static GAMES: LazyLock<RwLock<Vec<Entry>>> = LazyLock::new(|| {
    RwLock::new(vec![Entry::of::<Tiles>(tiles::LAYOUTS), Entry::of::<Blocks>(blocks::LAYOUTS)])
});

/// What the state of a game tells the screens. A game of turns needs only the first two.
pub trait Presentation: Rules {
    /// Its keys.
    fn layout(&self) -> &'static Layout;

    /// Adds its grids and figures to a view that has the score.
    fn draw(&self, view: &mut View);

    /// Its own figures, for the last screen.
    fn results(&self) -> Vec<Field> {
        Vec::new()
    }

    /// What to show of the move `code`, which led here from `before`. `None` changes nothing.
    fn effects(&self, _before: &Game, _code: u8) -> Option<Effects> {
        None
    }

    /// The grid as far as the move `code` decides it, while a referee has yet to deal the rest.
    fn anticipate(&self, _code: u8) -> Option<Grid> {
        None
    }

    /// What wins it, such as `2048`, if play can go on after that.
    fn goal(&self) -> Option<String> {
        None
    }

    /// In a race: the marks at which it takes a split, the last being its goal.
    fn split_marks(&self) -> Vec<u64> {
        Vec::new()
    }

    /// The direction of a move, as a step in rows and columns.
    fn arrow(&self, _code: u8) -> Option<(i8, i8)> {
        None
    }

    /// The keys of the moves as they lie on the keyboard, where that helps.
    fn keypads(&self, _controls: &[Control]) -> Vec<Vec<String>> {
        Vec::new()
    }

    /// In real time: how the key of a move repeats while it is held, if it does.
    fn timing(&self, _code: u8, _repeat: Repeat) -> Option<Timing> {
        None
    }

    /// In real time: how often the clock that it draws changes.
    fn clock_step_ms(&self) -> u64 {
        1000
    }

    /// In real time: how many pieces have been placed, if it has any.
    fn pieces_placed(&self) -> Option<u64> {
        None
    }

    /// In real time: whether a move places the piece for good, so that a slip costs dearly.
    fn is_drop(&self, _code: u8) -> bool {
        false
    }
}

/// What is worth showing of a move.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// What slid or was cleared.
    pub motion: Option<Motion>,
    /// Short praise, and the play time at which it goes.
    pub callouts: Option<(Vec<String>, u64)>,
}

struct Entry {
    layouts: &'static [&'static Layout],
    presentation: fn(&Game) -> Option<&dyn Presentation>,
}

impl Entry {
    fn of<T: Presentation>(layouts: &'static [&'static Layout]) -> Self {
        Self { layouts, presentation: |game| Some(game.state::<T>()?) }
    }
}

/// Adds a game whose state is a `T` to this process, with every layout of keys that it uses.
pub fn register<T: Presentation>(
    spec: &'static Spec,
    layouts: &'static [&'static Layout],
) -> Result<Kind, SetupError> {
    let kind = Kind::register(spec)?;
    GAMES.write().unwrap_or_else(PoisonError::into_inner).push(Entry::of::<T>(layouts));
    Ok(kind)
}

pub(crate) fn presentation(game: &Game) -> &dyn Presentation {
    let games = GAMES.read().unwrap_or_else(PoisonError::into_inner);
    let found = games.iter().find_map(|entry| (entry.presentation)(game));
    found.expect("a program with screens adds its games by `register`")
}

/// The layouts of all the games.
pub(crate) fn layouts() -> Vec<&'static Layout> {
    let games = GAMES.read().unwrap_or_else(PoisonError::into_inner);
    games.iter().flat_map(|entry| entry.layouts).copied().collect()
}
