//! Playing a game that moves on by itself.

use tilereel_engine::{Mark, Move};
use tilereel_plugin::{Field, Key, Prompt, Stroke, Tone, View};

use super::ending::Ending;
use super::{Next, Outcome, Screen, Taken};
use crate::context::Context;
use crate::controls::{self, Command, Control, YES_OR_NO};
use crate::repeat::AutoRepeat;
use crate::session::Session;
use crate::{Launch, NewGame, words};

const COUNT_MS: u64 = 500;
const COUNT_FROM: u64 = 3;
/// The screen is due at least once a second, so a longer silence means the process was stopped.
const STALL_MS: u64 = 3000;
/// Restarting asks nothing, so it leaves a game this long unfinished: the key may have been a slip.
const LONG_RUN_MS: u64 = 120_000;

pub(super) struct RealTimePlay {
    session: Session,
    phase: Phase,
    repeat: AutoRepeat,
    ticked: u64,
    /// The log holds moves and not keys, so keys a piece is known only for this sitting.
    keys: u64,
    pieces_before: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Until that time.
    Counting(u64),
    Running,
    Paused,
    AskingToEnd,
}

impl RealTimePlay {
    pub(super) fn new(session: Session, context: &Context) -> Self {
        Self {
            pieces_before: session.scene.pieces(),
            session,
            phase: Phase::Counting(context.now + COUNT_FROM * COUNT_MS),
            repeat: AutoRepeat::default(),
            ticked: context.now,
            keys: 0,
        }
    }

    fn keys_a_piece(&self) -> Field {
        Field::new(
            "Keys/piece",
            words::rate(self.keys, self.session.scene.pieces() - self.pieces_before),
        )
    }

    /// Runs gravity and auto-repeat, each at its own moment, up to `now`.
    fn run_until(&mut self, now: u64) {
        while let Some((due, code)) = self.repeat.take_due(now) {
            self.steer(code, due);
        }
        self.session.wait(self.session.clock.read(now));
        self.repeat_instantly(now);
    }

    fn steer(&mut self, code: u8, at: u64) {
        let play_ms = self.session.clock.read(at);
        self.session.wait(play_ms);
        // A key against a wall does nothing, and is not logged.
        let _ = self.session.play(code, play_ms);
        self.repeat_instantly(at);
    }

    fn repeat_instantly(&mut self, at: u64) {
        let (codes, play_ms) = (self.repeat.instant(), self.session.clock.read(at));
        while codes.iter().any(|&code| self.session.play(code, play_ms).is_ok()) {}
    }

    fn pause(&mut self, at: u64, phase: Phase) {
        if self.phase == Phase::Running {
            self.session.clock.stop(at);
            self.session.log_time(self.session.clock.read(at));
        }
        // Releases may now go to another window.
        self.repeat.release_all();
        self.phase = phase;
    }

    fn end(&mut self, context: &Context) {
        // It may be over already, in which case there is nothing to end.
        let _ = self.session.play(Move::END, self.session.clock.read(context.now));
    }
}

impl Screen for RealTimePlay {
    fn view(&self, context: &Context) -> View {
        let mut view = self.session.view();
        view.fields.push(self.keys_a_piece());
        let cover = match self.phase {
            Phase::Running => None,
            Phase::Counting(until) => {
                Some(until.saturating_sub(context.now).div_ceil(COUNT_MS).to_string())
            }
            Phase::Paused | Phase::AskingToEnd => {
                // A pause is no time to plan.
                let insets = view.insets.iter_mut().map(|inset| &mut inset.grid);
                for grid in insets.chain(&mut view.grid) {
                    (grid.cells, grid.motion) = (Vec::new(), None);
                }
                Some("Paused".to_owned())
            }
        };
        if let Some(grid) = &mut view.grid {
            grid.cover = cover;
        }
        view.prompt = (self.phase == Phase::AskingToEnd).then(|| Prompt::new("End this game?"));
        view
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        let mut controls = context.settings.bindings.controls(self.session.scene.layout());
        match self.phase {
            Phase::AskingToEnd => return YES_OR_NO.into(),
            Phase::Paused => {
                controls.sort_by_key(|control| matches!(control.command, Command::Move(_)));
                for pause in controls.iter_mut().filter(|control| control.command == Command::Pause)
                {
                    pause.label = "play on";
                    pause.keys.to_mut().push(Key::Enter);
                }
            }
            Phase::Counting(_) | Phase::Running => {}
        }
        controls
    }

