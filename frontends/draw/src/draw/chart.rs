//! Series as columns, and labelled bars.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use ratatui_core::symbols::bar;
use ratatui_core::widgets::Widget;
use ratatui_widgets::barchart::{Bar, BarChart};
use ratatui_widgets::sparkline::{Sparkline, SparklineBar};
use tilereel_plugin::{Chart, ChartKind, Ink, Point, Tone};

use crate::area::{Area, length, share};
use crate::painter::Painter;
use crate::palette::plain;
use crate::text;

const WIDEST_COLUMN: usize = 6;
/// The fewest and the most lines for a series, with its heading.
const SERIES_HEIGHTS: (u16, u16) = (4, 12);
const SHORTEST_BAR: u16 = 2;
const GAP: u16 = 2;
/// The step whose colour unmarked series and first bars have.
const FIRST_STEP: u8 = 3;

/// The fewest lines in which all of `chart` shows when it is `width` wide, and the most it can use.
pub(super) fn heights(chart: &Chart, width: u16) -> (u16, u16) {
    if chart.kind == ChartKind::Series {
        return SERIES_HEIGHTS;
    }
    let bars = length(chart.points.len()).max(1);
    (bars.div_ceil(most_columns(&chart.points, width)) + 1, bars + 1)
}

/// The widths of the bars' labels and of their figures.
fn text_widths(points: &[Point]) -> (u16, u16) {
    let labels = text::widest(points.iter().map(|point| &point.label));
    (labels, text::widest(points.iter().map(|point| &point.text)))
}

fn most_columns(points: &[Point], width: u16) -> u16 {
    let (labels, figures) = text_widths(points);
    ((width + GAP) / (labels + 1 + SHORTEST_BAR + 1 + figures + GAP)).max(1)
}

impl Painter<'_> {
    pub(super) fn chart(&mut self, mut area: Rect, chart: &Chart) {
        if area.height < 2 || area.is_empty() {
            return;
        }
        let mut heading = area.take_top(1);
        match chart.points.iter().max_by_key(|point| point.value) {
            None => self.paragraph(&mut area, "Nothing yet", self.palette.dim),
            Some(peak) if chart.kind == ChartKind::Series => {
                let figure = match chart.cursor.and_then(|cursor| chart.points.get(cursor)) {
                    Some(point) => format!(" {}", point.text),
                    None => format!(" top {}", peak.text),
                };
                heading = self.write_right(heading, &figure, self.palette.dim);
                self.series(area, chart, peak.value);
            }
            Some(peak) => self.bars(area, &chart.points, peak.value),
        }
        let mut rule = self.write(heading, &chart.title, self.palette.text.bold());
        rule.take_left(1);
        self.fill(rule, "─", self.palette.line);
    }

    fn chart_style(&self, tone: Tone, step: u8) -> Style {
        match tone {
            Tone::Plain => plain(self.palette.swatch(Ink::Step(step)).face),
            tone => self.palette.tone(tone).not_bold(),
        }
    }

    /// A column that stands for several points shows their mean and their gravest tone.
    fn series(&mut self, mut area: Rect, chart: &Chart, peak: u64) {
        let points = &chart.points;
        if area.height > 4 && chart.cursor.is_none() {
            let rest = self.write(area.take_bottom(1), &points[0].label, self.palette.dim);
            if let [_, .., last] = points.as_slice() {
                self.write_right(rest.inset(1, 0), &last.label, self.palette.dim);
            }
        }
        let marked = chart.cursor.is_some() || points.iter().any(|p| p.tone != Tone::Plain);
        let mut marks = area.take_bottom((marked && area.height > 1).into());
        // A few points stand apart as columns of one width; many fill the area.
        let pitch = (usize::from(area.width) / points.len()).min(WIDEST_COLUMN);
        let apart = pitch > 2 && chart.cursor.is_none();
        let width = if apart { pitch * points.len() } else { area.width.into() };
        let mut columns = vec![SparklineBar::from(0); width];
        for (x, column) in columns.iter_mut().enumerate() {
            let under = marks.take_left(1);
            if apart && x % pitch == pitch - 1 {
                continue;
            }
            let start = x * points.len() / width;
            let span = start..((x + 1) * points.len() / width).max(start + 1);
            let group = &points[span.clone()];
            let sum: u128 = group.iter().map(|point| u128::from(point.value)).sum();
            let eighths = share((sum / group.len() as u128) as u64, peak, area.height * 8).max(1);
            let (tone, mark) = [Tone::Bad, Tone::Warning, Tone::Good]
                .into_iter()
                .find(|&tone| group.iter().any(|point| point.tone == tone))
                .map_or((Tone::Plain, " "), |tone| (tone, tone.symbol()));
            let (style, mark) = match chart.cursor {
                Some(cursor) if span.contains(&cursor) => (self.palette.text, "▲"),
                _ => (self.chart_style(tone, FIRST_STEP), mark),
            };
            self.fill(under, mark, style);
            *column = SparklineBar::from(u64::from(eighths)).style(style);
        }
        Sparkline::default().data(columns).max((area.height * 8).into()).render(area, self.buffer);
        // A background leaves no seam between lines, as a font's full block may.
        for at in area.positions().filter(|_| self.palette.has_pixels()) {
            let cell = &mut self.buffer[at];
            if cell.symbol() == bar::FULL {
                cell.set_symbol(" ").bg = cell.fg;
            }
        }
    }

    /// Bars that do not fit in one column go on in the next.
    fn bars(&mut self, mut area: Rect, points: &[Point], peak: u64) {
        let (count, (labels, figures)) = (length(points.len()), text_widths(points));
        let columns = count.div_ceil(area.height).min(most_columns(points, area.width));
        if area.height * columns < count && area.height > 1 {
            let more = points.len() - usize::from((area.height - 1) * columns);
            let more = format!("and {more} more in a larger window");
            self.write(area.take_bottom(1), &more, self.palette.dim);
        }
        let width = (area.width + GAP) / columns - GAP;
        let labels = labels.min(width.saturating_sub(figures + SHORTEST_BAR + 2));
        let mut steps = (FIRST_STEP..FIRST_STEP + 8).cycle();
        for points in points.chunks(count.div_ceil(columns).min(area.height).into()) {
            let mut column = area.take_left(width);
            area.take_left(GAP);
            let (left, right) = (column.take_left(labels), column.take_right(figures));
            let track = column.inset(1, 0);
            let mut bars = Vec::new();
            for ((point, step), (left, right)) in
                points.iter().zip(&mut steps).zip(left.rows().zip(right.rows()))
            {
                self.write(left, &point.label, self.palette.dim);
                self.write_right(right, &point.text, self.palette.text);
                let filled = share(point.value, peak, track.width).max((point.value > 0).into());
                let style = self.chart_style(point.tone, step);
                bars.push(Bar::new(filled.into()).text_value("").style(style));
            }
            BarChart::horizontal(bars)
                .bar_set(bar::Set { full: bar::THREE_QUARTERS, ..bar::NINE_LEVELS })
                .bar_gap(0)
                .max(track.width.into())
                .render(track, self.buffer);
        }
    }
}
