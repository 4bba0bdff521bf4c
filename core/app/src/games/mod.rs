//! How each game looks and is steered. This is the only place where the app tells games apart.

mod blocks;
mod tiles;

use tilereel_engine::projection::Summary;
use tilereel_engine::{Game, Mark};
use tilereel_plugin::{Field, Motion, View};

use crate::controls::Control;
use crate::new_game::is_daily;
use crate::repeat::Timing;
use crate::settings::Repeat;

/// A set of keys that the player can change, as they are at first.
#[derive(Debug)]
pub(crate) struct Layout {
    /// Its name in the settings.
    pub(crate) name: &'static str,
    pub(crate) controls: &'static [&'static [Control]],
}

pub(crate) const LAYOUTS: [&Layout; 4] =
    [&tiles::FOUR_WAY, &tiles::EIGHT_WAY, &blocks::MODERN, &blocks::CLASSIC];

/// A game as it is shown: its state, and what is worth showing of how it got there.
#[derive(Clone)]
pub(crate) struct Scene {
    game: Game,
    motion: Option<Motion>,
    serial: u64,
    /// Callouts, and the play time at which they go.
    praise: Option<(Vec<String>, u64)>,
}

impl Scene {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, motion: None, serial: 0, praise: None }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Goes on to `game`, which the move `code` leads to.
    pub(crate) fn advance(&mut self, game: Game, code: u8) {
        self.serial += 1;
        let before = std::mem::replace(&mut self.game, game);
        match (&before, &self.game) {
            (Game::Tiles(before), _) => self.motion = tiles::motion(before, code, self.serial),
            (Game::Blocks(before), Game::Blocks(after)) if before.pieces() != after.pieces() => {
                self.motion = blocks::motion(after, self.serial);
                self.praise = blocks::praise(after).or(self.praise.take());
            }
            _ => {}
        }
        let ms = self.game.outcome().ms;
        self.praise.take_if(|&mut (_, until)| until <= ms);
    }

    /// Goes to `game` with no story of how.
    pub(crate) fn jump(&mut self, game: Game) {
        *self = Self { serial: self.serial, ..Self::new(game) };
    }

    pub(crate) fn layout(&self) -> &'static Layout {
        match &self.game {
            Game::Tiles(game) => tiles::layout(game),
            Game::Blocks(game) => blocks::layout(game),
            _ => LAYOUTS[0],
        }
    }

    /// How many pieces have been placed, in a game that has any.
    pub(crate) fn pieces(&self) -> u64 {
        if let Game::Blocks(game) = &self.game { game.pieces() } else { 0 }
    }

    /// How the key of a move repeats while it is held, if it does.
    pub(crate) fn timing(&self, code: u8, repeat: Repeat) -> Option<Timing> {
        matches!(self.game, Game::Blocks(_)).then(|| blocks::timing(code, repeat)).flatten()
    }

    /// The play time at which the view next changes if no move is made.
    pub(crate) fn deadline_ms(&self) -> Option<u64> {
        let Game::Blocks(game) = &self.game else { return None };
        let clock = (self.game.outcome().ms + 1).next_multiple_of(blocks::clock_step_ms(game));
        let praise = self.praise.as_ref().map_or(u64::MAX, |&(_, until)| until);
        Some(self.game.deadline_ms()?.min(clock).min(praise))
    }

    /// The game that `summary` describes, as it stands here. The score is the first field.
    pub(crate) fn view(&self, summary: &Summary) -> View {
        let mut view = View::new(summary.game.name());
        view.subtitle = subtitle(summary);
        let outcome = self.game.outcome();
        view.fields.push(Field::new("Score", outcome.score));
        match &self.game {
            Game::Tiles(game) => tiles::draw(&mut view, game, &outcome),
            Game::Blocks(game) => blocks::draw(&mut view, game, &outcome),
            _ => {}
        }
        if let Some(grid) = &mut view.grid {
            grid.motion = self.motion.clone();
        }
        view.callouts = self.praise.clone().map(|(callouts, _)| callouts).unwrap_or_default();
        view
    }

    /// The game's own figures for its last screen.
    pub(crate) fn results(&self) -> Vec<Field> {
        match &self.game {
            Game::Tiles(game) => tiles::results(game, &self.game.outcome()),
            Game::Blocks(game) => blocks::results(game, &self.game.outcome()),
            _ => Vec::new(),
        }
    }

    /// The keys of the moves as they lie on the keyboard, where that helps.
    pub(crate) fn keypads(&self, controls: &[Control]) -> Vec<Vec<String>> {
        match &self.game {
            Game::Tiles(game) => tiles::keypads(game, controls),
            _ => Vec::new(),
        }
    }
}

/// A sliding move as a word, and as a step on the grid.
pub(crate) fn direction(code: u8) -> Option<(&'static str, (i8, i8))> {
    tiles::direction(code)
}

/// The rule set and the marks. Never the seed: whoever knows it can look ahead.
fn subtitle(summary: &Summary) -> String {
    let mut parts = vec![summary.rule_set().variant()];
    let mut marks = summary.marks;
    if summary.seed.as_deref().is_some_and(is_daily) {
        parts.push("daily".into());
        marks = marks.without(Mark::Seeded);
    }
    parts.extend((!marks.is_empty()).then(|| marks.to_string()));
    parts.join(", ")
}
