//! Charts and progress bars in ASCII.

use super::line::{Block, Line, flow, pad_left, width, wrap};
use crate::{Chart, ChartKind, Point, Progress, Tone};

const BAR_LENGTH: usize = 40;
const SERIES_HEIGHT: usize = 5;

/// If it is `compact`, the figures of bars flow along lines, with no bars.
pub(super) fn chart(chart: &Chart, columns: usize, compact: bool) -> Block {
    let Some(top) = chart.points.iter().max_by_key(|point| point.value) else {
        return Block::new();
    };
    let mut block = wrap(&chart.title, columns);
    block.extend(match chart.kind {
        ChartKind::Bars if compact => {
            let entries =
                chart.points.iter().map(|point| format!("{}: {}", point.label, point.text));
            flow(entries, "   ", columns)
        }
        ChartKind::Bars => bars(chart, top, columns),
        ChartKind::Series => series(chart, top, columns),
    });
    block
}

pub(super) fn progress(progress: &Progress, columns: usize) -> Block {
    let length = columns.saturating_sub(width(&progress.label) + 3).clamp(10, BAR_LENGTH);
    let left = scaled(progress.total.saturating_sub(progress.done), progress.total, length);
    let bar = format!("[{}{}]", "#".repeat(length - left), "-".repeat(left));
    let one_line = Line::new(&format!("{bar} {}", progress.label)).trimmed();
    if one_line.width() <= columns {
        return vec![one_line];
    }
    [vec![Line::new(&bar)], wrap(&progress.label, columns)].concat()
}

fn bars(chart: &Chart, top: &Point, columns: usize) -> Block {
    let labels = chart.points.iter().map(|point| width(&point.label)).max().unwrap_or(0);
    let texts = chart.points.iter().map(|point| width(&point.text)).max().unwrap_or(0);
    let length = columns.saturating_sub(labels + texts + 5).min(BAR_LENGTH);
    let lines = chart.points.iter().enumerate().map(|(index, point)| {
        let bar = "#".repeat(scaled(point.value, top.value, length));
        let cursor = if chart.cursor == Some(index) { " <" } else { "" };
        let label = pad_left(&point.label, labels);
        Line::new(&format!("{label} |{bar} {}{cursor}", point.text))
    });
    lines.collect()
}

/// Where points outnumber the columns, a column shows the highest of its share.
fn series(chart: &Chart, top: &Point, columns: usize) -> Block {
    let axis = width(&top.text).max(1);
    let room = columns.saturating_sub(axis + 2).max(1);
    let share = chart.points.len().div_ceil(room);
    let shares = || chart.points.chunks(share);
    let highest = shares().map(|points| points.iter().map(|point| point.value).max().unwrap_or(0));
    let heights: Vec<_> = highest.map(|value| scaled(value, top.value, SERIES_HEIGHT)).collect();

    let mut block = Block::new();
    for level in (1..=SERIES_HEIGHT).rev() {
        let label = if level == SERIES_HEIGHT { top.text.as_str() } else { "" };
        let row = heights.iter().map(|&height| if height >= level { '#' } else { ' ' });
        block.push(Line::new(&pad_left(label, axis)).then(" |").then(&row.collect::<String>()));
    }
    let marks = shares().enumerate().map(|(column, points)| {
        if chart.cursor.is_some_and(|cursor| cursor / share == column) {
            return "^";
        }
        let toned = |tone: &Tone| points.iter().any(|point| point.tone == *tone);
        [Tone::Bad, Tone::Warning, Tone::Good].into_iter().find(toned).map_or("-", Tone::symbol)
    });
    block.push(Line::new(&pad_left("0", axis)).then(" +").then(&marks.collect::<String>()));
    block
}

/// `value` on a scale where `top` is `length`. Only 0 comes out as 0.
fn scaled(value: u64, top: u64, length: usize) -> usize {
    (u128::from(value) * length as u128).div_ceil(u128::from(top.max(1))) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_with_no_room_beside_its_bar_goes_whole_below_it() {
        let half = Progress::new(1, 2, "move 1 of 2, live");
        let lines = |columns| -> Vec<String> {
            let text = |line: &Line| line.spans().map(|(text, _)| text).collect();
            progress(&half, columns).iter().map(text).collect()
        };
        assert_eq!(lines(30), ["[#####-----] move 1 of 2, live"]);
        assert_eq!(lines(29), ["[#####-----]", "move 1 of 2, live"]);
    }
}
