//! Playing a game that moves on by itself.

use tilereel_engine::Move;
use tilereel_plugin::{Field, Key, Prompt, Stroke, View};
use tilereel_protocol::limits::COUNTDOWN_MS;

use super::ending::Ending;
use super::{Handled, Next, Screen, Taken, restart};
use crate::clock::Clock;
use crate::context::Context;
use crate::controls::{self, Command, Control, YES_OR_NO};
use crate::drop_guard::DropGuard;
use crate::repeat::AutoRepeat;
use crate::session::Session;
use crate::words;

const COUNT_MS: u64 = 500;
const COUNT_FROM: u64 = 3;
/// The screen is due at least once a second, so a longer silence means the process was stopped.
const STALL_MS: u64 = 3000;
/// A referee must hear at least twice a second that the game goes on.
const HEARTBEAT_MS: u64 = 400;
const OUT_OF_PIECES_MS: u64 = 20;

pub(super) struct RealTimePlay {
    session: Session,
    phase: Phase,
    is_asking_to_end: bool,
    /// A count-down shows the field only before the game has begun: a pause is no time to plan.
    is_fresh: bool,
    repeat: AutoRepeat,
    drop_guard: DropGuard,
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
}

impl RealTimePlay {
    pub(super) fn new(session: Session) -> Self {
        Self {
            pieces_before: session.scene.presentation().pieces_placed().unwrap_or(0),
            is_fresh: session.log().is_empty(),
            session,
            phase: Phase::Paused,
            is_asking_to_end: false,
            repeat: AutoRepeat::default(),
            drop_guard: DropGuard::default(),
            ticked: 0,
            keys: 0,
        }
    }

    fn pieces_placed(&self) -> Option<u64> {
        self.session.scene.presentation().pieces_placed()
    }

    fn keys_a_piece(&self) -> Option<Field> {
        let pieces = self.pieces_placed()?.saturating_sub(self.pieces_before);
        Some(Field::new("Keys/piece", words::rate(self.keys, pieces)))
    }

    fn count_down(&mut self, context: &Context) {
        if let Some(clock_ms) = self.session.referee_clock_ms() {
            let play_ms = self.session.logged_ms().max(clock_ms.try_into().unwrap_or(0));
            self.session.clock = Clock::stopped_at(play_ms);
            self.phase = Phase::Counting(context.now + clock_ms.min(0).unsigned_abs());
        } else if !context.frontend.too_small {
            self.phase = Phase::Counting(context.now + COUNT_FROM * self.count_ms());
        }
    }

    /// How long each number of the count-down is shown.
    fn count_ms(&self) -> u64 {
        if self.session.is_refereed() { COUNTDOWN_MS / COUNT_FROM } else { COUNT_MS }
    }

    fn start_clock(&mut self, at: u64, now: u64) {
        self.phase = Phase::Running;
        self.session.clock.run(at);
        // A key held through the count-down is charged, and sets off now.
        self.repeat.postpone_until(now);
        self.run_until(now);
    }

    /// Runs gravity and auto-repeat, each at its own moment, up to `now`.
    fn run_until(&mut self, now: u64) {
        let placed = self.pieces_placed();
        while let Some((due, code)) = self.repeat.take_due(now) {
            self.steer(code, due);
        }
        self.session.wait(self.session.clock.read(now));
        self.repeat_instantly(now);
        if self.pieces_placed() != placed {
            self.drop_guard.locked(now);
        }
        if let Some(code) = self.drop_guard.take_due(now) {
            self.press(code, now);
        }
        let play_ms = self.session.clock.read(now);
        if self.session.is_refereed() && play_ms >= self.session.logged_ms() + HEARTBEAT_MS {
            self.session.log_time(play_ms);
        }
    }

    /// Plays the move of a key, unless that is a drop which the player cannot have meant.
    fn take_move(&mut self, code: u8, context: &Context) {
        let (now, frontend) = (context.now, context.frontend);
        if self.session.scene.presentation().is_drop(code) && !frontend.piped {
            if self.drop_guard.press(code, now, !frontend.reports_releases) {
                self.press(code, now);
            }
        } else {
            self.release_drop(now);
            self.press(code, now);
        }
    }

    fn release_drop(&mut self, now: u64) {
        if let Some(drop) = self.drop_guard.interrupt() {
            self.press(drop, now);
        }
    }

    fn press(&mut self, code: u8, at: u64) {
        self.keys += 1;
        self.steer(code, at);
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

    /// Pauses, unless a referee keeps the clock.
    fn pause(&mut self, at: u64) {
        // Releases may now go to another window.
        self.repeat.release_all();
        if self.session.is_refereed() {
            return;
        }
        if self.phase == Phase::Running {
            self.release_drop(at);
            self.session.clock.stop(at);
            self.session.log_time(self.session.clock.read(at));
        }
        (self.phase, self.is_fresh) = (Phase::Paused, false);
    }

    fn end(&mut self, context: &Context) {
        // It may be over already, in which case there is nothing to end.
        let _ = self.session.play(Move::END, self.session.clock.read(context.now));
    }
}

impl Screen for RealTimePlay {
    fn enter(&mut self, context: &mut Context) {
        self.session.enter(context);
        self.count_down(context);
    }

