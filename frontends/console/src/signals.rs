//! The signals that a frontend answers, caught only for as long as it is open.
#![allow(unsafe_code, reason = "signal-hook cannot put a signal's old action back")]

use std::ffi::c_int;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::{io, mem, ptr};

use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group, kill_process};
use rustix::{stdio::stdin, termios::tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{backend::SignalDelivery, exfiltrator::SignalOnly};

use crate::Event;

const CAUGHT: [c_int; 7] = [SIGTSTP, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH];

pub(crate) struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
    before: [Action; 7],
}

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        // signal-hook installs its handlers only once, so a second console must put them back.
        static HOOKS: OnceLock<[Action; 7]> = OnceLock::new();
        let before = CAUGHT.map(Action::current);
        let (read, write) = UnixStream::pair()?;
        let delivery = SignalDelivery::with_pipe(read, write, SignalOnly, CAUGHT)?;
        HOOKS.get_or_init(|| CAUGHT.map(Action::current)).iter().for_each(Action::install);
        Ok(Self { delivery, before })
    }

    /// Readable while a signal waits.
    pub(crate) fn descriptor(&self) -> RawFd {
        self.delivery.get_read().as_raw_fd()
    }

    pub(crate) fn take(&mut self) -> impl Iterator<Item = Event> + use<> {
        self.delivery.pending().map(|signal| match signal {
            SIGWINCH => Event::Resized,
            SIGTSTP => Event::Suspend,
            SIGCONT => Event::Resumed,
            _ => Event::Closed,
        })
    }

    /// Unlike SIGSTOP, SIGTSTP is dropped where no shell could ever resume the process.
    pub(crate) fn stop(&self) -> io::Result<()> {
        let [uncaught, ..] = &self.before;
        let hook = Action::current(SIGTSTP);
        uncaught.install();
        // The shell takes over only once the whole job has stopped, wrapper scripts included.
        let sent = if tcgetpgrp(stdin()) == Ok(getpgrp()) {
            kill_current_process_group(Signal::TSTP)
        } else {
            kill_process(getpid(), Signal::TSTP)
        };
        hook.install();
        Ok(sent?)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.before.iter().for_each(Action::install);
    }
}

/// What the process does on one signal.
struct Action(c_int, libc::sigaction);

impl Action {
    fn current(signal: c_int) -> Self {
        // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action);
            Self(signal, action)
        }
    }

    fn install(&self) {
        // SAFETY: this signal had this very action before, and no library is ever unloaded.
        unsafe { libc::sigaction(self.0, &self.1, ptr::null_mut()) };
    }
}
