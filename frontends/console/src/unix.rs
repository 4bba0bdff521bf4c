//! The console on Unix: one thread, asleep in `select` until something happens.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::os::fd::RawFd;
use std::time::Duration;

use rustix::event::{
    FdSetElement, FdSetIter, Timespec, fd_set_insert, fd_set_num_elements, select,
};
use rustix::io::Errno;
use rustix::stdio::{raw_stdin, raw_stdout, stdin, stdout};
use rustix::termios::{tcgetattr, tcgetwinsize};

use crate::signals::Signals;
use crate::{Deadline, Event, READ_SIZE};

/// Standard input and output, and the signals. Dropping it gives the signals their old actions.
///
/// It leaves the terminal's modes alone. Have only one at a time.
pub struct Console {
    signals: Signals,
    signalled: VecDeque<Event>,
    reads_terminal: bool,
    writes_terminal: bool,
    ended: bool,
    closed: bool,
}

impl Console {
    /// Starts to catch signals.
    pub fn open() -> io::Result<Self> {
        Ok(Self {
            signals: Signals::catch()?,
            signalled: VecDeque::new(),
            reads_terminal: io::stdin().is_terminal(),
            writes_terminal: io::stdout().is_terminal(),
            ended: false,
            closed: false,
        })
    }

    /// The same console for signals alone: standard input is never read.
    #[doc(hidden)]
    pub fn without_input(self) -> Self {
        Self { ended: true, ..self }
    }

    /// Waits for one event, and gives `None` once `timeout` has passed. Signals go before input.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        let deadline = Deadline::after(timeout);
        loop {
            if self.closed {
                return Ok(Some(Event::Closed));
            }
            if let Some(event) = self.signalled.pop_front() {
                return Ok(Some(event));
            }
            let watched = [self.signals.descriptor(), raw_stdin()];
            let watched = if self.ended { &watched[..1] } else { &watched };
            let ready = ready(watched, None, deadline)?;
            if ready.contains(&self.signals.descriptor()) {
                self.note_signals();
            } else if ready.is_empty() {
                return Ok(None);
            } else if let Some(event) = self.read()? {
                return Ok(Some(event));
            }
        }
    }

    /// Writes `bytes` to standard output, unbuffered. If nobody is there to read them, that is no
    /// error: the next wait reports [`Event::Closed`].
    pub fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        // A writable pipe takes this much without blocking, so a full one never holds up a signal.
        let most = if self.writes_terminal { usize::MAX } else { libc::PIPE_BUF };
        while !bytes.is_empty() && self.wait_for_room()? {
            match rustix::io::write(stdout(), &bytes[..bytes.len().min(most)]) {
                Ok(written) => bytes = &bytes[written..],
                Err(Errno::INTR | Errno::AGAIN) => {}
                Err(Errno::PIPE | Errno::IO | Errno::NXIO | Errno::CONNRESET) => {
                    self.closed = true;
                    break;
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Stops the process as Ctrl-Z does, and returns when it goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.signals.stop()?;
        // The return itself says that the process has resumed.
        self.note_signals();
        self.signalled.retain(|event| *event == Event::Resized);
        Ok(())
    }

    /// Whether the next wait will report [`Event::Closed`]. Ask after a stop, which `kill` ends too.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The columns and rows of the window that output goes to, unless it has none or says 0.
    pub fn size(&self) -> Option<(u16, u16)> {
        let size = tcgetwinsize(stdout()).ok()?;
        (size.ws_col > 0 && size.ws_row > 0).then_some((size.ws_col, size.ws_row))
    }

    /// Input that comes by `deadline`, also after a signal has asked to leave.
    pub(crate) fn read_until(&mut self, deadline: Deadline) -> Option<Vec<u8>> {
        ready(&[raw_stdin()], None, deadline).ok()?.first()?;
        match self.read() {
            Ok(Some(Event::Bytes(bytes))) => Some(bytes),
            _ => None,
        }
    }

    fn note_signals(&mut self) {
        self.signalled.extend(self.signals.take());
        self.closed |= self.signalled.contains(&Event::Closed);
    }

    fn read(&mut self) -> io::Result<Option<Event>> {
        let mut bytes = [0; READ_SIZE];
        match rustix::io::read(stdin(), &mut bytes) {
            Err(Errno::INTR | Errno::AGAIN) => {}
            Err(Errno::IO | Errno::NXIO) if self.reads_terminal => self.closed = true,
            // Both Ctrl-D and a hang-up read as nothing, but only one leaves a terminal behind.
            Ok(0) if self.reads_terminal && tcgetattr(stdin()).is_err() => self.closed = true,
            // nohup swaps a terminal for a descriptor that cannot be read.
            Ok(0) | Err(Errno::BADF | Errno::CONNRESET) => {
                self.ended = true;
                return Ok(Some(Event::Ended));
            }
            Ok(count) => return Ok(Some(Event::Bytes(bytes[..count].to_vec()))),
            Err(error) => return Err(error.into()),
        }
        Ok(None)
    }

    /// Whether output can be written. Once closed, a reader that lags gets only a moment.
    fn wait_for_room(&mut self) -> io::Result<bool> {
        loop {
            let patience = Deadline::after(self.closed.then_some(Duration::from_millis(200)));
            let ready = ready(&[self.signals.descriptor()], Some(raw_stdout()), patience)?;
            if ready != [self.signals.descriptor()] {
                return Ok(!ready.is_empty());
            }
            self.note_signals();
        }
    }
}

/// The descriptors that became ready in time. macOS's `poll` does not work on terminals.
#[allow(unsafe_code, reason = "select takes bare descriptors")]
fn ready(to_read: &[RawFd], to_write: Option<RawFd>, deadline: Deadline) -> io::Result<Vec<RawFd>> {
    let bound = to_read.iter().chain(&to_write).max().map_or(0, |highest| highest + 1);
    let set_of = |descriptors: &[RawFd]| {
        let mut set = vec![FdSetElement::default(); fd_set_num_elements(to_read.len(), bound)];
        descriptors.iter().for_each(|&descriptor| fd_set_insert(&mut set, descriptor));
        set
    };
    loop {
        let (mut readable, mut writable) = (set_of(to_read), set_of(to_write.as_slice()));
        let timeout = deadline.left().and_then(|left| Timespec::try_from(left).ok());
        // SAFETY: the descriptors are the standard ones and the signals' pipe, all of them open.
        match unsafe {
            select(bound, Some(&mut readable), Some(&mut writable), None, timeout.as_ref())
        } {
            Ok(_) => {
                return Ok(FdSetIter::new(&readable).chain(FdSetIter::new(&writable)).collect());
            }
            Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}
