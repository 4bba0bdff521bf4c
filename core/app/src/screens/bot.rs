//! Watching the engine play.

use tilereel_engine::Move;
use tilereel_plugin::{Field, View};

use super::{Handled, Next, Screen};
use crate::bot::Bot;
use crate::context::Context;
use crate::controls::{BACK, Command, Control, HELP, SPEED, control};
use crate::ports::{Failure, Ports};
use crate::session::Session;
use crate::task::Task;

/// The time a move at normal speed, where the engine names none.
const PACE_MS: u64 = 120;
const FASTEST: u64 = 128;

pub(super) struct BotPlay {
    session: Session,
    /// `None` while a job has it.
    bot: Option<Bot>,
    thinking: Task<(Bot, Option<Move>)>,
    speed: u64,
    paused: bool,
    /// The next move, and when it is shown.
    next: Option<(Move, u64)>,
}

impl BotPlay {
    pub(super) fn new(session: Session, bot: Bot) -> Self {
        Self { session, bot: Some(bot), thinking: Task::IDLE, speed: 1, paused: false, next: None }
    }

    fn plan(&mut self, context: &Context) -> Result<(), Failure> {
        if self.next.is_none()
            && !self.is_over()
            && let Some(mut bot) = self.bot.take()
        {
            let (game, moves) = (self.session.scene.game().clone(), self.session.log().len());
            let may_read = bot.may_read(&game);
            let think = move |_: &Ports| {
                let step = bot.choose_after(&game, moves);
                Ok((bot, step))
            };
            self.thinking = if may_read { context.start(think) } else { context.at_once(think) };
        }
        if let Some((bot, step)) = self.thinking.take().transpose()? {
            self.bot = Some(bot);
            self.next = step.map(|step| {
                let wait_ms = if step.gap_ms == 0 { PACE_MS } else { step.gap_ms.into() };
                (step, context.now + wait_ms / self.speed)
            });
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.session.scene.game().outcome().over
    }
}

impl Screen for BotPlay {
    fn enter(&mut self, context: &mut Context) {
        self.session.enter(context);
    }

    fn view(&self, _: &Context) -> View {
        let mut view = self.session.view();
        view.fields.push(Field::new(
            "Speed",
            if self.paused { "paused".into() } else { format!("{}x", self.speed) },
        ));
        if self.is_over() {
            view.callouts = vec!["Game over".into()];
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let pause = control!(Command::Pause, "pause", "pause", [' ', 'p'], "Pause, or go on");
        [&SPEED[..], &[pause, BACK.labelled("leave"), HELP]].concat()
    }

    fn handle(&mut self, command: Command, _: &mut Context) -> Handled {
        match command {
            Command::Adjust(1) => self.speed = (self.speed * 2).min(FASTEST),
            Command::Adjust(_) => self.speed = (self.speed / 2).max(1),
            _ => self.paused = !self.paused,
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Handled {
        self.session.tick(context)?;
        if let Some((step, _)) = self.next.filter(|&(_, due)| due <= context.now && !self.paused) {
            // The log gets the engine's own times, whatever the speed of the show.
            let play_ms = self.session.scene.game().outcome().ms + u64::from(step.gap_ms);
            self.session.play(step.code, play_ms)?;
            self.next = None;
        }
        self.plan(context)?;
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        let due = self.next.filter(|_| !self.paused).map(|(_, due)| due);
        due.or(self.thinking.deadline(context.now))
    }

    fn input_ended(&mut self, _: &mut Context) -> Next {
        (self.speed, self.paused) = (FASTEST, false);
        Next::Stay
    }

    fn close(&mut self, context: &mut Context) {
        self.session.close(context);
    }
}
