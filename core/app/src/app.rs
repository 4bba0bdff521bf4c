//! A stack of screens, of which the top one gets the input.

use std::collections::VecDeque;
use std::time::Duration;

use tilereel_plugin::{Input, Key, Notice, Stroke, Table, Tone, View, printable};

use crate::context::{Context, Exit};
use crate::controls::{self, Command, Control};
use crate::ports::{Failure, Ports};
use crate::screens::{Handled, Help, Launch, Next, Screen, WAITING, WAITING_ONLINE};
use crate::settings::Settings;
use crate::task::Task;
use crate::{keys, words};

/// Before the first screen there is nothing to draw, so it is worth waiting this long for.
const FIRST_SCREEN: Duration = Duration::from_millis(200);
const MOST_TYPED_AHEAD: usize = 256;
const ESCAPE: Input = Input::Key(Key::Escape, Stroke::Press);

/// The whole interactive program.
pub struct App {
    screens: Vec<Box<dyn Screen>>,
    /// The job that says where to go next. Until it does, the screens stand still.
    awaited: Task<Next>,
    /// What to say if that is slow.
    waiting: &'static str,
    /// The input that has come meanwhile.
    typed_ahead: VecDeque<Input>,
    context: Context,
    input_ended: bool,
}

impl App {
    /// Opens the first screen, at time 0. If that fails, the app is done, and says why on leaving.
    ///
    /// A `player` is never asked for a name. `real_time` is whether the frontend can show a game
    /// that moves on its own.
    pub fn new(
        launch: Launch,
        ports: Ports,
        settings: Settings,
        player: Option<String>,
        real_time: bool,
    ) -> Self {
        let mut context = Context::new(ports, settings, player);
        context.frontend.real_time = real_time;
        Self::open(launch, context)
    }

    /// The same for a visitor to a referee's machine, who can play and watch its games. Nothing is
    /// on offer that needs a store or the coach.
    pub fn hosted(launch: Launch, ports: Ports) -> Self {
        let mut context = Context::new(ports, Settings::default(), None);
        (context.is_hosted, context.frontend.real_time) = (true, true);
        Self::open(launch, context)
    }

    fn open(launch: Launch, context: Context) -> Self {
        let first = launch.then(Next::Open, &context);
        let (screens, typed_ahead) = (Vec::new(), VecDeque::new());
        let mut app = Self {
            screens,
            awaited: Task::IDLE,
            waiting: WAITING,
            typed_ahead,
            context,
            input_ended: false,
        };
        app.go(Ok(first));
        if let Some(first) = app.awaited.wait(FIRST_SCREEN) {
            app.go(first);
        }
        app.update(None, 0);
        app
    }

    /// Lets time pass until `now`, in milliseconds, and then takes `input`. It never waits.
    ///
    /// Whatever happens in a local game is saved before this returns, and so before it is shown.
    pub fn update(&mut self, input: Option<Input>, now: u64) {
        self.context.now = now;
        match input {
            Some(Input::Closed) => {
                self.tick();
                self.go(Ok(Next::Exit));
            }
            Some(Input::Key(..)) if self.typed_ahead.len() >= MOST_TYPED_AHEAD => {}
            input => self.typed_ahead.extend(input),
        }
        if self.awaited.is_slow(now) && self.typed_ahead.contains(&ESCAPE) {
            self.awaited = Task::IDLE;
            if self.waiting == WAITING_ONLINE {
                let text =
                    "Stopped waiting. If the referee did start a game, it is under Continue.";
                self.context.warn(text.into());
            }
            self.typed_ahead.retain(|input| !matches!(input, Input::Key(..) | Input::Line(_)));
        }
        self.tick();
        while !self.awaited.is_running()
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.take(input);
            self.tick();
        }
        self.context.check_writes(Duration::ZERO);
    }

    /// What to show, or `None` when it is time to leave.
    pub fn view(&self) -> Option<View> {
        let mut view = match self.screens.last() {
            Some(screen) => {
                let mut view = screen.view(&self.context);
                view.actions = screen.offered(&self.context).iter().map(Control::action).collect();
                view
            }
            None if self.awaited.is_running() => View::new("tilereel"),
            None => return None,
        };
        view.look = self.context.settings.look;
        if self.awaited.is_slow(self.context.now) {
            view.notice =
                Some(Notice::new(Tone::Warning, format!("{} Esc stops waiting.", self.waiting)));
        } else if view.notice.as_ref().is_none_or(|notice| notice.tone != Tone::Bad) {
            view.notice = self.context.notice.clone().or(view.notice);
        }
        if let Some(notice) = &mut view.notice {
            notice.text = printable(&notice.text);
        }
        Some(view)
    }

    /// When [`App::update`] is next due, if anything happens without input.
    pub fn deadline(&self) -> Option<u64> {
        let screen = || self.screens.last()?.deadline(&self.context);
        let next = self.awaited.deadline(self.context.now).or_else(screen);
        next.into_iter().chain(self.context.writes_deadline()).min()
    }

    /// Whether the last input has yet to be answered, for a frontend that should get one whole answer
    /// to each. It should then be neither shown a view nor asked for input until the next update.
    pub fn is_answering(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_answering(&self.context))
    }

    /// Whether to leave once the current view has been shown.
    pub fn is_done(&self) -> bool {
        let is_empty = self.screens.is_empty() && !self.awaited.is_running();
        is_empty || (self.input_ended && self.deadline().is_none())
    }

    /// Closes every screen, and waits until all is saved. If that is slow, `tell` is told why.
    pub fn finish(mut self, tell: impl FnOnce(&str)) -> Exit {
        self.go(Ok(Next::Exit));
        self.context.check_writes(Duration::from_secs(2));
        if self.context.writes_deadline().is_some() {
            tell("Waiting until the game is saved.");
            self.context.check_writes(Duration::MAX);
        }
        self.context.exit
    }

    fn tick(&mut self) {
        loop {
            if !self.awaited.is_running() {
                self.on_top(|screen, context| screen.tick(context));
            }
            let Some(next) = self.awaited.take() else { return };
            self.go(next);
        }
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
            _ => {}
        }
    }

    fn on_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> Handled) {
        if let Some(screen) = self.screens.last_mut() {
            let next = call(screen.as_mut(), &mut self.context);
            self.go(next);
        }
    }

    fn go(&mut self, next: Result<Next, Failure>) {
        match next {
            Ok(Next::Stay) => {}
            Ok(Next::Await(task)) => (self.awaited, self.waiting) = (task, WAITING),
            Ok(Next::AwaitOnline(task)) => (self.awaited, self.waiting) = (task, WAITING_ONLINE),
            Ok(Next::Open(screen)) => {
                if let Some(covered) = self.screens.last_mut() {
                    covered.interrupt(&mut self.context);
                }
                self.push(screen);
            }
            Ok(Next::Become(screen)) => {
                self.close_top();
                self.push(screen);
            }
            Ok(Next::Back) => {
                self.close_top();
                self.on_top(|screen, context| screen.uncover(context));
            }
            Ok(Next::Exit) => {
                self.awaited = Task::IDLE;
                while !self.screens.is_empty() {
                    self.close_top();
                }
            }
            Err(failure) if self.screens.is_empty() => self.context.exit.failure = Some(failure),
            Err(failure) => self.context.fail(&failure),
        }
    }

    fn push(&mut self, mut screen: Box<dyn Screen>) {
        screen.enter(&mut self.context);
        self.screens.push(screen);
        self.on_top(|screen, context| screen.tick(context));
    }

    fn close_top(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
    }
}

