// A question, with its answers and perhaps a text box. The host does the editing, so each change
// of the box goes to it as keys.

import { mainAction, tapKey } from "./actions.js";
import { labelledButton } from "./buttons.js";
import { html, refill, setText, whenChanged } from "./dom.js";

/** When typing has paused this long, the box takes the host's text, which may have refused a key. */
const SETTLE_MS = 500;

/**
 * The keys that turn one text into another.
 * @param {string} before
 * @param {string} after
 */
function keysBetween(before, after) {
  const [from, to] = [[...before], [...after]];
  let same = 0;
  while (same < from.length && from[same] === to[same]) same++;
  return [...from.slice(same).map(() => "Backspace"), ...to.slice(same)];
}

/** @param {Send} send */
export function createPrompt(send) {
  const question = html("label", { for: "tilereel-answer" });
  const box = html("input", {
    id: "tilereel-answer",
    type: "text",
    maxlength: 256,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterkeyhint: "done",
  });
  const answers = html("div", { class: "actions" });
  const element = html(
    "div",
    { class: "prompt card", role: "group", "aria-label": "Question" },
    question,
    box,
    answers,
  );
  /** What the host has been told, and what it last said that it has. */
  let [sent, typed] = ["", ""];
  /** @type {number | null} */
  let settling = null;

  const takeTyped = () => {
    settling = null;
    if (box.value !== typed) box.value = typed;
    sent = typed;
  };
  box.addEventListener("input", () => {
    for (const key of keysBetween(sent, box.value)) tapKey(key, send);
    sent = box.value;
    if (settling !== null) clearTimeout(settling);
    settling = setTimeout(takeTyped, SETTLE_MS);
  });

  const drawAnswers = whenChanged((/** @type {Action[]} */ actions) => {
    refill(
      answers,
      actions.map((action) => labelledButton(action, send, action === mainAction(actions))),
    );
  });

  /**
   * @param {Prompt | null} prompt
   * @param {Action[]} actions
   */
  const update = (prompt, actions) => {
    const isNew = question.textContent !== (prompt?.question ?? "");
    typed = prompt?.typed ?? "";
    if (isNew || settling === null) takeTyped();
    element.hidden = !prompt;
    box.hidden = typeof prompt?.typed !== "string";
    box.placeholder = prompt?.suggestion ?? "";
    setText(question, prompt?.question ?? "");
    drawAnswers(actions);
    if (box.hidden) box.blur();
    // On a phone the keyboard would hide the result that the question is about.
    else if (isNew && matchMedia("(pointer: fine)").matches) box.focus();
  };
  return { element, update };
}
