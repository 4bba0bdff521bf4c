//! The foot of every screen: a line for messages, the progress bar, and the keys.

use tilereel_plugin::{Notice, Progress, Prompt, View};

use super::Painter;
use crate::canvas::Style;
use crate::rect::Rect;
use crate::text;

/// The room that a typed answer starts with.
const ANSWER: i32 = 20;
const WIDEST_PROGRESS: i32 = 100;
/// The least room for the bar's label, so that the bar stays still while the label changes.
const PROGRESS_LABEL: i32 = 30;

impl Painter<'_> {
    /// Messages take the first line of `area`, and grow upwards over what is there if they must.
    pub(super) fn footer(&mut self, mut area: Rect, view: &View) {
        let mut above = Rect { y: 0, height: area.take_top(1).bottom(), ..area };
        if let Some(progress) = &view.progress {
            let width = (area.width - 2).min(WIDEST_PROGRESS);
            self.progress(area.take_top(1).centred(width, 1), progress);
        }
        // A prompt has few answers, so it can often borrow a line from them.
        let both = view.prompt.is_some() && view.notice.is_some() && view.progress.is_none();
        if both && self.action_lines(&view.actions, area.width) < area.height {
            above.height += area.take_top(1).height;
        }
        self.actions(area, &view.actions);
        if let Some(prompt) = &view.prompt {
            self.prompt(&mut above, prompt);
        }
        if let Some(Notice { text, tone, .. }) = &view.notice {
            self.message(&mut above, text, self.palette.tone(*tone).on(self.palette.page));
        }
    }

    fn message(&mut self, area: &mut Rect, words: &str, style: Style) {
        for words in text::wrap(words, area.width - 2).into_iter().rev() {
            self.canvas.write_centred(area.take_bottom(1), &format!(" {words} "), style);
        }
    }

    fn prompt(&mut self, area: &mut Rect, prompt: &Prompt) {
        let Some(typed) = &prompt.typed else {
            return self.message(area, &prompt.question, self.palette.highlight());
        };
        let question = format!(" {} ", prompt.question);
        let wanted = text::widest([typed, &prompt.suggestion]).max(ANSWER) + 3;
        let own_line = text::width(&question) + ANSWER > area.width;
        let label = if own_line { "" } else { &question };
        let line = area.take_bottom(1).centred((text::width(label) + wanted).min(area.width), 1);
        let mut entry = self.canvas.write(line, label, self.palette.highlight());
        let style = self.palette.text.on(self.palette.panel);
        self.canvas.fill(entry, ' ', style);
        entry.take_left(1);
        let mut rest = self.canvas.write(entry, text::tail(typed, entry.width - 1), style.bold());
        self.canvas.fill(
            rest.take_left(1),
            if self.palette.is_ascii() { '_' } else { '▏' },
            self.palette.accent,
        );
        if typed.is_empty() {
            self.canvas.write(rest, &prompt.suggestion, self.palette.dim);
        }
        if own_line {
            self.message(area, &prompt.question, self.palette.highlight());
        }
    }

    fn progress(&mut self, mut line: Rect, progress: &Progress) {
        let room = (text::width(&progress.label) + 2).max(PROGRESS_LABEL).min(line.width - 8);
        self.canvas.write_right(line.take_right(room), &progress.label, self.palette.text);
        self.canvas.fill(line, '─', self.palette.line);
        let done = share(progress.done, progress.total, line.width - 1);
        self.canvas.fill(line.take_left(done), '━', self.palette.accent);
        self.canvas.fill(line.take_left(1), '●', self.palette.accent);
    }
}

/// What `part` out of `whole` comes to on a scale that ends at `full`.
pub(super) fn share(part: u64, whole: u64, full: i32) -> i32 {
    let scaled = u128::from(part.min(whole)) * full.max(0) as u128;
    scaled.checked_div(whole.into()).unwrap_or(0) as i32
}
