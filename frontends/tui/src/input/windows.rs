//! Waiting for input on Windows, whose console reports every press and release.

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tilereel_console::Console;
use tilereel_plugin::{Input, Key, Stroke};

use super::{Event, key_of, lower_case};

/// The console reports focus and releases unasked.
pub(crate) const START_REPORTS: &str = "";
pub(crate) const STOP_REPORTS: &str = "";

pub(crate) fn size(_: &Console) -> Option<(u16, u16)> {
    crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 1 && rows > 1)
}

pub(crate) struct Reader {
    inputs: VecDeque<Input>,
    held: BTreeSet<Key>,
}

impl Default for Reader {
    fn default() -> Self {
        Self { inputs: [Input::ReleasesReported].into(), held: BTreeSet::new() }
    }
}

impl Reader {
    /// Gives `None` if nothing of use has come, which may be before `timeout` has passed.
    pub(crate) fn wait(
        &mut self,
        console: &mut Console,
        timeout: Option<Duration>,
    ) -> io::Result<Option<Event>> {
        if console.is_closed() {
            return Ok(Some(Event::Input(Input::Closed)));
        }
        if self.inputs.is_empty() {
            let ready = timeout.map_or(Ok(true), event::poll);
            match ready.and_then(|ready| ready.then(event::read).transpose()) {
                Ok(Some(event::Event::Key(event))) => self.key(event),
                Ok(Some(event::Event::Resize(..))) => return Ok(Some(Event::Resized)),
                Ok(Some(event::Event::FocusLost)) => {
                    self.held.clear();
                    self.inputs.push_back(Input::FocusLost);
                }
                Ok(_) => {}
                // Reading fails only once the console is gone.
                Err(_) => self.inputs.push_back(Input::Closed),
            }
        }
        Ok(self.inputs.pop_front().map(Event::Input))
    }

    fn key(&mut self, event: KeyEvent) {
        let Some(key) = key_of!(event.code) else { return };
        let chord = event.modifiers - KeyModifiers::SHIFT;
        // AltGr arrives as Ctrl with Alt, and never types a plain letter or digit.
        let alt_gr = chord == KeyModifiers::CONTROL | KeyModifiers::ALT
            && matches!(key, Key::Char(character) if !character.is_ascii_alphanumeric());
        if event.kind == KeyEventKind::Release {
            self.release(key);
        } else if chord == KeyModifiers::CONTROL && lower_case(key) == Key::Char('c') {
            self.inputs.push_back(Input::Closed);
        } else if chord.is_empty() || alt_gr {
            let fresh = self.held.insert(lower_case(key));
            self.inputs
                .push_back(Input::Key(key, if fresh { Stroke::Press } else { Stroke::Repeat }));
        }
    }

    fn release(&mut self, key: Key) {
        if self.held.remove(&lower_case(key)) {
            self.inputs.push_back(Input::Key(key, Stroke::Release));
        } else if matches!(key, Key::Char(_)) {
            // Shift or AltGr came up first, so `?` went down and `/` comes up.
            let sign =
                |key: &Key| matches!(key, Key::Char(c) if !c.is_ascii_alphabetic() && *c != ' ');
            let signs = self.held.extract_if(.., sign);
            self.inputs.extend(signs.map(|key| Input::Key(key, Stroke::Release)));
        }
    }
}
