//! The list of keys at the foot of the screen.

use ratatui_core::layout::Rect;
use tilereel_plugin::Action;

use crate::area::{Area, length};
use crate::painter::Painter;
use crate::text;

const GAP: u16 = 2;
/// Keys that people know as a set, in the order in which they say them.
const ARROWS: [&str; 4] = ["Left", "Up", "Down", "Right"];
const LETTER_SETS: [&str; 6] = ["WASD", "ZQSD", "HJKL", "QEZC", "YUBN", "12346789"];

/// Neighbouring actions that share a label.
struct Entry<'a> {
    keys: String,
    label: &'a str,
    is_help: bool,
}

impl Entry<'_> {
    fn width(&self) -> u16 {
        text::width(&self.keys) + 1 + text::width(self.label)
    }
}

fn key_name(key: &str, ascii: bool) -> &str {
    match ARROWS.iter().position(|&arrow| arrow == key) {
        Some(index) if !ascii => ["←", "↑", "↓", "→"][index],
        _ => key,
    }
}

/// The keys of a group in few words, such as `←↑↓→ WASD HJKL`.
fn keys(group: &[Action], ascii: bool) -> String {
    let has = |key: &str| group.iter().any(|action| action.keys.iter().any(|own| own == key));
    let mut words = Vec::new();
    let mut named: Vec<&str> = Vec::new();
    if ARROWS.into_iter().all(has) {
        words.push(if ascii { "Arrows" } else { "←↑↓→" }.to_owned());
        named.extend(ARROWS);
    }
    for set in LETTER_SETS {
        let letters = || (0..set.len()).map(|index| &set[index..=index]);
        if letters().all(|letter| has(letter) && !named.contains(&letter)) {
            words.push(if set.starts_with('1') { "1-9" } else { set }.to_owned());
            named.extend(letters());
        }
    }
    let unnamed = group.iter().filter(|action| !action.keys.iter().any(|k| named.contains(&&**k)));
    let usual: Vec<_> = unnamed.filter_map(|action| action.keys.first()).collect();
    let usual: Vec<_> = usual.into_iter().map(|key| key_name(key, ascii)).collect();
    if !usual.is_empty() {
        let arrows = usual.iter().all(|key| !key.is_ascii());
        words.push(usual.join(if arrows { "" } else { "/" }));
    }
    words.join(" ")
}

/// `entries`, broken into lines of `room` columns.
fn flow<'a, 'b>(entries: &'a [Entry<'b>], room: u16) -> Vec<&'a [Entry<'b>]> {
    text::flow(entries, Entry::width, GAP, room)
}

fn entries(actions: &[Action], ascii: bool) -> Vec<Entry<'_>> {
    let entry = |group| Entry {
        keys: keys(group, ascii),
        label: &group[0].label,
        is_help: group.iter().any(|action| action.name == "help"),
    };
    let groups = actions.chunk_by(|one, next| one.label == next.label);
    groups.map(entry).filter(|entry| !entry.keys.is_empty()).collect()
}

impl Painter<'_> {
    /// The lines that all of `actions` take on a screen `width` wide.
    pub(super) fn action_lines(&self, actions: &[Action], width: u16) -> u16 {
        length(flow(&entries(actions, self.palette.is_ascii()), width - 2).len())
    }

    /// Draws as many of `actions` as fit, and always the one that leads to the others.
    pub(super) fn actions(&mut self, area: Rect, actions: &[Action]) {
        let mut area = area.inset(1, 0);
        let mut entries = entries(actions, self.palette.is_ascii());
        while flow(&entries, area.width).len() > area.height.into() {
            let Some(least) = entries.iter().rposition(|entry| !entry.is_help) else { break };
            entries.remove(least);
        }
        let count = flow(&entries, area.width).len();
        // Lines of like length look better than a full one and a stub.
        let total: u16 = entries.iter().map(|entry| entry.width() + GAP).sum();
        let even = (total / count.max(1) as u16..area.width)
            .find(|&room| flow(&entries, room).len() == count)
            .unwrap_or(area.width);
        for (line, entries) in area.take_bottom(count as u16).rows().zip(flow(&entries, even)) {
            let (words, gaps) =
                (entries.iter().map(Entry::width).sum::<u16>(), entries.len() as u16 - 1);
            let gap = if words + gaps * (GAP + 1) <= line.width { GAP + 1 } else { GAP };
            let mut rest = line.centred((words + gaps * gap).min(line.width), 1);
            for entry in entries {
                rest = self.write(rest, &entry.keys, self.palette.text.bold());
                rest.take_left(1);
                rest = self.write(rest, entry.label, self.palette.dim);
                rest.take_left(gap);
            }
        }
    }
}
