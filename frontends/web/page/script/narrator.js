// Tells a screen reader what has changed. A clock that ticks, or a replay that runs, is no news.

import { named } from "./actions.js";
import { html } from "./dom.js";

/**
 * What a move did to the tiles.
 * @param {Grid} grid
 */
function moveInWords({ cells, motion }) {
  const arrivals = (/** @type {Cell} */ cell) =>
    motion?.slides.filter(({ to }) => String(to) === String(cell.at)).length ?? 0;
  const place = (/** @type {Cell} */ { text, at }) => `${text} in row ${at[0] + 1}, column ${at[1] + 1}`;
  return [
    ...cells.filter((cell) => arrivals(cell) > 1).map((cell) => `Merged ${place(cell)}`),
    ...cells.filter((cell) => cell.role === "new").map((cell) => `New ${place(cell)}`),
  ];
}

/** @param {View} view */
function highlightInWords({ menu, table }) {
  const item = menu?.items[menu.selected];
  if (item) return [item.value === null ? item.label : `${item.label}: ${item.value}`, item.note];
  const row = typeof table?.selected === "number" ? table.rows[table.selected] : undefined;
  const cells = row?.flatMap((text, column) =>
    text ? `${table?.columns[column]?.title ?? ""} ${text}` : [],
  );
  return [cells?.join(", ")];
}

/**
 * Everything that is worth saying of a view, in parts that are each said when they change.
 * @param {View} view
 */
function spokenParts(view) {
  const { grid, progress } = view;
  const isRunning = progress?.seekable && named(view.actions, "pause");
  const score = view.fields.slice(0, 1).map(({ label, value }) => `${label} ${value}`);
  const move = grid && grid.shape !== "blocks" && score.length > 0 ? [...moveInWords(grid), ...score] : [];
  return [
    [view.title, view.subtitle],
    highlightInWords(view),
    isRunning ? [] : [progress?.seekable ? progress.label : "", ...move],
    [grid?.cover],
    isRunning ? [] : view.callouts,
    [view.notice?.text],
    [view.prompt?.question],
  ].map((sentences) => sentences.flatMap((text) => (text ? text.replace(/[^.!?:]$/u, "$&.") : [])).join(" "));
}

export function createNarrator() {
  const element = html("div", { class: "narrator visually-hidden", role: "status" });
  /** @type {string[]} */
  let told = [];
  /** @param {View} view */
  const update = (view) => {
    const parts = spokenParts(view);
    const news = parts.filter((part, index) => part && part !== told[index]);
    told = parts;
    if (news.length > 0) element.textContent = news.join(" ");
  };
  return { element, update };
}
