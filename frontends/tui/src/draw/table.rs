//! Rows in straight columns.

use std::ops::Range;

use tilereel_plugin::{Column, Table};

use super::{Painter, scrolled};
use crate::canvas::Style;
use crate::rect::Rect;
use crate::text;

/// Left of the first column lies the marker, and right of the last the scroll bar.
const MARGIN: i32 = 2;
const GAP: i32 = 2;
const WIDEST_GAP: i32 = 4;

/// The columns that are shown, and the space between them.
struct Columns {
    widths: Vec<i32>,
    gap: i32,
}

impl Columns {
    fn natural(table: &Table) -> Self {
        let width = |(index, column): (usize, &Column)| {
            text::widest(table.rows.iter().filter_map(|row| row.get(index)).chain([&column.title]))
        };
        Self { widths: table.columns.iter().enumerate().map(width).collect(), gap: GAP }
    }

    /// Columns are dropped from the right, down to two, before any text is cut.
    fn fitted(table: &Table, room: i32) -> Self {
        let mut columns = Self { gap: 1, ..Self::natural(table) };
        while columns.width() > room && columns.widths.len() > 2 {
            columns.widths.pop();
        }
        let excess = (columns.width() - room).max(0);
        if let Some(widest) = columns.widths.iter_mut().max() {
            *widest = (*widest - excess).max(room / 3).min(*widest);
        }
        let gaps = (columns.widths.len() as i32 - 1).max(1);
        columns.gap = (1 + (room - columns.width()) / gaps).clamp(1, WIDEST_GAP);
        columns
    }

    fn width(&self) -> i32 {
        self.widths.iter().map(|width| width + self.gap).sum::<i32>() - self.gap + 2 * MARGIN
    }
}

fn heading_lines(table: &Table) -> i32 {
    table.columns.iter().any(|column| !column.title.is_empty()).into()
}

/// The columns that all of `table` takes.
pub(super) fn width(table: &Table) -> i32 {
    Columns::natural(table).width()
}

/// The lines that all of `table` takes.
pub(super) fn height(table: &Table) -> i32 {
    table.rows.len() as i32 + heading_lines(table)
}

impl Painter<'_> {
    pub(super) fn table(&mut self, mut area: Rect, table: &Table) {
        let (total, lines) = (table.rows.len(), area.height - heading_lines(table));
        let mut shown = scrolled(total, table.selected.unwrap_or(0), lines);
        // Rows that cannot be scrolled to go on in a second half, or are at least counted.
        if table.selected.is_none() && shown.len() < total {
            let (natural, half) = (Columns::natural(table), total.div_ceil(2));
            if natural.width() * 2 <= area.width && half <= shown.len() {
                self.rows(area.take_left(area.width / 2), table, &natural, 0..half);
                return self.rows(area, table, &natural, half..total);
            }
            shown.end = shown.end.saturating_sub(1);
            let more = format!("and {} more in a taller window", total - shown.len());
            self.canvas.write_centred(area.take_bottom(1), &more, self.palette.dim);
        }
        let columns = Columns::fitted(table, area.width);
        let mut area = area.centred(columns.width().min(area.width), area.height);
        self.rows(area, table, &columns, shown.clone());
        if table.selected.is_some() {
            self.scroll_bar(area.take_bottom(lines).take_right(1), &shown, total);
        }
    }

    fn rows(&mut self, mut area: Rect, table: &Table, columns: &Columns, shown: Range<usize>) {
        area.take_right(1);
        let heading = area.take_top(heading_lines(table));
        let titles: Vec<_> = table.columns.iter().map(|column| column.title.clone()).collect();
        self.row(heading, table, columns, &titles, self.palette.accent.bold());
        for (line, index) in area.lines().zip(shown) {
            let mut style = self.palette.text;
            if table.selected == Some(index) {
                style = self.palette.highlight();
                self.canvas.fill(line, ' ', style);
                self.canvas.put(line.x, line.y, '▸', style);
            } else if index % 2 == 0 && self.palette.has_shades() {
                self.canvas.fill(line, ' ', style.on(self.palette.panel));
            }
            self.row(line, table, columns, &table.rows[index], style);
        }
    }

    fn row(
        &mut self,
        mut line: Rect,
        table: &Table,
        columns: &Columns,
        row: &[String],
        style: Style,
    ) {
        line.take_left(MARGIN);
        for ((words, column), &width) in row.iter().zip(&table.columns).zip(&columns.widths) {
            if column.numeric {
                self.canvas.write_right(line.take_left(width), words, style);
            } else {
                self.canvas.write(line.take_left(width), words, style);
            }
            line.take_left(columns.gap);
        }
    }
}
