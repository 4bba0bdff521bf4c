// Making elements. Text only ever becomes a text node or an attribute, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== null));
  return element;
}

/**
 * Sets CSS variables, which the Content-Security-Policy allows only in this way.
 * @template {HTMLElement | SVGElement} Styled
 * @param {Styled} element
 * @param {Record<string, number>} variables
 */
export function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * `draw`, skipped while its arguments stay the same. A button that is not made again keeps its
 * focus, and a click that has begun on it.
 * @template {unknown[]} Data
 * @param {(...data: Data) => void} draw
 * @returns {(...data: Data) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (...data) => {
    const json = JSON.stringify(data);
    if (json === drawn) return;
    drawn = json;
    draw(...data);
  };
}

/**
 * Replaces the children of `parent`. If one of its buttons had the focus, the new one in that
 * place gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, children) {
  const focused = [...parent.querySelectorAll("button")].findIndex((it) => it === document.activeElement);
  parent.replaceChildren(...children.filter((child) => child !== null));
  parent.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
