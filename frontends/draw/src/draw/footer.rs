//! The foot of every screen: messages, the progress bar, and the keys.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use tilereel_plugin::{Progress, Prompt, View};

use crate::area::{Area, length, share};
use crate::painter::Painter;
use crate::text;

/// The room that a typed answer starts with.
const ANSWER: u16 = 20;
const WIDEST_PROGRESS: u16 = 100;
/// The least room for the bar's label, so that the bar stays still while the label changes.
const PROGRESS_LABEL: u16 = 30;

/// What the rest of the screen asks of the footer.
#[derive(Default)]
pub(super) struct Surroundings {
    /// Whether the floor of a well lies on the footer's first line.
    pub(super) has_floor: bool,
    /// Where messages go that the footer cannot hold. Without it they grow upwards.
    pub(super) panel: Option<Rect>,
    /// Callouts for which there was no other room.
    pub(super) callouts: String,
}

enum Message<'a> {
    Words(&'a str, Style),
    /// A prompt's line for typing, and the question if that fits beside it.
    Entry(String, &'a Prompt),
}

impl Message<'_> {
    fn height(&self, width: u16) -> u16 {
        match self {
            Self::Words(words, _) => length(text::wrap(words, width - 2).len()),
            Self::Entry(..) => 1,
        }
    }
}

impl Painter<'_> {
    /// Messages have the first line of `area`, and may borrow all but one from the keys.
    pub(super) fn footer(&mut self, mut area: Rect, view: &View, around: Surroundings) {
        let mut room = area.take_top(1);
        room.take_top(around.has_floor.into());
        let messages = self.messages(view, &around.callouts, area.width);
        if let Some(progress) = &view.progress {
            let width = (area.width - 2).min(WIDEST_PROGRESS);
            self.progress(area.take_top(1).centred(width, 1), progress);
        } else {
            let wanted: u16 = messages.iter().map(|message| message.height(area.width)).sum();
            let borrowed = wanted.saturating_sub(room.height).min(area.height.saturating_sub(1));
            room.height += area.take_top(borrowed).height;
        }
        self.actions(area, &view.actions);

        let mut panel = around.panel;
        if panel.is_none() {
            room = Rect { y: 0, height: room.bottom(), ..room };
        }
        for message in &messages {
            let height = message.height(room.width);
            match &mut panel {
                Some(panel) if height > room.height => {
                    let lines = panel.take_bottom(message.height(panel.width));
                    self.paint(lines.pixels(), self.palette.page);
                    self.message(lines, message);
                }
                _ => self.message(room.take_bottom(height), message),
            }
        }
    }

    /// From the bottom up.
    fn messages<'a>(&self, view: &'a View, callouts: &'a str, width: u16) -> Vec<Message<'a>> {
        let palette = self.palette;
        let mut messages = Vec::new();
        if let Some(prompt) = &view.prompt {
            let label = format!(" {} ", prompt.question);
            let is_one_line = prompt.typed.is_some() && text::width(&label) + ANSWER <= width;
            if prompt.typed.is_some() {
                messages
                    .push(Message::Entry(if is_one_line { label } else { String::new() }, prompt));
            }
            if !is_one_line {
                messages.push(Message::Words(&prompt.question, palette.highlight()));
            }
        }
        if let Some(notice) = &view.notice {
            messages.push(Message::Words(&notice.text, palette.tone(notice.tone).bg(palette.page)));
        }
        messages.push(Message::Words(callouts, palette.accent.bold().bg(palette.page)));
        messages
    }

    fn message(&mut self, area: Rect, message: &Message) {
        match message {
            Message::Words(words, style) => {
                for (line, words) in area.rows().zip(text::wrap(words, area.width - 2)) {
                    self.write_centred(line, &format!(" {words} "), *style);
                }
            }
            Message::Entry(label, prompt) => self.entry(area, label, prompt),
        }
    }

    fn entry(&mut self, line: Rect, label: &str, prompt: &Prompt) {
        let typed = prompt.typed.as_deref().unwrap_or_default();
        let wanted = text::width(label) + text::widest([typed, &prompt.suggestion]).max(ANSWER) + 3;
        let line = line.centred(wanted.min(line.width), line.height);
        let mut entry = self.write(line, label, self.palette.highlight());
        let style = self.palette.text.bg(self.palette.panel);
        self.fill(entry, " ", style);
        entry.take_left(1);
        let shown = text::tail(typed, entry.width.saturating_sub(1));
        let mut rest = self.write(entry, shown, style.bold());
        self.fill(rest.take_left(1), "▏", self.palette.accent);
        if typed.is_empty() {
            self.write(rest, &prompt.suggestion, self.palette.dim);
        }
    }

    fn progress(&mut self, mut line: Rect, progress: &Progress) {
        let room = (text::width(&progress.label) + 2).max(PROGRESS_LABEL).min(line.width - 8);
        self.write_right(line.take_right(room), &progress.label, self.palette.text);
        self.fill(line, "─", self.palette.line);
        let done = share(progress.done, progress.total, line.width - 1);
        self.fill(line.take_left(done), "━", self.palette.accent);
        self.fill(line.take_left(1), "●", self.palette.accent);
    }
}
