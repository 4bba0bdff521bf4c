// The labelled figures. When a move raises the first one, the gain floats up from it.

import { html, setText } from "./dom.js";

const GAIN_MS = 650;

export function createFields() {
  const element = html("dl", { class: "fields" });
  /** @type {Field[]} */
  let shown = [];

  /** @param {number} gain */
  const showGain = (gain) => {
    const floating = html("dd", { class: "gain", "aria-hidden": true }, `+${gain}`);
    element.querySelector(".gain")?.remove();
    element.firstElementChild?.append(floating);
    const rising = floating.animate({ translate: ["0 0", "0 -1.6em"], opacity: [1, 1, 0] }, GAIN_MS);
    rising.onfinish = () => floating.remove();
  };

  /**
   * @param {Field[]} fields
   * @param {boolean} showsGain
   */
  const update = (fields, showsGain) => {
    if (fields.length !== shown.length) {
      element.replaceChildren(...fields.map(() => html("div", {}, html("dt"), html("dd"))));
    }
    for (const [index, { label, value }] of fields.entries()) {
      const [term, description] = element.children[index].children;
      setText(term, label);
      setText(description, value);
    }
    const [now, before] = [fields.at(0), shown.at(0)];
    const gain = now?.label === before?.label ? Number(now?.value) - Number(before?.value) : 0;
    if (showsGain && gain > 0) showGain(gain);
    shown = fields;
  };
  return { element, update };
}
