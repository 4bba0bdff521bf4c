// The main grid, with the insets on either side of it and a place for a card over it.

import { html, setText, whenChanged, withVariables } from "./dom.js";
import { createGrid } from "./grid.js";
import { seenCells } from "./tiles.js";

/** @param {string} side */
function createInsets(side) {
  const element = html("div", { class: "insets" });
  /** @type {{caption: HTMLElement, grid: ReturnType<typeof createGrid>}[]} */
  let figures = [];
  /** @param {Inset[]} all */
  const update = (all) => {
    const insets = all.filter((inset) => (inset.side === "left") === (side === "left"));
    if (insets.length !== figures.length) {
      figures = insets.map(() => ({ caption: html("figcaption"), grid: createGrid() }));
      element.replaceChildren(
        ...figures.map(({ caption, grid }) => html("figure", {}, caption, grid.element)),
      );
    }
    for (const [index, { caption, grid }] of figures.entries()) {
      setText(caption, insets[index].label);
      grid.update(insets[index].grid, false);
    }
  };
  return { element, update };
}

/**
 * The tiles as rows and columns, for a screen reader.
 * @param {Grid} grid
 */
function spokenBoard(grid) {
  const cells = seenCells(grid);
  const row = (/** @type {number} */ number) =>
    Array.from({ length: grid.columns }, (_, column) =>
      html("td", {}, cells.get(number * grid.columns + column)?.text ?? "empty"),
    );
  const rows = Array.from({ length: grid.rows }, (_, number) => html("tr", {}, ...row(number)));
  return html("table", { "aria-label": "Board" }, html("tbody", {}, ...rows));
}

export function createStage() {
  const [grid, leftInsets, rightInsets] = [createGrid(), createInsets("left"), createInsets("right")];
  const left = html("div", { class: "beside left" }, leftInsets.element);
  const right = html("div", { class: "beside right" }, rightInsets.element);
  const spoken = html("div", { class: "spoken-board visually-hidden" });
  const overlay = html("div", { class: "overlay" });
  // In this role a screen reader passes the arrow keys on.
  const board = html(
    "div",
    { class: "board", role: "application", "aria-label": "Game", tabindex: 0 },
    grid.element,
  );
  const element = html(
    "div",
    { class: "stage" },
    html("div", { class: "scene" }, left, board, right, overlay),
    spoken,
  );

  const updateSpoken = whenChanged((/** @type {Grid | null} */ tiles) => {
    spoken.replaceChildren(...(tiles ? [spokenBoard(tiles)] : []));
  });
  /**
   * @param {View} view
   * @param {boolean} isAnimated
   */
  const update = (view, isAnimated) => {
    if (view.grid) withVariables(element, { rows: view.grid.rows, columns: view.grid.columns });
    element.classList.toggle("has-insets", view.insets.length > 0);
    board.hidden = !view.grid;
    grid.update(view.grid, isAnimated);
    leftInsets.update(view.insets);
    rightInsets.update(view.insets);
    updateSpoken(view.grid && view.grid.shape !== "blocks" ? view.grid : null);
  };
  return { element, board, left, right, overlay, update };
}
