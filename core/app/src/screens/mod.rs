//! The screens. Each turns commands into the next screen, and itself into a view.

mod analysis;
mod bot;
mod browser;
mod ending;
mod help;
mod history;
mod hosted;
mod key_settings;
mod launch;
mod long_job;
mod look_ahead;
mod menu;
mod new_game;
mod online;
mod real_time;
mod replay;
mod restart;
mod retry;
mod review;
mod scores;
mod settings;
mod statistics;
mod title;
mod turns;

use tilereel_plugin::{Key, MenuItem, Stroke};

pub(crate) use help::Help;
pub use launch::{Launch, Watching, check_showable};

use crate::context::Context;
use crate::controls::{Command, Control};
use crate::editor::Editor;
use crate::ports::{Failure, Ports};
use crate::task::Task;
use crate::words::bare;

/// What a screen says while a job is slow.
pub(crate) const WAITING: &str = "Waiting for the saved games: another tilereel may be using them.";
pub(crate) const WAITING_ONLINE: &str = "Waiting for the referee.";

/// Where to go after a screen has had its say.
pub(crate) enum Next {
    Stay,
    /// To a screen that comes back to this one.
    Open(Box<dyn Screen>),
    /// To a screen that takes the place of this one.
    Become(Box<dyn Screen>),
    /// To wherever a job says. The screen stands still until then, and keys are kept for later.
    Await(Task<Next>),
    /// The same for a job that asks the referee.
    AwaitOnline(Task<Next>),
    Back,
    Exit,
}

/// Opens the screen that `load` makes from the stored games.
fn open<S: Screen + 'static>(
    context: &Context,
    load: impl FnOnce(&Ports) -> Result<S, Failure> + Send + 'static,
) -> Handled {
    Ok(Next::Await(context.read(|ports| Ok(Next::Open(Box::new(load(ports)?))))))
}

/// The same in place of this screen.
fn reload<S: Screen + 'static>(
    context: &Context,
    load: impl FnOnce(&Ports) -> Result<S, Failure> + Send + 'static,
) -> Handled {
    Ok(Next::Await(context.read(|ports| Ok(Next::Become(Box::new(load(ports)?))))))
}

/// A failure stays on the screen, as a notice.
pub(crate) type Handled = Result<Next, Failure>;
/// `None` leaves the input to be taken in the usual way.
pub(crate) type Taken = Result<Option<Next>, Failure>;

pub(crate) trait Screen: Send {
    /// It has come on top for the first time.
    fn enter(&mut self, _context: &mut Context) {}

    fn view(&self, context: &Context) -> tilereel_plugin::View;

    /// What can be done now, the most important first.
    fn controls(&self, context: &Context) -> Vec<Control>;

    /// Those of its controls that this player may use.
    fn offered(&self, context: &Context) -> Vec<Control> {
        let mut controls = self.controls(context);
        controls.retain(|control| !context.is_hosted || control.command.is_for_visitors());
        controls
    }

    /// Carries out one of its controls, other than help and back.
    fn handle(&mut self, command: Command, context: &mut Context) -> Handled;

    /// First say on a key, before it is looked up among the controls.
    fn key(&mut self, _key: Key, _stroke: Stroke, _context: &mut Context) -> Taken {
        Ok(None)
    }

    /// First say on a typed line.
    fn line(&mut self, _line: &str, _context: &mut Context) -> Taken {
        Ok(None)
    }

    /// Last say on a bare word or a number that is no control, such as the name of a choice.
    fn pick(&mut self, _word: &str, _context: &mut Context) -> Taken {
        Ok(None)
    }

    /// The text that is being typed, if any.
    fn editor(&mut self) -> Option<&mut Editor> {
        None
    }

    /// Lets time pass until `context.now`.
    fn tick(&mut self, _context: &mut Context) -> Handled {
        Ok(Next::Stay)
    }

    /// See [`App::is_answering`](crate::App::is_answering).
    fn is_answering(&self, _context: &Context) -> bool {
        false
    }

    /// When a tick is next due.
    fn deadline(&self, _context: &Context) -> Option<u64> {
        None
    }

    /// The player cannot see it for a while.
    fn interrupt(&mut self, _context: &mut Context) {}

    /// The screen that covered it has closed.
    fn uncover(&mut self, _context: &mut Context) -> Handled {
        Ok(Next::Stay)
    }

    /// A screen that stays runs until it has no deadline.
    fn input_ended(&mut self, _context: &mut Context) -> Next {
        Next::Exit
    }

    fn close(&mut self, _context: &mut Context) {}
}

/// The row that a number from 1 names, among `count`.
fn numbered(word: &str, count: usize) -> Option<usize> {
    word.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count)
}

/// The item that a bare word names: by its number, its label, or a start that only it has.
fn named(word: &str, items: &[MenuItem]) -> Option<usize> {
    let labels: Vec<String> = items.iter().map(|item| bare(&item.label)).collect();
    let mut fitting = (0..labels.len()).filter(|&index| {
        word.len() > 2 && (labels[index].starts_with(word) || labels[index].ends_with(word))
    });
    let exact =
        numbered(word, items.len()).or_else(|| labels.iter().position(|label| label == word));
    exact.or_else(|| fitting.next().filter(|_| fitting.next().is_none()))
}
