//! The warning before an unfinished game is forked or reviewed.

use tilereel_plugin::{Prompt, View};

use super::launch::Launcher;
use super::{Handled, Launch, Next, Screen, Watching};
use crate::context::Context;
use crate::controls::{Command, Control, YES_OR_NO};
use crate::look_ahead::LookAhead;
use crate::ports::{Failure, Ports};

struct Warning {
    marking: LookAhead,
    launch: Launch,
}

/// Opens the fork or the review that `load` gives; first asking, if that marks a game.
pub(super) fn guarded(
    context: &Context,
    load: impl FnOnce(&Ports) -> Result<Launch, Failure> + Send + 'static,
) -> Next {
    let launcher = Launcher::new(context);
    Next::Await(context.read(move |ports| {
        let launch = load(ports)?;
        if let Launch::Fork(log, _)
        | Launch::Drill(log, _)
        | Launch::Review(Watching { log, .. })
        | Launch::AnalyseGame(Watching { log, .. }) = &launch
            && let Some(marking) = LookAhead::of(log, &*ports.archive)
        {
            return Ok(Next::Open(Box::new(Warning { marking, launch })));
        }
        launcher.screen(launch, ports).map(Next::Open)
    }))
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

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        if command != Command::Yes {
            return Ok(Next::Back);
        }
        let (marking, launch, launcher) =
            (self.marking, self.launch.clone(), Launcher::new(context));
        Ok(Next::Await(context.read(move |ports| {
            marking.mark(&*ports.saves)?;
            launcher.screen(launch, ports).map(Next::Become)
        })))
    }
}
