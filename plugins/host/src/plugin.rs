//! A checked table, and the safe calls through it.
#![allow(unsafe_code, reason = "this is the host's side of the boundary")]

use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::time::Duration;

use tilereel_plugin::abi::{self, Frame, RawInput, Table};
use tilereel_plugin::{Input, View, printable};

use crate::terminal::SavedModes;
use crate::{Error, Problem};

/// Every field from here on is optional, whichever release added it.
const SHORTEST_TABLE: usize = std::mem::offset_of!(Table, last_error);

/// A frontend that is loaded, and has not touched the terminal.
#[derive(Clone, Debug)]
pub struct Plugin {
    name: String,
    description: String,
    capabilities: u32,
    open: unsafe extern "C" fn(*mut *mut c_void) -> i32,
    present: unsafe extern "C" fn(*mut c_void, *const Frame) -> i32,
    poll: unsafe extern "C" fn(*mut c_void, i32, *mut RawInput) -> i32,
    close: unsafe extern "C" fn(*mut c_void),
    last_error: Option<unsafe extern "C" fn(*mut c_void) -> *const c_char>,
}

impl Plugin {
    pub(crate) fn built_in(entry: abi::Entry) -> Option<Self> {
        let given = entry();
        // Safe code may have put any pointer in the fields, but no capability can do harm.
        let mut original = given.original();
        if let Some(original) = &mut original {
            original.capabilities = given.capabilities;
        }
        // SAFETY: the table is as `Table::of` made it, or else unsafe code has vouched for it.
        unsafe { Self::from_table(original.as_ref().unwrap_or(given)) }.ok()
    }

    /// # Safety
    /// `table` is null, or starts with a version and a size that are true of it, and its strings
    /// and functions keep the ABI.
    pub(crate) unsafe fn from_table(table: *const Table) -> Result<Self, Problem> {
        if table.is_null() {
            return Err(Problem::BadTable("is missing"));
        }
        // SAFETY: tables of every version start with these two numbers.
        let [version, size] = unsafe { table.cast::<[u32; 2]>().read() };
        if version != abi::ABI_VERSION {
            return Err(Problem::WrongVersion(version));
        }
        if (size as usize) < SHORTEST_TABLE {
            return Err(Problem::BadTable("is too small"));
        }
        // SAFETY: the table is of our version, and has `size` bytes.
        let table = unsafe { abi::read_sized(table, size) };
        // SAFETY: its strings are null or end in a zero.
        let (name, description) = unsafe { (text(table.name), text(table.description)) };
        if !is_name(&name) {
            return Err(Problem::BadTable("has no name of letters, digits, - and _"));
        }
        Ok(Self {
            name,
            description,
            capabilities: table.capabilities,
            open: table.open.ok_or(Problem::BadTable("has no `open`"))?,
            present: table.present.ok_or(Problem::BadTable("has no `present`"))?,
            poll: table.poll.ok_or(Problem::BadTable("has no `poll`"))?,
            close: table.close.ok_or(Problem::BadTable("has no `close`"))?,
            last_error: table.last_error,
        })
    }

    /// What `--frontend` calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn description(&self) -> &str {
        &self.description
    }

    /// Whether it can show a game that moves on its own.
    pub fn real_time(&self) -> bool {
        self.capabilities & abi::REAL_TIME != 0
    }

    /// Whether its input comes from a window of its own, whatever standard input is.
    pub fn has_own_window(&self) -> bool {
        self.capabilities & abi::OWN_WINDOW != 0
    }

    /// Lets it take over the terminal.
    pub fn open(&self) -> Result<Instance, Error> {
        let modes = SavedModes::save();
        let mut handle = ptr::null_mut();
        // SAFETY: the table was checked, and `handle` is a place to write to.
        if unsafe { (self.open)(&mut handle) } != abi::OK {
            // SAFETY: after a failed `open`, the ABI asks for no handle.
            let error = unsafe { self.failure(ptr::null_mut()) };
            modes.restore();
            return Err(error);
        }
        Ok(Instance { plugin: self.clone(), handle: Some(handle), modes })
    }

    /// # Safety
    /// A call with `handle` has just failed.
    unsafe fn failure(&self, handle: *mut c_void) -> Error {
        // SAFETY: the frontend returns null, or a string that lasts until its next call.
        let reason = self.last_error.map(|last_error| unsafe { text(last_error(handle)) });
        let reason = reason.filter(|reason| !reason.is_empty());
        self.failed(reason.as_deref().unwrap_or("it gave no reason"))
    }

    fn failed(&self, reason: &str) -> Error {
        Error::Failed { name: self.name.clone(), reason: reason.trim_end_matches('.').into() }
    }
}

/// A frontend that has the terminal. Its first failure closes it, and so does dropping it.
pub struct Instance {
    plugin: Plugin,
    handle: Option<*mut c_void>,
    modes: SavedModes,
}

impl Instance {
    /// Shows `view` in place of the one before.
    pub fn present(&mut self, view: &View) -> Result<(), Error> {
        self.call(|plugin, handle| {
            // SAFETY: the handle is open, and the frame outlives the call.
            Frame::lend(view, plugin.capabilities, |frame| unsafe {
                (plugin.present)(handle, frame)
            })
        })
    }

    /// Waits for one input, for at most `timeout` rounded up to a millisecond. `None` may come
    /// sooner, so the caller keeps its own clock.
    pub fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        let ms = timeout.map_or(-1, |timeout| {
            i32::try_from(timeout.as_nanos().div_ceil(1_000_000)).unwrap_or(i32::MAX)
        });
        let mut input = RawInput::default();
        // SAFETY: the handle is open, and `input` outlives the call.
        self.call(|plugin, handle| unsafe { (plugin.poll)(handle, ms, &mut input) })?;
        // SAFETY: a line stays valid until the next call to the frontend.
        Ok(unsafe { input.get() })
    }

    fn call(&mut self, function: impl FnOnce(&Plugin, *mut c_void) -> i32) -> Result<(), Error> {
        let Some(handle) = self.handle else {
            return Err(self.plugin.failed("it is closed"));
        };
        if function(&self.plugin, handle) == abi::OK {
            return Ok(());
        }
        // SAFETY: that call has just failed.
        let error = unsafe { self.plugin.failure(handle) };
        self.close();
        self.modes.restore();
        Err(error)
    }

    fn close(&mut self) {
        if let Some(handle) = self.handle.take() {
            // SAFETY: the handle was open, and is now forgotten.
            unsafe { (self.plugin.close)(handle) };
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.close();
    }
}

/// Whether `text` can be a frontend's name. None can be taken for a path.
pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|part| part.is_alphanumeric() || "-_".contains(part))
}

/// A frontend's string as one printable line.
///
/// # Safety
/// `string` is null, or ends in a zero.
unsafe fn text(string: *const c_char) -> String {
    if string.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for the zero.
    let string = unsafe { CStr::from_ptr(string) }.to_string_lossy();
    printable(&string.split_whitespace().collect::<Vec<_>>().join(" "))
}
