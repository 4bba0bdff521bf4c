//! Playing a game that waits for each move.

use tilereel_coach::Player;
use tilereel_engine::{Event, Move, Note};
use tilereel_plugin::{Prompt, Tone, View};

use super::ending::Ending;
use super::{Next, Outcome, Screen};
use crate::context::Context;
use crate::controls::{Command, Control, YES_OR_NO};
use crate::games;
use crate::session::Session;
use crate::task::Task;
use crate::words::capitalised;

pub(super) struct TurnPlay {
    session: Session,
    asking: Option<Question>,
    /// Taking back the winning move and making it again is not worth another question.
    has_won: bool,
    hint: Option<u8>,
    hint_task: Task<Option<Move>>,
}

#[derive(Clone, Copy)]
enum Question {
    End,
    /// Asked at that time.
    KeepPlaying(u64),
}

impl TurnPlay {
    pub(super) fn new(mut session: Session, context: &Context) -> Self {
        session.clock.run(context.now);
        let has_won = session.summary().outcome.won;
        Self { session, asking: None, has_won, hint: None, hint_task: Task::IDLE }
    }

    fn play(&mut self, code: u8, context: &mut Context) -> Outcome {
        if let Err(why) = self.session.play(code, self.session.clock.read(context.now)) {
            context.say(Tone::Plain, format!("{}.", capitalised(&why.to_string())));
            return Ok(Next::Stay);
        }
        (self.hint, self.hint_task) = (None, Task::IDLE);
        let outcome = self.session.scene.game().outcome();
        if outcome.over {
            return Ok(Next::Become(Box::new(Ending::new(&mut self.session, context))));
        }
        if outcome.won && !std::mem::replace(&mut self.has_won, true) {
            self.asking = Some(Question::KeepPlaying(context.now));
        }
        Ok(Next::Stay)
    }

    fn answer(&mut self, question: Question, command: Command, context: &mut Context) -> Outcome {
        if let (Question::KeepPlaying(since), Command::Move(_)) = (question, command)
            && context.is_startled(since)
        {
            return Ok(Next::Stay);
        }
        self.asking = None;
        match (question, command) {
            (Question::End, Command::Yes) | (Question::KeepPlaying(_), Command::No) => {
                self.play(Move::END, context)
            }
            (_, Command::Yes | Command::No) => Ok(Next::Stay),
            // Playing on is an answer too.
            _ => self.obey(command, context),
        }
    }
}

impl Screen for TurnPlay {
    fn view(&self, context: &Context) -> View {
        let mut view = self.session.view();
        let controls = context.settings.bindings.controls(self.session.scene.layout());
        view.keypads = self.session.scene.keypads(&controls);
        view.prompt = self.asking.map(|question| match question {
            Question::End => Prompt::new("End this game?"),
            Question::KeepPlaying(_) => {
                Prompt::new(format!("You reached {}! Keep playing?", view.title))
            }
        });
        if let Some(grid) = &mut view.grid {
            grid.arrow = self.hint.and_then(games::direction).map(|(_, step)| step);
        }
        view
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        let mut controls = context.settings.bindings.controls(self.session.scene.layout());
        match self.asking {
            None => controls,
            Some(Question::End) => YES_OR_NO.into(),
            Some(Question::KeepPlaying(_)) => {
                // Esc must leave the game here, not end it.
                let [yes, mut no] = YES_OR_NO;
                no.keys.to_mut().truncate(1);
                for control in &mut controls {
                    control
                        .keys
                        .to_mut()
                        .retain(|key| !yes.keys.contains(key) && !no.keys.contains(key));
                }
                [yes.labelled("play on"), no.labelled("finish")]
                    .into_iter()
                    .chain(controls)
                    .collect()
            }
        }
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        self.session.clock.run(context.now);
        if let Some(question) = self.asking {
            return self.answer(question, command, context);
        }
        match command {
            Command::Move(code) => return self.play(code, context),
            Command::End => self.asking = Some(Question::End),
            Command::Save if self.session.save(context) => {
                context.say(Tone::Good, "Saved. Each move is saved as you make it.");
            }
            Command::Hint if self.hint.is_none() && self.hint_task.deadline(0).is_none() => {
                self.session.record(Event::Note(Note::Hint));
                let game = self.session.scene.game().clone();
                self.hint_task =
                    Task::start(&*context.world, move || Player::new(None).choose(&game));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Outcome {
        self.session.tick();
        if let Some(Some(best)) = self.hint_task.take() {
            self.hint = Some(best.code);
            let word = games::direction(best.code).map_or("", |(word, _)| word);
            context.say(Tone::Good, format!("Hint: {word}."));
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.hint_task.deadline(context.now).or(self.session.deadline(context.now))
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.session.clock.stop(context.now);
    }

    fn close(&mut self, context: &mut Context) {
        self.session.close(context);
    }
}
