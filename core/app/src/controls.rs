//! What the player can ask for, and the keys and words that ask for it.

use std::borrow::Cow;

use tilereel_plugin::{Action, Key};

use crate::keys;

/// What a key or a word means on a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// A move of the game, by its character in the log.
    Move(u8),
    Hint,
    Save,
    End,
    Pause,
    Restart,
    /// Moves the highlight by so many rows, or a replay by so many moves.
    Step(isize),
    /// Changes a value, a page or a speed.
    Adjust(isize),
    /// Moves a replay by a share of its length.
    Seek(isize),
    /// Goes to the next or the previous mistake.
    Mistake(isize),
    Select,
    Toggle,
    Reset,
    Rename,
    Delete,
    Export,
    Compact,
    Filter,
    Watch,
    Review,
    Retry,
    Analyse,
    Drill,
    Edit,
    Type,
    Scores,
    Fork,
    Yes,
    No,
    Help,
    Back,
}

impl Command {
    pub(crate) const UNDO: Self = Self::Move(tilereel_engine::Move::UNDO);

    /// Whether a visitor to a referee's machine may give it. What is not listed may need a store of
    /// games, or search for as long as it likes.
    pub(crate) fn is_for_visitors(self) -> bool {
        use Command::*;
        matches!(self, Move(_)) && self != Self::UNDO
            || matches!(self, End | Pause | Restart | Watch | Scores)
            || matches!(self, Step(_) | Adjust(_) | Seek(_) | Select | Toggle | Reset)
            || matches!(self, Yes | No | Help | Back)
    }
}

/// A command as it is on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    pub(crate) command: Command,
    /// Its word in a typed line and in the settings file.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) keys: Cow<'static, [Key]>,
}

/// A game's keys as they are at first. The player can change them.
#[derive(Debug)]
pub struct Layout {
    /// Its name in the settings.
    pub name: &'static str,
    /// Its controls in groups, the most important first.
    pub controls: &'static [&'static [Control]],
}

impl Layout {
    /// The word for a move.
    pub(crate) fn word(&self, code: u8) -> &'static str {
        let mut controls = self.controls.iter().copied().flatten();
        controls.find(|control| control.command == Command::Move(code)).map_or("?", |it| it.name)
    }
}

/// A [`Control`], with its keys as characters or as names of [`Key`].
macro_rules! control {
    ($command:expr, $name:literal, $label:literal, [$($key:tt),*], $help:literal) => {
        $crate::controls::Control {
            command: $command,
            name: $name,
            label: $label,
            help: $help,
            keys: std::borrow::Cow::Borrowed(&[$($crate::controls::control!(@key $key)),*]),
        }
    };
    (@key $letter:literal) => { tilereel_plugin::Key::Char($letter) };
    (@key $name:ident) => { tilereel_plugin::Key::$name };
}
pub(crate) use control;

pub(crate) const HELP: Control = control!(Command::Help, "help", "help", ['?'], "Show these keys");
pub(crate) const BACK: Control = control!(Command::Back, "back", "back", [Escape, 'q'], "Go back");
pub(crate) const END: Control =
    control!(Command::End, "end", "end", ['x'], "End the game, after asking");
pub(crate) const LEAVE: Control =
    control!(Command::Back, "leave", "leave", [Escape, 'q'], "Leave, to continue later");
pub(crate) const RESTART: Control = control!(
    Command::Restart,
    "restart",
    "restart",
    ['r'],
    "Start again; after two minutes, this one is kept"
);
pub(crate) const CONTINUE: Control =
    control!(Command::Select, "continue", "continue", [Enter], "Go on with the game");
pub(crate) const WATCH: Control =
    control!(Command::Watch, "watch", "watch", [Enter, 'v'], "Watch the game");
pub(crate) const REVIEW: Control =
    control!(Command::Review, "review", "review", ['g'], "Have the game graded");
pub(crate) const ANALYSE: Control =
    control!(Command::Analyse, "analyse", "analyse", ['a'], "Show the chances, and try moves");
pub(crate) const DRILL: Control =
    control!(Command::Drill, "drill", "drill", ['d'], "Play on from here with new tiles");

pub(crate) const YES_OR_NO: [Control; 2] = [
    control!(Command::Yes, "yes", "yes", ['y', Enter], "Yes"),
    control!(Command::No, "no", "no", ['n', Escape], "No"),
];

