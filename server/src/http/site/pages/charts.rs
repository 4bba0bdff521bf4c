//! Charts as SVG, which needs no script.

use maud::{Markup, html};
use tilereel_plugin::{Chart, ChartKind, Point, Tone};

/// A series is drawn in a square of this side, which the style stretches to fit.
const SIDE: u64 = 1000;
/// Up to so many points, each is a dot with its value for a tooltip. Past that, only marked
/// ones are, and the worst of those if they are too many as well.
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
    let summary =
        format!("From {} to {}, and at most {}", points[0].text, points[last].text, highest.text);
    html! {
        div.scale { (highest.text) }
        svg role="img" aria-label=(summary) {
            svg viewBox={ "0 0 " (SIDE) " " (SIDE) } preserveAspectRatio="none" {
                polygon.area points={ (x(0)) "," (SIDE) " " (line) (x(last)) "," (SIDE) } {}
                polyline.line points=(line) {}
            }
            // These lie outside the square, so that they are not stretched with it.
            @for (index, point) in dotted(points) {
                svg.dot data-tone=(tone(point.tone)) x=(percent(x(index))) y=(percent(y(point))) {
                    title { (point.label) ": " (point.text) }
                    circle r=(if point.tone == Tone::Plain { 3 } else { 7 }) {}
                    text { (point.tone.symbol()) }
                }
            }
        }
        div.scale.spread { span { (points[0].label) } span { (points[last].label) } }
    }
}

/// The points that get a dot, with their places. The worst come last, and so are drawn on top.
fn dotted(points: &[Point]) -> Vec<(usize, &Point)> {
    let mut dotted: Vec<_> = points.iter().enumerate().collect();
    dotted.retain(|(_, point)| points.len() <= MOST_DOTS || point.tone != Tone::Plain);
    let order = [Tone::Good, Tone::Warning, Tone::Bad];
    dotted.sort_by_key(|(_, point)| order.iter().position(|&tone| tone == point.tone));
    dotted.split_off(dotted.len().saturating_sub(MOST_DOTS))
}

fn percent(share: u64) -> String {
    format!("{}%", (100 * share) as f64 / SIDE as f64)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worst_points_have_their_symbol_however_late_they_come() {
        let mut points = vec![Point::new("Move", 4, "4"); 501];
        points[..300].iter_mut().for_each(|point| point.tone = Tone::Warning);
        points[400].tone = Tone::Bad;
        let drawn = chart(&Chart::new("Accuracy", ChartKind::Series, points)).into_string();
        assert_eq!([">!<", ">?<"].map(|symbol| drawn.matches(symbol).count()), [1, MOST_DOTS - 1]);
        assert!(drawn.contains(r#"data-tone="bad" x="80%" y="0%""#), "{drawn}");
    }
}
