// Shows views, and sends what the player does. The style sheet lays the parts out.

import { controlsOf, mainAction, named } from "./actions.js";
import { createActionBar } from "./buttons.js";
import { createCharts } from "./charts.js";
import { html, setText, whenChanged } from "./dom.js";
import { createFields } from "./fields.js";
import { listenToGestures } from "./gestures.js";
import { createHeading } from "./heading.js";
import { listenToKeys } from "./keyboard.js";
import { createMenu, createTable } from "./lists.js";
import { createNarrator } from "./narrator.js";
import { createPad } from "./pad.js";
import { createProgress } from "./progress.js";
import { createPrompt } from "./prompt.js";
import { createStage } from "./stage.js";

/**
 * @param {View} view
 * @param {Controls} controls
 * @param {boolean} hadPreview A list keeps the room for it while a row has none.
 */
function layoutOf(view, controls, hadPreview) {
  const isList = (view.menu || view.table) && view.fields.length === 0 && controls.moves.length === 0;
  if (isList && (view.grid || hadPreview)) return "preview";
  if (!view.grid) return "page";
  return view.grid.shape === "blocks" ? "blocks" : "tiles";
}

/** @param {string} className */
function createParagraphs(className) {
  const element = html("div", { class: className });
  const update = whenChanged((/** @type {string[]} */ texts) => {
    element.replaceChildren(...texts.map((text) => html("p", {}, text)));
  });
  return { element, update };
}

/**
 * Moving an element takes its focus, so one that is in place is left alone.
 * @param {Element} element
 * @param {Element} parent
 */
function moveInto(element, parent) {
  if (element.parentElement !== parent) parent.append(element);
}

/**
 * @param {HTMLElement} root
 * @param {Send} send
 */
export function createRenderer(root, send) {
  /** @type {{view: View, grid: Grid | null, controls: Controls} | null} */
  let shown = null;
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const seekShare = (/** @type {number} */ share) => {
    const progress = shown?.view.progress;
    if (progress?.seekable) send({ line: `seek ${Math.round(share * progress.total)}` });
  };

  const heading = createHeading(root.closest("[data-heading='2']") ? "h2" : "h1", send);
  const [fields, stage, narrator] = [createFields(), createStage(), createNarrator()];
  const [text, callouts] = [createParagraphs("text"), createParagraphs("callouts")];
  const [menu, table, charts] = [createMenu(send), createTable(send), createCharts(seekShare)];
  const [progress, prompt] = [createProgress(send), createPrompt(send)];
  const [pad, actions] = [createPad(send), createActionBar(send)];
  const notice = html("p", { class: "notice" });
  const status = html("p", { class: "status", role: "alert" });
  const figures = html("div", { class: "figures" });
  const messages = html("div", { class: "messages" }, notice);
  const question = html("div", { class: "question" });
  const details = html(
    "div",
    { class: "details" },
    text.element,
    menu.element,
    charts.element,
    table.element,
  );
  const footer = html(
    "div",
    { class: "footer" },
    messages,
    question,
    progress.element,
    pad.element,
    actions.element,
  );
  const screen = html(
    "div",
    { class: "screen", hidden: "" },
    heading.element,
    figures,
    stage.element,
    details,
    footer,
  );
  root.replaceChildren(screen, narrator.element, status);

  // A reader who has scrolled on to the text below needs the keys for that.
  const takesKeys = () => {
    const { bottom, height } = root.getBoundingClientRect();
    return !screen.inert && bottom > Math.min(height, innerHeight) / 2;
  };
  listenToKeys(() => (shown && takesKeys() ? shown.view : null), send);
  listenToGestures(stage.element, stage.board, () => shown, send);

  /**
   * Puts the parts whose place depends on the view where they belong.
   * @param {View} view
   * @param {Controls} controls
   */
  const arrange = (view, controls) => {
    const isSameScreen = view.title === shown?.view.title;
    const layout = layoutOf(view, controls, isSameScreen && screen.dataset.layout === "preview");
    const isGame = layout === "tiles" || layout === "blocks";
    const asksYesOrNo = isGame && named(controls.answers, "yes") !== null;
    const isResult =
      isGame && view.callouts.length > 0 && controls.moves.length === 0 && !view.progress && !asksYesOrNo;
    const hasDetails = view.menu || view.table || view.charts.length > 0 || view.text.length > 0;
    screen.hidden = false;
    screen.dataset.layout = layout;
    screen.classList.toggle("has-details", Boolean(hasDetails));
    screen.classList.toggle("is-narrow", !view.table && view.charts.length === 0);
    screen.classList.toggle("is-steered", controls.moves.length > 0);
    screen.classList.toggle("is-result", isResult);
    stage.overlay.hidden = !isResult && !asksYesOrNo;

    moveInto(fields.element, layout === "blocks" && !isResult ? stage.left : figures);
    const calloutsBeside = layout === "blocks" ? stage.right : messages;
    moveInto(callouts.element, isResult ? stage.overlay : calloutsBeside);
    moveInto(prompt.element, isResult || asksYesOrNo ? stage.overlay : question);
    if (!isSameScreen && shown) scrollTo({ top: 0 });
  };

  /** @param {View} view */
  const show = (view) => {
    const controls = controlsOf(view);
    const { theme, theme_chosen: isThemeChosen, animation } = view.look;
    const isAnimated = animation && !reducedMotion.matches;
    document.documentElement.dataset.theme = isThemeChosen ? theme : "system";
    screen.classList.toggle("is-still", !isAnimated);
    arrange(view, controls);

    heading.update(view, controls);
    fields.update(
      view.fields,
      isAnimated && screen.dataset.layout === "tiles" && Boolean(shown?.grid && view.grid?.motion),
    );
    stage.update(view, isAnimated && screen.dataset.layout !== "preview");
    callouts.update(view.callouts);
    text.update(view.text);
    charts.update(view.charts);
    progress.update(view.progress, controls.transport);
    prompt.update(view.prompt, controls.answers);
    pad.update(controls.moves, view.keypads);
    actions.update(controls.others);
    setText(notice, view.notice?.text ?? "");
    notice.dataset.tone = view.notice?.tone;
    // The lists come last, to scroll in the finished page. While a question is open, Enter answers
    // it, and a click on a list must not.
    menu.update(view.menu, view.prompt ? [] : view.actions);
    table.update(view.table, view.prompt ? null : mainAction(controls.others));
    // A report opens at its figures, wherever its highlight is.
    if (view.table && view.charts.length > 0 && !shown?.view.charts.length) scrollTo({ top: 0 });
    narrator.update(view);
    shown = { view, grid: view.grid, controls };
  };

  /** @param {string} why Why nothing can be done for now, or nothing if it can again. */
  const suspend = (why) => {
    setText(status, why);
    screen.inert = why !== "";
  };
  return { show, suspend };
}
