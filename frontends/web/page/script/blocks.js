// A grid of small squares that touch, in which cleared rows flash.

import { html, withVariables } from "./dom.js";
import { inkOf, seenCells } from "./tiles.js";

const FLASH_MS = 260;

/**
 * @param {HTMLElement} element
 * @param {Grid} first
 * @returns {DrawGrid}
 */
export function createBlocks(element, { rows, columns }) {
  const squares = Array.from({ length: rows * columns }, (_, index) =>
    html("div", { class: "square", "data-odd": (Math.floor(index / columns) + (index % columns)) % 2 }),
  );
  element.replaceChildren(...squares);

  return (grid, motion) => {
    const cells = seenCells(grid);
    for (const [place, { dataset }] of squares.entries()) {
      const cell = cells.get(place);
      if (!cell) {
        delete dataset.ink;
        delete dataset.role;
      } else if (dataset.ink !== inkOf(cell) || dataset.role !== cell.role) {
        Object.assign(dataset, { ink: inkOf(cell), role: cell.role });
      }
    }
    for (const row of motion?.cleared ?? []) {
      const flash = withVariables(html("div", { class: "flash" }), { row });
      element.append(flash);
      const fading = flash.animate({ opacity: [0.85, 0], scale: ["1 1", "1 0.1"] }, FLASH_MS);
      fading.onfinish = () => flash.remove();
    }
  };
}
