//! Every view but a game: a heading, then text, fields, charts, and a menu or a table.

use tilereel_plugin::{Chart, View};

use super::{Painter, chart, fields, menu, table};
use crate::rect::Rect;
use crate::text;

const WIDEST: i32 = 132;
const WIDEST_TEXT: i32 = 84;
/// A preview is shown if it leaves the table or menu this much.
const BESIDE_PREVIEW: i32 = 52;
const NARROWEST_PREVIEW: i32 = 23;
const WIDEST_PREVIEW: i32 = 42;
const NARROWEST_CHART: i32 = 32;
const LOWEST_CHART: i32 = 4;
const CHART_GAP: i32 = 4;

impl Painter<'_> {
    pub(super) fn page(&mut self, mut screen: Rect, view: &View) {
        let keys = self.action_lines(&view.actions, screen.width).min(2);
        let footer = screen.take_bottom(1 + i32::from(view.progress.is_some()) + keys);
        let mut body = screen.centred((screen.width - 2).min(WIDEST), screen.height);
        let wanted = wanted_height(view, body.width);
        if view.banner {
            self.banner_heading(&mut body, view, wanted);
        } else {
            // A short page sits a little above the middle; one that can be filtered stays put.
            let spare = body.height - wanted - 2;
            let chosen = view.table.is_some() && (view.grid.is_some() || view.prompt.is_some());
            body.take_top(if chosen { (body.height > 24).into() } else { (spare + 2) / 3 });
            let width = text::width(&view.title) + 2 + text::width(&view.subtitle);
            let width = if view.subtitle.is_empty() { width } else { width + 2 };
            let line = body.take_top(1).centred(width.min(body.width), 1);
            let rest = self.title(line, &view.title);
            self.canvas.write(rest, &view.subtitle, self.palette.dim);
            body.take_top((spare >= 0 || chosen).into());
        }
        self.body(body, view);
        self.footer(footer, view);
    }

    fn banner_heading(&mut self, body: &mut Rect, view: &View, wanted: i32) {
        let room = Rect::new(0, 0, body.width, body.height - wanted - 4);
        let height = self.banner_height(room, view);
        let spare = (room.height - height).max(-1) + 1;
        body.take_top(spare / 2);
        self.banner(body.take_top(height), &view.title);
        body.take_top(spare.min(1));
        self.canvas.write_centred(body.take_top(1), &view.subtitle, self.palette.dim);
        body.take_top(spare.min(1));
    }

    fn body(&mut self, mut area: Rect, view: &View) {
        let lines = text_lines(view, area.width);
        let listed = view.menu.is_some() || view.table.is_some();
        let room = if listed || !view.charts.is_empty() { area.height / 2 } else { area.height };
        let block = area.take_top((lines.len() as i32).min(room));
        let block = block.centred(text::widest(&lines), block.height);
        for (line, words) in block.lines().zip(&lines) {
            self.canvas.write(line, words, self.palette.text);
        }
        for words in &view.callouts {
            self.centred_paragraph(&mut area, words, self.palette.accent.bold());
        }
        if !view.fields.is_empty() {
            let (_, lines) = fields::columns(&view.fields, area.width);
            self.field_columns(area.take_top(lines as i32 + 2), &view.fields);
        } else if !lines.is_empty() && list_height(view, area.width) < area.height {
            area.take_top(1);
        }
        if !view.charts.is_empty() {
            let kept = list_height(view, area.width).min(area.height / 2);
            let room =
                area.take_top(charts_height(&view.charts, area.width).min(area.height - kept));
            self.charts(room, &view.charts);
        }
        if let Some(grid) = &view.grid {
            let list = view.table.as_ref().map_or(BESIDE_PREVIEW, table::width);
            let width = (area.width - list - 2).clamp(NARROWEST_PREVIEW, WIDEST_PREVIEW);
            if area.width - width >= BESIDE_PREVIEW {
                area = area.centred(area.width.min(list + width + 12), area.height);
                self.preview(area.take_right(width), grid);
                area.take_right(1);
            }
        }
        if let Some(menu) = &view.menu {
            let room = if view.table.is_some() { area.height / 2 } else { area.height };
            self.menu(area.take_top(menu::height(menu, area.width).min(room)), menu);
        }
        if let Some(table) = &view.table {
            self.table(area, table);
        }
    }

    /// Lays out as many charts as fit, in rows that share the height.
    fn charts(&mut self, mut area: Rect, charts: &[Chart]) {
        let most = (area.height / LOWEST_CHART).max(1) as usize;
        let rows: Vec<_> = charts.chunks(charts_across(area.width)).take(most).collect();
        for (index, row) in rows.iter().enumerate() {
            let later = &rows[index + 1..];
            let fair = area.height / (later.len() as i32 + 1);
            let unwanted = area.height - later.iter().map(|row| row_height(row)).sum::<i32>();
            let mut strip = area.take_top(row_height(row).min(fair.max(unwanted)));
            strip.take_bottom(
                (strip.height > LOWEST_CHART + 1 || strip.height == row_height(row)).into(),
            );
            let width = (strip.width + CHART_GAP) / row.len() as i32 - CHART_GAP;
            for chart in *row {
                self.chart(strip.take_left(width), chart);
                strip.take_left(CHART_GAP);
            }
        }
    }
}

fn text_lines(view: &View, width: i32) -> Vec<&str> {
    view.text.iter().flat_map(|words| text::wrap(words, width.min(WIDEST_TEXT))).collect()
}

fn charts_across(width: i32) -> usize {
    if width >= 2 * NARROWEST_CHART + CHART_GAP { 2 } else { 1 }
}

/// The lines that a row of charts can use, with a blank one below.
fn row_height(row: &[Chart]) -> i32 {
    row.iter().map(chart::height).max().unwrap_or(0).max(2) + 1
}

fn charts_height(charts: &[Chart], width: i32) -> i32 {
    charts.chunks(charts_across(width)).map(row_height).sum()
}

fn list_height(view: &View, width: i32) -> i32 {
    view.menu.as_ref().map_or(0, |menu| menu::height(menu, width))
        + view.table.as_ref().map_or(0, table::height)
}

/// The lines that all of the body would take.
fn wanted_height(view: &View, width: i32) -> i32 {
    let (_, fields) = fields::columns(&view.fields, width);
    let lines = text_lines(view, width).len() + view.callouts.len();
    let margins = if fields > 0 { 2 } else { lines.min(1) };
    let preview = if view.grid.is_some() { WIDEST_PREVIEW / 2 } else { 0 };
    let list = list_height(view, width).max(preview);
    (lines + fields + margins) as i32 + charts_height(&view.charts, width) + list
}
