//! Raw mode on Unix, and the reports that the terminal sends while it lasts.

use std::io;
use std::time::{Duration, Instant};

use rustix::stdio::stdin;
use rustix::termios::{
    OptionalActions, QueueSelector, Termios, tcdrain, tcflush, tcgetattr, tcsetattr,
};

use crate::{Console, Deadline, Decoder, Event, Modes, QUERY};

/// A terminal that has not answered this long after it was asked is taken never to answer.
const FIRST_ANSWER_WAIT: Duration = Duration::from_millis(300);
/// How long one that does answer may take over its last answer.
const LAST_ANSWER_WAIT: Duration = Duration::from_secs(1);

/// Standard input in raw mode, until this is dropped.
pub(super) struct RawMode {
    usual: Termios,
    raw: Termios,
    modes: Modes,
    reports_started: Option<Instant>,
}

impl RawMode {
    pub(super) fn enter(modes: Modes) -> io::Result<Self> {
        // In the background this waits for `fg`, so the modes saved are not the shell's own.
        let _ = tcdrain(stdin());
        let usual = tcgetattr(stdin())?;
        let mut raw = usual.clone();
        raw.make_raw();
        if !modes.full_screen {
            // A line break must still return the cursor, also when it comes by way of `tee`.
            raw.output_modes = usual.output_modes;
        }
        tcsetattr(stdin(), OptionalActions::Now, &raw)?;
        Ok(Self { usual, raw, modes, reports_started: None })
    }

    /// Starts the reports when there is first nothing to read. A run that fails at its start, or
    /// that keys typed ahead end, then has no answer to wait for.
    pub(super) fn wait(
        &mut self,
        console: &mut Console,
        timeout: Option<Duration>,
    ) -> io::Result<Option<Event>> {
        if self.reports_started.is_none() && self.modes.reports {
            if let Some(event) = console.wait(Some(Duration::ZERO))? {
                return Ok(Some(event));
            }
            self.reports_started = Some(Instant::now());
            console.write([self.modes.reports().0, QUERY].concat().as_bytes())?;
        }
        console.wait(timeout)
    }

    /// Stops the reports, and drops those that are on their way, so that none reaches the shell.
    /// Errors are ignored: they mean that the terminal is gone.
    pub(super) fn stop_reports(&self, console: &mut Console, decoder: &mut Decoder) {
        let Some(started) = self.reports_started else { return };
        // After SIGSTOP the shell's modes are in force, in which an answer cannot be read.
        let _ = tcsetattr(stdin(), OptionalActions::Now, &self.raw);
        let _ = console.write(self.modes.reports().1.as_bytes());
        let first_wait = FIRST_ANSWER_WAIT.saturating_sub(started.elapsed());
        if await_answer(console, decoder, first_wait) {
            let _ = console.write(QUERY.as_bytes());
            await_answer(console, decoder, LAST_ANSWER_WAIT);
        }
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        decoder.finish();
        while decoder.next_event().is_some() {}
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = tcsetattr(stdin(), OptionalActions::Now, &self.usual);
    }
}

/// Drops input until the terminal has answered a query, and says whether it did in time.
fn await_answer(console: &mut Console, decoder: &mut Decoder, timeout: Duration) -> bool {
    let deadline = Deadline::after(Some(timeout));
    while !decoder.take_answer() {
        let Some(bytes) = console.read_until(deadline) else { return false };
        decoder.feed(&bytes, Instant::now());
        while decoder.next_event().is_some() {}
        if deadline.passed() {
            return decoder.take_answer();
        }
    }
    true
}
