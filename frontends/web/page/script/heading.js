// The title, between the buttons for going back and for help.

import { actionButton } from "./buttons.js";
import { capitalised, html, refill, whenChanged } from "./dom.js";
import { icon } from "./icons.js";

const MOST_BANNER_LETTERS = 10;
/** The step on the scale of colours at which a banner starts. */
const FIRST_BANNER_STEP = 3;

/**
 * A word with each letter on a tile.
 * @param {string} word
 */
function bannerTiles(word) {
  return [...word].map((letter, index) => html("span", { "data-ink": FIRST_BANNER_STEP + index }, letter));
}

/**
 * @param {"h1" | "h2"} level
 * @param {Send} send
 */
export function createHeading(level, send) {
  const element = html("header", { class: "heading" });
  /**
   * @param {Pick<View, "title" | "subtitle" | "banner">} text
   * @param {Action | null} back
   * @param {Action | null} help
   * @param {boolean} isDisabled
   */
  const draw = ({ title, subtitle, banner }, back, help, isDisabled) => {
    const isBanner = banner && title.length <= MOST_BANNER_LETTERS;
    const heading = isBanner
      ? html(level, { "aria-label": title }, ...bannerTiles(title))
      : html(level, {}, title);
    const helpButton = help && actionButton(help, send, "?");
    helpButton?.setAttribute("aria-label", "Help");
    element.classList.toggle("banner", isBanner);
    refill(element, [
      back && actionButton(back, send, icon("back"), html("span", {}, capitalised(back.label))),
      html("div", { class: "titles" }, heading, subtitle ? html("p", {}, subtitle) : null),
      helpButton,
    ]);
    for (const control of element.querySelectorAll("button")) control.disabled = isDisabled;
  };
  const drawIfChanged = whenChanged(draw);
  /** @type {Pick<Controls, "back" | "help">} */
  let offered = { back: null, help: null };

  /**
   * @param {View} view
   * @param {Controls} controls
   */
  const update = ({ title, subtitle, banner, prompt }, controls) => {
    // While a question takes the buttons away they only fade, so that the title stays in its place.
    const isAsking = prompt !== null && controls.back === null;
    if (!isAsking) offered = controls;
    drawIfChanged({ title, subtitle, banner }, offered.back, offered.help, isAsking);
  };
  return { element, update };
}
