//! A game's review: first the wait for it, then its findings.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilereel_plugin::{Progress, View, printable};

use super::replay::Replay;
use super::{Handled, Next, Screen, Taken, Watching, check_showable, numbered, open};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, PAGING, control, stepped};
use crate::reports::{self, Annotations};
use crate::task::Task;
use crate::words;

/// How often the progress bar moves.
const PROGRESS_MS: u64 = 100;

pub(super) struct Reviewing {
    watching: Watching,
    /// The percentage done. The job stops when it is the last to hold this.
    percent: Arc<AtomicU64>,
    task: Task<(View, Annotations)>,
    failure: Option<String>,
}

impl Reviewing {
    /// The findings open at the first mistake from where `watching` is.
    pub(super) fn new(watching: Watching) -> Self {
        Self { watching, percent: Arc::default(), task: Task::IDLE, failure: None }
    }
}

impl Screen for Reviewing {
    fn enter(&mut self, context: &mut Context) {
        let (percent, log) = (self.percent.clone(), self.watching.log.clone());
        self.task = context.start(move |ports| {
            let review = tilereel_coach::review(&log, None, &|done, total| {
                percent.store(words::percent(done, total), Relaxed);
                if Arc::strong_count(&percent) > 1 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            Ok((reports::review(&review, &log, ports)?, Annotations::of(&review, &log)))
        });
    }

    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Review");
        if let Some(failure) = &self.failure {
            view.text.push(printable(&format!("This game could not be reviewed: {failure}.")));
        } else {
            let percent = self.percent.load(Relaxed);
            let label = format!("grading each move, {percent}%");
            view.progress = Some(Progress::new(percent, 100, label));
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
        match self.task.take() {
            Some(Ok((view, annotations))) => {
                let selected = annotations.mistakes_before(self.watching.at.unwrap_or(0));
                let selected = selected.min(annotations.mistake_count().saturating_sub(1));
                let (watching, annotations) = (self.watching.clone(), Arc::new(annotations));
                return Ok(Next::Become(Box::new(Findings {
                    watching,
                    view,
                    annotations,
                    selected,
                })));
            }
            Some(Err(failure)) => self.failure = Some(failure.to_string()),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.task.is_running().then_some(context.now + PROGRESS_MS)
    }
}

struct Findings {
    watching: Watching,
    view: View,
    annotations: Arc<Annotations>,
    selected: usize,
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
        let see = control!(
            Command::Watch,
            "watch",
            "see it on the board",
            [Enter, 'v'],
            "Open the replay there"
        );
        [&[see][..], &CHOOSING, &[BACK], &PAGING, &[HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        if let Command::Step(step) = command {
            self.selected = stepped(self.selected, step, self.annotations.mistake_count());
            return Ok(Next::Stay);
        }
        check_showable(self.watching.log.header().game, context.frontend.real_time)?;
        let (mut watching, annotations) = (self.watching.clone(), self.annotations.clone());
        watching.at = Some(annotations.before_mistake(self.selected).unwrap_or(0));
        open(context, |ports| Ok(Replay::load(watching, ports)?.annotated(annotations)))
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = numbered(word, self.annotations.mistake_count()) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Watch, context).map(Some)
    }
}
