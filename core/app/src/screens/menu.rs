//! A menu whose items each open another screen.

use tilereel_plugin::{Menu, MenuItem, View};

use super::{Handled, Next, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, control, stepped};

/// A label, a note, and what opens.
pub(super) type Link = (&'static str, &'static str, fn(&mut Context) -> Handled);

pub(super) struct LinkMenu {
    heading: View,
    links: &'static [Link],
    selected: usize,
}

impl LinkMenu {
    pub(super) fn new(heading: View, links: &'static [Link]) -> Self {
        Self { heading, links, selected: 0 }
    }

    fn items(&self) -> Vec<MenuItem> {
        self.links.iter().map(|(label, note, _)| MenuItem::new(*label).with_note(*note)).collect()
    }
}

impl Screen for LinkMenu {
    fn view(&self, _: &Context) -> View {
        let mut view = self.heading.clone();
        view.menu = Some(Menu::new(self.items(), self.selected));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let open =
            control!(Command::Select, "open", "open", [Enter, ' '], "Open the highlighted item");
        let back = if self.heading.banner { BACK.labelled("exit") } else { BACK };
        [&CHOOSING[..], &[open, back, HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, self.links.len()),
            _ => return self.links[self.selected].2(context),
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let word = match word {
            "play" => "newgame",
            "stats" => "statistics",
            "leaderboard" => "highscores",
            other => other,
        };
        let Some(index) = named(word, &self.items()) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Select, context).map(Some)
    }
}
