// A grid of either shape, with its arrow and its cover.

import { createBlocks } from "./blocks.js";
import { html, setText, whenChanged, withVariables } from "./dom.js";
import { icon } from "./icons.js";
import { createTiles } from "./tiles.js";

export function createGrid() {
  const cells = html("div", { class: "cells", "aria-hidden": true });
  const arrow = html("div", { class: "arrow", hidden: "" }, icon("right"));
  const cover = html("div", { class: "cover" });
  const element = html("div", { class: "grid" }, cells, arrow, cover);
  let form = "";
  /** @type {DrawGrid} */
  let draw;
  /** @type {number | undefined} */
  let serial;

  const update = whenChanged((/** @type {Grid | null} */ grid, /** @type {boolean} */ isAnimated) => {
    const before = form;
    form = grid ? `${grid.shape} ${grid.rows} ${grid.columns}` : "";
    element.hidden = !grid;
    if (!grid) return cells.replaceChildren();
    if (form !== before) {
      const isBlocks = grid.shape === "blocks";
      element.dataset.shape = isBlocks ? "blocks" : "tiles";
      withVariables(element, { rows: grid.rows, columns: grid.columns });
      draw = (isBlocks ? createBlocks : createTiles)(cells, grid);
    }
    // A grid that has only now come into view shows no move, however it came about.
    const hasMoved = form === before && grid.motion?.serial !== serial;
    serial = grid.motion?.serial;
    draw(grid, hasMoved && isAnimated ? grid.motion : null, isAnimated);

    element.classList.toggle("chequered", grid.chequered);
    setText(cover, grid.cover ?? "");
    arrow.hidden = !grid.arrow;
    if (grid.arrow) {
      const [down, across] = grid.arrow;
      withVariables(arrow, { down, across, angle: Math.atan2(down, across) });
    }
  });
  return { element, update };
}
