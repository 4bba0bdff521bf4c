//! Raw mode on Windows, where the console reports keys, focus and its size unasked.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::time::Duration;

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};
use tilereel_plugin::Input;
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Console::{
    ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    ENABLE_WINDOW_INPUT,
};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};

use crate::keys::{KeyRecord, RecordDecoder};
use crate::{Modes, TerminalEvent};

/// The console's input in raw mode, until this is dropped.
pub(super) struct RawMode {
    pub(super) decoder: RecordDecoder,
    input: Handle,
    usual: u32,
}

impl RawMode {
    pub(super) fn enter(_: Modes) -> io::Result<Self> {
        const COOKED: u32 = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT;
        let input = Handle::current_in_handle()?;
        let mode = ConsoleMode::from(input.clone());
        let usual = mode.mode()?;
        mode.set_mode(usual & !(COOKED | ENABLE_VIRTUAL_TERMINAL_INPUT) | ENABLE_WINDOW_INPUT)?;
        Ok(Self { decoder: RecordDecoder::new(), input, usual })
    }

    pub(super) fn wait(&mut self, timeout: Option<Duration>) -> Option<TerminalEvent> {
        if let Some(event) = self.next_event() {
            return Some(event);
        }
        match self.read(timeout) {
            Ok(Some(InputRecord::KeyEvent(key))) => self.decoder.feed(&KeyRecord {
                down: key.key_down,
                virtual_key: key.virtual_key_code as u8,
                utf16: key.u_char,
                modifiers: (0..4)
                    .map(|bit| 1 << bit)
                    .filter(|&bit| key.control_key_state.has_state(bit))
                    .sum(),
            }),
            Ok(Some(InputRecord::FocusEvent(focus))) if !focus.set_focus => {
                self.decoder.lose_focus();
            }
            Ok(Some(InputRecord::WindowBufferSizeEvent(_))) => return Some(TerminalEvent::Redraw),
            Ok(_) => {}
            // Reading fails only once the console is gone.
            Err(_) => return Some(TerminalEvent::Input(Input::Closed)),
        }
        self.next_event()
    }

    /// Windows has no job control.
    fn next_event(&mut self) -> Option<TerminalEvent> {
        std::iter::from_fn(|| self.decoder.next_event())
            .find(|event| *event != TerminalEvent::Suspend)
    }

    #[allow(unsafe_code, reason = "waiting on a handle is a system call")]
    fn read(&self, timeout: Option<Duration>) -> io::Result<Option<InputRecord>> {
        let ms = timeout.map_or(INFINITE, |timeout| {
            timeout.as_micros().div_ceil(1000).min((INFINITE - 1).into()) as u32
        });
        // SAFETY: standard input stays open, and the call only waits.
        let waited = unsafe { WaitForSingleObject(io::stdin().as_raw_handle(), ms) };
        let console = Console::from(self.input.clone());
        if waited == WAIT_TIMEOUT || console.number_of_console_input_events()? == 0 {
            return Ok(None);
        }
        console.read_single_input_event().map(Some)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = ConsoleMode::from(self.input.clone()).set_mode(self.usual);
    }
}
