// Charts: labelled bars, or a line that a pointer can read values from.

import { html, setText, svg, whenChanged, withVariables } from "./dom.js";

/** The terminal's own marks, for those who cannot tell the colours apart. */
const TONE_SIGNS = new Map(Object.entries({ good: "*", warning: "?", bad: "!" }));

/** @param {Point[]} points */
function highestOf(points) {
  return points.reduce((highest, point) => (point.value > highest.value ? point : highest));
}

/** @param {Chart} chart */
function barChart({ title, points }) {
  const most = highestOf(points).value || 1;
  const rows = points.map(({ label, value, text, tone }) =>
    html(
      "li",
      { "data-tone": tone },
      html("span", { class: "label" }, label),
      html(
        "span",
        { class: "track" },
        withVariables(html("span", { class: "bar" }), { share: value / most }),
      ),
      html("span", { class: "number" }, text),
    ),
  );
  const element = html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, title),
    html("ul", { class: "bars" }, ...rows),
  );
  /** @param {number | null} cursor */
  const moveCursor = (cursor) =>
    rows.forEach((row, index) => row.classList.toggle("at-cursor", index === cursor));
  return { element, moveCursor };
}

/**
 * @param {Chart} chart
 * @param {(share: number) => void} onPick
 */
function lineChart({ title, points }, onPick) {
  const [first, highest, last] = [points[0], highestOf(points), points[points.length - 1]];
  const x = (/** @type {number} */ index) => (points.length > 1 ? index / (points.length - 1) : 0.5);
  const y = (/** @type {Point} */ point) => point.value / (highest.value || 1);
  const line = `M0 ${1 - y(first)}${points.map((point, index) => `L${x(index)} ${1 - y(point)}`).join("")}H1`;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    svg("path", { class: "area", d: `${line}V1H0z` }),
    svg("path", { class: "line", d: line }),
  );
  const marks = points.flatMap((point, index) => {
    const sign = TONE_SIGNS.get(point.tone);
    if (!sign) return [];
    return withVariables(html("span", { class: "mark", "data-tone": point.tone }, sign), {
      x: x(index),
      y: y(point),
    });
  });
  const [rule, readout] = [html("span", { class: "rule" }), html("span", { class: "readout" })];
  const summary = `First ${first.text}, highest ${highest.text}, last ${last.text}`;
  const plot = html("div", { class: "plot", role: "img", "aria-label": summary }, drawing, rule);
  for (const mark of marks) plot.append(mark);

  /** @type {number | null} */
  let resting = null;
  /** @param {number | null} index */
  const pointAt = (index) => {
    const point = index === null ? undefined : points[index];
    rule.hidden = !point;
    setText(readout, point ? `${point.label}: ${point.text}` : `highest ${highest.text}`);
    withVariables(rule, { x: x(index ?? 0) });
  };
  const shareAt = (/** @type {MouseEvent} */ event) => {
    const { left, width } = plot.getBoundingClientRect();
    return Math.min(Math.max((event.clientX - left) / width, 0), 1);
  };
  plot.addEventListener("pointermove", (event) => pointAt(Math.round(shareAt(event) * (points.length - 1))));
  plot.addEventListener("pointerleave", () => pointAt(resting));
  plot.addEventListener("click", (event) => resting !== null && onPick(shareAt(event)));

  const ends = html("div", { class: "ends" }, html("span", {}, first.label), html("span", {}, last.label));
  const element = html("figure", { class: "chart" }, html("figcaption", {}, title, readout), plot, ends);
  return { element, moveCursor: (/** @type {number | null} */ cursor) => pointAt((resting = cursor)) };
}

/** @param {(share: number) => void} onPick Gets a click's place along a line that has a cursor. */
export function createCharts(onPick) {
  const element = html("div", { class: "charts" });
  /** @type {ReturnType<typeof barChart>[]} */
  let drawn = [];
  const draw = whenChanged((/** @type {Chart[]} */ charts) => {
    drawn = charts.map((chart) => (chart.kind === "series" ? lineChart(chart, onPick) : barChart(chart)));
    element.replaceChildren(...drawn.map((chart) => chart.element));
  });
  /** @param {Chart[]} all */
  const update = (all) => {
    const charts = all.filter((chart) => chart.points.length > 0);
    draw(charts.map((chart) => ({ ...chart, cursor: null })));
    charts.forEach((chart, index) => drawn[index].moveCursor(chart.cursor));
  };
  return { element, update: whenChanged(update) };
}
