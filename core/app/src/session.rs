//! A game in progress: every event goes to the journal, and only then into the scene.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Game, Id, Impossible, Log, Move, Note, limits, verify};
use tilereel_plugin::{Notice, Tone, View};

use crate::context::Context;
use crate::games::Scene;
use crate::task::Task;
use crate::{Failure, Journal, check_showable, reports};

/// Where time does not drive the game, a longer think is taken for a break.
const LONGEST_THINK_MS: u64 = 5 * 60 * 1000;

pub(crate) struct Session {
    log: Log,
    /// The game as the log leaves it. The scene may be later, by time in which nothing locked.
    game: Game,
    pub(crate) scene: Scene,
    journal: Option<Box<dyn Journal>>,
    /// Why the latest event is not saved.
    unsaved: Option<String>,
    closed: bool,
    pub(crate) clock: Clock,
    /// What the clock read at the last move.
    logged_ms: u64,
    best: Option<Summary>,
    best_task: Task<Option<Summary>>,
}

/// Play time, which stands still in a pause.
#[derive(Debug, Default)]
pub(crate) struct Clock {
    banked_ms: u64,
    running_since: Option<u64>,
}

impl Clock {
    pub(crate) fn read(&self, now: u64) -> u64 {
        self.banked_ms + self.running_since.map_or(0, |since| now - since)
    }

    pub(crate) fn run(&mut self, now: u64) {
        self.running_since.get_or_insert(now);
    }

    pub(crate) fn stop(&mut self, now: u64) {
        *self = Self { banked_ms: self.read(now), running_since: None };
    }
}

impl Session {
    /// Starts a new game. It can be played even if it cannot be saved.
    pub(crate) fn begin(log: Log, context: &Context) -> Result<Self, Failure> {
        let mut session = Self::new(log, context)?;
        if session.is_over() {
            return Err("the game is over by then, so there is nothing to play".into());
        }
        session.unsaved = session.open_journal(context).err().map(|failure| failure.to_string());
        Ok(session)
    }

    pub(crate) fn resume(id: Id, context: &Context) -> Result<Self, Failure> {
        let (journal, log) = context.world.resume(id)?;
        let session = Self::new(log, context).and_then(Self::with_moves_left);
        let mut session = match session {
            Ok(session) => session,
            Err(failure) => return journal.close().and(Err(failure)),
        };
        session.journal = Some(journal);
        session.record(Event::Note(Note::Resumed(context.world.wall_ms())));
        if let Some(player) = &context.player {
            session.record(Event::Named(player.clone()));
        }
        Ok(session)
    }

    fn with_moves_left(self) -> Result<Self, Failure> {
        let (id, at) = (self.log.header().id.map(String::from).unwrap_or_default(), self.log.len());
        if self.is_over() {
            return Err(format!("game {id} is over; watch it with `tilereel replay {id}`").into());
        }
        if self.log.header().seed.is_none() {
            let advice = format!("play on with `tilereel fork {id} --at {at}`");
            return Err(format!("game {id} has no seed for new tiles; {advice}").into());
        }
        Ok(self)
    }

    fn new(log: Log, context: &Context) -> Result<Self, Failure> {
        check_showable(log.header().game, context.frontend.real_time)?;
        let game = verify(&log)?;
        let summary = Summary::of_replayed(&log, &game);
        let (world, rule_set) = (context.world.clone(), summary.rule_set());
        // The store stays off the way to the first frame. Without it, there is no best to show.
        let best = move || world.best(&rule_set).ok().flatten();
        Ok(Self {
            scene: Scene::new(game.clone()),
            game,
            log,
            journal: None,
            unsaved: None,
            closed: false,
            clock: Clock { banked_ms: summary.outcome.ms, running_since: None },
            logged_ms: summary.outcome.ms,
            best: None,
            best_task: Task::start(&*context.world, best),
        })
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary::of_replayed(&self.log, &self.game)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.outcome().over
    }

