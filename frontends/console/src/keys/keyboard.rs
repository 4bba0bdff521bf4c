//! What a key means to the host, whichever kind of terminal reported it.

use std::collections::VecDeque;

use tilereel_plugin::{Input, Key, Stroke, View};

/// More keys than fingers. Most terminals report no releases, so the oldest are forgotten.
const MOST_HELD: usize = 16;

/// Something for the host, or for the frontend itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    /// To be passed on to the host.
    Input(Input),
    /// The window's size and contents can no longer be trusted, or Ctrl-L was pressed.
    Redraw,
    /// The process is asked to stop, as by Ctrl-Z.
    Suspend,
}

/// One thing that a terminal said.
pub(super) enum Report {
    Key(KeyEvent),
    /// A key whose release will not be reported.
    Tap(Key),
    /// Ctrl with this letter.
    Control(char),
    Pasted(char),
    Input(Input),
}

pub(super) struct KeyEvent {
    /// The same for a press and its release, whatever the modifiers did in between.
    pub(super) id: Key,
    /// The key as typed. A dead key types none.
    pub(super) key: Option<Key>,
    /// Its character on a Latin layout, unless AltGr or the like made it type something else.
    pub(super) latin: Option<char>,
    pub(super) chord: Chord,
    pub(super) stroke: Stroke,
}

/// The modifiers that are down, besides Shift and the locks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Chord {
    None,
    Control,
    Other,
}

/// Reports wait here, and get their meaning only when taken: the key before may open a prompt.
#[derive(Default)]
pub(super) struct Keyboard {
    pub(super) reports: VecDeque<Report>,
    /// The id of each key that is down, and what it meant when it was pressed.
    held: VecDeque<(Key, Key)>,
    host_expects_releases: bool,
    typing: bool,
    /// The characters outside ASCII that the view's actions list as their keys.
    bound: String,
}

impl Keyboard {
    pub(super) fn follow(&mut self, view: &View) {
        self.typing = view.prompt.as_ref().is_some_and(|prompt| prompt.typed.is_some());
        let keys = view.actions.iter().flat_map(|action| &action.keys);
        self.bound = keys.filter(|key| !key.is_ascii()).map(|key| key.to_lowercase()).collect();
    }

    pub(super) fn next_event(&mut self) -> Option<TerminalEvent> {
        loop {
            let input = match self.reports.pop_front()? {
                Report::Control('c') => Some(Input::Closed),
                Report::Control('l') => return Some(TerminalEvent::Redraw),
                Report::Control('z') => return Some(TerminalEvent::Suspend),
                Report::Control(_) => None,
                Report::Key(event) => self.key(event),
                Report::Tap(key) => Some(self.tap(key)),
                Report::Pasted(character) if self.typing => Some(self.tap(Key::Char(character))),
                Report::Pasted(_) => None,
                Report::Input(Input::ReleasesReported) if self.host_expects_releases => None,
                Report::Input(input) => Some(input),
            };
            if let Some(input) = input {
                self.host_expects_releases |= matches!(
                    input,
                    Input::ReleasesReported | Input::Key(_, Stroke::Repeat | Stroke::Release)
                );
                return Some(TerminalEvent::Input(input));
            }
        }
    }

    /// A host that waits for a release would repeat the key for ever, so it gets one at once.
    fn tap(&mut self, key: Key) -> Input {
        if self.host_expects_releases {
            self.reports.push_front(Report::Input(Input::Key(key, Stroke::Release)));
        }
        Input::Key(key, Stroke::Press)
    }

    /// A key repeats and is released only if its press was passed on, and as what it was then.
    fn key(&mut self, event: KeyEvent) -> Option<Input> {
        let place = self.held.iter().position(|(id, _)| *id == event.id);
        let key = match (event.stroke, event.chord) {
            (Stroke::Release, _) => self.held.remove(place?)?.1,
            (Stroke::Repeat, Chord::None) if event.id != Key::Shift => self.held[place?].1,
            (Stroke::Press, Chord::None) => {
                let key = self.meaning(&event)?;
                self.held.retain(|(id, _)| *id != event.id);
                self.held.truncate(MOST_HELD - 1);
                self.held.push_front((event.id, key));
                key
            }
            (Stroke::Press, Chord::Control) => {
                self.reports.push_front(Report::Control(event.latin?.to_ascii_lowercase()));
                return None;
            }
            _ => return None,
        };
        Some(Input::Key(key, event.stroke))
    }

    /// Outside a prompt, a letter that is not Latin and not bound stands for the key that it is on.
    fn meaning(&self, event: &KeyEvent) -> Option<Key> {
        match event.key? {
            Key::Shift if self.typing => None,
            Key::Char(typed) if !self.typing && !typed.is_ascii() && !self.is_bound(typed) => {
                Some(Key::Char(event.latin.unwrap_or(typed)))
            }
            key => Some(key),
        }
    }

    fn is_bound(&self, typed: char) -> bool {
        typed.to_lowercase().all(|letter| self.bound.contains(letter))
    }
}
