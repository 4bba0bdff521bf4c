//! A game in progress: every event goes to the journal, and only then into the scene.
//!
//! Where a referee keeps the seed, a move that needs a new tile is pending until the referee has
//! dealt it. The scene shows what it can of that move meanwhile, and later moves queue behind it.

use std::collections::VecDeque;

use tilereel_engine::projection::Summary;
use tilereel_engine::{Dealt, Event, Game, Id, Impossible, Kind, Log, Move, Note, Outcome};
use tilereel_engine::{limits, verify};
use tilereel_plugin::{Notice, Tone, View, printable};

use crate::clock::Clock;
use crate::context::{Context, NotSaved};
use crate::ports::{Competition, Failure, Journal, News, OpenGame, Ports, Refereed};
use crate::reports;
use crate::scene::Scene;
use crate::task::Task;

/// Where time does not drive the game, a longer think is taken for a break.
const LONGEST_THINK_MS: u64 = 5 * 60 * 1000;
const MOST_PENDING: usize = 64;
/// How often a referee's answer is looked for, while one is due.
const ANSWER_POLL_MS: u64 = 4;
const TROUBLE_POLL_MS: u64 = 100;
/// How often saving is tried again, once it has failed.
const RETRY_MS: u64 = 2000;

pub(crate) struct Session {
    log: Log,
    /// The game as the log leaves it. The scene may be later, by time in which nothing locked.
    game: Game,
    pub(crate) scene: Scene,
    /// `None` once it is closed.
    journal: Option<Box<dyn Journal>>,
    /// `Some` if a referee keeps the game, or kept it.
    refereed: Option<Refereed>,
    /// Whether the referee has yet to send the finished log.
    awaits_log: bool,
    was_cut_short: bool,
    /// Why the referee cannot be reached.
    trouble: Option<String>,
    /// Whether that is for good, so that no move can be made.
    is_broken: bool,
    /// The moves that were sent to the referee, and cannot be played before it answers.
    pending: VecDeque<Move>,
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
        if verify(&log)?.outcome().over {
            return Err("the game is over by then, so there is nothing to play".into());
        }
        Self::open(ports.saves.begin(log)?)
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
            awaits_log: open.refereed.is_some(),
            refereed: open.refereed,
            was_cut_short: false,
            trouble: None,
            is_broken: false,
            pending: VecDeque::new(),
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

    pub(crate) fn is_refereed(&self) -> bool {
        self.refereed.is_some()
    }

    /// The play time by the referee's clock when the game was opened.
    pub(crate) fn referee_clock_ms(&self) -> Option<i64> {
        self.refereed.as_ref().map(|refereed| refereed.clock_ms)
    }

    /// Where it ranks, if it is refereed.
    pub(crate) fn competition(&self) -> Option<Competition> {
        Some(match self.refereed.as_ref()?.contest.clone() {
            Some(name) => Competition::Contest(name),
            None => Competition::RuleSet(self.summary().rule_set()),
        })
    }

    /// Whether it is over, and its whole log is here.
    pub(crate) fn is_finished(&self) -> bool {
        self.outcome().over && !self.awaits_log
    }

    /// Whether a tile or the finished log is due from the referee.
    pub(crate) fn awaits_answer(&self) -> bool {
        !self.is_broken && (!self.pending.is_empty() || self.awaits_log && self.outcome().over)
    }

    pub(crate) fn is_cut_off(&self) -> bool {
        self.trouble.is_some()
    }

    /// Whether the referee ended it before the player did.
    pub(crate) fn was_cut_short(&self) -> bool {
        self.was_cut_short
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
        if self.is_broken {
            return Err(Impossible::NotNow);
        }
        // A log past the limit could not be read again.
        let is_full = self.log.len() + 1 >= limits::MOVES.most();
        let step = self.timed(if is_full { Move::END } else { code }, play_ms);
        let may_queue = self.is_refereed() && !self.log.header().game.real_time();
        let game =
            if self.pending.is_empty() { self.after(step) } else { Err(Impossible::NoSpawn) };
        match game {
            Ok(game) => {
                self.save_event(&Event::Move(step));
                self.apply(step, game);
            }
            Err(Impossible::NoSpawn) if may_queue && self.pending.len() < MOST_PENDING => {
                self.save_event(&Event::Move(step));
                self.pending.push_back(step);
                self.play_pending();
            }
            Err(Impossible::NoSpawn) if self.is_refereed() => return Err(Impossible::NotNow),
            Err(why) => return Err(why),
        }
        self.logged_ms = play_ms;
        Ok(())
    }

    fn play_pending(&mut self) {
        while let Some(&step) = self.pending.front() {
            match self.after(step) {
                Ok(game) => self.apply(step, game),
                Err(Impossible::NoSpawn) => return self.scene.anticipate(step.code),
                Err(Impossible::BadSpawn) => {
                    return self.break_off("the referee dealt an impossible tile");
                }
                // It was typed ahead, and the referee refuses it too.
                Err(_) => {}
            }
            self.pending.pop_front();
        }
    }

    fn break_off(&mut self, why: &str) {
        (self.is_broken, self.trouble) = (true, Some(format!("This game cannot go on: {why}")));
        self.pending.clear();
        self.scene.jump(self.game.clone());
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

    fn take_news(&mut self, news: News, context: &mut Context) -> Result<(), Failure> {
        match news {
            News::Dealt(dealt) => {
                self.game.reveal(&dealt);
                self.play_pending();
            }
            News::Diverged(log, dealt) => {
                self.replace(replay_dealt(&log, &dealt)?, log);
                context.say(Tone::Warning, "This game went on elsewhere, and now stands here.");
            }
            News::Finished(log) => {
                self.was_cut_short = !self.outcome().over || log.codes() != self.log.codes();
                self.replace(verify(&log)?, log);
                (self.awaits_log, self.trouble) = (false, None);
            }
            News::Trouble(_) if self.is_broken => {}
            News::Trouble(trouble) => self.trouble = trouble,
            News::Broken(why) => self.break_off(&why),
            News::Warning(warning) => context.warn(warning),
            News::Event(_) => {}
        }
        Ok(())
    }

    fn replace(&mut self, game: Game, log: Log) {
        if log.codes() != self.log.codes() || !self.pending.is_empty() {
            self.scene.jump(game.clone());
        }
        self.pending.clear();
        if log.header().game.real_time() {
            // The time of the moves that were dropped has passed all the same.
            self.logged_ms = self.logged_ms.min(game.outcome().ms);
        }
        (self.game, self.log) = (game, log);
    }

    pub(crate) fn deadline(&self, now: u64) -> Option<u64> {
        let poll_ms = if self.trouble.is_some() { TROUBLE_POLL_MS } else { ANSWER_POLL_MS };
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
        if let Some(refereed) = &self.refereed {
            view.subtitle += &match &refereed.contest {
                Some(contest) => format!(", contest {}", printable(contest)),
                None => ", online".into(),
            };
            view.notice = self.trouble.as_ref().map(|trouble| Notice::new(Tone::Bad, trouble));
        }
        view
    }
}

fn replay_dealt(log: &Log, dealt: &Dealt) -> Result<Game, Failure> {
    let mut game = Game::start_dealt(log.header(), dealt)?;
    log.moves().try_for_each(|step| game.play(step))?;
    Ok(game)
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
