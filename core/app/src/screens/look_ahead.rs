//! The warning before an unfinished game is forked or reviewed.

use tilereel_engine::Id;
use tilereel_engine::projection::Summary;
use tilereel_plugin::{Prompt, View};

use super::{Next, Outcome, Screen};
use crate::context::Context;
use crate::controls::{Command, Control, YES_OR_NO};
use crate::{Failure, look_ahead_warning, mark_look_ahead};

type Opener = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn Screen>, Failure>>;

struct LookAhead {
    id: Id,
    view: View,
    open: Option<Opener>,
}

/// Opens a screen that looks ahead in the `stored` game, if any; first asking, if that marks it.
pub(super) fn guarded(
    stored: Option<Id>,
    context: &mut Context,
    open: impl FnOnce(&mut Context) -> Result<Box<dyn Screen>, Failure> + 'static,
) -> Outcome {
    // It is read afresh, since it may have been marked or finished meanwhile.
    if let Some(id) = stored
        && let Some(warning) = look_ahead_warning(&Summary::of(&context.world.log(id)?)?)
    {
        let mut view = View::new("Look ahead");
        view.text.push(warning.into());
        view.prompt = Some(Prompt::new("Go on?"));
        return Ok(Next::Open(Box::new(LookAhead { id, view, open: Some(Box::new(open)) })));
    }
    open(context).map(Next::Open)
}

impl Screen for LookAhead {
    fn view(&self, _: &Context) -> View {
        self.view.clone()
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        YES_OR_NO.into()
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        if command == Command::Yes {
            mark_look_ahead(&*context.world, self.id)?;
            if let Some(open) = self.open.take() {
                return open(context).map(Next::Become);
            }
        }
        Ok(Next::Back)
    }
}
