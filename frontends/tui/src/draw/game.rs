//! A view whose grid is the main thing: the grid as large as fits, and the rest around it.
//!
//! The layout never depends on a notice, prompt or callout, so the grid does not jump for one.

use tilereel_plugin::{Grid, Inset, Shape, Side, View};

use super::grid::Scale;
use super::{Painter, blocks, fields};
use crate::rect::Rect;
use crate::text;

const NARROWEST_PANEL: i32 = 17;
const WIDEST_PANEL: i32 = 26;
const GAP: i32 = 2;
const CHART_HEIGHT: i32 = 8;
/// Lines of the panel that are kept for callouts and a chart before fields get a card.
const SPARE: i32 = 3;

impl Painter<'_> {
    /// Returns false, having drawn nothing, if the view does not fit.
    pub(super) fn game(&mut self, screen: Rect, view: &View, grid: &Grid) -> bool {
        let progress = i32::from(view.progress.is_some());
        let usual_footer = if screen.height > 24 { 3 + progress } else { 3 };
        self.scales(grid).into_iter().any(|scale| {
            [usual_footer, 2 + progress].into_iter().any(|footer| {
                // Two lines of keys are worth more than larger tiles, but less than square ones.
                let worth_it =
                    footer == usual_footer || scale.size(grid).1 < 3 * i32::from(grid.rows);
                let mut stage = screen;
                let footer = stage.take_bottom(footer);
                let fits = worth_it
                    && (self.beside(stage, view, grid, scale)
                        || self.under(stage, view, grid, scale));
                if fits {
                    self.footer(footer, view);
                }
                fits
            })
        })
    }

    /// The grid with a panel on its left, and another on its right if there are insets.
    fn beside(&mut self, stage: Rect, view: &View, grid: &Grid, scale: Scale) -> bool {
        let (width, height) = scale.size(grid);
        let block = if let Scale::Blocks(block) = scale { block } else { 2 };
        let on_right = || view.insets.iter().filter(|inset| inset.side == Side::Right);
        let least_right = on_right().map(|inset| inset_size(inset, block).0 + GAP).max();
        let room = stage.width - width - GAP - least_right.unwrap_or(0);
        if height > stage.height || room < NARROWEST_PANEL {
            return false;
        }
        // Where there is room, a well stands in the very middle.
        let even = (stage.width - width) / 2 - GAP - 1;
        let centred = grid.shape == Shape::Blocks && even >= NARROWEST_PANEL;
        let left = if centred { even } else { (room - 2).max(NARROWEST_PANEL) }.min(WIDEST_PANEL);
        let right = least_right.unwrap_or(0).max(if centred { left + GAP } else { 0 });
        let gap = if left + right + width + 4 * GAP < stage.width { 2 * GAP } else { GAP };
        let gap = if grid.shape == Shape::Blocks { GAP } else { gap };
        let mut area = stage.centred(left + gap + width + right, height.max(stage.height.min(21)));
        let panel = area.take_left(left);
        area.take_left(gap);
        self.grid(area.take_left(width).centred(width, height), grid, scale);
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
        for words in &view.callouts {
            self.centred_paragraph(&mut rest, words, self.palette.accent.bold());
        }
        for words in &view.text {
            self.paragraph(&mut rest, words, self.palette.dim);
        }
        true
    }

    /// Draws the heading, insets and fields, and returns the room below them.
    fn panel(&mut self, mut area: Rect, view: &View, block: i32) -> Rect {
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
    fn under(&mut self, mut stage: Rect, view: &View, grid: &Grid, scale: Scale) -> bool {
        let (width, height) = scale.size(grid);
        let indent = text::width(&view.title) + 4;
        let lines = fields::flow(&view.fields, stage.width - indent - 1).len().max(1) as i32;
        if !view.insets.is_empty() || width > stage.width || height + lines > stage.height {
            return false;
        }
        let header = stage.take_top(lines);
        self.title(header.line(0), &view.title);
        let mut rest = self.flowing_fields(header, indent, &view.fields);
        let (words, style) = match view.callouts.as_slice() {
            [] => (view.subtitle.clone(), self.palette.dim),
            callouts => (callouts.join("  "), self.palette.accent.bold()),
        };
        rest.take_right(1);
        self.canvas.write_right(rest, &words, style);
        self.grid(stage.centred(width, height), grid, scale);
        true
    }

    fn inset(&mut self, area: Rect, inset: &Inset, block: i32) {
        if self.palette.has_shades() {
            self.canvas
                .paint(Rect { height: area.height * 2 - 1, ..area.pixels() }, self.palette.panel);
        } else {
            self.outline(area, self.palette.line);
        }
        self.canvas.write_centred(area.line(0), &format!(" {} ", inset.label), self.palette.dim);
        self.blocks(area.inset(2, 1), &inset.grid, block);
    }

    /// Draws the keypads side by side at the bottom of `area`, and takes the lines that they use.
    fn keypads(&mut self, area: &mut Rect, keypads: &[Vec<String>]) {
        let rows = keypads.iter().map(Vec::len).max().unwrap_or(0) as i32;
        if rows == 0 || rows + 2 > area.height {
            return;
        }
        let mut strip = area.take_bottom(rows + 2);
        let share = (strip.width + 1) / keypads.len() as i32 - 1;
        for keypad in keypads {
            let card = strip.take_left(share);
            strip.take_left(1);
            self.card(card);
            let keys = text::widest(keypad);
            let pitch = if keys * 3 + 2 <= share { 3 } else { 2 };
            for (line, row) in card.centred((keys - 1) * pitch + 1, rows).lines().zip(keypad) {
                for (x, key) in (0..).zip(row.chars()) {
                    let place = Rect { x: line.x + x * pitch, width: pitch, ..line };
                    self.canvas.write(place, &key.to_string(), self.palette.accent.bold());
                }
            }
        }
    }
}

/// An inset's width and height, with its frame.
fn inset_size(inset: &Inset, block: i32) -> (i32, i32) {
    let (width, height) = blocks::size(&inset.grid, block);
    (width + 4, height + 2)
}
