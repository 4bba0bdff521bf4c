//! Waiting for input on Unix. crossterm's own reader spins after a hang-up, so it is not used.

use std::io;
use std::time::Duration;

use tilereel_console::{Console, Deadline, Event as Arrival};
use tilereel_plugin::Input;

use super::Event;
use super::decoder::Decoder;

/// Asks for focus reports and all of the kitty keyboard protocol, then whether that is in force.
pub(crate) const START_REPORTS: &str = "\x1b[?1004h\x1b[>31u\x1b[?u";
pub(crate) const STOP_REPORTS: &str = "\x1b[<u\x1b[?1004l";

pub(crate) fn size(console: &Console) -> Option<(u16, u16)> {
    console.size()
}

#[derive(Default)]
pub(crate) struct Reader {
    decoder: Decoder,
    /// When to stop waiting for the rest of a sequence.
    patience: Option<Deadline>,
}

impl Reader {
    /// Gives `None` if nothing whole has come, which may be before `timeout` has passed.
    pub(crate) fn wait(
        &mut self,
        console: &mut Console,
        timeout: Option<Duration>,
    ) -> io::Result<Option<Event>> {
        if let Some(event) = self.decoder.next() {
            return Ok(Some(event));
        }
        let patience = self.patience.and_then(Deadline::left);
        match console.wait(timeout.into_iter().chain(patience).min())? {
            Some(Arrival::Bytes(bytes)) => {
                self.decoder.feed(&bytes);
                self.patience = Some(Deadline::after(self.decoder.patience()));
            }
            Some(Arrival::Ended | Arrival::Closed) => return Ok(Some(Event::Input(Input::Closed))),
            Some(Arrival::Resized) => return Ok(Some(Event::Resized)),
            Some(Arrival::Suspend) => return Ok(Some(Event::Suspend)),
            Some(Arrival::Resumed) => return Ok(Some(Event::Resumed)),
            None if self.patience.take_if(|patience| patience.passed()).is_some() => {
                self.decoder.give_up();
            }
            None => {}
        }
        Ok(self.decoder.next())
    }
}
