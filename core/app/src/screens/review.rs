//! A game's review: first the wait for it, then its findings.

use std::sync::Arc;

use tilereel_plugin::{View, printable};

use super::long_job::LongJob;
use super::replay::Replay;
use super::retry::Retry;
use super::{Handled, Launch, Next, Screen, Taken, Watching, check_showable, numbered, open};
use crate::context::Context;
use crate::controls::{ANALYSE, BACK, CHOOSING, Command, Control, HELP, PAGING, control, stepped};
use crate::reports::{self, Annotations};

const WATCH: Control =
    control!(Command::Watch, "watch", "see it on the board", [Enter, 'v'], "Open the replay there");
const RETRY: Control = control!(
    Command::Retry,
    "retry",
    "retry my mistakes",
    ['r'],
    "Find a better move in each of these positions"
);

pub(super) struct Reviewing {
    watching: Watching,
    job: LongJob<(View, Annotations)>,
    failure: Option<String>,
}

impl Reviewing {
    /// The findings open at the first mistake from where `watching` is, or at the turning point.
    pub(super) fn new(watching: Watching) -> Self {
        Self { watching, job: LongJob::idle(), failure: None }
    }
}

impl Screen for Reviewing {
    fn enter(&mut self, context: &mut Context) {
        let log = self.watching.log.clone();
        self.job = LongJob::start(context, move |ports, progress| {
            let tables = ports.tables.as_deref();
            let review = tilereel_coach::review_with_tables(&log, None, tables, progress)?;
            Ok((reports::review(&review, &log, ports)?, Annotations::of(&review, &log)))
        });
    }

    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Review");
        if let Some(failure) = &self.failure {
            view.text.push(printable(&format!("This game could not be reviewed: {failure}.")));
        } else {
            view.progress = Some(self.job.progress("grading each move"));
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![if self.failure.is_some() { BACK } else { BACK.labelled("cancel") }]
    }

    fn handle(&mut self, _: Command, _: &mut Context) -> Handled {
        Ok(Next::Stay)
    }

    fn tick(&mut self, _: &mut Context) -> Handled {
        match self.job.task.take() {
            Some(Ok((view, annotations))) => {
                let at = self.watching.at.filter(|&at| 0 < at && at < self.watching.log.len());
                let turning_point = annotations.tiles().and_then(|review| review.turning_point);
                let at = at.or(turning_point.map(|point| point.at - 1)).unwrap_or(0);
                let last = annotations.mistake_count().saturating_sub(1);
                return Ok(Next::Become(Box::new(Findings {
                    watching: self.watching.clone(),
                    view,
                    selected: annotations.mistakes_before(at).min(last),
                    annotations: Arc::new(annotations),
                })));
            }
            Some(Err(failure)) => self.failure = Some(failure.to_string()),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.job.task.deadline(context.now)
    }
}

struct Findings {
    watching: Watching,
    view: View,
    annotations: Arc<Annotations>,
    selected: usize,
}

impl Findings {
    /// The game just before the highlighted mistake.
    fn at_selected(&self) -> Watching {
        let at = self.annotations.before_mistake(self.selected).unwrap_or(0);
        Watching { at: Some(at), ..self.watching.clone() }
    }
}

impl Screen for Findings {
    fn view(&self, _: &Context) -> View {
        let mut view = self.view.clone();
        if let Some(table) = &mut view.table {
            table.selected = Some(self.selected);
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let mut controls = vec![WATCH];
        if let Some(review) = self.annotations.tiles() {
            controls.extend((!review.mistakes.is_empty()).then_some(RETRY));
            controls.push(ANALYSE);
        }
        [&controls[..], &CHOOSING, &[BACK], &PAGING, &[HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        let annotations = self.annotations.clone();
        match command {
            Command::Step(step) => {
                self.selected = stepped(self.selected, step, annotations.mistake_count());
                Ok(Next::Stay)
            }
            Command::Retry => {
                let log = self.watching.log.clone();
                open(context, |_| Retry::new(log, annotations))
            }
            Command::Analyse => {
                Ok(Launch::AnalyseGame(self.at_selected()).then(Next::Open, context))
            }
            _ => {
                check_showable(self.watching.log.header().game, context.frontend.real_time)?;
                let watching = self.at_selected();
                open(context, |ports| Ok(Replay::load(watching, ports)?.annotated(annotations)))
            }
        }
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = numbered(word, self.annotations.mistake_count()) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Watch, context).map(Some)
    }
}