fn take_key(screen: &mut dyn Screen, key: Key, stroke: Stroke, context: &mut Context) -> Handled {
    // Shift also comes before each capital and question mark.
    if stroke == Stroke::Press && key != Key::Shift {
        context.notice = None;
    }
    if let Some(next) = screen.key(key, stroke, context)? {
        return Ok(next);
    }
    match (controls::for_key(&screen.offered(context), key), stroke) {
        (_, Stroke::Release) => Ok(Next::Stay),
        // A held Enter or Esc must not run through one screen after another.
        (_, Stroke::Repeat) if matches!(key, Key::Enter | Key::Escape) => Ok(Next::Stay),
        (Some(command), _) => handle(screen, command, context),
        (None, _) if key == Key::Shift => Ok(Next::Stay),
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
            Ok(picked.unwrap_or_else(|| unknown_input(screen, &name, context)))
        }
    }
}

fn take_line(screen: &mut dyn Screen, line: &str, context: &mut Context) -> Handled {
    context.notice = None;
    let (line, word) = (line.trim(), words::bare(line));
    if matches!(word.as_str(), "quit" | "exit") {
        return Ok(Next::Exit);
    }
    if let Some(next) = screen.line(line, context)? {
        return Ok(next);
    }
    let controls = screen.offered(context);
    if let Some(command) = controls::for_word(&controls, &word) {
        return handle(screen, command, context);
    }
    if let Some(editor) = screen.editor() {
        editor.replace(line);
        return screen.handle(Command::Yes, context);
    }
    if line.is_empty() {
        return Ok(Next::Stay);
    }
    if let Some(Ok(number)) = word.strip_prefix("highlight").map(str::parse) {
        return highlight(screen, number, context);
    }
    if let Some(next) = screen.pick(&word, context)? {
        return Ok(next);
    }
    match keys::parse(line).and_then(|key| controls::for_key(&controls, key)) {
        Some(command) => handle(screen, command, context),
        None => Ok(unknown_input(screen, &format!("\"{line:.40}\""), context)),
    }
}

/// Highlights the item or row of that number, from 1, as a pointer does.
fn highlight(screen: &mut dyn Screen, number: usize, context: &mut Context) -> Handled {
    let view = screen.view(context);
    let (selected, count) = match (view.menu, view.table) {
        (Some(menu), _) => (menu.selected, menu.items.len()),
        (None, Some(Table { selected: Some(selected), rows, .. })) => (selected, rows.len()),
        _ => return Ok(Next::Stay),
    };
    // While a screen asks a question, its highlight stands still.
    let can_step = screen.controls(context).iter().any(|it| it.command == Command::Step(1));
    if !can_step || !(1..=count).contains(&number) || number - 1 == selected {
        return Ok(Next::Stay);
    }
    screen.handle(Command::Step(number as isize - 1 - selected as isize), context)
}

fn handle(screen: &mut dyn Screen, command: Command, context: &mut Context) -> Handled {
    match command {
        // Where every screen is read out, help is an answer rather than a place to come back from.
        Command::Help if !context.frontend.real_time => {
            let sentence = |control: &Control| format!("{}: {}.", control.name, control.help);
            let sentences: Vec<String> = screen.offered(context).iter().map(sentence).collect();
            context.say(Tone::Plain, sentences.join(" "));
            Ok(Next::Stay)
        }
        Command::Help => Ok(Next::Open(Box::new(Help::about(screen, context)))),
        Command::Back => Ok(Next::Back),
        _ => screen.handle(command, context),
    }
}

fn unknown_input(screen: &dyn Screen, given: &str, context: &mut Context) -> Next {
    let help = controls::key_for(&screen.offered(context), Command::Help);
    let advice = if help.is_empty() { String::new() } else { format!(" {help} shows help.") };
    context.say(Tone::Plain, format!("{given} means nothing here.{advice}"));
    Next::Stay
}
