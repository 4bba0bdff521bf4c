//! Watching the engine play.

use tilereel_coach::Player;
use tilereel_engine::Move;
use tilereel_plugin::{Field, View};

use super::{Next, Outcome, Screen};
use crate::context::Context;
use crate::controls::{BACK, Command, Control, HELP, control};
use crate::session::Session;

/// The time a move at normal speed, where the engine names none.
const PACE_MS: u64 = 120;
const FASTEST: u64 = 128;

pub(crate) struct BotPlay {
    session: Session,
    player: Player,
    most_moves: u64,
    speed: u64,
    paused: bool,
    /// The next move, and when it is shown.
    next: Option<(Move, u64)>,
}

impl BotPlay {
    pub(crate) fn new(
        session: Session,
        depth: Option<u8>,
        most_moves: u64,
        context: &Context,
    ) -> Self {
        let player = Player::new(depth);
        let mut bot = Self { session, player, most_moves, speed: 1, paused: false, next: None };
        bot.plan(context.now);
        bot
    }

    fn plan(&mut self, now: u64) {
        self.next = self.player.choose(self.session.scene.game()).map(|mut step| {
            if self.session.log().len() as u64 >= self.most_moves {
                step.code = Move::END;
            }
            let wait_ms = if step.gap_ms == 0 { PACE_MS } else { step.gap_ms.into() };
            (step, now + wait_ms / self.speed)
        });
    }
}

impl Screen for BotPlay {
    fn view(&self, _: &Context) -> View {
        let mut view = self.session.view();
        view.fields.push(Field::new(
            "Speed",
            if self.paused { "paused".into() } else { format!("{}x", self.speed) },
        ));
        if self.next.is_none() {
            view.callouts = vec!["Game over".into()];
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![
            control!(Command::Adjust(1), "faster", "speed", [Up, '+', '='], "Twice as fast"),
            control!(Command::Adjust(-1), "slower", "speed", [Down, '-'], "Half as fast"),
            control!(Command::Pause, "pause", "pause", [' ', 'p'], "Pause, or go on"),
            BACK.labelled("leave"),
            HELP,
        ]
    }

    fn obey(&mut self, command: Command, _: &mut Context) -> Outcome {
        match command {
            Command::Adjust(1) => self.speed = (self.speed * 2).min(FASTEST),
            Command::Adjust(_) => self.speed = (self.speed / 2).max(1),
            _ => self.paused = !self.paused,
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Outcome {
        self.session.tick();
        if let Some((step, _)) = self.next.filter(|&(_, due)| due <= context.now && !self.paused) {
            // The log gets the engine's own times, whatever the speed of the show.
            let play_ms = self.session.scene.game().outcome().ms + u64::from(step.gap_ms);
            self.session.play(step.code, play_ms)?;
            self.plan(context.now);
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, _: &Context) -> Option<u64> {
        self.next.filter(|_| !self.paused).map(|(_, due)| due)
    }

    fn input_ended(&mut self, _: &mut Context) -> Next {
        (self.speed, self.paused) = (FASTEST, false);
        Next::Stay
    }

    fn close(&mut self, context: &mut Context) {
        self.session.close(context);
    }
}