    fn key(&mut self, key: Key, stroke: Stroke, context: &mut Context) -> Taken {
        if stroke == Stroke::Release
            && let Some(Command::Move(code)) = controls::for_key(&self.controls(context), key)
        {
            self.repeat.release(code, context.now);
        }
        // The terminal's own repeats are ignored: where it tells them apart, ours replace them.
        Ok((stroke != Stroke::Press).then_some(Next::Stay))
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        let now = context.now;
        match (command, self.phase) {
            (Command::Move(code), _) => {
                let timing = self.session.scene.timing(code, context.settings.repeat);
                if let Some(timing) = timing.filter(|_| context.frontend.reports_releases) {
                    self.repeat.press(code, timing, now);
                }
                if self.phase == Phase::Running {
                    self.keys += 1;
                    self.steer(code, now);
                }
            }
            (Command::Pause, Phase::Paused) | (Command::No, _) => {
                let may_go_on = !context.frontend.too_small;
                self.phase = if may_go_on {
                    Phase::Counting(now + COUNT_FROM * COUNT_MS)
                } else {
                    Phase::Paused
                };
            }
            (Command::Pause, _) => self.pause(now, Phase::Paused),
            (Command::End, _) => self.pause(now, Phase::AskingToEnd),
            (Command::Yes, _) => self.end(context),
            // The same seed from the start is this very game, and would use up a daily attempt.
            (Command::Restart, _)
                if self.session.log().is_empty()
                    && self.session.log().marks().has(Mark::Seeded) => {}
            (Command::Restart, _) => {
                let again =
                    Launch::Play(NewGame::like(self.session.log().header())).screen(context)?;
                if self.session.clock.read(now) < LONG_RUN_MS {
                    self.end(context);
                } else {
                    context.say(Tone::Plain, "The game before is kept, under Continue.");
                }
                return Ok(Next::Become(again));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Outcome {
        let (now, before) = (context.now, std::mem::replace(&mut self.ticked, context.now));
        self.session.tick();
        match self.phase {
            _ if self.session.is_over() => {}
            Phase::Counting(_) if context.frontend.too_small => self.pause(now, Phase::Paused),
            Phase::Counting(until) if now >= until || context.frontend.piped => {
                self.phase = Phase::Running;
                self.session.clock.run(now);
                // A key held through the count-down is charged, and sets off now.
                self.repeat.postpone_until(now);
                self.run_until(now);
            }
            Phase::Running if now > before + STALL_MS => self.pause(before, Phase::Paused),
            Phase::Running => self.run_until(now),
            _ => {}
        }
        if !self.session.is_over() {
            return Ok(Next::Stay);
        }
        let ending = Ending::new(&mut self.session, context).with_field(self.keys_a_piece());
        Ok(Next::Become(Box::new(ending)))
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        let now = context.now;
        let own = match self.phase {
            Phase::Counting(until) => Some(now + until.saturating_sub(now + 1) % COUNT_MS + 1),
            Phase::Running => {
                let play_ms = self.session.clock.read(now);
                let game =
                    self.session.scene.deadline_ms().map(|due| now + due.saturating_sub(play_ms));
                game.into_iter().chain(self.repeat.deadline()).min()
            }
            Phase::Paused | Phase::AskingToEnd => None,
        };
        own.into_iter().chain(self.session.deadline(now)).min()
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.pause(context.now, Phase::Paused);
    }

    fn close(&mut self, context: &mut Context) {
        self.pause(context.now, Phase::Paused);
        self.session.close(context);
    }
}