    /// Plays a move at a reading of the clock, and saves it.
    pub(crate) fn play(&mut self, code: u8, play_ms: u64) -> Result<(), Impossible> {
        // A log past the limit could not be read again.
        let is_full = self.log.len() + 1 >= limits::MOVES.most();
        let (step, game) = self.attempt(if is_full { Move::END } else { code }, play_ms)?;
        self.record(Event::Move(step));
        self.logged_ms = play_ms;
        self.scene.advance(game.clone(), step.code);
        self.game = game;
        Ok(())
    }

    /// Lets a real-time game run on. That is logged only if it changes a result, as a lock does.
    pub(crate) fn wait(&mut self, play_ms: u64) {
        let Ok((_, later)) = self.attempt(Move::WAIT, play_ms) else { return };
        let (before, after) = (self.game.outcome(), later.outcome());
        if after.over || after.figures != before.figures {
            self.log_time(play_ms);
        } else {
            self.scene.advance(later, Move::WAIT);
        }
    }

    /// Logs the time that has passed in a real-time game, so that it continues from here.
    pub(crate) fn log_time(&mut self, play_ms: u64) {
        if play_ms > self.logged_ms {
            // Waiting is impossible only once the game is over, when there is no time to log.
            let _ = self.play(Move::WAIT, play_ms);
        }
    }

    fn attempt(&self, code: u8, play_ms: u64) -> Result<(Move, Game), Impossible> {
        let longest =
            if self.log.header().game.real_time() { u32::MAX.into() } else { LONGEST_THINK_MS };
        let step = Move { code, gap_ms: (play_ms - self.logged_ms).min(longest) as u32 };
        let mut game = self.game.clone();
        game.play(step)?;
        Ok((step, game))
    }

    pub(crate) fn record(&mut self, event: Event) {
        if let Some(journal) = &mut self.journal {
            self.unsaved = journal.append(&event).err().map(|failure| failure.to_string());
        }
        self.log.append(event);
    }

    /// Makes sure that the game is on the disk, and gives whether it is.
    pub(crate) fn save(&mut self, context: &Context) -> bool {
        let synced = self.open_journal(context).and_then(|journal| journal.sync());
        self.unsaved = synced.err().map(|failure| failure.to_string());
        self.unsaved.is_none()
    }

    fn open_journal(&mut self, context: &Context) -> Result<&mut Box<dyn Journal>, Failure> {
        let journal = self.journal.take().map_or_else(|| context.world.begin(&self.log), Ok)?;
        Ok(self.journal.insert(journal))
    }

    /// Hands the game over to the store, finished or not. A second call does nothing.
    pub(crate) fn close(&mut self, context: &mut Context) {
        if std::mem::replace(&mut self.closed, true) {
            return;
        }
        let now = context.world.wall_ms();
        self.record(Event::Note(if self.is_over() {
            Note::Finished(now)
        } else {
            Note::Suspended(now)
        }));
        let opened = self.open_journal(context).map(drop);
        match opened.and_then(|()| self.journal.take().map_or(Ok(()), Journal::close)) {
            Ok(()) => {
                self.unsaved = None;
                context.farewell = Some(reports::farewell(&self.summary()));
            }
            Err(failure) => context.warn(format!("The game was not saved: {failure}")),
        }
    }

    pub(crate) fn tick(&mut self) {
        if let Some(best) = self.best_task.take() {
            self.best = best;
        }
    }

    pub(crate) fn deadline(&self, now: u64) -> Option<u64> {
        self.best_task.deadline(now)
    }

    pub(crate) fn view(&self) -> View {
        let summary = self.summary();
        let mut view = self.scene.view(&summary);
        view.fields.insert(1, reports::best_field(&summary, self.best.as_ref()));
        view.notice = (self.unsaved.as_ref())
            .map(|cause| Notice::new(Tone::Bad, format!("This game is not being saved: {cause}")));
        view
    }
}
