//! A stack of screens, of which the top one gets the input.

use std::sync::Arc;

use tilereel_plugin::{Input, Key, Stroke, Tone, View, printable};

use crate::context::{Context, FrontendState};
use crate::controls::{self, Command, Control};
use crate::screens::{Help, Next, Outcome, Screen};
use crate::{Failure, Launch, Settings, World, keys, words};

/// The whole interactive program.
pub struct App {
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    input_ended: bool,
}

impl App {
    /// Opens the first screen, at time 0.
    ///
    /// A `player` is never asked for a name. `real_time` is whether the frontend can show a game
    /// that moves on its own.
    pub fn new(
        launch: Launch,
        world: Arc<dyn World>,
        settings: Settings,
        player: Option<String>,
        real_time: bool,
    ) -> Result<Self, Failure> {
        let mut context = Context {
            world,
            settings,
            now: 0,
            player,
            frontend: FrontendState { real_time, ..FrontendState::default() },
            notice: None,
            farewell: None,
            warnings: Vec::new(),
        };
        let screens = vec![launch.screen(&mut context)?];
        let mut app = Self { screens, context, input_ended: false };
        app.update(None, 0);
        Ok(app)
    }

    /// Lets time pass until `now`, in milliseconds, and then takes `input`.
    ///
    /// Whatever happens in a game is saved before this returns, and so before it is shown.
    pub fn update(&mut self, input: Option<Input>, now: u64) {
        self.context.now = now;
        self.on_top(|screen, context| screen.tick(context));
        if let Some(input) = input {
            self.take(input);
            self.on_top(|screen, context| screen.tick(context));
        }
        for warning in self.context.world.take_warnings() {
            self.context.warn(warning);
        }
    }

    /// What to show, or `None` when it is time to leave.
    pub fn view(&self) -> Option<View> {
        let screen = self.screens.last()?;
        let mut view = screen.view(&self.context);
        view.actions = screen.controls(&self.context).iter().map(Control::action).collect();
        view.look = self.context.settings.look;
        if view.notice.as_ref().is_none_or(|notice| notice.tone != Tone::Bad) {
            view.notice = self.context.notice.clone().or(view.notice);
        }
        if let Some(notice) = &mut view.notice {
            notice.text = printable(&notice.text);
        }
        Some(view)
    }

    /// When [`App::update`] is next due, if anything happens without input.
    pub fn deadline(&self) -> Option<u64> {
        self.screens.last()?.deadline(&self.context)
    }

    /// Whether to leave once the current view has been shown.
    pub fn is_done(&self) -> bool {
        self.screens.is_empty() || (self.input_ended && self.deadline().is_none())
    }

    /// Closes every screen. Gives last words for the player, and any warnings.
    pub fn finish(mut self) -> (Option<String>, Vec<String>) {
        self.go(Next::Exit);
        self.context.warnings.extend(self.context.world.take_warnings());
        (self.context.farewell, self.context.warnings)
    }

    fn take(&mut self, input: Input) {
        let frontend = &mut self.context.frontend;
        match input {
            Input::Key(key, stroke) => {
                frontend.reports_releases |= stroke != Stroke::Press;
                self.on_top(|screen, context| take_key(screen, key, stroke, context));
            }
            Input::Line(line) => self.on_top(|screen, context| take_line(screen, &line, context)),
            Input::Resize { fits, .. } => {
                frontend.too_small = !fits;
                if !fits {
                    self.take(Input::FocusLost);
                }
            }
            Input::FocusLost => self.on_top(|screen, context| {
                screen.interrupt(context);
                Ok(Next::Stay)
            }),
            Input::ReleasesReported => frontend.reports_releases = true,
            Input::Piped => frontend.piped = true,
            Input::Ended => {
                self.input_ended = true;
                self.on_top(|screen, context| Ok(screen.input_ended(context)));
            }
            Input::Closed => self.go(Next::Exit),
            _ => {}
        }
    }

