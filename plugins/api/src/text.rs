//! The plain layout of a view: ASCII, but for what the view's own texts hold.

mod charts;
mod grid;
mod line;
mod lists;

pub use line::Line;
use line::{Block, PAGE_WIDTH, beside, stack, widest, wrap};

use crate::{Grid, Prompt, Side, Tone, View};

/// The fewest rows to which a menu or table shrinks before other parts give way.
const FEWEST_ROWS: usize = 5;

impl View {
    /// The whole view as plain text, with a line break after every line.
    ///
    /// ```
    /// use tilereel_plugin::{Field, View};
    ///
    /// let mut view = View::default();
    /// view.fields = vec![Field::new("Games", 12), Field::new("Best score", 20_480)];
    /// assert_eq!(view.to_text(), "Games       12\nBest score  20480\n");
    /// ```
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for line in Plan::whole(self, usize::MAX).lay_out() {
            text.extend(line.spans().map(|(span, _)| span));
            text.push('\n');
        }
        text
    }

    /// The same layout within a window, or `None` if the window is too small for it.
    ///
    /// Long menus and tables show the rows around the selection. Where that is not enough, blank
    /// lines, the rules between tiles and the least important parts give way.
    pub fn to_lines(&self, columns: u16, rows: u16) -> Option<Vec<Line>> {
        let (columns, rows) = (usize::from(columns), usize::from(rows));
        let mut plan = Plan { list_rows: rows, ..Plan::whole(self, columns) };
        // So that a board keeps its size when a notice comes and goes.
        let heading_and_foot = 5;
        plan.ruled = self.grid.as_ref().is_some_and(|grid| {
            let ruled = grid::framed(grid, true);
            ruled.len() + heading_and_foot <= rows && widest(&ruled) <= columns
        });
        loop {
            let lines = plan.lay_out();
            if lines.len() <= rows && widest(&lines) <= columns {
                return Some(lines);
            }
            plan = plan.tighter(lines.len().saturating_sub(rows))?;
        }
    }
}

/// How much of a view is laid out, and how generously.
struct Plan<'a> {
    view: &'a View,
    columns: usize,
    list_rows: usize,
    charts: usize,
    compact_charts: bool,
    airy: bool,
    ruled: bool,
    preview: bool,
    foot_aside: bool,
}

impl<'a> Plan<'a> {
    fn whole(view: &'a View, columns: usize) -> Self {
        Self {
            view,
            columns,
            list_rows: usize::MAX,
            charts: view.charts.len(),
            compact_charts: false,
            airy: true,
            ruled: true,
            preview: true,
            // Beneath a tall field there is no room, even at 80x24.
            foot_aside: view.grid.as_ref().is_some_and(|grid| grid.rows > 16),
        }
    }

    /// The next plan to try, after this one took `excess` rows too many.
    fn tighter(mut self, excess: usize) -> Option<Self> {
        let menu = self.view.menu.as_ref().map_or(0, |menu| menu.items.len());
        let table = self.view.table.as_ref().map_or(0, |table| table.rows.len());
        let listed = self.list_rows.min(menu.max(table));
        // Rows that cannot be chosen cannot be scrolled to, so they go last.
        let scrolls = self.view.table.as_ref().is_none_or(|table| table.selected.is_some());
        let has_list = menu + table > 0;
        if excess > 0 && scrolls && listed > FEWEST_ROWS {
            self.list_rows = listed - 1;
        } else if self.airy {
            self.airy = false;
        } else if !self.compact_charts {
            self.compact_charts = true;
        } else if self.charts > 0 {
            self.charts -= 1;
        } else if self.ruled {
            self.ruled = false;
        } else if self.preview && has_list {
            self.preview = false;
        } else if excess > 0 && listed > 1 {
            self.list_rows = listed - 1;
        } else if self.view.grid.is_some() && !has_list && !self.foot_aside {
            self.foot_aside = true;
        } else {
            return None;
        }
        Some(self)
    }

    fn page(&self) -> usize {
        self.columns.min(PAGE_WIDTH)
    }

    fn lay_out(&self) -> Block {
        let view = self.view;
        let heading = [view.title.as_str(), &view.subtitle];
        let heading: Vec<_> = heading.into_iter().filter(|text| !text.is_empty()).collect();
        let heading = wrap(&heading.join(" - "), self.page());
        let lines = match &view.grid {
            Some(grid) if view.menu.is_none() && view.table.is_none() => self.board(heading, grid),
            _ => {
                let fields = lists::fields(&view.fields, self.columns);
                let facts = if self.airy { fields } else { self.fields_across() };
                let extras = self.extras(self.page());
                stack([heading, facts, extras, self.lists(), self.foot(self.page())], self.airy)
            }
        };
        lines.into_iter().map(Line::trimmed).collect()
    }

