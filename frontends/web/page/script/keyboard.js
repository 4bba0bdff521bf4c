// Keys, with their true repeats and releases. Tab and the shortcuts stay the browser's.

import { typedKey } from "./actions.js";

const KEY_NAMES = new Map([
  ...Object.entries({
    ArrowUp: "Up",
    ArrowDown: "Down",
    ArrowLeft: "Left",
    ArrowRight: "Right",
    Escape: "Esc",
    " ": "Space",
  }),
  ...["Enter", "Backspace", "Delete", "Home", "End", "PageUp", "PageDown", "Shift"].map(
    (name) => /** @type {const} */ ([name, name]),
  ),
]);

/**
 * @param {View} view
 * @param {string} key
 */
function isBound(view, key) {
  return view.actions.some((action) => action.keys.some((name) => name.toLowerCase() === key.toLowerCase()));
}

/**
 * @param {KeyboardEvent} event
 * @param {View} view
 */
function keyOf({ key, code }, view) {
  if ([...key].length !== 1 || key === " ") return KEY_NAMES.get(key);
  // In another alphabet, a letter that means nothing stands for the Latin one on the same key.
  const isForeign = key > "~" && !view.prompt && !isBound(view, key);
  return isForeign && /^Key[A-Z]$/.test(code) ? typedKey(code.slice(3)) : key;
}

/**
 * Whether the element that has the focus needs this key itself.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches(".prompt input")) return key !== "Enter" && key !== "Escape";
  if (target.matches("input:not([type=range]), textarea, select")) return true;
  return (key === "Enter" || key === " ") && target.matches("button:not(.item), a, summary");
}

/**
 * @param {() => View | null} current
 * @param {Send} send
 */
export function listenToKeys(current, send) {
  /** @type {Map<string, string>} What each key was sent as, since Shift may change before it comes up. */
  const held = new Map();
  const releaseAll = () => {
    for (const key of held.values()) send({ release: key });
    held.clear();
  };

  addEventListener("keydown", (event) => {
    const view = current();
    // While Command is down, a Mac reports no releases.
    if (event.metaKey) return releaseAll();
    const isShortcut = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!view || isShortcut || event.isComposing) return;
    // A key that steered the game to its end, and is still held, must not fill the box for the name.
    if (isTaken(event)) return event.repeat && held.has(event.code) ? event.preventDefault() : undefined;
    const key = (event.repeat && held.get(event.code)) || keyOf(event, view);
    if (!key) return;
    if (isBound(view, key)) event.preventDefault();
    held.set(event.code, key);
    send(event.repeat ? { repeat: key } : { press: key });
  });
  addEventListener("keyup", ({ code }) => {
    const key = held.get(code);
    held.delete(code);
    if (key) send({ release: key });
  });

  const lookAway = () => {
    releaseAll();
    send("focus_lost");
  };
  addEventListener("blur", lookAway);
  document.addEventListener("visibilitychange", () => document.hidden && lookAway());
}
