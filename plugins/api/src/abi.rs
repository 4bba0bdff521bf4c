//! The C ABI. `include/tilereel.h` declares the same, and states every field's contract.
//!
//! Only a host needs this module: [`export_frontend!`](crate::export_frontend) writes a frontend's
//! side of it.
#![allow(missing_docs, reason = "the header documents each constant and field once")]

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use crate::{Input, Key, Stroke, View};

pub const ABI_VERSION: u32 = 1;

pub const OK: i32 = 0;
pub const FAILED: i32 = -1;

pub const REAL_TIME: u32 = 1;
pub const WANTS_TEXT: u32 = 2;
pub const WANTS_VIEW: u32 = 4;
pub const OWN_WINDOW: u32 = 8;

pub const INPUT_NONE: u32 = 0;
pub const INPUT_KEY: u32 = 1;
pub const INPUT_LINE: u32 = 2;
pub const INPUT_RESIZE: u32 = 3;
pub const INPUT_FOCUS_LOST: u32 = 4;
pub const INPUT_RELEASES_REPORTED: u32 = 5;
pub const INPUT_PIPED: u32 = 6;
pub const INPUT_ENDED: u32 = 7;
pub const INPUT_CLOSED: u32 = 8;

pub const STROKE_PRESS: u32 = 0;
pub const STROKE_REPEAT: u32 = 1;
pub const STROKE_RELEASE: u32 = 2;

pub const KEY_UP: u32 = 0x11_0000;
pub const KEY_DOWN: u32 = 0x11_0001;
pub const KEY_LEFT: u32 = 0x11_0002;
pub const KEY_RIGHT: u32 = 0x11_0003;
pub const KEY_ENTER: u32 = 0x11_0004;
pub const KEY_ESCAPE: u32 = 0x11_0005;
pub const KEY_BACKSPACE: u32 = 0x11_0006;
pub const KEY_TAB: u32 = 0x11_0007;
pub const KEY_DELETE: u32 = 0x11_0008;
pub const KEY_HOME: u32 = 0x11_0009;
pub const KEY_END: u32 = 0x11_000A;
pub const KEY_PAGE_UP: u32 = 0x11_000B;
pub const KEY_PAGE_DOWN: u32 = 0x11_000C;
pub const KEY_SHIFT: u32 = 0x11_000D;

const NAMED_KEYS: [(u32, Key); 14] = [
    (KEY_UP, Key::Up),
    (KEY_DOWN, Key::Down),
    (KEY_LEFT, Key::Left),
    (KEY_RIGHT, Key::Right),
    (KEY_ENTER, Key::Enter),
    (KEY_ESCAPE, Key::Escape),
    (KEY_BACKSPACE, Key::Backspace),
    (KEY_TAB, Key::Tab),
    (KEY_DELETE, Key::Delete),
    (KEY_HOME, Key::Home),
    (KEY_END, Key::End),
    (KEY_PAGE_UP, Key::PageUp),
    (KEY_PAGE_DOWN, Key::PageDown),
    (KEY_SHIFT, Key::Shift),
];

/// The function that [`export_frontend!`](crate::export_frontend) defines.
pub type Entry = extern "C" fn() -> &'static Table;

/// `tilereel_table`. Safe code can make one with [`Table::of`] and then change its fields, so a
/// reference to one does not show that its pointers are valid.
#[repr(C)]
#[derive(Debug)]
#[non_exhaustive]
pub struct Table {
    pub abi_version: u32,
    pub size: u32,
    pub name: *const c_char,
    pub description: *const c_char,
    pub capabilities: u32,
    pub open: Option<unsafe extern "C" fn(*mut *mut c_void) -> i32>,
    pub present: Option<unsafe extern "C" fn(*mut c_void, *const Frame) -> i32>,
    pub poll: Option<unsafe extern "C" fn(*mut c_void, i32, *mut RawInput) -> i32>,
    pub close: Option<unsafe extern "C" fn(*mut c_void)>,
    pub last_error: Option<unsafe extern "C" fn(*mut c_void) -> *const c_char>,
    /// Makes this table anew. It is the header's `reserved`, which C leaves null.
    pub(crate) remake: Option<extern "C" fn() -> Table>,
}

// SAFETY: sharing a table lets no thread write to it, and its pointers need `unsafe` to follow.
#[allow(unsafe_code, reason = "a table holds pointers, and lives in a static")]
unsafe impl Sync for Table {}

/// Copies a struct that the other side of the boundary may know as shorter or as longer. Fields
/// that it lacks are zero, and those that only it has are left out.
///
/// # Safety
/// `T` is a struct of this module, and `size` bytes of it can be read at `from`.
#[doc(hidden)]
#[allow(unsafe_code, reason = "the struct is the other side's")]
pub unsafe fn read_sized<T>(from: *const T, size: u32) -> T {
    // A wrong size must not yield half a pointer.
    let whole = (size as usize).min(size_of::<T>()) / align_of::<T>() * align_of::<T>();
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: both sides have that many bytes, and zero is valid for every field of these structs.
    unsafe {
        ptr::copy_nonoverlapping(from.cast::<u8>(), copy.as_mut_ptr().cast(), whole);
        copy.assume_init()
    }
}

