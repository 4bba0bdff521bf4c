//! A [`Frontend`] behind the C ABI. No panic gets past this file.
#![allow(unsafe_code, reason = "this is the plugin's side of the boundary")]

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::sync::Once;
use std::time::Duration;

use crate::abi::{self, Frame, RawInput, Table};
use crate::{Error, Frontend, Input};

/// Exports a [`Frontend`] from a `cdylib` through the entry function of the given name.
///
/// The host looks for `tilereel_frontend`. If the frontend panics, it is dropped, so that it gives
/// the terminal back, and the host reports the panic's message as an error.
#[macro_export]
macro_rules! export_frontend {
    ($frontend:ty, $entry:ident) => {
        /// The table through which tilereel drives this frontend.
        #[allow(unsafe_code, reason = "the host finds the entry by its name")]
        #[unsafe(no_mangle)]
        pub extern "C" fn $entry() -> &'static $crate::abi::Table {
            static TABLE: $crate::abi::Table = $crate::abi::Table::of::<$frontend>();
            &TABLE
        }
    };
}

impl Table {
    /// The table that drives `F`.
    pub const fn of<F: Frontend>() -> Self {
        Self {
            abi_version: abi::ABI_VERSION,
            size: size_of::<Self>() as u32,
            name: F::NAME.as_ptr(),
            description: F::DESCRIPTION.as_ptr(),
            capabilities: abi::WANTS_VIEW
                | if F::REAL_TIME { abi::REAL_TIME } else { 0 }
                | if F::OWN_WINDOW { abi::OWN_WINDOW } else { 0 },
            open: Some(open::<F>),
            present: Some(present::<F>),
            poll: Some(poll::<F>),
            close: Some(close::<F>),
            last_error: Some(last_error),
            remake: Some(remake::<F>),
        }
    }

    /// This table as [`Table::of`] made it, whatever has been written to its fields since. Gives
    /// `None` for a table that came from C, which safe code can neither make nor change.
    #[doc(hidden)]
    pub fn original(&self) -> Option<Self> {
        self.remake.map(|remake| remake())
    }
}

extern "C" fn remake<F: Frontend>() -> Table {
    Table::of::<F>()
}

/// What a handle points to.
struct Instance<F> {
    /// Gone after a failure.
    frontend: Option<F>,
    /// Keeps a line's bytes alive while the host reads them.
    polled: Option<Input>,
}

impl<F> Instance<F> {
    fn call(
        &mut self,
        method: impl FnOnce(&mut F, &mut Option<Input>) -> Result<(), Error>,
    ) -> i32 {
        let status = guard(|| {
            method(self.frontend.as_mut().ok_or("it has already failed")?, &mut self.polled)
        });
        if status != abi::OK {
            // Not during the unwinding, where a second panic would abort.
            let _ = catch(|| self.frontend = None);
        }
        status
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    #[allow(clippy::missing_const_for_thread_local, reason = "misfires on windows-gnu")]
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    #[allow(clippy::missing_const_for_thread_local, reason = "misfires on windows-gnu")]
    static PANICKED_AT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Turns an error or a panic in `work` into a status, and keeps its message for `last_error`.
fn guard(work: impl FnOnce() -> Result<(), Error>) -> i32 {
    let Err(message) = catch(|| work().map_err(|error| error.to_string())).flatten() else {
        return abi::OK;
    };
    LAST_ERROR.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
    abi::FAILED
}

fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // The usual hook would print into a screen that is about to vanish.
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match panic.location() {
            Some(place) if CATCHING.get() => PANICKED_AT.set(Some(format!(" at {place}"))),
            _ => usual(panic),
        }));
    });
    CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(false);
    outcome.map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref().copied()).unwrap_or("no message");
        format!("it panicked{}: {message}", PANICKED_AT.take().unwrap_or_default())
    })
}

unsafe extern "C" fn open<F: Frontend>(handle: *mut *mut c_void) -> i32 {
    guard(|| {
        let instance = Box::new(Instance { frontend: Some(F::open()?), polled: None });
        // SAFETY: the host passes a place for the handle.
        unsafe { *handle = Box::into_raw(instance).cast() };
        Ok(())
    })
}

unsafe extern "C" fn present<F: Frontend>(handle: *mut c_void, frame: *const Frame) -> i32 {
    // SAFETY: the handle came from `open`, and the host lends a frame and its bytes for this call.
    let (instance, view) = unsafe {
        let frame = abi::read_sized(frame, (*frame).size);
        let view = ptr::slice_from_raw_parts(frame.view, frame.view_length);
        let view = view.as_ref().unwrap_or_default();
        (&mut *handle.cast::<Instance<F>>(), view)
    };
    instance.call(|frontend, _| frontend.present(&rmp_serde::from_slice(view)?))
}

unsafe extern "C" fn poll<F: Frontend>(handle: *mut c_void, ms: i32, raw: *mut RawInput) -> i32 {
    // SAFETY: the handle came from `open`, and the host lends an input to fill in.
    let (instance, size) = unsafe { (&mut *handle.cast::<Instance<F>>(), (*raw).size) };
    let mut filled = RawInput { size, ..RawInput::default() };
    let status = instance.call(|frontend, polled| {
        *polled = frontend.poll(u64::try_from(ms).ok().map(Duration::from_millis))?;
        if let Some(input) = polled {
            filled.set(input);
        }
        Ok(())
    });
    let known_to_both = size_of::<RawInput>().min(size as usize);
    // SAFETY: the host's input has `size` bytes, however long ours is.
    unsafe {
        ptr::copy_nonoverlapping((&raw const filled).cast::<u8>(), raw.cast(), known_to_both)
    };
    status
}

unsafe extern "C" fn close<F: Frontend>(handle: *mut c_void) {
    // SAFETY: the handle came from `open`, and the host never uses it again.
    let instance = unsafe { Box::from_raw(handle.cast::<Instance<F>>()) };
    let _ = catch(|| drop(instance));
}

extern "C" fn last_error(_: *mut c_void) -> *const c_char {
    LAST_ERROR.with_borrow(|message| message.as_ptr())
}
