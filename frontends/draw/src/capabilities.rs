//! What a terminal can show.

use ratatui_core::buffer::CellWidth;

/// The colours and characters that a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// Its colours.
    pub depth: Depth,
    /// Its characters.
    pub charset: Charset,
}

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// Only its own two.
    None,
    /// Eight backgrounds, and text that is brighter when bold, as on the Linux console.
    Eight,
    /// The eight, and a bright form of each.
    Sixteen,
    /// xterm's 256.
    Indexed,
    /// Any.
    True,
}

/// Which characters a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    /// Nothing but ASCII.
    Ascii,
    /// Letters, and the few lines and signs that every console font has.
    Console,
    /// Any.
    Unicode,
}

impl Capabilities {
    /// What a terminal's environment promises. Asking the terminal would delay the first frame.
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        let is_set = |name| variable(name).is_some();
        let term = variable("TERM").unwrap_or_default().to_lowercase();
        let is_one_of = |names: &[&str]| names.iter().any(|name| term.starts_with(name));
        let is_before_unicode =
            is_one_of(&["dumb", "vt1", "vt2", "vt3", "vt4", "vt5", "ansi", "pcansi", "cons25"]);
        let is_console = is_one_of(&["linux", "screen.linux", "ansi", "pcansi", "cons25", "wsvt"]);
        // GNU screen passes on the variables of the terminal around it, but not its true colour.
        let is_screen = is_set("STY") || is_one_of(&["screen"]) && !is_set("TMUX");
        let is_true = matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || ["direct", "kitty", "alacritty", "ghostty", "foot", "wezterm"]
                .iter()
                .any(|name| term.contains(name))
            || cfg!(windows) && term.is_empty();
        let is_mono = term.ends_with("-m") || term.ends_with("-mono");

        let depth = if is_set("NO_COLOR") || is_mono || is_before_unicode && !is_console {
            Depth::None
        } else if is_console {
            Depth::Eight
        } else if is_true && !is_screen {
            Depth::True
        } else if is_true || term.contains("256") || is_set("XTERM_VERSION") {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };

        // Containers and remote shells often name no locale, on terminals that have UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 =
            locale.is_none_or(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        let charset = if is_before_unicode || !is_utf8 {
            Charset::Ascii
        } else if is_console {
            Charset::Console
        } else {
            Charset::Unicode
        };
        Self { depth, charset }
    }
}

impl Charset {
    /// What is shown for `text`, which has no control character, in as many columns.
    pub fn text(self, text: &str) -> String {
        let mut shown = String::new();
        for character in text.chars() {
            let substitute = self.substitute(character);
            let width = || character.encode_utf8(&mut [0; 4]).cell_width();
            let count = if substitute == character { 1 } else { width() };
            shown.extend((0..count).map(|_| substitute));
        }
        shown
    }

    pub(crate) fn substitute(self, character: char) -> char {
        match (self, character) {
            (Self::Unicode, _) => character,
            (Self::Console, '╭') => '┌',
            (Self::Console, '╮') => '┐',
            (Self::Console, '╰') => '└',
            (Self::Console, '╯') => '┘',
            (Self::Console, '▄'..='▇') => '█',
            (Self::Console, _) if "─│├┤┬┴┼█░▒·•←↑→↓".contains(character) => {
                character
            }
            (Self::Console, _) => ascii_sign(character),
            (Self::Ascii, _) if ascii_sign(character).is_ascii() => ascii_sign(character),
            (Self::Ascii, _) => '?',
        }
    }
}

/// What stands for a line, block or sign in ASCII. Letters stay as they are.
pub(crate) fn ascii_sign(character: char) -> char {
    match character {
        '─' | '–' | '—' | '−' => '-',
        '━' => '=',
        '│' | '┃' | '▐' | '▌' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '▁'..='▃' | '▏' => '_',
        '░' => ':',
        '▒' => '%',
        '\u{2580}'..='\u{259f}' => '#',
        '·' => '.',
        '…' => '~',
        '×' => 'x',
        '•' | '●' | '◆' | '★' => '*',
        '←' | '‹' | '◀' => '<',
        '→' | '›' | '▶' | '▸' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↖' | '↘' => '\\',
        '↗' | '↙' => '/',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    }
}
