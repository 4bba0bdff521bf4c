// Chromium, and what the renderer shows in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { PATIENCE_MS } from "./waiting.js";

export { becomes, until } from "./waiting.js";

/** @typedef {import("playwright-core").Page} Page */

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

/** The browser is closed this long after its last page, unless the next test has opened one. */
const IDLE_MS = 1500;
/** @type {Promise<import("playwright-core").Browser> | null} */
let running = null;
let users = 0;
let idle;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "google-chrome", "chromium-browser"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  return paths.find(existsSync) ?? assert.fail("there is no chromium on the PATH");
}

/** @param {import("./programs.js").Test} t */
function borrowBrowser(t) {
  clearTimeout(idle);
  users++;
  running ??= chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu"],
    timeout: 3 * PATIENCE_MS,
  });
  const browser = running;
  t.after(() => {
    if (--users > 0) return;
    idle = setTimeout(async () => {
      running = null;
      await (await browser).close();
    }, IDLE_MS);
  });
  return browser;
}

/**
 * Opens `url` with no cookies. The test fails if the page throws, breaks its Content-Security-Policy,
 * or asks another server for anything.
 * @param {import("./programs.js").Test} t
 * @param {string} url
 * @param {{device?: object} & import("playwright-core").BrowserContextOptions} options
 */
export async function openPage(t, url, { device = DESKTOP, ...options } = {}) {
  const context = await (await borrowBrowser(t)).newContext({ ...device, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (thrown) => faults.push(thrown.error().stack));
  context.on("console", (message) => {
    // A refusal or a broken connection is for the test itself to judge.
    const isNetwork = /^(Failed to load resource|WebSocket connection)/.test(message.text());
    if (message.type() === "error" && !isNetwork) faults.push(message.text());
  });
  context.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith("http") && origin !== new URL(url).origin)
      faults.push(`asked for ${request.url()}`);
  });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  // A hook that fails keeps the later ones from cleaning up, so this one joins the end of the line.
  t.after(() => t.after(() => assert.deepEqual(faults, [])));
  return page;
}

/**
 * Saves a picture in the folder that `SCREENSHOTS` names, if it is set.
 * @param {Page} page
 * @param {string} name
 */
export async function shot(page, name, { fullPage = false } = {}) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled", fullPage });
}

/**
 * The texts of the tiles by where they are drawn, row by row, with "" for an empty place.
 * @param {Page} page
 * @returns {Promise<string[][]>}
 */
export function board(page) {
  return page
    .locator(".board .tile")
    .first()
    .waitFor()
    .then(() =>
      page.locator(".board").evaluate((element) => {
        const tiles = [...element.querySelectorAll(".tile:not(.leaving)")];
        const rows = Map.groupBy(element.querySelectorAll(".slot"), (slot) => slot.offsetTop);
        const textOn = (slot) =>
          tiles.find((it) => it.offsetTop === slot.offsetTop && it.offsetLeft === slot.offsetLeft)
            ?.textContent;
        return [...rows.values()].map((slots) => slots.map((slot) => textOn(slot) ?? ""));
      }),
    );
}

/**
 * The value of a labelled figure.
 * @param {Page} page
 * @param {string} label
 */
export function field(page, label) {
  return page.locator(`.tilereel dt:text-is("${label}") + dd`).textContent();
}

/**
 * Whether the page fits the window's width, so that it does not scroll sideways.
 * @param {Page} page
 */
export async function fitsWidth(page) {
  return (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width;
}

/**
 * The button of that whole name.
 * @param {Page} page
 * @param {string} name
 */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * Draws a finger from the middle of the board, in a time that the machine's load does not change.
 * @param {Page} page
 * @param {number} across
 * @param {number} down
 */
export async function swipe(page, across, down, ms = 100) {
  const { x, y, width, height } = await page.locator(".board").boundingBox();
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  const touch = (type, share) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      timestamp: (start + ms * share) / 1000,
      touchPoints:
        type === "touchEnd" ? [] : [{ x: x + width / 2 + across * share, y: y + height / 2 + down * share }],
    });
  await touch("touchStart", 0);
  for (const share of [0.5, 1]) await touch("touchMove", share);
  await touch("touchEnd", 1);
  await session.detach();
}
