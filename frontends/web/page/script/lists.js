// Menus and tables. The host keeps the highlight, and a click asks it to move.

import { mainAction, named, perform } from "./actions.js";
import { button } from "./buttons.js";
import { html, refill, whenChanged } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {number} index
 * @param {Send} send
 */
function highlight(index, send) {
  send({ line: `highlight ${index + 1}` });
}

/**
 * @param {Element[]} rows
 * @param {number | null} selected
 */
function markSelected(rows, selected) {
  const hadOne = rows.some((row) => row.ariaCurrent);
  for (const [index, row] of rows.entries()) row.ariaCurrent = index === selected ? "true" : null;
  // A list that opens at its top must not scroll the page away from what stands above it.
  if (selected !== null && (hadOne || selected > 0)) rows[selected]?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {MenuItem} item
 * @param {number} index
 * @param {Action[]} actions
 * @param {Send} send
 */
function menuRow({ label, value, note }, index, actions, send) {
  const choose = (/** @type {Action | null} */ action) => () => {
    highlight(index, send);
    perform(action, send);
  };
  const [less, more] = [named(actions, "left"), named(actions, "right")];
  const [name, remark] = [
    html("span", { class: "label" }, label),
    note ? html("span", { class: "note" }, note) : null,
  ];
  const shownValue = value === null ? null : html("span", { class: "value" }, value);
  if (!shownValue || !less || !more) {
    return html("li", {}, button({ class: "item" }, choose(mainAction(actions)), name, remark, shownValue));
  }
  const stepper = html(
    "div",
    { class: "stepper" },
    button({ "aria-label": `${label}: previous`, tabindex: -1 }, choose(less), icon("back")),
    shownValue,
    button({ "aria-label": `${label}: next`, tabindex: -1 }, choose(more), icon("onward")),
  );
  return html(
    "li",
    {},
    button({ class: "item", "aria-label": `${label}: ${value}` }, choose(null), name),
    stepper,
    remark,
  );
}

/** @param {Send} send */
export function createMenu(send) {
  const element = html("ul", { class: "menu" });
  const drawItems = whenChanged((/** @type {MenuItem[]} */ items, /** @type {Action[]} */ actions) => {
    refill(
      element,
      items.map((item, index) => menuRow(item, index, actions, send)),
    );
  });
  const draw = (/** @type {Menu | null} */ menu, /** @type {Action[]} */ actions) => {
    drawItems(menu?.items ?? [], actions);
    markSelected([...element.children], menu?.selected ?? null);
    const hadFocus = element.contains(document.activeElement);
    for (const [index, row] of [...element.children].entries()) {
      const item = /** @type {HTMLElement} */ (row.firstElementChild);
      item.tabIndex = index === menu?.selected ? 0 : -1;
      if (hadFocus && index === menu?.selected) item.focus();
    }
  };
  return { element, update: whenChanged(draw) };
}

/** @param {Send} send */
export function createTable(send) {
  const element = html("div", { class: "scroll" });
  /** @type {HTMLTableRowElement[]} */
  let rows = [];
  /** @type {number | null} */
  let selected = null;
  /** @type {Action | null} */
  let opening = null;

  const drawRows = whenChanged((/** @type {Table["columns"]} */ columns, /** @type {string[][]} */ texts) => {
    const align = (/** @type {number} */ column) => (columns[column]?.numeric ? "number" : null);
    const titles = columns.map(({ title }, column) =>
      html("th", { scope: "col", class: align(column) }, title),
    );
    rows = texts.map((row) =>
      html("tr", {}, ...row.map((text, column) => html("td", { class: align(column) }, text))),
    );
    const body = html("tbody");
    for (const row of rows) body.append(row);
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...titles)), body);
    element.replaceChildren(...(rows.length > 0 ? [table] : []));
  });

  // One click highlights a row, which may preview it, and a second opens it.
  element.addEventListener("click", ({ target }) => {
    const index = rows.findIndex((row) => target instanceof Node && row.contains(target));
    if (index < 0 || selected === null) return;
    highlight(index, send);
    if (index === selected) perform(opening, send);
    selected = index;
  });

  const draw = (/** @type {Table | null} */ table, /** @type {Action | null} */ main) => {
    drawRows(table?.columns ?? [], table?.rows ?? []);
    [selected, opening] = [table?.selected ?? null, main];
    element.classList.toggle("choosable", selected !== null && main !== null);
    markSelected(rows, selected);
  };
  return { element, update: whenChanged(draw) };
}