    fn view(&self, context: &Context) -> View {
        let mut view = self.session.view();
        view.fields.extend(self.keys_a_piece());
        self.session.show_splits(&mut view, context);
        if self.phase != Phase::Running && !self.is_fresh {
            let insets = view.insets.iter_mut().map(|inset| &mut inset.grid);
            for grid in insets.chain(&mut view.grid) {
                (grid.cells, grid.motion) = (Vec::new(), None);
            }
        }
        if let Some(grid) = &mut view.grid {
            grid.cover = match self.phase {
                Phase::Running => None,
                Phase::Counting(until) => {
                    Some(until.saturating_sub(context.now).div_ceil(self.count_ms()).to_string())
                }
                Phase::Paused => Some("Paused".into()),
            };
        }
        view.prompt = self.is_asking_to_end.then(|| Prompt::new("End this game?"));
        view
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        let mut controls =
            context.settings.bindings.controls(self.session.scene.presentation().layout());
        if self.is_asking_to_end {
            return YES_OR_NO.into();
        }
        if self.session.is_refereed() {
            // The referee's clock runs on, so nothing may cover the game, and to leave is to end it.
            controls.retain(|control| match control.command {
                Command::Pause | Command::Help => false,
                Command::Restart => restart::is_allowed(&self.session),
                _ => true,
            });
            if !self.session.outcome().over {
                for leave in controls.iter_mut().filter(|control| control.command == Command::Back)
                {
                    (leave.command, leave.label) = (Command::End, "end");
                }
            }
        } else if self.phase == Phase::Paused {
            controls.sort_by_key(|control| matches!(control.command, Command::Move(_)));
            for pause in controls.iter_mut().filter(|control| control.command == Command::Pause) {
                pause.label = "play on";
                pause.keys.to_mut().push(Key::Enter);
            }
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

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        let now = context.now;
        match (command, self.phase) {
            (Command::Move(code), _) => {
                let timing =
                    self.session.scene.presentation().timing(code, context.settings.repeat);
                if let Some(timing) = timing.filter(|_| context.frontend.reports_releases) {
                    self.repeat.press(code, timing, now);
                }
                if self.phase == Phase::Running {
                    self.take_move(code, context);
                }
            }
            (Command::Pause | Command::No, Phase::Paused) => self.count_down(context),
            (Command::Pause | Command::End, _) => self.pause(now),
            (Command::Yes, _) => self.end(context),
            (Command::Restart, _) if !restart::would_change_nothing(&self.session) => {
                self.pause(now);
                return Ok(restart::restart(&mut self.session, context));
            }
            _ => {}
        }
        self.is_asking_to_end = command == Command::End;
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Handled {
        let (now, before) = (context.now, std::mem::replace(&mut self.ticked, context.now));
        self.session.tick(context)?;
        let is_local = !self.session.is_refereed();
        match self.phase {
            _ if self.session.outcome().over => self.is_asking_to_end = false,
            Phase::Counting(until) if !is_local && now >= until => self.start_clock(until, now),
            Phase::Counting(_) if is_local && context.frontend.too_small => self.pause(now),
            Phase::Counting(until) if is_local && (now >= until || context.frontend.piped) => {
                self.start_clock(now, now);
            }
            Phase::Running if is_local && now > before + STALL_MS => self.pause(before),
            Phase::Running => self.run_until(now),
            _ => {}
        }
        if !self.session.is_finished() {
            return Ok(Next::Stay);
        }
        let ending = Ending::new(&mut self.session, context).with_fields(self.keys_a_piece());
        Ok(Next::Become(Box::new(ending)))
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        let now = context.now;
        let own = match self.phase {
            _ if self.session.outcome().over => None,
            Phase::Counting(until) => {
                Some(now + until.saturating_sub(now + 1) % self.count_ms() + 1)
            }
            Phase::Running => {
                let heartbeat = self.session.logged_ms() + HEARTBEAT_MS;
                let heartbeat = self.session.is_refereed().then_some(heartbeat);
                let due = self.session.scene.deadline_ms().into_iter().chain(heartbeat).min();
                let game = due.map(|due| match due.checked_sub(self.session.clock.read(now)) {
                    Some(ms @ 1..) => now + ms,
                    // It is overdue only while the referee's next piece is missing.
                    _ => now + OUT_OF_PIECES_MS,
                });
                [game, self.repeat.deadline(), self.drop_guard.deadline()]
                    .into_iter()
                    .flatten()
                    .min()
            }
            Phase::Paused => None,
        };
        own.into_iter().chain(self.session.deadline(now)).min()
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.pause(context.now);
    }

    fn close(&mut self, context: &mut Context) {
        self.pause(context.now);
        if self.session.is_refereed() {
            self.end(context);
        }
        self.session.close(context);
    }
}
