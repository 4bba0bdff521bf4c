// Swipes on tiles, and drags, flicks and taps on blocks. A mouse may make them too.

import { mainAction, named, perform } from "./actions.js";

/** Clockwise from the right, as the screen's angles go. */
const COMPASS = ["right", "rightdown", "down", "leftdown", "left", "leftup", "up", "rightup"];
const SWIPE_PX = 24;
/** A diagonal needs a longer line to be told from its neighbours. */
const EIGHT_WAY_SWIPE_PX = 44;
const TAP_PX = 10;
/** In squares a millisecond. */
const FLICK_SPEED = 0.03;
const FLICK_SQUARES = 2.5;

/**
 * The move whose direction is nearest to the line.
 * @param {Action[]} moves
 * @param {number} across
 * @param {number} down
 */
function moveTowards(moves, across, down) {
  const step = named(moves, "leftup") ? 1 : 2;
  const eighths = Math.round(Math.atan2(down, across) / (Math.PI / 4) / step) * step;
  return named(moves, COMPASS[(eighths + 8) % 8]);
}

/** @typedef {(across: number, down: number, ms: number, isLifted: boolean) => void} Gesture */

/**
 * One move, as soon as the line is long enough.
 * @param {Action[]} moves
 * @param {Send} send
 * @returns {Gesture}
 */
function swipe(moves, send) {
  const least = named(moves, "leftup") ? EIGHT_WAY_SWIPE_PX : SWIPE_PX;
  let isDone = false;
  return (across, down, _, isLifted) => {
    if (isDone || Math.hypot(across, down) < (isLifted ? SWIPE_PX : least)) return;
    isDone = true;
    perform(moveTowards(moves, across, down), send);
  };
}

/**
 * The piece follows the finger. A tap turns it, a flick down drops it and a flick up holds it.
 * @param {Action[]} moves
 * @param {number} square Its size in pixels.
 * @param {Send} send
 * @returns {Gesture}
 */
function drag(moves, square, send) {
  const play = (/** @type {string} */ name) => perform(named(moves, name), send);
  let [columns, rows, hasLeft] = [0, 0, false];
  return (across, down, ms, isLifted) => {
    hasLeft ||= Math.hypot(across, down) > TAP_PX;
    const isUpright = Math.abs(down) > 2 * Math.abs(across);
    const isFlick = isUpright && Math.abs(down) / square > Math.max(FLICK_SQUARES, FLICK_SPEED * ms);
    if (isLifted && !hasLeft) return play("clockwise");
    // A flick is seldom straight, and must not shift the piece on its way.
    if (isFlick) return isLifted ? play(down > 0 ? "drop" : "hold") : undefined;
    for (; across / square >= columns + 1; columns++) play("right");
    for (; across / square <= columns - 1; columns--) play("left");
    for (; isUpright && down / square >= rows + 1; rows++) play("down");
  };
}

/**
 * @param {HTMLElement} surface
 * @param {HTMLElement} board
 * @param {() => {grid: Grid | null, controls: Controls} | null} current
 * @param {Send} send
 */
export function listenToGestures(surface, board, current, send) {
  /** @type {{start: PointerEvent, gesture: Gesture} | null} */
  let touch = null;

  surface.addEventListener("pointerdown", (start) => {
    const { grid, controls } = current() ?? {};
    const isOnCard = start.target instanceof Element && start.target.closest(".prompt");
    if (!grid || !controls?.moves.length || !start.isPrimary || start.button !== 0 || isOnCard) return;
    if (grid.cover) return perform(mainAction(controls.others), send);
    const square = board.clientWidth / grid.columns;
    touch = {
      start,
      gesture: grid.shape === "blocks" ? drag(controls.moves, square, send) : swipe(controls.moves, send),
    };
    surface.setPointerCapture(start.pointerId);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
    surface.addEventListener(type, (event) => {
      if (touch?.start.pointerId !== event.pointerId) return;
      const { clientX, clientY, timeStamp } = touch.start;
      touch.gesture(
        event.clientX - clientX,
        event.clientY - clientY,
        event.timeStamp - timeStamp,
        type === "pointerup",
      );
    });
  }
  surface.addEventListener("lostpointercapture", (event) => {
    if (event.target === surface) touch = null;
  });
}
