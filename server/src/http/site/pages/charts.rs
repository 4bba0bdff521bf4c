//! Charts as SVG, which needs no script.

use maud::{Markup, html};
use tilereel_plugin::{Chart, ChartKind, Point, Tone};

/// A series is drawn in a square of this side, which the style stretches to fit.
const SIDE: u64 = 1000;
/// Up to so many points, each is a dot with its value for a tooltip. Past that, only marked ones.
const MOST_DOTS: usize = 100;

pub(super) fn chart(chart: &Chart) -> Markup {
    let highest = chart.points.iter().max_by_key(|point| point.value);
    html! {
        figure.site-chart {
            figcaption { (chart.title) }
            @if let Some(highest) = highest {
                @if chart.kind == ChartKind::Series {
                    (series(chart, highest))
                } @else {
                    (bars(&chart.points, highest.value))
                }
            }
        }
    }
}

fn series(chart: &Chart, highest: &Point) -> Markup {
    let (points, last) = (&chart.points, chart.points.len() - 1);
    let x = |index: usize| (index as u64 * SIDE).checked_div(last as u64).unwrap_or(SIDE / 2);
    let y = |point: &Point| SIDE - share(point.value, highest.value);
    let mut corners: Vec<_> = points.iter().enumerate().map(|(at, it)| (x(at), y(it))).collect();
    // Of the points that share a place across, the lowest stands for all.
    corners.dedup_by(|next, kept| {
        let is_shared = next.0 == kept.0;
        if is_shared {
            kept.1 = kept.1.max(next.1);
        }
        is_shared
    });
    let line: String = corners.iter().map(|(x, y)| format!("{x},{y} ")).collect();
    let has_dot = |(_, point): &(usize, &Point)| last < MOST_DOTS || point.tone != Tone::Plain;
    let summary =
        format!("From {} to {}, and at most {}", points[0].text, points[last].text, highest.text);
    html! {
        div.scale { (highest.text) }
        svg role="img" aria-label=(summary) viewBox={ "0 0 " (SIDE) " " (SIDE) } preserveAspectRatio="none" {
            polygon.area points={ (x(0)) "," (SIDE) " " (line) (x(last)) "," (SIDE) } {}
            polyline.line points=(line) {}
            @for (index, point) in points.iter().enumerate().filter(has_dot).take(MOST_DOTS) {
                // A round line of no length stays round when the square is stretched.
                path.dot data-tone=(tone(point.tone)) d={ "M" (x(index)) " " (y(point)) "h0" } {
                    title { (point.label) ": " (point.text) }
                }
            }
        }
        div.scale.spread { span { (points[0].label) } span { (points[last].label) } }
    }
}

fn bars(points: &[Point], highest: u64) -> Markup {
    html! {
        dl.bars {
            @for point in points {
                dt { (point.label) }
                dd {
                    svg aria-hidden="true" viewBox={ "0 0 " (SIDE) " 1" } preserveAspectRatio="none" {
                        rect data-tone=(tone(point.tone)) width=(share(point.value, highest)) height="1" {}
                    }
                }
                dd.number { (point.text) }
            }
        }
    }
}

fn share(value: u64, highest: u64) -> u64 {
    value.saturating_mul(SIDE).checked_div(highest).unwrap_or(0)
}

fn tone(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
        _ => "plain",
    }
}
