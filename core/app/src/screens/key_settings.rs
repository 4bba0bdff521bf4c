//! Choosing the keys of one game.

use tilereel_plugin::{Key, Menu, MenuItem, Prompt, Stroke, View};

use super::{Handled, Next, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, Layout, control, stepped};
use crate::keys;

pub(super) struct KeySettings {
    layout: &'static Layout,
    selected: usize,
    listening: bool,
}

impl KeySettings {
    pub(super) fn new(layout: &'static Layout) -> Self {
        Self { layout, selected: 0, listening: false }
    }

    fn items(&self, context: &Context) -> Vec<MenuItem> {
        let item = |control: Control| {
            let keys = keys::names(&control.keys).join(" ");
            MenuItem::new(control.name).with_value(keys).with_note(format!("{}.", control.help))
        };
        context.settings.bindings.controls(self.layout).into_iter().map(item).collect()
    }

    fn control(&self, context: &Context) -> Control {
        context.settings.bindings.controls(self.layout).swap_remove(self.selected)
    }

    /// Adds `key` to the highlighted control, or removes it if it is there.
    fn toggle(&mut self, key: Key, context: &mut Context) -> Handled {
        self.listening = false;
        let (key, mut chosen) = (keys::without_case(key), self.control(context).keys.into_owned());
        match chosen.iter().position(|&other| other == key) {
            Some(_) if chosen.len() == 1 => {
                return Err("that is its only key; add another first".into());
            }
            Some(index) => drop(chosen.remove(index)),
            None => chosen.push(key),
        }
        self.bind(Some(chosen), context)
    }

    fn bind(&self, chosen: Option<Vec<Key>>, context: &mut Context) -> Handled {
        let name = self.control(context).name;
        let mut trial = context.settings.bindings.clone();
        trial.set(self.layout, name, chosen.clone());
        trial
            .check(self.layout)
            .map_err(|clash| format!("{clash}; remove it from the other first"))?;
        let layout = self.layout;
        context
            .change_settings(move |settings| settings.bindings.set(layout, name, chosen.clone()));
        Ok(Next::Stay)
    }
}

impl Screen for KeySettings {
    fn view(&self, context: &Context) -> View {
        let mut view = View::new(format!("Keys for {}", self.layout.name));
        view.menu = Some(Menu::new(self.items(context), self.selected));
        let question =
            || format!("Press a key to add to \"{}\", or to remove.", self.control(context).name);
        view.prompt = self.listening.then(|| Prompt::new(question()));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        if self.listening {
            return vec![control!(Command::No, "cancel", "cancel", [Escape], "Change nothing")];
        }
        let change =
            control!(Command::Select, "change", "add or remove", [Enter], "Add or remove a key");
        let reset = control!(
            Command::Reset,
            "reset",
            "reset",
            [Backspace, Delete],
            "Give it its usual keys"
        );
        [&CHOOSING[..], &[change, reset, BACK, HELP]].concat()
    }

    fn key(&mut self, key: Key, stroke: Stroke, context: &mut Context) -> Taken {
        // Shift may be on its way to another key, so it counts only when it comes up alone.
        let answering = if key == Key::Shift { Stroke::Release } else { Stroke::Press };
        let is_answer = self.listening && stroke == answering && key != Key::Escape;
        is_answer.then(|| self.toggle(key, context)).transpose()
    }

    fn line(&mut self, line: &str, context: &mut Context) -> Taken {
        keys::parse(line)
            .filter(|_| self.listening)
            .map(|key| self.toggle(key, context))
            .transpose()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        self.listening = command == Command::Select;
        match command {
            Command::Step(step) => {
                self.selected = stepped(self.selected, step, self.items(context).len())
            }
            Command::Reset => return self.bind(None, context),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = named(word, &self.items(context)) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Select, context).map(Some)
    }
}
