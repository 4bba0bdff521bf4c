//! What comes in from a frontend.

/// One thing that the player or the terminal did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down, repeated or came up.
    Key(Key, Stroke),
    /// A typed line: an action's name, a menu item's name, a row's number or a prompt's answer.
    /// For a pointer, `highlight N` moves the highlight to that item or row, from 1, and `seek N`
    /// moves a seekable progress bar.
    Line(String),
    /// The window's size changed, or whether the view fits in it did.
    Resize {
        /// Width in characters.
        columns: u16,
        /// Height in characters.
        rows: u16,
        /// False while the frontend shows "too small" in place of the view.
        fits: bool,
    },
    /// The player is looking elsewhere, or the process is about to be stopped.
    FocusLost,
    /// From now on every key press is followed by its release.
    ReleasesReported,
    /// Input is a pipe or a file, so nobody needs time to react. Sent before any key.
    Piped,
    /// No more input will come, but views can still be shown. Sent once.
    Ended,
    /// Leave now: Ctrl-C, a signal, or the terminal is gone.
    Closed,
}

/// A key, by what it means rather than where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its key")]
pub enum Key {
    /// The character as typed, Shift and Caps Lock applied. Number pad digits are digits.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Backspace,
    Tab,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    /// Either Shift key, where the terminal reports it as a key of its own.
    Shift,
}

/// What happened to a key. A terminal that cannot tell sends only presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// It went down.
    Press,
    /// It is held, and the system repeats it.
    Repeat,
    /// It came up.
    Release,
}
