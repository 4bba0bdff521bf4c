// The renderer alone. The test is its host: it sends views, and reads the input that comes back.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  DESKTOP,
  PHONE,
  becomes,
  board,
  button,
  fitsWidth,
  openPage,
  shot,
  swipe,
  until,
} from "./support/browser.js";
import { scratch, serve } from "./support/programs.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const EMPTY = {
  ...{
    title: "",
    subtitle: "",
    banner: false,
    grid: null,
    menu: null,
    table: null,
    progress: null,
    prompt: null,
    notice: null,
  },
  ...{ insets: [], fields: [], callouts: [], keypads: [], text: [], charts: [], actions: [] },
  look: { theme: "dark", animation: true, theme_chosen: false },
};

const action = (name, key) => ({ name, label: name, keys: [key], help: "" });
const tile = (row, column, step, role = "plain") => ({
  at: [row, column],
  text: String(2 ** step),
  ink: { step },
  role,
});
const grid = (rows, columns, shape, cells, motion = null) => ({
  rows,
  columns,
  shape,
  cells,
  motion,
  chequered: false,
  arrow: null,
  cover: null,
});
const ARROWS = ["Left", "Right", "Up", "Down"].map((key) => action(key.toLowerCase(), key));

async function host(t, options) {
  const { address } = await serve(t, scratch());
  const page = await openPage(t, new URL("/", address).href, options);
  const [sockets, inputs] = [[], []];
  await page.routeWebSocket(/socket$/, (socket) => {
    sockets.push(socket);
    socket.onMessage((text) => inputs.push(JSON.parse(text)));
  });
  await page.addInitScript(() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (keyframes, timing) {
      if (this.matches(".tile"))
        window.animated.push(`${this.textContent} ${keyframes.translate ? "slides" : "pops"}`);
      return animate.call(this, keyframes, timing);
    };
  });
  await page.goto(address);
  await until(() => sockets.length > 0);
  let count = 0;
  const show = async (view) => {
    const subtitle = `view ${++count}`;
    sockets.at(-1).send(JSON.stringify({ view: { ...EMPTY, ...view, subtitle } }));
    await page.locator(".heading").getByText(subtitle).waitFor();
  };
  /** Waits for exactly these inputs since the last call. */
  const receives = async (...expected) => {
    await becomes(() => inputs, expected);
    inputs.length = 0;
  };
  return { page, sockets, show, receives };
}

const taps = (...keys) => keys.flatMap((key) => [{ press: key }, { release: key }]);

test("tiles slide, merge and appear once, and a screen reader hears of it", async (t) => {
  const { page, show } = await host(t);
  const animated = () => page.evaluate(() => window.animated.splice(0));
  const before = [tile(0, 1, 1), tile(0, 2, 1), tile(1, 2, 3)];
  const slides = before.map((cell) => ({ cell, to: [cell.at[0], 0] }));
  const after = (serial, ...spawned) => ({
    grid: grid(2, 3, "tiles", [tile(0, 0, 2), tile(1, 0, 3), ...spawned], { serial, slides, cleared: [] }),
    fields: [{ label: "Score", value: "4" }],
  });
  await show({ grid: grid(2, 3, "tiles", before) });
  await show(after(1));
  assert.deepEqual(await animated(), ["2 slides", "2 slides", "4 pops", "8 slides"]);

  // A referee deals the new tile later, in a view of the same move.
  await show(after(1, tile(1, 2, 1, "new")));
  assert.deepEqual(await animated(), ["2 pops"]);
  await becomes(() => page.locator(".tile").count(), 3);
  assert.deepEqual(await board(page), [
    ["4", "", ""],
    ["8", "", "2"],
  ]);
  assert.match(
    await page.getByRole("status").textContent(),
    /Merged 4 in row 1, column 1\. New 2 in row 2, column 3\. Score 4\./,
  );
  const spoken = await page.getByRole("table", { name: "Board" }).getByRole("cell").allTextContents();
  assert.deepEqual(spoken, ["4", "empty", "empty", "8", "empty", "2"]);

  await show({ ...after(2), look: { ...EMPTY.look, animation: false } });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await show(after(3, tile(1, 1, 1, "new")));
  assert.deepEqual(await animated(), []);
});

