//! The replay player.

use std::sync::Arc;

use tilereel_engine::Timeline;
use tilereel_plugin::{Notice, Tone, View};

use super::{Handled, Launch, Next, Screen, Taken, Watching, look_ahead};
use crate::context::Context;
use crate::controls::{ANALYSE, BACK, Command, Control, DRILL, HELP, REVIEW, SPEED, control};
use crate::playback::Playback;
use crate::ports::{Failure, Feed, News, Ports, Watched};
use crate::reports::Annotations;
use crate::task::Task;

/// However fast the replay, it is drawn no more often than this.
const FRAME_MS: u64 = 16;
/// How often a game that is live elsewhere is looked at.
const FOLLOW_MS: u64 = 50;
const SPEEDS: std::ops::RangeInclusive<f64> = 0.125..=1024.0;
/// How many steps of seeking cross a replay.
const SEEK_STEPS: usize = 20;

const STEPPING: [Control; 3] = [
    control!(Command::Pause, "pause", "pause", [' ', 'p'], "Pause, or play on"),
    control!(Command::Step(-1), "previous", "step", [Left, 'h', ','], "One move back"),
    control!(Command::Step(1), "next", "step", [Right, 'l', '.'], "One move forwards"),
];

const SEEKING: [Control; 4] = [
    control!(
        Command::Seek(-1),
        "rewind",
        "seek",
        ['[', PageUp],
        "Jump back; keys 0 to 9 jump to 0% to 90%"
    ),
    control!(Command::Seek(1), "forward", "seek", [']', PageDown], "Jump forwards"),
    control!(Command::Seek(isize::MIN), "start", "ends", [Home], "Go to the start"),
    control!(Command::Seek(isize::MAX), "end", "ends", [End], "Go to the end"),
];
const BETWEEN_MISTAKES: [Control; 2] = [
    control!(Command::Mistake(1), "nextmistake", "mistakes", ['n'], "Go to the next mistake"),
    control!(Command::Mistake(-1), "lastmistake", "mistakes", ['b'], "Go to the mistake before"),
];
const FORK: Control =
    control!(Command::Fork, "fork", "take over", ['f'], "Play on from here, as a new game");

pub(super) struct Replay {
    playback: Playback,
    stored: bool,
    speed: f64,
    /// While it plays: a moment, and the show time then.
    anchor: Option<(u64, u64)>,
    live: Option<Live>,
    annotations: Option<Arc<Annotations>>,
}

/// The following of a game that is being played elsewhere.
struct Live {
    /// `None` while a job has it.
    feed: Option<Box<dyn Feed>>,
    news: Task<Look>,
    next_look: u64,
    trouble: Option<String>,
}

/// A feed, back from a job, with its news.
type Look = (Box<dyn Feed>, Option<Vec<News>>);

impl Live {
    fn new(feed: Box<dyn Feed>) -> Self {
        Self { feed: Some(feed), news: Task::IDLE, next_look: 0, trouble: None }
    }
}

impl Replay {
    pub(super) fn load(watching: Watching, ports: &Ports) -> Result<Self, Failure> {
        let Watching { log, stored, at, speed } = watching;
        let feed = if stored { ports.archive.follow(&log) } else { None };
        Ok(Self { stored, ..Self::new(Timeline::new(log)?, feed, at, speed) })
    }

    pub(super) fn online(watched: Watched, at: Option<usize>, speed: f64) -> Result<Self, Failure> {
        Ok(match watched.live {
            Some((dealt, feed)) => {
                Self::new(Timeline::new_dealt(watched.log, &dealt)?, Some(feed), at, speed)
            }
            None => Self::new(Timeline::new(watched.log)?, None, at, speed),
        })
    }

    fn new(timeline: Timeline, feed: Option<Box<dyn Feed>>, at: Option<usize>, speed: f64) -> Self {
        let (mut playback, live) = (Playback::of(timeline), feed.map(Live::new));
        playback.go_to_move(at.unwrap_or(if live.is_some() { usize::MAX } else { 0 }));
        Self { playback, stored: false, speed, anchor: None, live, annotations: None }
    }

