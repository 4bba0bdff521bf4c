//! Every view but a game: a heading, then text, fields, charts, and a menu or a table.

use std::borrow::Cow;

use ratatui_core::layout::Rect;
use tilereel_plugin::{Chart, View};

use super::footer::Surroundings;
use super::{chart, fields, lists};
use crate::area::{Area, length};
use crate::painter::Painter;
use crate::text;

const WIDEST: u16 = 132;
const WIDEST_TEXT: u16 = 84;
/// A preview is shown if it leaves the table or menu this much.
const BESIDE_PREVIEW: u16 = 52;
const NARROWEST_PREVIEW: u16 = 23;
const WIDEST_PREVIEW: u16 = 42;
const NARROWEST_CHART: u16 = 32;
/// A list keeps this many lines, even beside charts that need more.
const LOWEST_LIST: u16 = 3;
const CHART_GAP: u16 = 4;

impl Painter<'_> {
    pub(super) fn page(&mut self, mut screen: Rect, view: &View) {
        let keys = self.action_lines(&view.actions, screen.width).min(2);
        let footer = screen.take_bottom(1 + u16::from(view.progress.is_some()) + keys);
        let mut body = screen.centred((screen.width - 2).min(WIDEST), screen.height);
        let wanted = wanted_height(view, body.width);
        if view.banner {
            self.banner_heading(&mut body, view, wanted);
        } else {
            // A short page sits a little above the middle; one that can be filtered stays put.
            let spare = body.height.saturating_sub(wanted);
            let chosen = view.table.is_some() && (view.grid.is_some() || view.prompt.is_some());
            body.take_top(if chosen { (body.height > 24).into() } else { spare / 3 });
            let width = text::width(&view.title) + 2 + text::width(&view.subtitle);
            let width = if view.subtitle.is_empty() { width } else { width + 2 };
            let line = body.take_top(1).centred(width.min(body.width), 1);
            let rest = self.title(line, &view.title);
            self.write(rest, &view.subtitle, self.palette.dim);
            body.take_top((spare >= 2 || chosen).into());
        }
        self.body(body, view);
        self.footer(footer, view, Surroundings::default());
    }

    fn banner_heading(&mut self, body: &mut Rect, view: &View, wanted: u16) {
        let room = Rect::new(0, 0, body.width, body.height.saturating_sub(wanted + 4));
        let height = self.banner_height(room, view);
        let spare = (room.height + 1).saturating_sub(height);
        body.take_top(spare / 2);
        self.banner(body.take_top(height), &view.title);
        body.take_top(spare.min(1));
        self.write_centred(body.take_top(1), &view.subtitle, self.palette.dim);
        body.take_top(spare.min(1));
    }

    fn body(&mut self, mut area: Rect, view: &View) {
        let lines = text_lines(view, area.width);
        let listed = view.menu.is_some() || view.table.is_some();
        let room = if listed || !view.charts.is_empty() { area.height / 2 } else { area.height };
        let block = area.take_top(length(lines.len()).min(room));
        let block = block.centred(text::widest(&lines), block.height);
        for (line, words) in block.rows().zip(&lines) {
            self.write(line, words, self.palette.text);
        }
        for words in &view.callouts {
            self.centred_paragraph(&mut area, words, self.palette.accent.bold());
        }
        if !view.fields.is_empty() {
            let (_, lines) = fields::columns(&view.fields, area.width);
            self.field_columns(area.take_top(lines + 2), &view.fields);
        } else if !lines.is_empty() && list_height(view, area.width) < area.height {
            area.take_top(1);
        }
        if !view.charts.is_empty() {
            let list = list_height(view, area.width);
            self.charts(&mut area, &view.charts, list);
        }
        if let Some(grid) = &view.grid {
            let list = view.table.as_ref().map_or(BESIDE_PREVIEW, lists::table_width);
            let width =
                area.width.saturating_sub(list + 2).clamp(NARROWEST_PREVIEW, WIDEST_PREVIEW);
            if area.width >= width + BESIDE_PREVIEW {
                area = area.centred(area.width.min(list + width + 12), area.height);
                self.preview(area.take_right(width), grid);
                area.take_right(1);
            }
        }
        if let Some(menu) = &view.menu {
            let room = if view.table.is_some() { area.height / 2 } else { area.height };
            self.menu(area.take_top(lists::menu_height(menu, area.width).min(room)), menu);
        }
        if let Some(table) = &view.table {
            self.table(area, table);
        }
    }

    /// Lays out charts in rows at the top of `area`, above a list that wants `list` lines.
    fn charts(&mut self, area: &mut Rect, charts: &[Chart], list: u16) {
        let heights = |across| rows_heights(charts, across, area.width);
        let most_room = area.height.saturating_sub(list.min(LOWEST_LIST));
        // Many bars may all fit only with the whole width.
        let across = [charts_across(area.width), 1].into_iter();
        let across = across.min_by_key(|&across| heights(across).0.max(most_room)).unwrap_or(1);
        let (least, most) = heights(across);
        let usual_room = area.height - list.min(area.height / 2);
        let mut rest = area.take_top(most.min(usual_room).max(least.min(most_room)));

        let rows = charts.chunks(across);
        for (index, row) in rows.clone().enumerate() {
            let (least, most) = rows_heights(row, across, rest.width);
            let later = rows_heights(&charts[index * across + row.len()..], across, rest.width);
            let fair = rest.height / length(rows.len() - index);
            let fair = fair.max(rest.height.saturating_sub(later.1));
            let height = fair.min(rest.height.saturating_sub(later.0)).clamp(least, most);
            let mut strip = rest.take_top(height);
            strip.take_bottom((strip.height > least + 1 || strip.height == most).into());
            let width = chart_width(strip.width, row.len());
            for chart in row {
                self.chart(strip.take_left(width), chart);
                strip.take_left(CHART_GAP);
            }
        }
    }
}

fn text_lines(view: &View, width: u16) -> Vec<Cow<'_, str>> {
    view.text.iter().flat_map(|words| text::wrap(words, width.min(WIDEST_TEXT))).collect()
}

fn charts_across(width: u16) -> usize {
    if width >= 2 * NARROWEST_CHART + CHART_GAP { 2 } else { 1 }
}

fn chart_width(width: u16, across: usize) -> u16 {
    (width + CHART_GAP) / length(across) - CHART_GAP
}

/// The fewest lines for `charts` in rows of so many `across`, and the most, with a gap below each.
fn rows_heights(charts: &[Chart], across: usize, width: u16) -> (u16, u16) {
    let mut total = (0, 0);
    for row in charts.chunks(across) {
        let heights = row.iter().map(|chart| chart::heights(chart, chart_width(width, row.len())));
        let (least, most) = heights.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        total = (total.0 + least, total.1 + most + 1);
    }
    total
}

fn list_height(view: &View, width: u16) -> u16 {
    view.menu.as_ref().map_or(0, |menu| lists::menu_height(menu, width))
        + view.table.as_ref().map_or(0, lists::table_height)
}

/// The lines that all of the body would take.
fn wanted_height(view: &View, width: u16) -> u16 {
    let (_, fields) = fields::columns(&view.fields, width);
    let lines = length(text_lines(view, width).len() + view.callouts.len());
    let margins = if fields > 0 { 2 } else { lines.min(1) };
    let preview = if view.grid.is_some() { WIDEST_PREVIEW / 2 } else { 0 };
    let list = list_height(view, width).max(preview);
    let (_, charts) = rows_heights(&view.charts, charts_across(width), width);
    lines + fields + margins + charts + list
}