test("keys go down, repeat and come up, and the browser keeps its own", async (t) => {
  const { page, sockets, show, receives } = await host(t);
  await show({ grid: grid(2, 2, "tiles", []), actions: [...ARROWS, action("undo", "U")] });
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.press("z");
  await page.keyboard.up("ArrowLeft");
  await receives({ press: "Left" }, { repeat: "Left" }, ...taps("z"), { release: "Left" });

  await page.keyboard.press("Control+u");
  await page.keyboard.press("Tab");
  await page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "ф", code: "KeyA" }));
    dispatchEvent(new Event("blur"));
  });
  await receives(...taps("a"), "focus_lost");

  // A click leaves Space to the game, but a button that has the focus takes it.
  await button(page, "Undo").click();
  await page.keyboard.press("Space");
  await button(page, "Undo").press("Space");
  await receives(...taps("u", "Space", "u"));

  await sockets[0].close();
  await until(() => sockets.length === 2);
  await show({ actions: ARROWS });
  await page.keyboard.press("ArrowUp");
  await receives(...taps("Up"));
});

test("blocks is steered by held buttons, drags, flicks and taps", async (t) => {
  const { page, show, receives } = await host(t, { device: PHONE });
  const actions = [
    ...ARROWS.filter(({ name }) => name !== "up"),
    action("drop", "Space"),
    action("clockwise", "X"),
    action("hold", "C"),
  ];
  await show({ grid: grid(21, 10, "blocks", []), actions });
  const session = await page.context().newCDPSession(page);
  const finger = async (id, name) => {
    const { x, y, width, height } = await button(page, name).boundingBox();
    assert.ok(width >= 44 && height >= 44 && y + height <= PHONE.viewport.height, `${name} is hard to reach`);
    return { id, x: x + width / 2, y: y + height / 2 };
  };
  const [left, turn] = [await finger(0, "left"), await finger(1, "clockwise")];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [left] });
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [left, turn] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [turn] });
  await receives({ press: "Left" }, ...taps("x"));
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await receives({ release: "Left" });

  const square = (await page.locator(".board").boundingBox()).width / 10;
  await swipe(page, 3.5 * square, 0, 600);
  await swipe(page, 0, 2.2 * square, 600);
  await swipe(page, 1.2 * square, 7 * square, 80);
  await swipe(page, 0, -7 * square, 80);
  await swipe(page, 0, 0);
  await receives(...taps("Right", "Right", "Right", "Down", "Down", "Space", "c", "x"));
});

test("every part of a view is shown as text, and fits", async (t) => {
  const { page, show, receives } = await host(t, { colorScheme: "dark" });
  const text = (part) => `${part} ${MARKUP}`;
  const points = [3, 9, 0].map((value) => ({
    label: text("point"),
    value,
    text: String(value),
    tone: value ? "plain" : "bad",
  }));
  const view = {
    title: text("title"),
    grid: {
      ...grid(10, 10, "tiles", [tile(9, 9, 17), tile(0, 0, 20)]),
      arrow: [-1, 1],
      cover: text("cover"),
    },
    insets: [
      {
        label: text("inset"),
        side: "left",
        grid: grid(2, 4, "blocks", [{ at: [0, 0], text: "", ink: { hue: "teal" }, role: "frozen" }]),
      },
    ],
    fields: [{ label: text("field"), value: text("value") }],
    callouts: [text("callout")],
    keypads: [["QWE", "A D"]],
    text: [text("paragraph"), "W".repeat(200)],
    menu: { items: [{ label: text("item"), value: text("setting"), note: text("note") }], selected: 0 },
    table: { columns: [{ title: text("column"), numeric: true }], rows: [[text("cell")]], selected: null },
    charts: ["series", "bars", "spiral"].map((kind) => ({ title: text(kind), kind, points, cursor: 1 })),
    progress: { done: 1, total: 10, label: text("Progress"), seekable: true },
    prompt: { question: text("question"), typed: "Ad", suggestion: MARKUP },
    notice: { text: text("notice"), tone: "bad" },
    actions: [{ ...action("other", "O"), label: text("Action") }],
  };
  await show(view);
  const shown = await page.locator(".screen").textContent();
  const parts = JSON.stringify(view).match(/\w+(?= <img)/g);
  assert.deepEqual(
    parts.filter((part) => !shown.includes(text(part))),
    [],
  );
  assert.equal(await page.locator("img").count(), 0);
  for (const { viewport } of [PHONE, { viewport: { width: 640, height: 360 } }, DESKTOP]) {
    await page.setViewportSize(viewport);
    assert.ok(await fitsWidth(page), `${viewport.width} px`);
    await shot(page, `parts-${viewport.width}`);
  }

  await page.getByRole("textbox").fill("An 玩");
  await page.locator(".plot").click();
  await receives(...taps("Backspace", "n", " ", "玩"), { line: "seek 5" });
  // This host takes no key, and its text is the one that counts.
  await becomes(() => page.getByRole("textbox").inputValue(), "Ad");
});
