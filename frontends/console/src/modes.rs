//! The escape sequences that set a terminal's modes, and those that put them back.

/// Asks which kitty flags are in force, and then for the device attributes. Nearly every terminal
/// answers the second, and all answer in order, so nothing that it sent earlier is still to come.
pub const QUERY: &str = "\x1b[?u\x1b[c";

/// How much of a terminal a frontend takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modes {
    pub(crate) reports: bool,
    pub(crate) full_screen: bool,
    /// Terminals turn the wheel into arrows on the alternate screen. In those that have no mode
    /// 1007 to stop that, such as kitty and tmux, only mouse reports keep the wheel from playing.
    mouse: bool,
}

impl Modes {
    /// Single keys, and no escape sequence at all.
    pub const PLAIN: Self = Self { reports: false, full_screen: false, mouse: false };

    /// Reports of keys, focus and pastes, on the main screen. `variable` gives the terminal's
    /// environment.
    pub fn inline(variable: impl Fn(&str) -> Option<String>) -> Self {
        // tmux itself runs on the alternate screen.
        Self { reports: true, full_screen: false, mouse: variable("TMUX").is_some() }
    }

    /// Those reports on the alternate screen, with no cursor and no wrapping at the last column.
    pub fn full_screen(variable: impl Fn(&str) -> Option<String>) -> Self {
        let named_screen = variable("TERM").is_some_and(|term| term.starts_with("screen"));
        let in_gnu_screen = variable("STY").is_some() || named_screen && variable("TMUX").is_none();
        // While mouse reports are on, GNU screen holds the Esc key back until the next key.
        Self { reports: true, full_screen: true, mouse: !in_gnu_screen }
    }

    /// What to send before the first frame, and what to send last of all.
    ///
    /// A terminal that cannot save and restore mode 1007 is left with it on. The screen is erased
    /// before it is left, for a terminal that has only one.
    pub fn screen(self) -> (&'static str, &'static str) {
        if !self.full_screen {
            return ("", "");
        }
        (
            "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1007s\x1b[?1007l",
            "\x1b[?1007h\x1b[?1007r\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l",
        )
    }

    /// What starts and what stops the reports of the mouse, focus, pastes and kitty's keys. Both
    /// belong between those of [`screen`](Self::screen), since each screen has its own kitty flags.
    pub fn reports(self) -> (&'static str, &'static str) {
        match (self.reports, self.mouse) {
            (false, _) => ("", ""),
            (true, false) => ("\x1b[?1004h\x1b[?2004h\x1b[>31u", "\x1b[<u\x1b[?2004l\x1b[?1004l"),
            (true, true) => (
                "\x1b[?1000h\x1b[?1006h\x1b[?1004h\x1b[?2004h\x1b[>31u",
                "\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1000l",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_is_reported_where_the_wheel_would_play_except_in_gnu_screen() {
        for (term, multiplexer, inline, full_screen) in [
            ("xterm-kitty", "", false, true),
            ("screen", "TMUX", true, true),
            ("screen.xterm-256color", "", false, false),
            ("xterm-256color", "STY", false, false),
        ] {
            let variable =
                |name: &str| (name == "TERM" || name == multiplexer).then(|| term.into());
            let asks = |modes: Modes| modes.reports().0.contains("?1000h");
            let asked = (asks(Modes::inline(variable)), asks(Modes::full_screen(variable)));
            assert_eq!(asked, (inline, full_screen), "{term} {multiplexer}");
        }
    }
}