    /// Whether a referee still keeps the seed. Nothing may then help the player, or branch off.
    fn is_secret(&self) -> bool {
        let header = self.playback.log().header();
        header.seed.is_none() && header.spawns.is_empty() && header.start.is_none()
    }

    /// The same replay with a review's findings. It starts paused.
    pub(super) fn annotated(self, annotations: Arc<Annotations>) -> Self {
        Self { annotations: Some(annotations), ..self }
    }

    fn play(&mut self, now: u64) {
        self.anchor = Some((now, self.playback.show_ms()));
    }

    fn go_to_move(&mut self, at: usize, now: u64) {
        self.playback.go_to_move(at);
        self.anchor = self.anchor.map(|_| (now, self.playback.show_ms()));
    }

    fn is_at_end(&self) -> bool {
        self.playback.at() == self.playback.len()
    }

    fn follow(&mut self, context: &Context) -> Result<(), Failure> {
        let Some(mut live) = self.live.take() else { return Ok(()) };
        if live.next_look <= context.now
            && let Some(mut feed) = live.feed.take()
        {
            live.news = context.start(move |_| feed.news().map(|events| (feed, events)));
        }
        if let Some(news) = live.news.take() {
            let (feed, Some(news)) = news? else { return Ok(()) };
            let keeps_up = self.is_at_end() && self.anchor.is_some();
            for news in news {
                match news {
                    News::Event(event) => self.playback.append(event)?,
                    News::Dealt(dealt) => self.playback.reveal(&dealt),
                    News::Finished(log) => {
                        let at = self.playback.at();
                        self.playback = Playback::new(log)?;
                        self.go_to_move(at, context.now);
                    }
                    News::Trouble(trouble) => live.trouble = trouble,
                    News::Diverged(..) | News::Broken(_) | News::Warning(_) => {}
                }
            }
            if keeps_up && !self.is_at_end() {
                self.go_to_move(usize::MAX, context.now);
            }
            (live.feed, live.next_look) = (Some(feed), context.now + FOLLOW_MS);
        }
        self.live = Some(live);
        Ok(())
    }

    fn watching(&self) -> Watching {
        let mut watching = Watching::new(self.playback.log().clone(), self.stored);
        watching.at = Some(self.playback.at());
        watching
    }
}

impl Screen for Replay {
    fn enter(&mut self, context: &mut Context) {
        // A screen reader could not keep up, so such a frontend steps until it is told to play.
        if (context.frontend.real_time || self.live.is_some()) && self.annotations.is_none() {
            self.play(context.now);
        }
    }

