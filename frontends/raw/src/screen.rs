//! What to write so that a view shows, given what shows already.

use tilereel_draw::{Capabilities, Depth, Palette};
use tilereel_plugin::{Line, View};

use crate::colours::Colours;

/// What output goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// A pipe or a file: whole frames, one after another.
    Stream,
    /// A terminal that can only scroll: frames that fit it, one after another.
    #[cfg_attr(windows, allow(dead_code, reason = "every Windows console has a cursor"))]
    Dumb,
    /// A terminal with a cursor to move.
    Capable,
}

/// One thing for the terminal to do. All but uncoloured text need a capable one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Text(String, Option<Colours>),
    GoToRow(u16),
    ClearRestOfRow,
    ShowCursor(bool),
}

type Row = Vec<(String, Option<Colours>)>;

pub(crate) struct Screen {
    medium: Medium,
    size: (u16, u16),
    capabilities: Capabilities,
    shown: Vec<Row>,
    /// Whether the window has been taken over, and whether `shown` is still true of it.
    entered: bool,
    trusted: bool,
}

impl Screen {
    pub(crate) fn new(medium: Medium, size: (u16, u16)) -> Self {
        let mut capabilities = Capabilities::from_variables(|name| std::env::var(name).ok());
        let most = if medium == Medium::Capable { Depth::Sixteen } else { Depth::None };
        capabilities.depth = capabilities.depth.min(most);
        Self { medium, size, capabilities, shown: Vec::new(), entered: false, trusted: false }
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        self.size
    }

    /// The window now has `size`, and anything may be in it.
    pub(crate) fn reset(&mut self, size: (u16, u16)) {
        self.size = size;
        self.trusted = false;
    }

    /// The steps that show `view`, and whether it fits. If not, they show a notice.
    pub(crate) fn show(&mut self, view: &View) -> (Vec<Step>, bool) {
        let rows = self.lay_out(view);
        let fits = rows.is_some();
        let rows = rows.unwrap_or_else(|| self.too_small());
        let steps = match self.medium {
            Medium::Capable => self.changes(&rows),
            _ if rows == self.shown => Vec::new(),
            _ => {
                let lines = rows.iter().map(|row| row.iter().map(|span| &*span.0).collect());
                let gap = (!self.shown.is_empty()).then(String::new);
                let frame = gap.into_iter().chain(lines).map(|line| line + "\n");
                vec![Step::Text(frame.collect(), None)]
            }
        };
        self.shown = rows;
        (steps, fits)
    }

    /// The steps that hand the window back, with the last frame left above the cursor.
    pub(crate) fn leave(&mut self) -> Vec<Step> {
        if !std::mem::take(&mut self.entered) {
            return Vec::new();
        }
        let last = Step::GoToRow(self.shown.len().saturating_sub(1) as u16);
        vec![last, Step::Text("\n".into(), None), Step::ShowCursor(true)]
    }

    fn lay_out(&self, view: &View) -> Option<Vec<Row>> {
        if self.medium == Medium::Stream {
            return Some(view.to_text().lines().map(plain).collect());
        }
        let palette = Palette::new(view.look.theme, self.capabilities);
        let row = |line: &Line| {
            let colours = |ink: Option<_>| Colours::of(ink?, &palette);
            let shown = |text| self.capabilities.charset.text(text);
            line.spans().map(|(text, ink)| (shown(text), colours(ink))).collect()
        };
        // Terminals disagree on what writing in the last column does.
        let (columns, rows) = self.size;
        Some(view.to_lines(columns - 1, rows)?.iter().map(row).collect())
    }

    fn too_small(&self) -> Vec<Row> {
        let (columns, rows) = self.size;
        let notice = ["Window too small", "Please enlarge it"].into_iter().take(rows.into());
        notice.map(|line| plain(&line[..line.len().min(usize::from(columns) - 1)])).collect()
    }

    fn changes(&mut self, rows: &[Row]) -> Vec<Step> {
        let mut steps = Vec::new();
        let height = self.size.1;
        if !self.entered {
            // What the window holds moves up into the scrollback, and is not lost.
            steps.push(Step::Text("\n".repeat(usize::from(height) - 1), None));
        }
        let trusted = self.entered && self.trusted;
        if !trusted {
            steps.push(Step::ShowCursor(false));
        }
        for index in 0..height {
            let row = rows.get(usize::from(index));
            if !trusted || row != self.shown.get(usize::from(index)) {
                steps.push(Step::GoToRow(index));
                let spans = row.into_iter().flatten().cloned();
                steps.extend(spans.map(|(text, colours)| Step::Text(text, colours)));
                steps.push(Step::ClearRestOfRow);
            }
        }
        (self.entered, self.trusted) = (true, true);
        steps
    }
}

fn plain(text: &str) -> Row {
    vec![(text.into(), None)]
}