    fn fields_across(&self) -> Block {
        lists::fields_across(&self.view.fields, self.page())
    }

    /// The grid between its insets, with the figures beside it if there is room, else above.
    fn board(&self, heading: Block, grid: &Grid) -> Block {
        let insets = |side| {
            let insets = self.view.insets.iter().filter(|inset| inset.side == side);
            stack(insets.map(grid::inset), true)
        };
        let board =
            beside([insets(Side::Left), grid::framed(grid, self.ruled), insets(Side::Right)]);
        let room = self.columns.saturating_sub(widest(&board) + 3);
        let fields = lists::fields(&self.view.fields, room);
        let prose = room.min(PAGE_WIDTH.saturating_sub(widest(&board) + 3).max(30));
        let parts = if room < widest(&fields).max(12) {
            let (extras, foot) = (self.extras(self.page()), self.foot(self.page()));
            vec![heading, self.fields_across(), board, extras, foot]
        } else if self.foot_aside {
            let aside = stack([fields, self.extras(prose), self.foot(prose)], self.airy);
            vec![stack([heading, beside([board, aside])], false)]
        } else {
            let aside = stack([fields, self.extras(prose)], self.airy);
            vec![heading, beside([board, aside]), self.foot(self.page())]
        };
        stack(parts, self.airy)
    }

    /// The arrow, callouts, keypads and paragraphs.
    fn extras(&self, columns: usize) -> Block {
        let view = self.view;
        let arrow = view.grid.as_ref().and_then(Grid::arrow_in_words);
        let arrow = arrow.map(|words| format!("Arrow: {words}"));
        let callouts = arrow.iter().chain(&view.callouts).flat_map(|text| wrap(text, columns));
        let keypad = |rows: &Vec<String>| rows.iter().map(|row| Line::new(row)).collect();
        let keypads = beside(view.keypads.iter().map(keypad));
        let paragraphs = view.text.iter().map(|text| wrap(text, columns));
        stack([callouts.collect(), keypads].into_iter().chain(paragraphs), self.airy)
    }

    /// The menu and the table, with the preview beside them if there is room.
    fn lists(&self) -> Block {
        let view = self.view;
        let menu = view.menu.iter().map(|menu| lists::menu(menu, self.columns, self.list_rows));
        let window = (self.columns != usize::MAX).then_some(self.columns);
        let table = view.table.iter().map(|table| lists::table(table, window, self.list_rows));
        let lists = stack(menu.chain(table), self.airy);
        let preview = view.grid.as_ref().filter(|_| self.preview);
        let preview = preview.map(|grid| grid::framed(grid, false));
        let preview = preview.filter(|grid| widest(&lists) + 3 + widest(grid) <= self.columns);
        let item = view.menu.as_ref().and_then(|menu| menu.items.get(menu.selected));
        let note = item.map(|item| wrap(&item.note, self.page())).unwrap_or_default();
        stack([beside([lists, preview.unwrap_or_default()]), note], self.airy)
    }

    /// Charts, progress, the notice, the prompt and the keys.
    fn foot(&self, columns: usize) -> Block {
        let view = self.view;
        let charts = view.charts[..self.charts]
            .iter()
            .map(|chart| charts::chart(chart, columns, self.compact_charts));
        let mut status = Block::new();
        status
            .extend(view.progress.iter().flat_map(|progress| charts::progress(progress, columns)));
        if let Some(notice) = &view.notice {
            let mark = if notice.tone == Tone::Bad { "! " } else { "" };
            status.extend(wrap(&format!("{mark}{}", notice.text), columns));
        }
        status.extend(view.prompt.iter().flat_map(|prompt| wrap(&question(prompt), columns)));
        stack(charts.chain([status, lists::actions(&view.actions, columns)]), self.airy)
    }
}

fn question(prompt: &Prompt) -> String {
    let Prompt { question, typed, suggestion } = prompt;
    match typed {
        Some(typed) if typed.is_empty() && !suggestion.is_empty() => {
            format!("{question} [{suggestion}] _")
        }
        Some(typed) => format!("{question} {typed}_"),
        None => question.clone(),
    }
}
