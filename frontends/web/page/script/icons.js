// A picture for each action that has a familiar one, by the action's name.

import { svg } from "./dom.js";

const MINUS = "M6 12h12";
const PLUS = "M6 12h12m-6-6v12";
const OUTLINES = new Map(
  Object.entries({
    left: "M19 12H5m6-6-6 6 6 6",
    right: "M5 12h14m-6-6 6 6-6 6",
    up: "M12 19V5m-6 6 6-6 6 6",
    down: "M12 5v14m-6-6 6 6 6-6",
    leftup: "M17 17 7 7m0 9V7h9",
    rightup: "M7 17 17 7M8 7h9v9",
    leftdown: "M17 7 7 17m0-9v9h9",
    rightdown: "m7 7 10 10m0-9v9H8",
    drop: "m6 4 6 5 6-5M6 10l6 5 6-5M5 20h14",
    clockwise: "M19 9a7.5 7.5 0 1 0 .3 5M19.5 4v5h-5",
    anticlockwise: "M5 9a7.5 7.5 0 1 1-.3 5M4.5 4v5h5",
    flip: "M8 19V5M4 9l4-4 4 4m4-4v14m-4-4 4 4 4-4",
    hold: "M4 13v6h16v-6M9 5h6v6H9z",
    undo: "M9 5 4 10l5 5m-5-5h11a4.5 4.5 0 0 1 0 9h-3",
    back: "m15 5-7 7 7 7",
    onward: "m9 5 7 7-7 7",
    play: "M8 5v14l11-7z",
    pause: "M8 5v14m8-14v14",
    previous: "m15 6-6 6 6 6",
    next: "m9 6 6 6-6 6",
    start: "M6 6v12M18 6l-7 6 7 6z",
    finish: "M18 6v12M6 6l7 6-7 6z",
    slower: MINUS,
    lower: MINUS,
    faster: PLUS,
    higher: PLUS,
  }),
);

/** @param {string} name */
export function icon(name) {
  const outline = OUTLINES.get(name);
  if (!outline) return null;
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: outline }),
  );
}
