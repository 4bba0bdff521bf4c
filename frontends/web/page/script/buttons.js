// Buttons for actions, with their keys.

import { mainAction, perform } from "./actions.js";
import { capitalised, html, refill, whenChanged } from "./dom.js";
import { icon } from "./icons.js";

const KEY_SIGNS = new Map(Object.entries({ Left: "←", Right: "→", Up: "↑", Down: "↓" }));

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {() => void} onClick
 * @param {import("./dom.js").Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  // A click must not take the focus, or the next Space would click again instead of reaching the game.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Tab is left to the browser, so it is never shown.
 * @param {string[]} keys
 */
export function keyHint(keys) {
  const key = keys.find((name) => name !== "Tab");
  return key ? html("kbd", { "aria-hidden": true }, KEY_SIGNS.get(key) ?? key) : null;
}

/**
 * @param {Action} action
 * @param {Send} send
 * @param {import("./dom.js").Child[]} children
 */
export function actionButton(action, send, ...children) {
  const attributes = { "data-action": action.name, title: action.help || null };
  return button(attributes, () => perform(action, send), ...children);
}

/**
 * A button with the action's label and its key.
 * @param {Action} action
 * @param {Send} send
 * @param {boolean} isPrimary
 */
export function labelledButton(action, send, isPrimary) {
  const element = actionButton(action, send, capitalised(action.label), keyHint(action.keys));
  element.classList.toggle("primary", isPrimary);
  return element;
}

/**
 * A button with only a picture, or the action's name if there is none.
 * @param {Action} action
 * @param {Send} send
 */
export function iconButton(action, send, picture = action.name) {
  const element = actionButton(action, send, icon(picture) ?? capitalised(action.name));
  element.ariaLabel = action.help || action.name;
  return element;
}

/**
 * Neighbours with one label, such as the two ways to turn a page.
 * @param {Action[]} group
 * @param {Send} send
 */
function buttonGroup(group, send) {
  const label = capitalised(group[0].label);
  const element = html("div", { class: "group", role: "group", "aria-label": label });
  const caption = html("span", {}, label);
  const backward = group.find((action) => /^(left|last|previous)/.test(action.name));
  const onward = group.find((action) => action !== backward);
  if (group.length === 2 && backward && onward) {
    element.append(iconButton(backward, send, "back"), caption, iconButton(onward, send, "onward"));
  } else {
    element.append(caption, ...group.map((action) => iconButton(action, send)));
  }
  return element;
}

/**
 * The row of the actions that have no place of their own.
 * @param {Send} send
 */
export function createActionBar(send) {
  const element = html("div", { class: "actions" });
  const update = whenChanged((/** @type {Action[]} */ actions) => {
    /** @type {Action[][]} */
    const groups = [];
    for (const action of actions) {
      const last = groups.at(-1);
      if (last?.[0].label === action.label) last.push(action);
      else groups.push([action]);
    }
    const primary = mainAction(actions) ?? actions.find((action) => action.name === "again");
    refill(
      element,
      groups.map((group) =>
        group.length > 1 ? buttonGroup(group, send) : labelledButton(group[0], send, group[0] === primary),
      ),
    );
  });
  return { element, update };
}
