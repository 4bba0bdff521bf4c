//! The warning before an unfinished game is forked or reviewed.

use tilereel_engine::Log;
use tilereel_plugin::{Prompt, View};

use super::{Next, Outcome, Screen};
use crate::context::Context;
use crate::controls::{Command, Control, YES_OR_NO};
use crate::{Failure, LookAhead};

type Opener = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn Screen>, Failure>>;

struct Warning {
    marking: LookAhead,
    open: Option<Opener>,
}

/// Opens a screen that looks ahead in `log`; first asking, if that marks a game.
pub(super) fn guarded(
    log: &Log,
    context: &mut Context,
    open: impl FnOnce(&mut Context) -> Result<Box<dyn Screen>, Failure> + 'static,
) -> Outcome {
    match LookAhead::of(log, &*context.world) {
        Some(marking) => Ok(Next::Open(Box::new(Warning { marking, open: Some(Box::new(open)) }))),
        None => open(context).map(Next::Open),
    }
}

impl Screen for Warning {
    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Look ahead");
        view.text.push(LookAhead::WARNING.into());
        view.prompt = Some(Prompt::new("Go on?"));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        YES_OR_NO.into()
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        if command == Command::Yes {
            self.marking.mark(&*context.world)?;
            if let Some(open) = self.open.take() {
                return open(context).map(Next::Become);
            }
        }
        Ok(Next::Back)
    }
}
