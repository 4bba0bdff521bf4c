//! The settings screen. Each change is saved at once.

use tilereel_engine::limits;
use tilereel_plugin::{Menu, MenuItem, View, printable};

use super::key_settings::KeySettings;
use super::{Handled, Next, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{
    ADJUSTING, BACK, CHOOSING, Command, Control, HELP, Layout, TYPING, control, stepped,
};
use crate::editor::Editor;
use crate::games::layouts;
use crate::ports::Failure;
use crate::settings::{REPEAT_SETTINGS, RepeatSetting, THEMES};
use crate::words::bare;

const NO_RELEASES: &str = "This terminal reports no key releases, so auto-repeat in blocks is the \
    terminal's own. The repeat settings need the kitty keyboard protocol, or Windows.";
const AUTOMATIC: &str = "automatic";

pub(super) struct SettingsMenu {
    frontends: Vec<String>,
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

fn rows(context: &Context) -> Vec<Row> {
    let of_this_machine = [Row::Name, Row::Frontend].into_iter().filter(|_| !context.is_hosted);
    let general = [Row::Theme, Row::Animation].into_iter().chain(of_this_machine);
    general
        .chain(REPEAT_SETTINGS.iter().map(Row::Repeat))
        .chain(layouts().into_iter().map(Row::Keys))
        .collect()
}

fn items(context: &Context) -> Vec<MenuItem> {
    let mut settings = context.settings.clone();
    let setting = |label: &str, value: &str, note: &str| {
        MenuItem::new(label).with_value(printable(value)).with_note(note)
    };
    let item = |row: Row| match row {
        Row::Theme => setting(
            "Theme",
            settings.theme_name(),
            "Mono is plain ASCII. Until you choose, a browser follows your system's theme.",
        ),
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
    rows(context).into_iter().map(item).collect()
}

impl SettingsMenu {
    pub(super) fn new(frontends: Vec<String>) -> Self {
        Self { frontends, selected: 0, name: None }
    }

    /// The values that left and right go through, where those are words.
    fn choices(&self, row: Row) -> Vec<String> {
        match row {
            Row::Theme => THEMES.iter().map(|&(_, name)| name.into()).collect(),
            Row::Animation => vec!["on".into(), "off".into()],
            Row::Frontend => [AUTOMATIC.into()].into_iter().chain(self.frontends.clone()).collect(),
            Row::Name | Row::Repeat(_) | Row::Keys(_) => Vec::new(),
        }
    }

    fn set(&self, row: Row, value: &str, context: &mut Context) -> Result<(), Failure> {
        let choices = self.choices(row);
        let chosen = choices.iter().position(|choice| bare(choice) == bare(value));
        match (row, chosen) {
            (Row::Theme, Some(index)) => context.change_settings(move |settings| {
                (settings.look.theme, settings.look.theme_chosen) = (THEMES[index].0, true);
            }),
            (Row::Animation, Some(index)) => {
                context.change_settings(move |settings| settings.look.animation = index == 0)
            }
            (Row::Frontend, Some(index)) => {
                let frontend = (index > 0).then(|| choices[index].clone());
                context.change_settings(move |settings| settings.frontend = frontend.clone());
            }
            (Row::Name, _) => {
                limits::NAME.check(value.chars().count())?;
                let name = (!value.is_empty()).then(|| value.to_owned());
                context.change_settings(move |settings| settings.name = name.clone());
            }
            (Row::Repeat(repeat), _) => {
                let ms: u64 = value
                    .trim_end_matches("ms")
                    .trim()
                    .parse()
                    .map_err(|_| "give whole milliseconds")?;
                let ms = ms.clamp(*repeat.range.start(), *repeat.range.end());
                context.change_settings(move |settings| *(repeat.value)(&mut settings.repeat) = ms);
            }
            _ => return Err(format!("choose one of {}", choices.join(", ")).into()),
        }
        Ok(())
    }

    fn adjust(&mut self, step: isize, context: &mut Context) -> Handled {
        match rows(context)[self.selected] {
            Row::Keys(layout) => return Ok(Next::Open(Box::new(KeySettings::new(layout)))),
            Row::Name => self.name = Some(Editor::default()),
            row @ Row::Repeat(repeat) => {
                let ms = *(repeat.value)(&mut context.settings.repeat);
                self.set(
                    row,
                    &ms.saturating_add_signed(repeat.step as i64 * step as i64).to_string(),
                    context,
                )?;
            }
            row => {
                let (choices, value) =
                    (self.choices(row), items(context).swap_remove(self.selected).value);
                let now =
                    choices.iter().position(|choice| Some(choice) == value.as_ref()).unwrap_or(0);
                self.set(row, &choices[stepped(now, step, choices.len())], context)?;
            }
        }
        Ok(Next::Stay)
    }
}

impl Screen for SettingsMenu {
    fn view(&self, context: &Context) -> View {
        let mut view = View::new(if context.is_hosted { "Options" } else { "Settings" });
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

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match (command, self.name.take()) {
            (Command::Yes, Some(editor)) => self.set(Row::Name, editor.answer(), context)?,
            (Command::Step(step), _) => {
                self.selected = stepped(self.selected, step, rows(context).len())
            }
            (Command::Adjust(step), _) => return self.adjust(step, context),
            (Command::Select, _) => return self.adjust(1, context),
            _ => {}
        }
        Ok(Next::Stay)
    }

    /// Takes a setting with its value, such as `theme light` or `name Ada Lovelace`.
    fn line(&mut self, line: &str, context: &mut Context) -> Taken {
        let labelled = |(index, item): (usize, MenuItem)| {
            let (label, value) = line.split_at_checked(item.label.len())?;
            let is_meant = label.eq_ignore_ascii_case(&item.label) && item.value.is_some();
            Some((index, value.strip_prefix(' ').filter(|_| is_meant)?.trim()))
        };
        let found = items(context).into_iter().enumerate().find_map(labelled);
        let Some((index, value)) = found.filter(|_| self.name.is_none()) else { return Ok(None) };
        self.selected = index;
        self.set(rows(context)[index], value, context).map(|()| Some(Next::Stay))
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = named(word, &items(context)) else { return Ok(None) };
        self.selected = index;
        self.adjust(1, context).map(Some)
    }
}