/// `tilereel_frame`.
#[repr(C)]
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame {
    pub size: u32,
    pub view: *const u8,
    pub view_length: usize,
    pub text: *const c_char,
    pub text_length: usize,
}

impl Frame {
    /// Lends `present` a frame with the forms of `view` that `capabilities` ask for.
    pub fn lend<T>(view: &View, capabilities: u32, present: impl FnOnce(&Self) -> T) -> T {
        let mut encoded = Vec::new();
        if capabilities & WANTS_VIEW != 0 {
            encoded = rmp_serde::to_vec_named(view).expect("a view is plain data");
        }
        let mut text = if capabilities & WANTS_TEXT != 0 { view.to_text() } else { String::new() };
        let text_length = text.len();
        text.push('\0');
        present(&Self {
            size: size_of::<Self>() as u32,
            view: encoded.as_ptr(),
            view_length: encoded.len(),
            text: text.as_ptr().cast(),
            text_length,
        })
    }
}

/// `tilereel_input`.
#[repr(C)]
#[derive(Debug)]
#[non_exhaustive]
pub struct RawInput {
    pub size: u32,
    pub kind: u32,
    pub key: u32,
    pub stroke: u32,
    pub columns: u16,
    pub rows: u16,
    pub fits: u32,
    pub line: *const c_char,
    pub line_length: usize,
}

impl Default for RawInput {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            kind: INPUT_NONE,
            key: 0,
            stroke: STROKE_PRESS,
            columns: 0,
            rows: 0,
            fits: 0,
            line: ptr::null(),
            line_length: 0,
        }
    }
}

impl RawInput {
    /// Fills in the fields that say `input`, borrowing its line if it is one.
    pub(crate) fn set(&mut self, input: &Input) {
        self.kind = match *input {
            Input::Key(key, stroke) => {
                self.key = match key {
                    Key::Char(character) => character.into(),
                    _ => NAMED_KEYS.iter().find(|named| named.1 == key).map_or(0, |named| named.0),
                };
                self.stroke = match stroke {
                    Stroke::Press => STROKE_PRESS,
                    Stroke::Repeat => STROKE_REPEAT,
                    Stroke::Release => STROKE_RELEASE,
                };
                INPUT_KEY
            }
            Input::Line(ref line) => {
                (self.line, self.line_length) = (line.as_ptr().cast(), line.len());
                INPUT_LINE
            }
            Input::Resize { columns, rows, fits } => {
                (self.columns, self.rows, self.fits) = (columns, rows, fits.into());
                INPUT_RESIZE
            }
            Input::FocusLost => INPUT_FOCUS_LOST,
            Input::ReleasesReported => INPUT_RELEASES_REPORTED,
            Input::Piped => INPUT_PIPED,
            Input::Ended => INPUT_ENDED,
            Input::Closed => INPUT_CLOSED,
        };
    }

    /// What the fields say, made printable. A kind, key or stroke that is not known says nothing.
    ///
    /// # Safety
    /// If the kind is a line, `line` must be null or point to `line_length` bytes.
    #[allow(unsafe_code, reason = "a line is borrowed from the frontend")]
    pub unsafe fn get(&self) -> Option<Input> {
        Some(match self.kind {
            INPUT_KEY => Input::Key(self.key()?, self.stroke()?),
            INPUT_LINE if self.line.is_null() => Input::Line(String::new()),
            INPUT_LINE => {
                // SAFETY: the caller vouches for the bytes.
                let line =
                    unsafe { std::slice::from_raw_parts(self.line.cast(), self.line_length) };
                Input::Line(crate::printable(String::from_utf8_lossy(line).trim()))
            }
            INPUT_RESIZE => {
                Input::Resize { columns: self.columns, rows: self.rows, fits: self.fits != 0 }
            }
            INPUT_FOCUS_LOST => Input::FocusLost,
            INPUT_RELEASES_REPORTED => Input::ReleasesReported,
            INPUT_PIPED => Input::Piped,
            INPUT_ENDED => Input::Ended,
            INPUT_CLOSED => Input::Closed,
            _ => return None,
        })
    }

    fn key(&self) -> Option<Key> {
        match char::from_u32(self.key) {
            Some(typed) => crate::printable::is_printable(typed).then_some(Key::Char(typed)),
            None => NAMED_KEYS.iter().find(|named| named.0 == self.key).map(|named| named.1),
        }
    }

    fn stroke(&self) -> Option<Stroke> {
        match self.stroke {
            STROKE_PRESS => Some(Stroke::Press),
            STROKE_REPEAT => Some(Stroke::Repeat),
            STROKE_RELEASE => Some(Stroke::Release),
            _ => None,
        }
    }
}
