//! What every screen can see and use.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilereel_plugin::{Notice, Tone};

use crate::ports::{Calendar, Failure, Ports};
use crate::settings::Settings;
use crate::task::Task;

pub(crate) struct Context {
    /// Private, so that a screen can use them only in a job.
    ports: Ports,
    /// The jobs that change something. The app does not end before they have.
    writes: Vec<Task<()>>,
    /// Hangs up when the latest of them has ended.
    last_write: Arc<Mutex<Receiver<()>>>,
    pub(crate) settings: Settings,
    /// Milliseconds since the program started.
    pub(crate) now: u64,
    /// The name given on the command line, which settles the question.
    pub(crate) player: Option<String>,
    /// Whether it runs on a referee's machine, for a visitor.
    pub(crate) is_hosted: bool,
    pub(crate) frontend: FrontendState,
    /// Shown until the next key.
    pub(crate) notice: Option<Notice>,
    pub(crate) exit: Exit,
}

/// What is known about the frontend and its terminal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrontendState {
    pub(crate) real_time: bool,
    pub(crate) reports_releases: bool,
    pub(crate) piped: bool,
    pub(crate) too_small: bool,
}

/// What to print once the terminal is given back.
#[derive(Debug, Default)]
pub struct Exit {
    /// How the last game stands, and how to go on.
    pub farewell: Option<String>,
    /// What must not be missed.
    pub warnings: Vec<String>,
    /// Why the program has failed: its first screen did not open, or a game was not saved.
    pub failure: Option<Failure>,
}

/// The one failure of a write that makes the program fail.
#[derive(Debug, thiserror::Error)]
#[error("the game was not saved: {0}")]
pub(crate) struct NotSaved(pub(crate) Failure);

impl Context {
    pub(crate) fn new(ports: Ports, settings: Settings, player: Option<String>) -> Self {
        Self {
            ports,
            writes: Vec::new(),
            last_write: Arc::new(Mutex::new(mpsc::channel().1)),
            settings,
            now: 0,
            player,
            is_hosted: false,
            frontend: FrontendState::default(),
            notice: None,
            exit: Exit::default(),
        }
    }

    pub(crate) fn calendar(&self) -> &dyn Calendar {
        &*self.ports.calendar
    }

    /// Does a job that waits for nothing on this very thread, which is quicker than to start one.
    pub(crate) fn at_once<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Ports) -> Result<T, Failure>,
    ) -> Task<T> {
        Task::done(job(&self.ports))
    }

    /// Starts a job that does not depend on what was saved before.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Ports) -> Result<T, Failure> + Send + 'static,
    ) -> Task<T> {
        let ports = self.ports.clone();
        Task::start(&*self.ports.executor, self.now, move || job(&ports))
    }

    /// Starts a job that sees every write before it.
    pub(crate) fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Ports) -> Result<T, Failure> + Send + 'static,
    ) -> Task<T> {
        let last_write = self.last_write.clone();
        self.start(move |ports| {
            let _hung_up = last_write.lock().map(|write| write.recv());
            job(ports)
        })
    }

    /// Starts a job that changes something, after every write before it. A failure is a warning.
    pub(crate) fn write(
        &mut self,
        job: impl FnOnce(&Ports) -> Result<(), Failure> + Send + 'static,
    ) {
        let (running, ended) = mpsc::channel();
        let task = self.read(move |ports| {
            let _running = running;
            job(ports)
        });
        self.last_write = Arc::new(Mutex::new(ended));
        self.writes.push(task);
    }

    /// The same for a screen that waits for the result. A failure is a warning only if it has left.
    pub(crate) fn write_with_result<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&Ports) -> Result<T, Failure> + Send + 'static,
    ) -> Task<T> {
        let (sender, task) = Task::channel(self.now);
        self.write(move |ports| sender.send(job(ports)).or_else(|unheard| unheard.0.map(drop)));
        task
    }

    /// Tells of the writes that have failed, after waiting up to `timeout` for each.
    pub(crate) fn check_writes(&mut self, timeout: Duration) {
        let ended = self.writes.iter_mut().filter_map(|write| write.wait(timeout));
        let failures: Vec<Failure> = ended.filter_map(Result::err).collect();
        self.writes.retain(Task::is_running);
        for failure in failures {
            if failure.is::<NotSaved>() {
                self.fail(&failure);
                (self.exit.farewell, self.exit.failure) = (None, Some(failure));
            } else {
                self.warn(failure.to_string());
            }
        }
        for warning in self.ports.archive.take_warnings() {
            self.warn(warning);
        }
    }

    pub(crate) fn writes_deadline(&self) -> Option<u64> {
        self.writes.iter().filter_map(|write| write.deadline(self.now)).min()
    }

    pub(crate) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some(Notice::new(tone, text));
    }

    pub(crate) fn fail(&mut self, failure: &Failure) {
        self.say(Tone::Bad, crate::words::capitalised(&failure.to_string()));
    }

    /// Tells of something that must not be missed: now, and again on leaving.
    pub(crate) fn warn(&mut self, text: String) {
        self.say(Tone::Bad, &text);
        self.exit.warnings.push(text);
    }

    /// Whether a key so soon after `since` was meant for the screen before, as when a game ends
    /// while the player is still moving.
    pub(crate) fn is_too_soon_after(&self, since: u64) -> bool {
        const REACTION_MS: u64 = 600;
        !self.frontend.piped && self.frontend.real_time && self.now < since + REACTION_MS
    }

    /// Changes the settings now, and in the file as it stands, which others may have edited.
    /// A visitor has no file, so theirs last until they leave.
    pub(crate) fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        change(&mut self.settings);
        if self.is_hosted {
            return;
        }
        self.write(move |ports| {
            let saved = ports.settings.read().and_then(|text| {
                let edited = Settings::edit(&text, change)?;
                if edited == text { Ok(()) } else { ports.settings.write(&edited) }
            });
            saved.map_err(|failure| format!("The settings were not saved: {failure}").into())
        });
    }
}
