//! A log that is being watched: where it stands, and when each move is shown.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Dealt, Event, Game, Invalid, Log, Mark, Move, Timeline};
use tilereel_plugin::{Field, Progress, View, printable};

use crate::numbering::Numbering;
use crate::scene::Scene;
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
    numbering: Numbering,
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
        Timeline::new(log).map(Self::of)
    }

    pub(crate) fn of(timeline: Timeline) -> Self {
        let log = timeline.log();
        let summary = Summary::of_replayed(log, &timeline.after(log.len()));
        let game = timeline.after(0);
        let mut playback = Self {
            numbering: Numbering::of(log),
            show_times: vec![0],
            runs_on: false,
            at: 0,
            show_ms: 0,
            scene: Scene::new(game.clone()),
            game,
            summary,
            timeline,
        };
        playback.time_new_moves();
        playback
    }

    /// Takes in what a referee has dealt.
    pub(crate) fn reveal(&mut self, dealt: &Dealt) {
        self.timeline.reveal(dealt);
        self.game.reveal(dealt);
    }

    /// Takes one more event of a game that is still being played, and stays where it is.
    pub(crate) fn append(&mut self, event: Event) -> Result<(), Invalid> {
        self.timeline.append(event.clone())?;
        if let Event::Move(step) = event {
            self.numbering.add(step.code);
        }
        let log = self.timeline.log();
        self.summary = Summary::of_replayed(log, &self.timeline.after(log.len()));
        self.time_new_moves();
        Ok(())
    }

    fn time_new_moves(&mut self) {
        let log = self.timeline.log();
        self.runs_on = log.is_timed() && self.summary.game.real_time();
        let timed = self.show_times.len() - 1;
        let mut time = self.show_times[timed];
        for &gap in &log.gaps()[timed..] {
            time = match (self.runs_on, log.is_timed()) {
                // A game may end long before its last wait does.
                (true, _) => (time + u64::from(gap)).min(self.summary.outcome.ms).max(time),
                (false, true) => time + u64::from(gap.clamp(1, LONGEST_PAUSE_MS)),
                (false, false) => time + u64::from(UNTIMED_GAP_MS),
            };
            self.show_times.push(time);
        }
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        &self.numbering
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

    pub(crate) fn has_tiles(&self) -> bool {
        matches!(self.game, Game::Tiles(_))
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
        // A race shows its time already.
        let shows_time = view.fields.iter().any(|field| field.label == "Time");
        if !shows_time && !self.summary.game.real_time() && self.summary.outcome.ms > 0 {
            view.fields.push(Field::new("Time", words::duration(self.game.outcome().ms)));
        }
        let (number, highest) = (self.numbering.after(self.at), self.numbering.highest());
        let label = format!("move {number} of {highest}");
        view.progress.insert(Progress::new(self.at as u64, self.len() as u64, label)).seekable =
            true;
        view
    }
}
