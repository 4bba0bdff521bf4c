//! A game as it is shown: its state, and what is worth showing of how it got there.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Game, Mark};
use tilereel_plugin::{Field, Grid, View};

use crate::games::{self, Effects, Presentation};

#[derive(Clone)]
pub(crate) struct Scene {
    game: Game,
    effects: Effects,
    /// The grid of a move that is pending.
    anticipated: Option<Grid>,
    /// Numbers the motions, so that a frontend animates each once.
    serial: u64,
}

impl Scene {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, effects: Effects::default(), anticipated: None, serial: 0 }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn presentation(&self) -> &dyn Presentation {
        games::presentation(&self.game)
    }

    /// Shows what it can of the move `code`, whose outcome is not known yet.
    pub(crate) fn anticipate(&mut self, code: u8) {
        if self.anticipated.is_none()
            && let Some(mut grid) = self.presentation().anticipate(code)
        {
            self.serial += 1;
            self.effects.motion = grid.motion.take();
            self.anticipated = Some(grid);
        }
    }

    /// Goes on to `game`, which the move `code` leads to.
    pub(crate) fn advance(&mut self, game: Game, code: u8) {
        let before = std::mem::replace(&mut self.game, game);
        let was_shown = self.anticipated.take().is_some();
        if let Some(Effects { motion, callouts }) = self.presentation().effects(&before, code) {
            self.serial += u64::from(!was_shown);
            self.effects = Effects { motion, callouts: callouts.or(self.effects.callouts.take()) };
        }
        let ms = self.game.outcome().ms;
        self.effects.callouts.take_if(|&mut (_, until)| until <= ms);
    }

    /// Goes to `game` with no story of how.
    pub(crate) fn jump(&mut self, game: Game) {
        *self = Self { serial: self.serial, ..Self::new(game) };
    }

    /// The play time at which the view next changes if no move is made.
    pub(crate) fn deadline_ms(&self) -> Option<u64> {
        let change = self.game.deadline_ms()?;
        let step = self.presentation().clock_step_ms();
        let clock = (self.game.outcome().ms + 1).next_multiple_of(step);
        let callouts = self.effects.callouts.as_ref().map_or(u64::MAX, |&(_, until)| until);
        Some(change.min(clock).min(callouts))
    }

    /// The game that `summary` describes, as it stands here. The score is the first field.
    pub(crate) fn view(&self, summary: &Summary) -> View {
        let mut view = View::new(summary.game.name());
        view.subtitle = subtitle(summary);
        view.fields.push(Field::new("Score", self.game.outcome().score));
        self.presentation().draw(&mut view);
        if self.anticipated.is_some() {
            view.grid = self.anticipated.clone();
        }
        if let (Some(grid), Some(motion)) = (&mut view.grid, &self.effects.motion) {
            grid.motion.insert(motion.clone()).serial = self.serial;
        }
        if let Some((callouts, _)) = &self.effects.callouts {
            view.callouts = callouts.clone();
        }
        view
    }
}

/// The rule set and the marks. Never the seed: whoever knows it can look ahead.
fn subtitle(summary: &Summary) -> String {
    let mut parts = vec![summary.rule_set().variant()];
    let mut marks = summary.marks;
    if summary.daily().is_some() {
        parts.push("daily".into());
        marks = marks.without(Mark::Seeded);
    }
    parts.push(marks.to_string());
    parts.retain(|part| !part.is_empty());
    parts.join(", ")
}