    fn view(&self, _: &Context) -> View {
        let mut view = self.playback.view();
        let state = match (self.anchor, self.is_at_end(), &self.live) {
            (Some(_), true, Some(_)) => "live".to_owned(),
            (_, true, None) => "the end".into(),
            (None, ..) => "paused".into(),
            (Some(_), ..) => format!("{}x", self.speed),
        };
        if let Some(progress) = &mut view.progress {
            progress.label = format!("{}, {state}", progress.label);
        }
        if let Some(Live { trouble: Some(trouble), .. }) = &self.live {
            view.notice = Some(Notice::new(Tone::Bad, trouble));
        }
        if let Some(annotations) = &self.annotations {
            annotations.add_to(&mut view, self.playback.at());
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let mut controls = STEPPING.to_vec();
        if self.anchor.is_none() || (self.is_at_end() && self.live.is_none()) {
            (controls[0].name, controls[0].label) = ("play", "play");
        }
        let reviewing: &[Control] =
            if self.annotations.is_some() { &BETWEEN_MISTAKES } else { &[REVIEW] };
        let analysing: &[Control] = if self.playback.has_tiles() { &[ANALYSE] } else { &[] };
        if !self.is_secret() {
            controls.extend([reviewing, analysing, &[FORK, DRILL]].concat());
        }
        [&controls[..], &[BACK], &SPEED, &SEEKING, &[HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        let (now, at, length) = (context.now, self.playback.at(), self.playback.len());
        match command {
            Command::Pause if self.is_at_end() && self.live.is_none() => {
                self.playback.go_to_move(0);
                self.play(now);
            }
            Command::Pause if self.anchor.is_some() => self.anchor = None,
            Command::Pause => self.play(now),
            Command::Step(step) => {
                self.anchor = None;
                self.go_to_move(at.saturating_add_signed(step), now);
            }
            Command::Seek(steps) => {
                let moves = steps.saturating_mul(length.div_ceil(SEEK_STEPS) as isize);
                self.go_to_move(at.saturating_add_signed(moves), now);
            }
            Command::Adjust(step) => {
                self.speed =
                    (self.speed * 2f64.powi(step as i32)).clamp(*SPEEDS.start(), *SPEEDS.end());
                self.play(now);
            }
            Command::Mistake(way) => {
                match self.annotations.as_ref().and_then(|notes| notes.mistake_beyond(at, way)) {
                    Some(before_mistake) => {
                        self.anchor = None;
                        self.go_to_move(before_mistake, now);
                    }
                    None => context.say(Tone::Plain, "There is no mistake further that way."),
                }
            }
            Command::Fork | Command::Drill => {
                if self.playback.is_over() {
                    return Err("the game is over here; step back to take over".into());
                }
                let branch = if command == Command::Fork { Launch::Fork } else { Launch::Drill };
                let launch = branch(self.playback.log().clone(), at);
                return Ok(look_ahead::guarded(context, |_| Ok(launch)));
            }
            Command::Analyse => {
                let analysis = Launch::AnalyseGame(self.watching());
                return Ok(look_ahead::guarded(context, |_| Ok(analysis)));
            }
            _ => {
                let review = Launch::Review(self.watching());
                return Ok(look_ahead::guarded(context, |_| Ok(review)));
            }
        }
        Ok(Next::Stay)
    }

    /// A typed number is a move, and `seek` takes a place on the progress bar.
    fn line(&mut self, line: &str, context: &mut Context) -> Taken {
        if let Some(Ok(place)) = line.strip_prefix("seek ").map(str::parse) {
            self.go_to_move(place, context.now);
            return Ok(Some(Next::Stay));
        }
        Ok(line.parse().ok().map(|number| {
            self.go_to_move(self.playback.numbering().place_of(number), context.now);
            Next::Stay
        }))
    }

    /// A digit key is a tenth.
    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        Ok(word.parse::<u8>().ok().map(|tenth| {
            self.go_to_move(self.playback.len() * usize::from(tenth) / 10, context.now);
            Next::Stay
        }))
    }

    fn tick(&mut self, context: &mut Context) -> Handled {
        if let Some((since, show_ms)) = self.anchor {
            self.playback.run_until(
                show_ms.saturating_add(((context.now - since) as f64 * self.speed) as u64),
            );
        }
        self.follow(context)?;
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        let change = self.anchor.zip(self.playback.next_change_ms()).map(|((since, show_ms), next)| {
            since.saturating_add((next.saturating_sub(show_ms) as f64 / self.speed).ceil() as u64)
        });
        let look = self.live.as_ref().map(|live| live.next_look);
        Some(change.into_iter().chain(look).min()?.max(context.now + FRAME_MS))
    }

    fn uncover(&mut self, _: &mut Context) -> Handled {
        self.anchor = None;
        Ok(Next::Stay)
    }

    fn input_ended(&mut self, context: &mut Context) -> Next {
        // With no times to keep and nobody at the keys, there is nothing to wait for.
        if !self.playback.log().is_timed() {
            self.speed = self.speed.max(*SPEEDS.end());
        }
        self.play(context.now);
        Next::Stay
    }
}
