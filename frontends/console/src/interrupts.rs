//! Ctrl-C and Ctrl-Break on Windows, caught only for as long as a frontend is open.
#![allow(unsafe_code, reason = "the console's control handler is a system call away")]

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::SyncSender;

use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, GetStdHandle, INPUT_RECORD, INPUT_RECORD_0, KEY_EVENT,
    KEY_EVENT_RECORD, KEY_EVENT_RECORD_0, LEFT_CTRL_PRESSED, STD_INPUT_HANDLE,
    SetConsoleCtrlHandler, WriteConsoleInputW,
};

use crate::Event;

type Waiter = SyncSender<io::Result<Event>>;

static WAITER: Mutex<Option<Waiter>> = Mutex::new(None);

pub(crate) struct Interrupts(());

impl Interrupts {
    pub(crate) fn catch() -> io::Result<Self> {
        // SAFETY: the handler may run on any thread, and no library is ever unloaded.
        match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(Self(())),
        }
    }

    pub(crate) fn send_to(&self, waiter: Waiter) {
        replace_waiter(Some(waiter));
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        // SAFETY: this only removes the handler that `catch` added.
        unsafe { SetConsoleCtrlHandler(Some(handle), 0) };
        replace_waiter(None);
    }
}

fn replace_waiter(waiter: Option<Waiter>) -> Option<Waiter> {
    std::mem::replace(&mut *WAITER.lock().ok()?, waiter)
}

/// Returns 0 if the frontend could not be told, and Windows then ends the process.
extern "system" fn handle(event: u32) -> i32 {
    let told = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT)
        && match replace_waiter(None) {
            Some(waiter) => waiter.send(Ok(Event::Closed)).is_ok(),
            None => type_ctrl_c(),
        };
    told.into()
}

/// The only way to wake a frontend that waits for key events.
fn type_ctrl_c() -> bool {
    let key = KEY_EVENT_RECORD {
        bKeyDown: 1,
        wRepeatCount: 1,
        wVirtualKeyCode: b'C'.into(),
        wVirtualScanCode: 0,
        uChar: KEY_EVENT_RECORD_0 { UnicodeChar: b'c'.into() },
        dwControlKeyState: LEFT_CTRL_PRESSED,
    };
    let record =
        INPUT_RECORD { EventType: KEY_EVENT as u16, Event: INPUT_RECORD_0 { KeyEvent: key } };
    // SAFETY: one whole record is passed, and a handle that is no console only makes it fail.
    unsafe { WriteConsoleInputW(GetStdHandle(STD_INPUT_HANDLE), &record, 1, &mut 0) != 0 }
}
