//! The positions of a game's mistakes, the worst first, until a better move is found in each.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

use tilereel_coach::{Mistake, TilesReview};
use tilereel_engine::tiles::{Direction, Tiles};
use tilereel_engine::{Game, Log, Timeline};
use tilereel_plugin::{Field, Notice, Progress, Tone, View};

use super::{Handled, Launch, Next, Screen, Watching, look_ahead};
use crate::context::Context;
use crate::controls::{ANALYSE, BACK, Command, Control, DRILL, HELP, control};
use crate::games::tiles;
use crate::numbering::Numbering;
use crate::ports::Failure;
use crate::reports::{Annotations, chances};
use crate::words::{capitalised, counted};

const SHOW: Control = control!(Command::Hint, "show", "show me", ['i'], "Show the better move");
const SKIP: Control = control!(Command::Select, "skip", "skip", ['n'], "Leave this one for later");
const NEXT: Control =
    control!(Command::Select, "next", "next", [Enter, 'n', ' '], "Go to the next position");

pub(super) struct Retry {
    timeline: Timeline,
    numbering: Numbering,
    annotations: Arc<Annotations>,
    /// The first is on the board. Each comes with whether it has been missed before.
    queue: VecDeque<(Mistake, bool)>,
    total: usize,
    right_at_once: usize,
    has_missed: bool,
    /// What to say of the better move, once it has been found or shown.
    answer: Option<String>,
}

impl Retry {
    pub(super) fn new(log: Log, annotations: Arc<Annotations>) -> Result<Self, Failure> {
        let mut mistakes = annotations.tiles().map_or(Vec::new(), |review| review.mistakes.clone());
        mistakes.sort_by_key(|mistake| Reverse((mistake.grade, mistake.loss)));
        Ok(Self {
            numbering: Numbering::of(&log),
            timeline: Timeline::new(log)?,
            annotations,
            total: mistakes.len(),
            queue: mistakes.into_iter().map(|mistake| (mistake, false)).collect(),
            right_at_once: 0,
            has_missed: false,
            answer: None,
        })
    }

    /// The mistake that is on the board, the game just before it, and the review that found it.
    fn position(&self) -> Option<(Mistake, Box<Tiles>, &TilesReview)> {
        let &(mistake, _) = self.queue.front()?;
        let Game::Tiles(game) = self.timeline.after(mistake.at - 1) else { return None };
        Some((mistake, game, self.annotations.tiles()?))
    }

    fn attempt(&mut self, direction: Direction, context: &mut Context) {
        let Some((mistake, game, review)) = self.position() else { return };
        if game.variant().slide(game.board(), direction).is_none() {
            return context.say(Tone::Plain, "Nothing slides that way.");
        }
        let (name, code) = (capitalised(chances::word(direction)), char::from(direction.code()));
        let choice = review.choice(mistake.at);
        if code == mistake.best || choice.is_some_and(|choice| choice.is_mended_by(direction)) {
            let how = if code == mistake.best { "best" } else { "good" };
            self.answer = Some(format!("Yes, {} is {how}!", chances::word(direction)));
            return;
        }
        let why = match choice.and_then(|choice| choice.chance(direction)) {
            _ if code == mistake.played => "is what was played".into(),
            Some(chance) => format!("has {}", chances::percent(chance)),
            None => "is not the coach's choice".into(),
        };
        context.say(Tone::Warning, format!("{name} {why}. Try another."));
        self.has_missed = true;
    }

    /// A position that was not corrected at the first attempt comes round again.
    fn go_on(&mut self) {
        let Some((mistake, was_missed)) = self.queue.pop_front() else { return };
        if self.answer.is_some() && !self.has_missed {
            self.right_at_once += usize::from(!was_missed);
        } else {
            self.queue.push_back((mistake, was_missed || self.has_missed));
        }
        (self.answer, self.has_missed) = (None, false);
    }
}

impl Screen for Retry {
    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Retry");
        let Some((mistake, game, review)) = self.position() else {
            let (total, right) = (counted(self.total as u64, "mistake"), self.right_at_once);
            view.text.push(format!("You have corrected {total}, {right} at the first attempt."));
            return view;
        };
        view.subtitle = format!("move {}", self.numbering.after(mistake.at));
        view.grid = Some(tiles::grid(game.board(), |_| false));
        let corrected = self.total - self.queue.len();
        let label = format!("{corrected} of {} corrected", self.total);
        view.progress = Some(Progress::new(corrected as u64, self.total as u64, label));
        if let Some(answer) = &self.answer {
            self.annotations.explain(&mut view, mistake.at - 1);
            view.callouts.push(answer.clone());
            view.notice.iter_mut().for_each(|notice| notice.tone = Tone::Plain);
        } else {
            let goal = review.choice(mistake.at).map(|choice| Field::new("Goal", choice.goal));
            view.fields.extend(goal);
            let played = tiles::word(mistake.played as u8);
            let task = format!("You played {played} here. Find a better move.");
            view.notice = Some(Notice::new(Tone::Plain, task));
        }
        view
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        match self.position() {
            None => {
                vec![control!(Command::Back, "back", "back", [Enter, Escape, 'q'], "Go back")]
            }
            Some(_) if self.answer.is_some() => vec![NEXT, DRILL, ANALYSE, BACK, HELP],
            Some((_, game, _)) => {
                tiles::slides_and(vec![SHOW, SKIP, BACK, HELP], game.variant(), &context.settings)
            }
        }
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match command {
            Command::Move(code) => {
                Direction::from_code(code).into_iter().for_each(|way| self.attempt(way, context));
            }
            Command::Hint => {
                (self.answer, self.has_missed) = (Some("You will see it again".into()), true)
            }
            Command::Select => self.go_on(),
            _ => {
                let at = self.queue.front().map_or(0, |(mistake, _)| mistake.at - 1);
                let log = self.timeline.log().clone();
                let launch = match command {
                    Command::Drill => Launch::Drill(log, at),
                    _ => {
                        Launch::AnalyseGame(Watching { at: Some(at), ..Watching::new(log, false) })
                    }
                };
                return Ok(look_ahead::guarded(context, |_| Ok(launch)));
            }
        }
        Ok(Next::Stay)
    }
}