    fn on_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> Outcome) {
        let Some(screen) = self.screens.last_mut() else { return };
        match call(screen.as_mut(), &mut self.context) {
            Ok(next) => self.go(next),
            Err(failure) => self.context.say(Tone::Bad, words::capitalised(&failure.to_string())),
        }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Open(screen) => {
                if let Some(covered) = self.screens.last_mut() {
                    covered.interrupt(&mut self.context);
                }
                self.screens.push(screen);
            }
            Next::Become(screen) => {
                self.close_top();
                self.screens.push(screen);
            }
            Next::Back => {
                self.close_top();
                self.on_top(|screen, context| screen.uncover(context));
            }
            Next::Exit => {
                while !self.screens.is_empty() {
                    self.close_top();
                }
            }
        }
    }

    fn close_top(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
    }
}

fn take_key(screen: &mut dyn Screen, key: Key, stroke: Stroke, context: &mut Context) -> Outcome {
    if stroke == Stroke::Press {
        context.notice = None;
    }
    if let Some(next) = screen.key(key, stroke, context)? {
        return Ok(next);
    }
    match (controls::for_key(&screen.controls(context), key), stroke) {
        (_, Stroke::Release) => Ok(Next::Stay),
        // A held Enter or Esc must not run through one screen after another.
        (_, Stroke::Repeat) if matches!(key, Key::Enter | Key::Escape) => Ok(Next::Stay),
        (Some(command), _) => obey(screen, command, context),
        (None, _) => {
            if let Some(editor) = screen.editor() {
                editor.press(key);
                return Ok(Next::Stay);
            }
            let name = keys::name(key);
            let picked = match key {
                Key::Char('0'..='9') => screen.pick(&name, context)?,
                _ => None,
            };
            Ok(picked.unwrap_or_else(|| puzzled(screen, &name, context)))
        }
    }
}

fn take_line(screen: &mut dyn Screen, line: &str, context: &mut Context) -> Outcome {
    context.notice = None;
    let (line, word) = (line.trim(), words::bare(line));
    if matches!(word.as_str(), "quit" | "exit") {
        return Ok(Next::Exit);
    }
    if let Some(next) = screen.line(line, context)? {
        return Ok(next);
    }
    let controls = screen.controls(context);
    if let Some(command) = controls::for_word(&controls, &word) {
        return obey(screen, command, context);
    }
    if let Some(editor) = screen.editor() {
        editor.replace(line);
        return screen.obey(Command::Yes, context);
    }
    if line.is_empty() {
        return Ok(Next::Stay);
    }
    if let Some(next) = screen.pick(&word, context)? {
        return Ok(next);
    }
    match keys::parse(line).and_then(|key| controls::for_key(&controls, key)) {
        Some(command) => obey(screen, command, context),
        None => Ok(puzzled(screen, &format!("\"{line:.40}\""), context)),
    }
}

fn obey(screen: &mut dyn Screen, command: Command, context: &mut Context) -> Outcome {
    match command {
        // Where every screen is read out, help is an answer rather than a place to come back from.
        Command::Help if !context.frontend.real_time => {
            let sentence = |control: &Control| format!("{}: {}.", control.name, control.help);
            let sentences: Vec<String> = screen.controls(context).iter().map(sentence).collect();
            context.say(Tone::Plain, sentences.join(" "));
            Ok(Next::Stay)
        }
        Command::Help => Ok(Next::Open(Box::new(Help::about(screen, context)))),
        Command::Back => Ok(Next::Back),
        _ => screen.obey(command, context),
    }
}

fn puzzled(screen: &dyn Screen, given: &str, context: &mut Context) -> Next {
    let help = controls::key_for(&screen.controls(context), Command::Help);
    let advice = if help.is_empty() { String::new() } else { format!(" {help} shows help.") };
    context.say(Tone::Plain, format!("{given} means nothing here.{advice}"));
    Next::Stay
}
