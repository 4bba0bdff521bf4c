//! The settings screen. Each change is saved at once.

use tilereel_plugin::{Menu, MenuItem, View, printable};

use super::key_settings::KeySettings;
use super::{Next, Outcome, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{
    ADJUSTING, BACK, CHOOSING, Command, Control, HELP, TYPING, control, stepped,
};
use crate::editor::Editor;
use crate::games::{LAYOUTS, Layout};
use crate::settings::{REPEAT_SETTINGS, RepeatSetting, THEMES};

const NO_RELEASES: &str = "This terminal reports no key releases, so auto-repeat in blocks is the \
    terminal's own. Ours needs the kitty keyboard protocol, or Windows.";
const AUTOMATIC: &str = "automatic";

#[derive(Default)]
pub(super) struct SettingsMenu {
    selected: usize,
    name: Option<Editor>,
}

#[derive(Clone, Copy)]
enum Row {
    Theme,
    Animation,
    Name,
    Frontend,
    Repeat(&'static RepeatSetting),
    Keys(&'static Layout),
}

fn rows() -> Vec<Row> {
    let general = [Row::Theme, Row::Animation, Row::Name, Row::Frontend].into_iter();
    general.chain(REPEAT_SETTINGS.iter().map(Row::Repeat)).chain(LAYOUTS.map(Row::Keys)).collect()
}

fn items(context: &Context) -> Vec<MenuItem> {
    let mut settings = context.settings.clone();
    let setting = |label: &str, value: &str, note: &str| {
        MenuItem::new(label).with_value(printable(value)).with_note(note)
    };
    let item = |row: Row| match row {
        Row::Theme => setting("Theme", settings.theme_name(), "The colours. Mono is plain ASCII."),
        Row::Animation => {
            let value = if settings.look.animation { "on" } else { "off" };
            setting("Animation", value, "Whether tiles slide and cleared lines crumble.")
        }
        Row::Name => {
            setting("Name", settings.name.as_deref().unwrap_or("none"), "The name on your games.")
        }
        Row::Frontend => {
            let value = settings.frontend().unwrap_or(AUTOMATIC);
            setting("Frontend", value, "What shows the game, from the next start.")
        }
        Row::Repeat(repeat) => setting(
            repeat.label,
            &format!("{} ms", (repeat.value)(&mut settings.repeat)),
            repeat.help,
        ),
        Row::Keys(layout) => {
            MenuItem::new(format!("Keys for {}", layout.name)).with_note("Add or remove keys.")
        }
    };
    rows().into_iter().map(item).collect()
}

impl SettingsMenu {
    fn adjust(&mut self, step: isize, context: &mut Context) -> Next {
        let mut settings = context.settings.clone();
        match rows()[self.selected] {
            Row::Theme => {
                let now =
                    THEMES.iter().position(|&(theme, _)| theme == settings.look.theme).unwrap_or(0);
                let theme = THEMES[stepped(now, step, THEMES.len())].0;
                context.change_settings(|settings| settings.look.theme = theme);
            }
            Row::Animation => {
                let animation = !settings.look.animation;
                context.change_settings(|settings| settings.look.animation = animation);
            }
            Row::Name => self.name = Some(Editor::suggesting(&settings.name.unwrap_or_default())),
            Row::Frontend => {
                let choices: Vec<Option<String>> = [None]
                    .into_iter()
                    .chain(context.world.frontends().into_iter().map(Some))
                    .collect();
                let now =
                    choices.iter().position(|choice| *choice == settings.frontend).unwrap_or(0);
                let frontend = &choices[stepped(now, step, choices.len())];
                context.change_settings(|settings| settings.frontend = frontend.clone());
            }
            Row::Repeat(repeat) => {
                let value = (repeat.value)(&mut settings.repeat)
                    .saturating_add_signed(repeat.step as i64 * step as i64);
                let value = value.clamp(*repeat.range.start(), *repeat.range.end());
                context.change_settings(|settings| *(repeat.value)(&mut settings.repeat) = value);
            }
            Row::Keys(layout) => return Next::Open(Box::new(KeySettings::new(layout))),
        }
        Next::Stay
    }
}

impl Screen for SettingsMenu {
    fn view(&self, context: &Context) -> View {
        let mut view = View::new("Settings");
        view.menu = Some(Menu::new(items(context), self.selected));
        view.text.extend((!context.frontend.reports_releases).then(|| NO_RELEASES.into()));
        view.prompt = self.name.as_ref().map(|name| name.prompt("Your name?"));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        if self.name.is_some() {
            return TYPING.into();
        }
        let open = control!(
            Command::Select,
            "open",
            "open",
            [Enter, ' '],
            "Change the highlighted setting"
        );
        [&CHOOSING[..], &ADJUSTING, &[open, BACK, HELP]].concat()
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.name.as_mut()
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        match (command, self.name.take()) {
            (Command::Yes, Some(editor)) => {
                let name = Some(editor.answer().to_owned()).filter(|name| !name.is_empty());
                context.change_settings(|settings| settings.name = name.clone());
            }
            (Command::Step(step), _) => self.selected = stepped(self.selected, step, rows().len()),
            (Command::Adjust(step), _) => return Ok(self.adjust(step, context)),
            (Command::Select, _) => return Ok(self.adjust(1, context)),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        Ok(named(word, &items(context)).map(|index| {
            self.selected = index;
            self.adjust(1, context)
        }))
    }
}
