//! A game in progress: every event goes to the journal, and only then into the scene.

mod refereed;
mod splits;

use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Game, Id, Impossible, Kind, Log, Move, Note, Outcome};
use tilereel_engine::{limits, verify};
use tilereel_plugin::{Notice, Tone, View, printable};

use crate::clock::Clock;
use crate::context::{Context, NotSaved};
use crate::ports::{Failure, Journal, OpenGame, Ports};
use crate::reports;
use crate::scene::Scene;
use crate::task::Task;
use refereed::{RefereeState, replay_dealt};

/// Where time does not drive the game, a longer think is taken for a break.
const LONGEST_THINK_MS: u64 = 5 * 60 * 1000;
const MOST_PENDING: usize = 64;
/// How often a referee's answer is looked for, while one is due.
const ANSWER_POLL_MS: u64 = 4;
const SLOW_POLL_MS: u64 = 100;
/// How often saving is tried again, once it has failed.
const RETRY_MS: u64 = 2000;

pub(crate) struct Session {
    log: Log,
    /// The game as the log leaves it. The scene may be later, by time in which nothing locked.
    game: Game,
    pub(crate) scene: Scene,
    /// `None` once it is closed.
    journal: Option<Box<dyn Journal>>,
    referee: RefereeState,
    /// Why the latest event is not saved.
    unsaved: Option<String>,
    retry_at: Option<u64>,
    pub(crate) clock: Clock,
    /// What the clock read at the last move.
    logged_ms: u64,
    best: Option<Summary>,
    best_task: Task<Option<Summary>>,
}

impl Session {
    pub(crate) fn begin(log: Log, ports: &Ports) -> Result<Self, Failure> {
        let game = verify(&log)?;
        if game.outcome().over {
            return Err("the game is over by then, so there is nothing to play".into());
        }
        Ok(Self::new(game, ports.saves.begin(log)?))
    }

    pub(crate) fn open(open: OpenGame) -> Result<Self, Failure> {
        let game = match &open.refereed {
            Some(refereed) => replay_dealt(&open.log, &refereed.dealt)?,
            None => verify(&open.log)?,
        };
        Ok(Self::new(game, open))
    }

    /// Goes on with a stored game, if `check` allows it, and gives it the name `player`.
    pub(crate) fn resume(
        id: Id,
        player: Option<String>,
        check: impl FnOnce(Kind) -> Result<(), Failure>,
        ports: &Ports,
    ) -> Result<Self, Failure> {
        let open = ports.saves.resume(id)?;
        let mut session =
            match check(open.log.header().game).and_then(|()| unfinished(id, &open.log)) {
                Ok(game) => Self::new(game, open),
                Err(failure) => return open.journal.close().and(Err(failure)),
            };
        session.record(Event::Note(Note::Resumed(ports.calendar.now_ms())));
        if let Some(player) = player {
            session.record(Event::Named(player));
        }
        Ok(session)
    }

    fn new(game: Game, open: OpenGame) -> Self {
        let ms = game.outcome().ms;
        Self {
            log: open.log,
            scene: Scene::new(game.clone()),
            game,
            journal: Some(open.journal),
            referee: RefereeState::new(open.refereed),
            unsaved: open.unsaved.map(|failure| failure.to_string()),
            retry_at: None,
            clock: Clock::stopped_at(ms),
            logged_ms: ms,
            best: None,
            best_task: Task::IDLE,
        }
    }

