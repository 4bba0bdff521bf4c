//! The escape sequences that set a terminal's modes, and those that put them back.

/// Asks which kitty flags are in force, and then for the device attributes. Nearly every terminal
/// answers the second, and all answer in order, so nothing that it sent earlier is still to come.
pub const QUERY: &str = "\x1b[?u\x1b[c";

/// How much of a terminal a frontend takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modes {
    /// Single keys, and no escape sequence at all.
    Plain,
    /// Also reports of keys, focus and pastes, on the terminal's main screen.
    Inline,
    /// Also the alternate screen, with no cursor and no wrapping at the last column.
    FullScreen,
}

impl Modes {
    /// What to send before the first frame, and what to send last of all.
    ///
    /// Most terminals turn the wheel into arrows on the alternate screen, unless mode 1007 is off.
    /// Those that cannot save and restore that mode get it back on, which is how they start.
    /// The screen is erased before it is left, for a terminal that has only one.
    pub fn screen(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain | Self::Inline => ("", ""),
            Self::FullScreen => (
                "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1007s\x1b[?1007l",
                "\x1b[?1007h\x1b[?1007r\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l",
            ),
        }
    }

    /// What starts and what stops the reports of focus, pastes and kitty's keys. Both belong
    /// between those of [`screen`](Self::screen), since each screen has its own kitty flags.
    ///
    /// kitty and tmux do not know mode 1007. There, only mouse reports keep the wheel from playing.
    pub fn reports(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("", ""),
            Self::Inline => ("\x1b[?1004h\x1b[?2004h\x1b[>31u", "\x1b[<u\x1b[?2004l\x1b[?1004l"),
            Self::FullScreen => (
                "\x1b[?1000h\x1b[?1006h\x1b[?1004h\x1b[?2004h\x1b[>31u",
                "\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1000l",
            ),
        }
    }
}
