// A grid of tiles that slide, merge and appear.

import { html, withVariables } from "./dom.js";

const SLIDE_MS = 105;
const POP_MS = 170;
/** From one tile to the next, in tiles. The style sheet has the same gap. */
const PITCH = 1.11;
const LAST_STEP = 17;
/** Steps past the last go round this many of the highest. */
const REPEATED_STEPS = 6;

/**
 * The name of a cell's colour in the style sheet.
 * @param {Cell} cell
 */
export function inkOf({ ink }) {
  if ("hue" in ink) return ink.hue;
  const first = LAST_STEP - REPEATED_STEPS + 1;
  return String(
    ink.step <= LAST_STEP ? Math.max(ink.step, 1) : first + ((ink.step - first) % REPEATED_STEPS),
  );
}

/**
 * The cell that is seen in each filled place, by the place's number row by row.
 * @param {Grid} grid
 */
export function seenCells(grid) {
  return new Map(grid.cells.map((cell) => [cell.at[0] * grid.columns + cell.at[1], cell]));
}

/**
 * @param {Cell} cell
 * @param {Place} place
 */
function tileAt(cell, [row, column]) {
  const tile = html("div", { class: "tile", "data-ink": inkOf(cell), "data-role": cell.role }, cell.text);
  return withVariables(tile, { row, column, digits: cell.text.length });
}

/**
 * @param {HTMLElement} tile It is already at `to`.
 * @param {Place} from
 * @param {Place} to
 */
function slideIn(tile, from, to) {
  const [down, across] = from.map((start, axis) => `${(start - to[axis]) * PITCH * 100}%`);
  return tile.animate(
    { translate: [`${across} ${down}`, "0 0"] },
    { duration: SLIDE_MS, easing: "ease-out" },
  );
}

/**
 * @param {HTMLElement} tile
 * @param {number[]} scales
 * @param {number} delay It is hidden until then.
 */
function popIn(tile, scales, delay) {
  const keyframes = [
    { scale: 0, offset: 0 },
    { scale: scales[0], offset: 0.001 },
    ...scales.slice(1).map((scale) => ({ scale })),
  ];
  tile.animate(keyframes, { duration: POP_MS, delay, fill: "backwards", easing: "ease-out" });
}

/**
 * @param {HTMLElement} element
 * @param {Grid} first
 * @returns {DrawGrid}
 */
export function createTiles(element, { rows, columns }) {
  const slots = Array.from({ length: rows * columns }, (_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    return withVariables(html("div", { class: "slot", "data-odd": (row + column) % 2 }), { row, column });
  });
  const layer = html("div", { class: "layer" });
  element.replaceChildren(...slots, layer);
  /** @type {Map<number, {look: string, tile: HTMLElement}>} */
  const shown = new Map();

  return (grid, motion, isAnimated) => {
    const cells = seenCells(grid);
    const lookOf = (/** @type {Cell} */ cell) => JSON.stringify([cell.text, cell.ink, cell.role]);
    // Without a new move, the tiles that are the same stay as they are, and so go on sliding.
    if (motion) {
      layer.replaceChildren();
      shown.clear();
    }
    for (const [place, { look, tile }] of shown) {
      const cell = cells.get(place);
      if (cell && lookOf(cell) === look) continue;
      tile.remove();
      shown.delete(place);
    }

    for (const [place, cell] of cells) {
      if (shown.has(place)) continue;
      const tile = tileAt(cell, cell.at);
      shown.set(place, { look: lookOf(cell), tile });
      const arriving = motion?.slides.filter(({ to }) => String(to) === String(cell.at)) ?? [];
      layer.append(tile);
      if (arriving.length > 1) {
        for (const { cell: half, to } of arriving) {
          const leaving = tileAt(half, to);
          leaving.classList.add("leaving");
          tile.before(leaving);
          slideIn(leaving, half.at, to).onfinish = () => leaving.remove();
        }
        popIn(tile, [1, 1.16, 1], SLIDE_MS - 15);
      } else if (arriving.length === 1) {
        if (String(arriving[0].cell.at) !== String(cell.at)) slideIn(tile, arriving[0].cell.at, cell.at);
      } else if (cell.role === "new" && isAnimated) {
        popIn(tile, [0.2, 1], motion ? SLIDE_MS - 25 : 0);
      }
    }
  };
}
