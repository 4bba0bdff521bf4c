//! `--frontend web`: a server on this machine, for the player's own browser.

mod browser;
mod page;
mod server;

use std::collections::VecDeque;
use std::ffi::CStr;
use std::time::Duration;

use tilereel_console::{Console, Deadline, Event};
use tilereel_plugin::{Error, Frontend, Input, View};
use tokio::runtime::{self, Runtime};
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use crate::Message;

/// Signals are looked for this often while no input comes.
const SIGNAL_PAUSE: Duration = Duration::from_millis(100);
/// How long the pages get to take their last message.
const FAREWELL: Duration = Duration::from_secs(1);
const MOST_WAITING_INPUTS: usize = 256;

/// The server runs only within `poll`, on the host's own thread.
pub(crate) struct Web {
    runtime: Runtime,
    shown: watch::Sender<Message>,
    inputs: mpsc::Receiver<Input>,
    /// Input that came before the host asked for any.
    early: VecDeque<Input>,
    console: Console,
    /// The host has been told to pause, and the process stops at its next poll.
    is_suspending: bool,
}

impl Frontend for Web {
    const NAME: &CStr = c"web";
    const DESCRIPTION: &CStr = c"A page in your browser, with mouse and touch";
    const REAL_TIME: bool = true;
    const OWN_WINDOW: bool = true;

    /// Waits for a page, so that no count-down or replay runs before anybody sees it.
    fn open() -> Result<Self, Error> {
        let mut console = Console::open()?.without_input();
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let (sender, inputs) = mpsc::channel(MOST_WAITING_INPUTS);
        let shown = watch::Sender::default();
        let address = runtime.block_on(server::start(shown.clone(), sender))?;
        console.write(format!("Play at {address}\nCtrl-C here stops it.\n").as_bytes())?;
        if let Err(why) = browser::open(&address) {
            console.write(format!("Open that address yourself: {why}.\n").as_bytes())?;
        }

        let early = VecDeque::new();
        let mut web = Self { runtime, shown, inputs, early, console, is_suspending: false };
        while web.early.back() != Some(&Input::ReleasesReported) {
            match web.receive(Deadline::after(None))? {
                Some(Input::Closed) => return Err("it was stopped before a page opened".into()),
                Some(Input::FocusLost) => {}
                input => web.early.extend(input),
            }
        }
        Ok(web)
    }

    fn present(&mut self, view: &View) -> Result<(), Error> {
        self.shown.send_replace(Message::View(Box::new(view.clone())));
        Ok(())
    }

    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        match self.early.pop_front() {
            Some(input) => Ok(Some(input)),
            None => self.receive(Deadline::after(timeout)),
        }
    }
}

impl Web {
    fn receive(&mut self, deadline: Deadline) -> Result<Option<Input>, Error> {
        if std::mem::take(&mut self.is_suspending) {
            // The paused screen goes out first.
            self.runtime.block_on(tokio::task::yield_now());
            self.console.suspend()?;
        }
        loop {
            match self.console.wait(Some(Duration::ZERO))? {
                Some(Event::Closed) => return Ok(Some(Input::Closed)),
                Some(Event::Suspend) => {
                    self.is_suspending = true;
                    return Ok(Some(Input::FocusLost));
                }
                _ => {}
            }
            let pause = deadline.left().unwrap_or(SIGNAL_PAUSE).min(SIGNAL_PAUSE);
            let input = self.runtime.block_on(async {
                // The view goes out first, even if more input is waiting.
                tokio::task::yield_now().await;
                timeout(pause, self.inputs.recv()).await
            });
            match input {
                Ok(input) => return Ok(Some(input.ok_or("its server has stopped")?)),
                Err(_) if deadline.passed() => return Ok(None),
                Err(_) => {}
            }
        }
    }
}

impl Drop for Web {
    fn drop(&mut self) {
        self.inputs.close();
        self.shown
            .send_replace(Message::Closed("tilereel has stopped. You can close this tab.".into()));
        // Each page hangs up once it has read that.
        let _ = self.runtime.block_on(async { timeout(FAREWELL, self.shown.closed()).await });
    }
}
