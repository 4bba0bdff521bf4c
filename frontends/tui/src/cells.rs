//! Drawing on a Windows console that has no escape sequences: a frame is one call, in 16 colours.

#![allow(unsafe_code, reason = "the console's calls are C functions")]

use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::{io, ptr};

use tilereel_draw::{Buffer, Cell, CellWidth, Color, Modifier};
use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_READ, FILE_SHARE_WRITE};
use windows_sys::Win32::System::Console::*;

const GREY: u8 = 7;
const WHITE: u8 = 15;

/// A screen of our own, which is shown until it is dropped.
pub(crate) struct Cells(OwnedHandle);

impl Cells {
    /// Gives `None` if the console follows escape sequences.
    pub(crate) fn if_needed() -> Option<Self> {
        let (access, sharing) = (GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE);
        // SAFETY: both pointers may be null, and the result is a new handle or the invalid one.
        let buffer = unsafe {
            let handle = CreateConsoleScreenBuffer(
                access,
                sharing,
                ptr::null(),
                CONSOLE_TEXTMODE_BUFFER,
                ptr::null(),
            );
            OwnedHandle::try_from(HandleOrInvalid::from_raw_handle(handle)).ok()?
        };
        let handle = buffer.as_raw_handle();
        // Wine accepts the mode and then prints the sequences, so only trying one tells.
        let probe = b"\x1b[m".map(u16::from);
        let mut info = CONSOLE_SCREEN_BUFFER_INFO::default();
        // SAFETY: the handle is open, and each pointer is to a live value of the stated size.
        let is_shown = unsafe {
            SetConsoleMode(handle, ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            WriteConsoleW(handle, probe.as_ptr(), probe.len() as u32, &mut 0, ptr::null());
            GetConsoleScreenBufferInfo(handle, &mut info);
            SetConsoleCursorInfo(handle, &CONSOLE_CURSOR_INFO { dwSize: 1, bVisible: 0 });
            info.dwCursorPosition.X != 0 && SetConsoleActiveScreenBuffer(handle) != 0
        };
        is_shown.then(|| Self(buffer))
    }

    pub(crate) fn show(&self, buffer: &Buffer) -> io::Result<()> {
        let cells = &buffer.content;
        let cells: Vec<CHAR_INFO> = (0..cells.len()).map(|index| cell(cells, index)).collect();
        let size = COORD { X: buffer.area.width as i16, Y: buffer.area.height as i16 };
        let mut region = SMALL_RECT { Left: 0, Top: 0, Right: size.X - 1, Bottom: size.Y - 1 };
        // SAFETY: the handle is open, and `cells` has one entry for each place in `size`.
        let written = unsafe {
            WriteConsoleOutputW(
                self.0.as_raw_handle(),
                cells.as_ptr(),
                size,
                COORD::default(),
                &mut region,
            )
        };
        if written == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

impl Drop for Cells {
    fn drop(&mut self) {
        let (handle, all) = (self.0.as_raw_handle(), i32::MAX.unsigned_abs());
        // SAFETY: both handles are open, and the counts are written to live values.
        unsafe {
            // Wine leaves this screen's picture behind the other one.
            FillConsoleOutputCharacterW(handle, b' '.into(), all, COORD::default(), &mut 0);
            FillConsoleOutputAttribute(handle, GREY.into(), all, COORD::default(), &mut 0);
            SetConsoleActiveScreenBuffer(io::stdout().as_raw_handle());
        }
    }
}

fn cell(cells: &[Cell], index: usize) -> CHAR_INFO {
    let (cell, half) = match cells[..index].last() {
        Some(left) if left.cell_width() > 1 => (left, COMMON_LVB_TRAILING_BYTE),
        _ if cells[index].cell_width() > 1 => (&cells[index], COMMON_LVB_LEADING_BYTE),
        _ => (&cells[index], 0),
    };
    let (ink, paper) = (attribute(cell.fg, WHITE), attribute(cell.bg, 0));
    let is_reversed = cell.modifier.contains(Modifier::REVERSED);
    let colours = if is_reversed { ink << 4 | paper } else { paper << 4 | ink };
    let unit = cell.symbol().chars().next().and_then(|first| u16::try_from(first).ok());
    CHAR_INFO {
        Char: CHAR_INFO_0 { UnicodeChar: unit.unwrap_or(0xfffd) },
        Attributes: colours | half,
    }
}

/// The console has red and blue the other way round.
fn attribute(colour: Color, usual: u8) -> u16 {
    let index = if let Color::Indexed(index @ ..16) = colour { index } else { usual };
    // Wine loses the background behind grey, which it takes for the terminal's own ink.
    let index = if index == GREY { WHITE } else { index };
    u16::from(index & 0b1010 | (index & 1) << 2 | index >> 2 & 1)
}
