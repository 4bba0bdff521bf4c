//! Playing a game that waits for each move.

use tilereel_engine::{Event, Mark, Move, Note};
use tilereel_plugin::{Prompt, Tone, View};

use super::ending::Ending;
use super::{Handled, Next, Screen, restart};
use crate::bot::Bot;
use crate::context::Context;
use crate::controls::{Command, Control, RESTART, YES_OR_NO, in_front_of};
use crate::session::Session;
use crate::task::Task;
use crate::words::capitalised;

/// How long a script waits for a referee that does not answer.
const SCRIPT_PATIENCE_MS: u64 = 30_000;

pub(super) struct TurnPlay {
    session: Session,
    asking: Option<Question>,
    /// Taking back the winning move and making it again is not worth another question.
    has_won: bool,
    hint: Option<u8>,
    hint_task: Task<Option<Move>>,
    /// When nothing was last pending.
    settled_at: u64,
}

#[derive(Clone, Copy)]
enum Question {
    End,
    /// Asked at that time.
    KeepPlaying(u64),
    /// Whether an undo or a hint is worth the game's place on the leaderboard.
    Unrank(Command),
}

impl TurnPlay {
    pub(super) fn new(session: Session) -> Self {
        let has_won = session.outcome().won;
        Self { session, asking: None, has_won, hint: None, hint_task: Task::IDLE, settled_at: 0 }
    }

    fn play(&mut self, code: u8, context: &mut Context) {
        match self.session.play(code, self.session.clock.read(context.now)) {
            Ok(()) => (self.hint, self.hint_task) = (None, Task::IDLE),
            Err(why) => context.say(Tone::Plain, format!("{}.", capitalised(&why.to_string()))),
        }
    }

    fn carry_out(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Move(code) => self.play(code, context),
            Command::End => self.asking = Some(Question::End),
            Command::Save if self.session.sync() => {
                context.say(Tone::Good, "Saved. Each move is saved as you make it.");
            }
            Command::Hint if self.hint.is_none() && !self.hint_task.is_running() => {
                self.session.record(Event::Note(Note::Hint));
                let game = self.session.scene.game().clone();
                self.hint_task =
                    context.start(move |ports| Ok(Bot::hint(&game, ports.tables.clone())));
            }
            _ => {}
        }
    }

    /// Whether `command` would take a game that still ranks off its leaderboard.
    fn would_unrank(&self, command: Command) -> bool {
        let marks = command == Command::Hint
            || command == Command::UNDO && self.session.is_possible(Move::UNDO);
        marks && self.session.log().marks().without(Mark::Seeded).is_empty()
    }

    fn answer(&mut self, question: Question, command: Command, context: &mut Context) -> Handled {
        if let (Question::KeepPlaying(since), Command::Move(_)) = (question, command)
            && context.is_too_soon_after(since)
        {
            return Ok(Next::Stay);
        }
        self.asking = None;
        match (question, command) {
            (Question::End, Command::Yes) | (Question::KeepPlaying(_), Command::No) => {
                self.play(Move::END, context);
            }
            (Question::Unrank(asked), Command::Yes) => self.carry_out(asked, context),
            (_, Command::Yes | Command::No) => {}
            // Playing on is an answer too.
            _ => return self.handle(command, context),
        }
        Ok(Next::Stay)
    }

    fn game_controls(&self, context: &Context) -> Vec<Control> {
        let layout = self.session.scene.presentation().layout();
        let mut controls = context.settings.bindings.controls(layout);
        if self.session.is_refereed() {
            controls.retain(|control| {
                ![Command::UNDO, Command::Hint, Command::Save].contains(&control.command)
            });
        }
        if self.session.is_race() && restart::is_allowed(&self.session) {
            controls.push(RESTART.giving_way_to(&controls));
        }
        controls
    }
}

impl Screen for TurnPlay {
    fn enter(&mut self, context: &mut Context) {
        self.session.enter(context);
        self.session.clock.run(context.now);
    }

    fn view(&self, context: &Context) -> View {
        let (mut view, game) = (self.session.view(), self.session.scene.presentation());
        self.session.show_splits(&mut view, context);
        view.keypads = game.keypads(&self.game_controls(context));
        view.prompt = self.asking.map(|question| {
            Prompt::new(match question {
                Question::End => "End this game?".into(),
                Question::KeepPlaying(_) => {
                    format!("You reached {}! Keep playing?", game.goal().unwrap_or_default())
                }
                Question::Unrank(Command::Hint) => {
                    "With a hint, this game will not rank. Hint?".into()
                }
                Question::Unrank(_) => "With an undo, this game will not rank. Undo?".into(),
            })
        });
        if let Some(grid) = &mut view.grid {
            grid.arrow = self.hint.and_then(|code| game.arrow(code));
        }
        view
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        let controls = self.game_controls(context);
        match self.asking {
            None => controls,
            Some(Question::End) => YES_OR_NO.into(),
            Some(Question::Unrank(_)) => in_front_of(&YES_OR_NO, controls),
            Some(Question::KeepPlaying(_)) => {
                // Esc must leave the game here, not end it.
                let [yes, mut no] = YES_OR_NO;
                no.keys.to_mut().truncate(1);
                in_front_of(&[yes.labelled("play on"), no.labelled("finish")], controls)
            }
        }
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        self.session.clock.run(context.now);
        if let Some(question) = self.asking {
            return self.answer(question, command, context);
        }
        // Not before the first move, or a held key would start one game after another.
        if command == Command::Restart && !self.session.log().is_empty() {
            return Ok(restart::restart(&mut self.session, context));
        }
        // A script, or a word that was typed out, is no slip.
        let may_slip = context.frontend.real_time && !context.frontend.piped;
        if may_slip && self.would_unrank(command) {
            self.asking = Some(Question::Unrank(command));
        } else {
            self.carry_out(command, context);
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Handled {
        self.session.tick(context)?;
        if !self.session.awaits_answer() {
            self.settled_at = context.now;
        }
        let outcome = self.session.outcome();
        if self.session.is_finished() {
            return Ok(Next::Become(Box::new(Ending::new(&mut self.session, context))));
        }
        if outcome.won && !outcome.over && !std::mem::replace(&mut self.has_won, true) {
            self.asking = Some(Question::KeepPlaying(context.now));
        }
        if let Some(best) = self.hint_task.take().transpose()?.flatten() {
            self.hint = Some(best.code);
            let word = self.session.scene.presentation().layout().word(best.code);
            context.say(Tone::Good, format!("Hint: {word}."));
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        let now = context.now;
        let clock = self.session.splits_deadline(context);
        [self.hint_task.deadline(now), self.session.deadline(now), clock]
            .into_iter()
            .flatten()
            .min()
    }

    /// A script is faster than any referee, and a screen reader should not hear half a move.
    fn is_answering(&self, context: &Context) -> bool {
        let frontend = context.frontend;
        let waits = frontend.piped || !frontend.real_time && !self.session.is_cut_off();
        waits && self.session.awaits_answer() && context.now < self.settled_at + SCRIPT_PATIENCE_MS
    }

    fn interrupt(&mut self, context: &mut Context) {
        // The board stays in sight, so a race would gain time to think.
        if !self.session.is_race() {
            self.session.clock.stop(context.now);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.session.close(context);
    }
}
