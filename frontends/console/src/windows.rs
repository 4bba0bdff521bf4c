//! The console on Windows, where no one call waits on files, pipes and typed lines alike.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use crossterm_winapi::ScreenBuffer;

use crate::interrupts::Interrupts;
use crate::{Event, READ_SIZE};

/// Standard input and output. Input is left alone until the first wait, so a frontend may read
/// the console's key events instead. Have only one at a time.
pub struct Console {
    reader: Option<Receiver<io::Result<Event>>>,
    interrupts: Interrupts,
    closed: bool,
}

impl Console {
    /// Starts to catch Ctrl-C and Ctrl-Break. Until the first wait, they arrive among the
    /// console's key events, as Ctrl-C.
    pub fn open() -> io::Result<Self> {
        Ok(Self { reader: None, interrupts: Interrupts::catch()?, closed: false })
    }

    /// The same console for Ctrl-C and Ctrl-Break alone: standard input is never read.
    #[doc(hidden)]
    pub fn without_input(self) -> Self {
        let (sender, receiver) = sync_channel(0);
        self.interrupts.send_to(sender);
        Self { reader: Some(receiver), ..self }
    }

    /// Waits for one event, and gives `None` once `timeout` has passed.
    pub fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        let timeout = timeout.unwrap_or(Duration::MAX);
        if self.closed {
            return Ok(Some(Event::Closed));
        }
        let reader = self.reader.get_or_insert_with(|| {
            let (sender, receiver) = sync_channel(0);
            self.interrupts.send_to(sender.clone());
            read_in_background(sender);
            receiver
        });
        let event = reader.recv_timeout(timeout).ok();
        self.closed = matches!(event, Some(Ok(Event::Closed)));
        event.transpose()
    }

    /// Writes `bytes` to standard output, unbuffered. If nobody is there to read them, that is no
    /// error: the next wait reports [`Event::Closed`].
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut output = io::stdout().lock();
        match output.write_all(bytes).and_then(|()| output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed = true,
            written => written?,
        }
        Ok(())
    }

    /// Whether the next wait will report [`Event::Closed`].
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The columns and rows of the console's window, unless it has none or says 0.
    pub fn size(&self) -> Option<(u16, u16)> {
        let window = ScreenBuffer::current().ok()?.info().ok()?.terminal_window();
        let length = |first: i16, last: i16| (last > first).then(|| last.abs_diff(first) + 1);
        length(window.left, window.right).zip(length(window.top, window.bottom))
    }

    /// Does nothing: Windows has no job control.
    pub fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read_in_background(sender: SyncSender<io::Result<Event>>) {
    thread::spawn(move || {
        let mut bytes = [0; READ_SIZE];
        loop {
            let event = io::stdin().read(&mut bytes).map(|count| match count {
                0 => Event::Ended,
                _ => Event::Bytes(bytes[..count].to_vec()),
            });
            let more = matches!(event, Ok(Event::Bytes(_)));
            if sender.send(event).is_err() || !more {
                break;
            }
        }
    });
}
