//! The loop: poll the frontend, update the app, present its view.

use std::io::{IsTerminal, stdin, stdout};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, bail};
use tilereel_app::{App, Launch, Settings};
use tilereel_host::{Instance, Plugin};
use tilereel_plugin::{Input, Stroke};

use crate::arguments::PlayFlags;
use crate::home::Home;
use crate::local::{self, Jobs};
use crate::output::{self, Status};

/// A frontend that is loaded, and the settings to run it with. The terminal is not touched yet.
pub(crate) struct Interactive<'a> {
    home: &'a Home,
    settings: Settings,
    plugin: Plugin,
    player: Option<String>,
}

impl<'a> Interactive<'a> {
    pub(crate) fn prepare(flags: PlayFlags, home: &'a Home) -> Result<Self> {
        home.store.check_reachable()?;
        let settings = home.settings()?;
        let name =
            flags.shown_by.frontend.as_deref().map_or_else(|| usual_frontend(&settings), Ok)?;
        let plugin = home.frontends().load(name)?;
        Ok(Self { home, settings, plugin, player: flags.player })
    }

    pub(crate) fn shows_real_time(&self) -> bool {
        self.plugin.real_time()
    }

    pub(crate) fn run(self, launch: Launch) -> Result<Status> {
        let real_time = self.plugin.real_time();
        let is_attended = stdin().is_terminal() || self.plugin.has_own_window();
        let jobs = if real_time && is_attended { Jobs::Threads } else { Jobs::Inline };
        if let Jobs::Threads = jobs {
            // The app tells of a slow job itself, and a line on standard error would spoil its screen.
            self.home.store.on_wait(Some(std::sync::Arc::new(|_| {})));
        }
        // The frontend opens first, so that no game is stored if it cannot.
        let mut frontend = self.plugin.open()?;
        let ports = local::ports(self.home, jobs);
        let mut app = App::new(launch, ports, self.settings, self.player, real_time);
        let ran = panic::catch_unwind(AssertUnwindSafe(|| run(&mut app, &mut frontend)));
        drop(frontend);

        // After a panic the app is not trusted to write more. Its journal already has every move.
        let ran = ran.map_err(|panic| {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            anyhow!(
                "a fault in tilereel stopped it; every move is saved: {}",
                text.unwrap_or("no message")
            )
        })?;
        let exit = app.finish(|waiting| output::tell(waiting));
        exit.warnings.iter().for_each(output::complain);
        exit.farewell.iter().flat_map(|text| text.lines()).for_each(output::tell);
        match exit.failure {
            Some(failure) => Err(Error::from_boxed(failure)),
            None => ran.map(|()| Status::Success),
        }
    }
}

fn usual_frontend(settings: &Settings) -> Result<&str> {
    let is_dumb =
        std::env::var("TERM").map_or(cfg!(unix), |term| term.is_empty() || term == "dumb");
    let is_capable = stdin().is_terminal() && stdout().is_terminal() && !is_dumb;
    match settings.frontend() {
        None | Some("tui") => Ok(if is_capable { "tui" } else { "raw" }),
        // It would load whatever lies at that path from the working directory.
        Some(name) if name.contains(['/', '\\', '.']) && Path::new(name).is_relative() => {
            bail!("the frontend in the settings must be a name or an absolute path, not {name}")
        }
        Some(name) => Ok(name),
    }
}

fn run(app: &mut App, frontend: &mut Instance) -> Result<()> {
    let start = Instant::now();
    let mut shown = None;
    let mut input_ended = false;
    while let Some(view) = app.view() {
        let deadline = app.deadline().map(Duration::from_millis);
        let timeout = || deadline.map(|deadline| deadline.saturating_sub(start.elapsed()));
        let input = if app.is_answering() {
            std::thread::sleep(timeout().unwrap_or_default());
            None
        } else {
            if shown.as_ref() != Some(&view) {
                frontend.present(&view)?;
                shown = Some(view);
            }
            if app.is_done() {
                break;
            }
            frontend.poll(timeout())?
        };
        match input {
            // A plugin that keeps saying so must not make the loop spin.
            Some(Input::Ended) if std::mem::replace(&mut input_ended, true) => {
                std::thread::sleep(timeout().unwrap_or_default());
                app.update(None, start.elapsed().as_millis() as u64);
                continue;
            }
            // Whatever the player does gets an answer, even the same one again.
            Some(Input::Line(_) | Input::Key(_, Stroke::Press)) => shown = None,
            _ => {}
        }
        app.update(input, start.elapsed().as_millis() as u64);
    }
    Ok(())
}
