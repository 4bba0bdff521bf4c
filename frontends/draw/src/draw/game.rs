//! A view whose grid is the main thing: the grid as large as fits, and the rest around it.
//!
//! The layout never depends on a notice, prompt or callout, so the grid does not jump for one.

use ratatui_core::layout::Rect;
use tilereel_plugin::{Grid, Inset, Shape, Side, View};

use super::footer::Surroundings;
use super::grid::Scale;
use super::{blocks, fields};
use crate::area::{Area, length};
use crate::painter::Painter;
use crate::text;

const NARROWEST_PANEL: u16 = 17;
const WIDEST_PANEL: u16 = 26;
const GAP: u16 = 2;
const CHART_HEIGHT: u16 = 8;
/// Lines of the panel that are kept for callouts and a chart before fields get a card.
const SPARE: u16 = 3;

impl Painter<'_> {
    /// Returns false, having drawn nothing, if the view does not fit.
    pub(super) fn game(&mut self, screen: Rect, view: &View, grid: &Grid) -> bool {
        let progress = u16::from(view.progress.is_some());
        let usual_footer = if screen.height > 24 { 3 + progress } else { 3 };
        for scale in self.scales(grid) {
            // Two lines of keys are worth more than larger tiles, but less than square ones.
            let is_squat = scale.size(grid).1 < 3 * u16::from(grid.rows);
            for lines in [usual_footer].into_iter().chain(is_squat.then_some(2 + progress)) {
                let mut body = screen;
                let footer = body.take_bottom(lines);
                let beside = self.beside(body, view, grid, scale);
                if let Some(around) = beside.or_else(|| self.under(body, view, grid, scale)) {
                    self.footer(footer, view, around);
                    return true;
                }
            }
        }
        false
    }

    /// The grid with a panel on its left, and another on its right if there are insets.
    fn beside(
        &mut self,
        body: Rect,
        view: &View,
        grid: &Grid,
        scale: Scale,
    ) -> Option<Surroundings> {
        let (width, height) = scale.size(grid);
        let block = if let Scale::Blocks(block) = scale { block } else { 2 };
        let on_right = || view.insets.iter().filter(|inset| inset.side == Side::Right);
        let least_right = on_right().map(|inset| inset_size(inset, block).0 + GAP).max();
        let room = body.width.checked_sub(width)?.saturating_sub(GAP + least_right.unwrap_or(0));
        if height > body.height || room < NARROWEST_PANEL {
            return None;
        }
        // Where there is room, a well stands in the very middle.
        let even = ((body.width - width) / 2).saturating_sub(GAP + 1);
        let centred = grid.shape == Shape::Blocks && even >= NARROWEST_PANEL;
        let left = if centred { even } else { (room - 2).max(NARROWEST_PANEL) }.min(WIDEST_PANEL);
        let right = least_right.unwrap_or(0).max(if centred { left + GAP } else { 0 });
        let gap = if left + right + width + 4 * GAP < body.width { 2 * GAP } else { GAP };
        let gap = if grid.shape == Shape::Blocks { GAP } else { gap };
        let mut area = body.centred(left + gap + width + right, height.max(body.height.min(21)));
        let panel = area.take_left(left);
        area.take_left(gap);
        let place = area.take_left(width).centred(width, height);
        self.grid(place, grid, scale);
        area.take_left(GAP);
        for inset in on_right() {
            let (width, height) = inset_size(inset, block);
            self.inset(Rect { width, ..area.take_top(height) }, inset, block);
        }
        let chart_on_right = area.width >= NARROWEST_PANEL && area.height >= 4;
        let mut rest = self.panel(panel, view, block);
        let mut spare = if chart_on_right { area } else { rest };
        if let Some(chart) = view.charts.first() {
            self.chart(spare.take_bottom(CHART_HEIGHT.min(spare.height.max(5) - 1)), chart);
        }
        if !chart_on_right {
            rest = spare;
        }
        self.keypads(&mut rest, &view.keypads);
        let has_floor = grid.shape == Shape::Blocks && place.bottom() == body.bottom();
        let panel = Some(Rect { height: panel.height + u16::from(has_floor), ..panel });
        let mut around = Surroundings { has_floor, panel, ..Surroundings::default() };
        let lines = view.callouts.iter().map(|words| text::wrap(words, rest.width).len());
        if length(lines.sum()) > rest.height {
            around.callouts = view.callouts.join("  ");
        } else {
            for words in &view.callouts {
                self.centred_paragraph(&mut rest, words, self.palette.accent.bold());
            }
        }
        for words in &view.text {
            self.paragraph(&mut rest, words, self.palette.dim);
        }
        Some(around)
    }

    /// Draws the heading, insets and fields, and returns the room below them.
    fn panel(&mut self, mut area: Rect, view: &View, block: u16) -> Rect {
        let insets = view.insets.iter().filter(|inset| inset.side == Side::Left);
        if view.insets.is_empty() {
            area.take_top(1);
        }
        self.title(area.take_top(1), &view.title);
        self.paragraph(&mut area, &view.subtitle, self.palette.dim);
        for inset in insets {
            let (width, height) = inset_size(inset, block);
            self.inset(area.take_top(height).take_right(width), inset, block);
        }
        let kept =
            if view.charts.is_empty() && view.keypads.is_empty() { SPARE } else { 2 * SPARE + 1 };
        self.field_card(&mut area, &view.fields, kept);
        area
    }

    /// The grid under a heading and lines of fields, where there is no room beside it.
    fn under(
        &mut self,
        mut body: Rect,
        view: &View,
        grid: &Grid,
        scale: Scale,
    ) -> Option<Surroundings> {
        let (width, height) = scale.size(grid);
        let indent = text::width(&view.title) + 4;
        let lines = fields::flow(&view.fields, body.width.saturating_sub(indent + 1)).len();
        let (lines, floor) = (length(lines).max(1), u16::from(grid.shape == Shape::Blocks));
        if !view.insets.is_empty() || width > body.width || lines + height + floor > body.height {
            return None;
        }
        let header = body.take_top(lines);
        self.title(header, &view.title);
        let mut rest = self.flowing_fields(header, indent, &view.fields);
        rest.take_right(1);
        let place = body.centred(width, height);
        self.grid(place, grid, scale);

        let (callouts, style) = (view.callouts.join("  "), self.palette.accent.bold());
        if callouts.is_empty() {
            self.write_right(rest, &view.subtitle, self.palette.dim);
        } else if text::width(&callouts) <= rest.width {
            self.write_right(rest, &callouts, style);
        } else if text::width(&callouts) <= body.width && place.y > body.y {
            self.write_centred(Rect { y: place.y - 1, height: 1, ..body }, &callouts, style);
        } else {
            return Some(Surroundings { callouts, ..Surroundings::default() });
        }
        Some(Surroundings::default())
    }

    fn inset(&mut self, area: Rect, inset: &Inset, block: u16) {
        if self.palette.has_shades() {
            self.paint(
                Rect { height: (area.height * 2).saturating_sub(1), ..area.pixels() },
                self.palette.panel,
            );
        } else {
            self.outline(area);
        }
        self.write_centred(area, &format!(" {} ", inset.label), self.palette.dim);
        self.blocks(area.inset(2, 1), &inset.grid, block);
    }

    /// Draws the keypads side by side at the bottom of `area`, and takes the lines that they use.
    fn keypads(&mut self, area: &mut Rect, keypads: &[Vec<String>]) {
        let rows = length(keypads.iter().map(Vec::len).max().unwrap_or(0));
        if rows == 0 || rows + 2 > area.height {
            return;
        }
        let mut strip = area.take_bottom(rows + 2);
        let share = ((strip.width + 1) / length(keypads.len())).saturating_sub(1);
        for keypad in keypads {
            let card = strip.take_left(share);
            strip.take_left(1);
            self.card(card);
            let keys = text::widest(keypad).max(1);
            let pitch = if keys * 3 + 2 <= share { 3 } else { 2 };
            for (line, row) in card.centred((keys - 1) * pitch + 1, rows).rows().zip(keypad) {
                for (x, key) in (0..).zip(row.chars()) {
                    let place = Rect { x: line.x + x * pitch, width: pitch, ..line };
                    self.write(place, &key.to_string(), self.palette.accent.bold());
                }
            }
        }
    }
}

/// An inset's width and height, with its frame.
fn inset_size(inset: &Inset, block: u16) -> (u16, u16) {
    let (width, height) = blocks::size(&inset.grid, block);
    (width + 4, height + 2)
}
