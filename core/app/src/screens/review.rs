//! A game's review: first the wait for it, then its findings.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilereel_plugin::{Progress, View};

use super::{Next, Outcome, Replay, Screen, Taken, numbered};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, PAGING, control, stepped};
use crate::reports::{self, Annotations};
use crate::task::Task;
use crate::{Failure, Watching, words};

/// How often the progress bar moves.
const PROGRESS_MS: u64 = 100;

pub(crate) struct Reviewing {
    watching: Option<Watching>,
    /// The percentage done. The job stops when it is the last to hold this.
    percent: Arc<AtomicU64>,
    task: Task<Result<(View, Annotations), Failure>>,
}

impl Reviewing {
    /// The findings open at the first mistake from where `watching` is.
    pub(crate) fn new(watching: Watching, context: &Context) -> Self {
        let percent = Arc::new(AtomicU64::new(0));
        let (shared, log, world) = (percent.clone(), watching.log.clone(), context.world.clone());
        let task = Task::start(&*context.world, move || {
            let review = tilereel_coach::review(&log, None, &|done, total| {
                shared.store(words::percent(done, total), Relaxed);
                if Arc::strong_count(&shared) > 1 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            Ok((reports::review(&review, &log, &*world)?, Annotations::of(&review)))
        });
        Self { watching: Some(watching), percent, task }
    }
}

impl Screen for Reviewing {
    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Review");
        let percent = self.percent.load(Relaxed);
        view.progress = Some(Progress::new(percent, 100, format!("grading each move, {percent}%")));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![BACK.labelled("cancel")]
    }

    fn obey(&mut self, _: Command, _: &mut Context) -> Outcome {
        Ok(Next::Stay)
    }

    fn tick(&mut self, _: &mut Context) -> Outcome {
        let Some((view, annotations)) = self.task.take().transpose()? else {
            return Ok(Next::Stay);
        };
        let Some(watching) = self.watching.take() else { return Ok(Next::Stay) };
        let selected = annotations.mistakes_before(watching.at.unwrap_or(0));
        let selected = selected.min(annotations.mistake_count().saturating_sub(1));
        Ok(Next::Become(Box::new(Findings {
            watching,
            view,
            annotations: Rc::new(annotations),
            selected,
        })))
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.task.deadline(context.now + PROGRESS_MS)
    }
}

struct Findings {
    watching: Watching,
    view: View,
    annotations: Rc<Annotations>,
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

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        if let Command::Step(step) = command {
            self.selected = stepped(self.selected, step, self.annotations.mistake_count());
            return Ok(Next::Stay);
        }
        let mut watching = Watching::new(self.watching.log.clone(), self.watching.stored);
        watching.at = Some(self.annotations.before_mistake(self.selected).unwrap_or(0));
        Ok(Next::Open(Box::new(
            Replay::new(watching, context)?.annotated(self.annotations.clone()),
        )))
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = numbered(word, self.annotations.mistake_count()) else { return Ok(None) };
        self.selected = index;
        self.obey(Command::Watch, context).map(Some)
    }
}
