//! A log on the reel: where it stands, and when each move is shown.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Game, Invalid, Log, Mark, Move, Timeline};
use tilereel_plugin::{Field, Progress, View, printable};

use crate::games::Scene;
use crate::words;

/// Where time does not drive the game, longer pauses are cut to this.
const LONGEST_PAUSE_MS: u32 = 1000;
/// The pace of a log without times.
const UNTIMED_GAP_MS: u32 = 150;
/// Further ahead than this, seeking beats playing each move through the scene.
const LONGEST_WALK: usize = 64;

pub(crate) struct Playback {
    timeline: Timeline,
    summary: Summary,
    /// The show time of each move, after that of the start.
    show_times: Vec<u64>,
    /// Whether show time is play time, so that the game runs on between moves.
    runs_on: bool,
    /// How many moves are played.
    at: usize,
    show_ms: u64,
    /// The game after those moves. The scene may have run on from it.
    game: Game,
    scene: Scene,
}

impl Playback {
    pub(crate) fn new(log: Log) -> Result<Self, Invalid> {
        let timeline = Timeline::new(log)?;
        let log = timeline.log();
        let summary = Summary::of_replayed(log, &timeline.after(log.len()));
        let timed = log.is_timed();
        let runs_on = timed && summary.game.real_time();
        let mut show_times = vec![0];
        show_times.extend(log.gaps().iter().scan(0, |sum, &gap| {
            *sum = match (runs_on, timed) {
                // A game may end long before its last wait does.
                (true, _) => (*sum + u64::from(gap)).min(summary.outcome.ms),
                (false, true) => *sum + u64::from(gap.clamp(1, LONGEST_PAUSE_MS)),
                (false, false) => *sum + u64::from(UNTIMED_GAP_MS),
            };
            Some(*sum)
        }));
        let game = timeline.after(0);
        let scene = Scene::new(game.clone());
        Ok(Self { timeline, summary, show_times, runs_on, at: 0, show_ms: 0, game, scene })
    }

    /// Takes the same game with more moves, and stays where it is.
    pub(crate) fn extend(&mut self, log: Log) -> Result<(), Invalid> {
        let mut longer = Self::new(log)?;
        (longer.scene, longer.show_ms) = (self.scene.clone(), self.show_ms);
        longer.at = self.at.min(longer.len());
        longer.game = longer.timeline.after(longer.at);
        *self = longer;
        Ok(())
    }

    pub(crate) fn log(&self) -> &Log {
        self.timeline.log()
    }

    pub(crate) fn len(&self) -> usize {
        self.log().len()
    }

    pub(crate) fn at(&self) -> usize {
        self.at
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.outcome().over
    }

    pub(crate) fn show_ms(&self) -> u64 {
        self.show_ms
    }

    /// Goes to just after move `at`, counted from 1.
    pub(crate) fn go_to_move(&mut self, at: usize) {
        let at = at.min(self.len());
        if (self.at + 1..self.at + LONGEST_WALK).contains(&at) {
            for step in (self.at..at).filter_map(|index| self.timeline.log().move_at(index)) {
                self.game.play(step).expect("the timeline has played it");
                self.scene.advance(self.game.clone(), step.code);
            }
        } else {
            self.game = self.timeline.after(at);
            self.scene.jump(self.game.clone());
        }
        (self.at, self.show_ms) = (at, self.show_times[at]);
    }

    /// Goes on to a later show time.
    pub(crate) fn run_until(&mut self, show_ms: u64) {
        let at = self.show_times.partition_point(|&time| time <= show_ms) - 1;
        if at > self.at {
            self.go_to_move(at);
        }
        if self.at < self.len() {
            self.show_ms = show_ms.max(self.show_ms);
            let gap_ms = self.show_ms.saturating_sub(self.show_times[self.at]) as u32;
            let mut later = self.game.clone();
            if self.runs_on && later.play(Move { code: Move::WAIT, gap_ms }).is_ok() {
                self.scene.advance(later, Move::WAIT);
            }
        }
    }

    /// The show time at which the view next changes, unless it is at the end.
    pub(crate) fn next_change_ms(&self) -> Option<u64> {
        let next_move = *self.show_times.get(self.at + 1)?;
        let by_itself = self.scene.deadline_ms().filter(|_| self.runs_on);
        Some(next_move.min(by_itself.unwrap_or(u64::MAX)))
    }

    pub(crate) fn view(&self) -> View {
        let mut view = self.scene.view(&self.summary);
        if !self.summary.marks.has(Mark::Bot) {
            view.subtitle = format!("{}, by {}", view.subtitle, printable(&self.summary.player));
        }
        if !self.summary.game.real_time() && self.summary.outcome.ms > 0 {
            view.fields.push(Field::new("Time", words::duration(self.game.outcome().ms)));
        }
        let label = format!("move {} of {}", self.at, self.len());
        view.progress = Some(Progress::new(self.at as u64, self.len() as u64, label));
        view
    }
}
