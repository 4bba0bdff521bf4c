//! Series as columns, and labelled bars.

use tilereel_plugin::{Chart, ChartKind, Ink, Point, Tone};

use super::Painter;
use super::footer::share;
use crate::canvas::Style;
use crate::rect::Rect;
use crate::text;

const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const WIDEST_COLUMN: usize = 6;
/// The step whose colour unmarked series and first bars have.
const FIRST_STEP: u8 = 3;

fn gravity(tone: Tone) -> u8 {
    match tone {
        Tone::Bad => 3,
        Tone::Warning => 2,
        Tone::Good => 1,
        _ => 0,
    }
}

/// The lines that `chart` can make use of.
pub(super) fn height(chart: &Chart) -> i32 {
    if chart.kind == ChartKind::Series { 12 } else { chart.points.len() as i32 + 1 }
}

impl Painter<'_> {
    pub(super) fn chart(&mut self, mut area: Rect, chart: &Chart) {
        if area.height < 2 {
            return;
        }
        let mut heading = area.take_top(1);
        let Some(peak) = chart.points.iter().max_by_key(|point| point.value) else {
            self.heading(heading, &chart.title);
            self.canvas.write(area, "Nothing yet", self.palette.dim);
            return;
        };
        if chart.kind == ChartKind::Series {
            let figure = match chart.cursor.and_then(|cursor| chart.points.get(cursor)) {
                Some(point) => format!(" {}", point.text),
                None => format!(" top {}", peak.text),
            };
            heading = self.canvas.write_right(heading, &figure, self.palette.dim);
            self.series(area, chart, peak.value);
        } else {
            self.bars(area, &chart.points, peak.value);
        }
        self.heading(heading, &chart.title);
    }

    /// A column that stands for several points shows their mean and their gravest tone.
    fn series(&mut self, mut area: Rect, chart: &Chart, peak: u64) {
        let points = &chart.points;
        if area.height > 4 && chart.cursor.is_none() {
            let labels = area.take_bottom(1);
            let rest = self.canvas.write(labels, &points[0].label, self.palette.dim);
            if let [_, .., last] = points.as_slice() {
                self.canvas.write_right(rest.inset(1, 0), &last.label, self.palette.dim);
            }
        }
        let marked = chart.cursor.is_some() || points.iter().any(|p| p.tone != Tone::Plain);
        let marks = area.take_bottom((marked && area.height > 1).into());
        // A few points stand apart as columns of one width; many fill the area.
        let pitch = (area.width as usize / points.len()).min(WIDEST_COLUMN);
        let apart = pitch > 2 && chart.cursor.is_none();
        let width = if apart { pitch * points.len() } else { area.width as usize };
        for x in (0..width).filter(|x| !apart || x % pitch < pitch - 1) {
            let start = x * points.len() / width;
            let span = start..((x + 1) * points.len() / width).max(start + 1);
            let group = &points[span.clone()];
            let sum: u128 = group.iter().map(|point| u128::from(point.value)).sum();
            let mean = (sum / group.len() as u128) as u64;
            let tone = group.iter().map(|point| point.tone).max_by_key(|&tone| gravity(tone));
            let tone = tone.filter(|&tone| tone != Tone::Plain);
            let here = chart.cursor.is_some_and(|cursor| span.contains(&cursor));
            let style = match tone {
                _ if here => self.palette.text,
                Some(tone) => Style::new(self.palette.tone(tone).ink),
                None => Style::new(self.palette.swatch(Ink::Step(FIRST_STEP)).face),
            };
            let x = area.x + x as i32;
            let eighths = share(mean, peak, area.height * 8).max(1);
            for (level, y) in (0..).zip((area.y..area.bottom()).rev()) {
                match (eighths - level * 8).clamp(0, 8) {
                    // A background leaves no seam between lines, as a font's full block may.
                    8 if self.palette.has_colour() => {
                        self.canvas.put(x, y, ' ', style.on(style.ink))
                    }
                    filled => self.canvas.put(x, y, RISING[filled as usize], style),
                }
            }
            let mark = match tone {
                _ if here => '▲',
                Some(Tone::Bad) => '×',
                Some(Tone::Warning) => '!',
                Some(_) => '+',
                None => ' ',
            };
            self.canvas.fill(Rect { x, width: 1, ..marks }, mark, style);
        }
    }

    /// Bars that do not fit in one column go on in the next.
    fn bars(&mut self, mut area: Rect, points: &[Point], peak: u64) {
        let labels = text::widest(points.iter().map(|point| &point.label));
        let figures = text::widest(points.iter().map(|point| &point.text));
        let most = ((area.width + 2) / (labels + figures + 6)).max(1) as usize;
        let columns = points.len().div_ceil(area.height as usize).min(most);
        let lines = points.len().div_ceil(columns).min(area.height as usize);
        if lines * columns < points.len() && lines > 1 {
            let more = format!("and {} more", points.len() - (lines - 1) * columns);
            self.canvas.write(area.take_bottom(1), &more, self.palette.dim);
        }
        let width = (area.width + 2) / columns as i32 - 2;
        let mut steps = (FIRST_STEP..FIRST_STEP + 8).cycle();
        for points in points.chunks(lines.min(area.height as usize)).take(columns) {
            let column = area.take_left(width);
            area.take_left(2);
            for ((mut line, point), step) in column.lines().zip(points).zip(&mut steps) {
                let label = line.take_left(labels.min(width - figures - 4));
                self.canvas.write(label, &point.label, self.palette.dim);
                self.canvas.write_right(line.take_right(figures), &point.text, self.palette.text);
                let mut track = line.inset(1, 0);
                let colour = match point.tone {
                    Tone::Plain => self.palette.swatch(Ink::Step(step)).face,
                    tone => self.palette.tone(tone).ink,
                };
                let length = share(point.value, peak, track.width).max((point.value > 0).into());
                self.canvas.fill(track.take_left(length), '▆', Style::new(colour));
            }
        }
    }
}