    /// Asks for the best score, which is shown once it is known.
    pub(crate) fn enter(&mut self, context: &Context) {
        let rule_set = self.summary().rule_set();
        self.best_task = context.read(move |ports| ports.scores.best(&rule_set));
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    pub(crate) fn summary(&self) -> Summary {
        Summary::of_replayed(&self.log, &self.game)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    /// The play time of the last entry in the log.
    pub(crate) fn logged_ms(&self) -> u64 {
        self.logged_ms
    }

    pub(crate) fn is_possible(&self, code: u8) -> bool {
        self.after(Move { code, gap_ms: 0 }).is_ok()
    }

    /// Plays a move at a reading of the clock, and saves it.
    pub(crate) fn play(&mut self, code: u8, play_ms: u64) -> Result<(), Impossible> {
        if self.referee.is_broken {
            return Err(Impossible::NotNow);
        }
        // A log past the limit could not be read again.
        let is_full = self.log.len() + 1 >= limits::MOVES.most();
        let step = self.timed(if is_full { Move::END } else { code }, play_ms);
        let may_queue = self.is_refereed() && !self.log.header().game.real_time();
        let game = if self.referee.pending.is_empty() {
            self.after(step)
        } else {
            Err(Impossible::NoSpawn)
        };
        match game {
            Ok(game) => {
                self.save_event(&Event::Move(step));
                self.apply(step, game);
            }
            Err(Impossible::NoSpawn) if may_queue && self.referee.pending.len() < MOST_PENDING => {
                self.save_event(&Event::Move(step));
                self.referee.pending.push_back(step);
                self.play_pending();
            }
            Err(Impossible::NoSpawn) if self.is_refereed() => return Err(Impossible::NotNow),
            Err(why) => return Err(why),
        }
        self.logged_ms = play_ms;
        Ok(())
    }

    fn apply(&mut self, step: Move, game: Game) {
        self.log.append(Event::Move(step));
        self.scene.advance(game.clone(), step.code);
        self.game = game;
    }

    /// Lets a real-time game run on. That is logged only if it changes a result other than the time.
    pub(crate) fn wait(&mut self, play_ms: u64) {
        let Ok(later) = self.after(self.timed(Move::WAIT, play_ms)) else { return };
        let (mut before, after) = (self.game.outcome(), later.outcome());
        before.ms = after.ms;
        if before == after {
            self.scene.advance(later, Move::WAIT);
        } else {
            self.log_time(play_ms);
        }
    }

    /// Logs the time that has passed in a real-time game, so that it continues from here.
    pub(crate) fn log_time(&mut self, play_ms: u64) {
        if play_ms > self.logged_ms {
            // Waiting is impossible only once the game is over, when there is no time to log.
            let _ = self.play(Move::WAIT, play_ms);
        }
    }

    fn timed(&self, code: u8, play_ms: u64) -> Move {
        let longest =
            if self.log.header().game.real_time() { u32::MAX.into() } else { LONGEST_THINK_MS };
        Move { code, gap_ms: (play_ms - self.logged_ms).min(longest) as u32 }
    }

    fn after(&self, step: Move) -> Result<Game, Impossible> {
        let mut game = self.game.clone();
        game.play(step)?;
        Ok(game)
    }

    /// Saves and logs an event that is no move.
    pub(crate) fn record(&mut self, event: Event) {
        self.save_event(&event);
        self.log.append(event);
    }

    fn save_event(&mut self, event: &Event) {
        if let Some(journal) = &mut self.journal {
            self.unsaved = journal.append(event).err().map(|failure| failure.to_string());
        }
    }

    /// Makes sure that the game is on the disk, and gives whether it is.
    pub(crate) fn sync(&mut self) -> bool {
        if let Some(journal) = &mut self.journal {
            self.unsaved = journal.sync().err().map(|failure| failure.to_string());
        }
        self.unsaved.is_none()
    }

    /// Hands the game over to the store, finished or not. A second call does nothing.
    pub(crate) fn close(&mut self, context: &mut Context) {
        if self.journal.is_none() {
            return;
        }
        // Only the referee adds to its logs.
        if !self.is_refereed() {
            let now = context.calendar().now_ms();
            let note = if self.outcome().over { Note::Finished(now) } else { Note::Suspended(now) };
            self.record(Event::Note(note));
        }
        self.unsaved = None;
        if self.outcome().moves > 0 || self.outcome().over {
            context.exit.farewell = Some(reports::farewell(&self.summary()));
        }
        if let Some(journal) = self.journal.take() {
            context.write(|_| Ok(journal.close().map_err(NotSaved)?));
        }
    }

    /// Takes in what has come from the store or the referee, and saves again if that has failed.
    pub(crate) fn tick(&mut self, context: &mut Context) -> Result<(), Failure> {
        let now = context.now;
        // Without the store there is no best to show, and the game goes on.
        if let Some(Ok(best)) = self.best_task.take() {
            self.best = best;
        }
        while let Some(news) = self.journal.as_mut().and_then(|journal| journal.poll()) {
            self.take_news(news, context)?;
        }
        if self.retry_at.take_if(|due| *due <= now).is_some() {
            self.sync();
        }
        self.retry_at = self.unsaved.as_ref().map(|_| self.retry_at.unwrap_or(now + RETRY_MS));
        Ok(())
    }

    pub(crate) fn deadline(&self, now: u64) -> Option<u64> {
        let is_woken = self.journal.as_ref().is_some_and(|journal| journal.wakes_the_app());
        let poll_ms =
            if is_woken || self.referee.trouble.is_some() { SLOW_POLL_MS } else { ANSWER_POLL_MS };
        let answer = self.awaits_answer().then_some(now + poll_ms);
        [self.best_task.deadline(now), answer, self.retry_at].into_iter().flatten().min()
    }

    pub(crate) fn view(&self) -> View {
        let summary = self.summary();
        let mut view = self.scene.view(&summary);
        view.fields.insert(1, reports::best_field(&summary, self.best.as_ref()));
        if let Some(cause) = &self.unsaved {
            let text = format!("This game is not being saved: {cause}");
            view.notice = Some(Notice::new(Tone::Bad, text));
        }
        if let Some(refereed) = &self.referee.refereed {
            view.subtitle += &match &refereed.contest {
                Some(contest) => format!(", contest {}", printable(contest)),
                None => ", online".into(),
            };
            view.notice =
                self.referee.trouble.as_ref().map(|trouble| Notice::new(Tone::Bad, trouble));
        }
        view
    }
}

fn unfinished(id: Id, log: &Log) -> Result<Game, Failure> {
    let game = verify(log)?;
    if game.outcome().over {
        return Err(format!("game {id} is over; watch it with `tilereel replay {id}`").into());
    }
    if log.header().seed.is_none() {
        let advice = format!("play on with `tilereel fork {id} --at {}`", log.len());
        return Err(format!("game {id} has no seed to go on from; {advice}").into());
    }
    Ok(game)
}