/// For what cannot be undone. Enter is no answer, so that pressing it twice does no harm.
pub(crate) const CONFIRMING: [Control; 2] = [
    control!(Command::Yes, "yes", "yes", ['y'], "Yes"),
    control!(Command::No, "no", "no", ['n', Escape], "No"),
];

/// The controls of a prompt for text, whose letters are typed rather than bound.
pub(crate) const TYPING: [Control; 2] = [
    control!(Command::Yes, "ok", "done", [Enter], "Take this answer"),
    control!(Command::No, "cancel", "skip", [Escape], "Leave it as it was"),
];

pub(crate) const CHOOSING: [Control; 2] = [
    control!(Command::Step(-1), "up", "choose", [Up, 'w', 'k'], "Highlight the one above"),
    control!(Command::Step(1), "down", "choose", [Down, 's', 'j'], "Highlight the one below"),
];

pub(crate) const ADJUSTING: [Control; 2] = [
    control!(Command::Adjust(-1), "left", "change", [Left, 'a', 'h'], "The previous value"),
    control!(Command::Adjust(1), "right", "change", [Right, 'd', 'l'], "The next value"),
];

pub(crate) const SPEED: [Control; 2] = [
    control!(Command::Adjust(1), "faster", "speed", [Up, '+', '='], "Twice as fast"),
    control!(Command::Adjust(-1), "slower", "speed", [Down, '-'], "Half as fast"),
];

pub(crate) const PAGING: [Control; 2] = [
    control!(Command::Step(-10), "pageup", "page", [PageUp], "Ten rows up"),
    control!(Command::Step(10), "pagedown", "page", [PageDown], "Ten rows down"),
];

impl Control {
    /// Ending, leaving and help, which every game of turns has.
    pub const OF_ANY_GAME: &[Self] = &[END, LEAVE, HELP];

    /// The control of the move `code`, which goes by `word`.
    pub const fn of_move(
        code: u8,
        word: &'static str,
        keys: &'static [Key],
        help: &'static str,
    ) -> Self {
        Self {
            command: Command::Move(code),
            name: word,
            label: word,
            help,
            keys: Cow::Borrowed(keys),
        }
    }

    pub(crate) fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// The same control without any key that one of `others` has.
    pub(crate) fn giving_way_to(mut self, others: &[Self]) -> Self {
        self.keys.to_mut().retain(|key| others.iter().all(|other| !other.keys.contains(key)));
        self
    }

    pub(crate) fn action(&self) -> Action {
        Action::new(self.name, self.label, keys::names(&self.keys)).with_help(self.help)
    }
}

/// `first`, and then `others` without the keys of those.
pub(crate) fn in_front_of(first: &[Control], others: Vec<Control>) -> Vec<Control> {
    first
        .iter()
        .cloned()
        .chain(others.into_iter().map(|other| other.giving_way_to(first)))
        .collect()
}

/// The command that `key` gives among `controls`.
pub(crate) fn for_key(controls: &[Control], key: Key) -> Option<Command> {
    let key = keys::without_case(key);
    controls.iter().find(|control| control.keys.contains(&key)).map(|control| control.command)
}

/// The command that a word gives among `controls`. The word is already bare.
pub(crate) fn for_word(controls: &[Control], word: &str) -> Option<Command> {
    // People say diagonals either way round.
    let turned =
        ["up", "down"].iter().find_map(|way| Some(format!("{}{way}", word.strip_prefix(way)?)));
    let named = |name: &str| controls.iter().find(|control| control.name == name);
    let going_back = || controls.iter().find(|control| control.command == Command::Back);
    let control = named(word).or_else(|| named(&turned?));
    let control = control.or_else(|| going_back().filter(|_| matches!(word, "back" | "leave")));
    control.map(|control| control.command)
}

/// The name of the first key that gives `command`.
pub(crate) fn key_for(controls: &[Control], command: Command) -> String {
    let control = controls.iter().find(|control| control.command == command);
    control.and_then(|control| control.keys.first()).copied().map(keys::name).unwrap_or_default()
}

/// `index` moved by `step` among `count` places. A single step wraps around.
pub(crate) fn stepped(index: usize, step: isize, count: usize) -> usize {
    match count {
        0 => 0,
        _ if step.abs() == 1 => (index + count).saturating_add_signed(step) % count,
        _ => index.saturating_add_signed(step).min(count - 1),
    }
}
