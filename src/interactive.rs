//! The loop: poll the frontend, update the app, present its view.

use std::io::{IsTerminal, stdin, stdout};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, bail};
use tilereel_app::{App, Launch, Settings};
use tilereel_host::{Instance, Plugin};
use tilereel_plugin::{Input, Stroke};

use crate::arguments::Seat;
use crate::home::Home;
use crate::output::{self, Status};
use crate::world::RealWorld;

/// A frontend that is loaded, and the settings to run it with. The terminal is not touched yet.
pub(crate) struct Stage<'a> {
    home: &'a Home,
    settings: Settings,
    plugin: Plugin,
    player: Option<String>,
}

impl<'a> Stage<'a> {
    pub(crate) fn prepare(seat: Seat, home: &'a Home) -> Result<Self> {
        let settings = home.settings()?;
        let name =
            seat.showing.frontend.as_deref().map_or_else(|| usual_frontend(&settings), Ok)?;
        let plugin = home.frontends().load(name)?;
        Ok(Self { home, settings, plugin, player: seat.player })
    }

    pub(crate) fn shows_real_time(&self) -> bool {
        self.plugin.real_time()
    }

    pub(crate) fn run(self, launch: Launch) -> Result<Status> {
        let real_time = self.plugin.real_time();
        let world =
            RealWorld { home: self.home.clone(), has_threads: real_time && stdin().is_terminal() };
        // The frontend opens first, so that no game is stored if it cannot.
        let mut frontend = self.plugin.open()?;
        let mut app = App::new(launch, Arc::new(world), self.settings, self.player, real_time)
            .map_err(Error::from_boxed)?;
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
        let (farewell, warnings) = app.finish();
        warnings.iter().for_each(output::complain);
        farewell.iter().flat_map(|text| text.lines()).for_each(output::tell);
        ran.map(|()| Status::Success)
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
        if shown.as_ref() != Some(&view) {
            frontend.present(&view)?;
            shown = Some(view);
        }
        if app.is_done() {
            break;
        }
        let timeout =
            app.deadline().map(|ms| Duration::from_millis(ms).saturating_sub(start.elapsed()));
        let input = frontend.poll(timeout)?;
        match input {
            // A plugin that keeps saying so must not make the loop spin.
            Some(Input::Ended) if std::mem::replace(&mut input_ended, true) => {
                std::thread::sleep(timeout.unwrap_or_default());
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
