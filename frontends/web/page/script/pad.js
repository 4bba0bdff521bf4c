// The buttons that steer a game. They go down and come up as keys do, so a held one repeats.

import { perform, typedKey } from "./actions.js";
import { keyHint } from "./buttons.js";
import { capitalised, html, refill, whenChanged } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A block of keys as it lies on the keyboard.
 * @param {string[]} rows
 */
function keypad(rows) {
  const key = (/** @type {string} */ letter) => html("kbd", { class: letter === " " ? "gap" : null }, letter);
  return html("div", { class: "keypad" }, ...rows.map((row) => html("div", {}, ...[...row].map(key))));
}

/** @param {Send} send */
export function createPad(send) {
  const buttons = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
  const keypads = html("div", { class: "keypads", "aria-hidden": true });
  const element = html("div", { class: "pad" }, buttons, keypads);
  /** @type {Map<number, string>} The key that each finger holds. */
  const held = new Map();

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ pointerId }) => {
      const key = held.get(pointerId);
      held.delete(pointerId);
      if (key !== undefined) send({ release: key });
    });
  }
  // A long press would open a menu.
  buttons.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {Action} move */
  const moveButton = (move) => {
    const attributes = {
      type: "button",
      "data-action": move.name,
      title: move.help,
      "aria-label": move.help || move.name,
    };
    const caption = move.name === "hold" || move.name === "drop" ? capitalised(move.name) : null;
    // The picture is the arrow key already.
    const hint = keyHint(move.keys.filter((key) => key.toLowerCase() !== move.name));
    const control = html("button", attributes, icon(move.name), caption, hint);
    let wasPressed = false;
    control.addEventListener("mousedown", (event) => event.preventDefault());
    control.addEventListener("keydown", () => (wasPressed = false));
    control.addEventListener("pointerdown", ({ pointerId, button }) => {
      wasPressed = button === 0 && move.keys.length > 0;
      if (!wasPressed) return;
      held.set(pointerId, typedKey(move.keys[0]));
      send({ press: typedKey(move.keys[0]) });
    });
    // A keyboard or a screen reader clicks without a pointer going down.
    control.addEventListener("click", () => {
      if (!wasPressed) perform(move, send);
      wasPressed = false;
    });
    return control;
  };

  const update = whenChanged((/** @type {Action[]} */ moves, /** @type {string[][]} */ blocks) => {
    element.hidden = moves.length === 0 && blocks.length === 0;
    refill(buttons, moves.map(moveButton));
    keypads.replaceChildren(...blocks.map(keypad));
  });
  return { element, update };
}
