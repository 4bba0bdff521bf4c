// `--frontend web`, played as a person would, against the real binary and its store.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  becomes,
  board,
  button,
  field,
  fitsWidth,
  openPage,
  shot,
  swipe,
  until,
} from "./support/browser.js";
import { boardAfter, objects, scratch, serve, tilereel } from "./support/programs.js";

const NAME = "<b>Zoë</b> quit";

const heading = (page) => page.getByRole("heading").textContent();
const position = (page) => page.locator(".progress p").textContent();

test("play, reload, play on in a second tab, finish, find the game and watch it", async (t) => {
  const home = scratch();
  const program = await serve(t, home, "play", "--seed", "page");
  const expected = (...words) => boardAfter(["--seed", "page"], words);
  const page = await openPage(t, program.address);
  await becomes(() => board(page), expected());

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("s");
  await button(page, "Slide right").click();
  await becomes(() => board(page), expected("left", "down", "right"));
  await page.reload();
  await becomes(() => board(page), expected("left", "down", "right"));

  const second = await page.context().newPage();
  await second.goto(program.address);
  await board(second);
  await second.keyboard.press("ArrowUp");
  const last = expected("left", "down", "right", "up");
  await becomes(() => board(second), last);
  await second.close();
  await becomes(() => board(page), last);
  await shot(page, "local-game");

  await button(page, "End").click();
  await button(page, "Yes").click();
  await page.getByLabel("Your name?").fill(NAME);
  await shot(page, "local-ending");
  await button(page, "Done").click();
  await button(page, "High scores").click();
  await page.getByRole("cell", { name: NAME, exact: true }).click();

  await page.getByRole("slider").waitFor();
  await button(page, "One move back").click();
  await page.getByRole("slider").fill("2");
  await becomes(() => position(page), /^Move 2 of \d, paused$/);
  await becomes(() => board(page), expected("left", "down"));
  await button(page, "Play").click();
  await becomes(() => position(page), /the end$/);
  assert.deepEqual(await board(page), last);
  const score = Number(await field(page, "Score"));

  program.child.kill("SIGTERM");
  assert.equal(await program.exited, 0);
  await page.getByText("tilereel has stopped").waitFor();
  const [game] = objects(home, "list");
  assert.deepEqual([game.player, game.score, game.over], [NAME, score, true]);
});

test("on a phone, 1024 takes swipes in eight directions, and a kill loses none", async (t) => {
  const home = scratch();
  const program = await serve(t, home, "play", "1024", "--mode", "easy", "--size", "6");
  const page = await openPage(t, program.address, { device: PHONE, colorScheme: "dark" });
  await board(page);
  const lines = {
    L: [-90, 12],
    Q: [-70, -60],
    U: [-10, -90],
    E: [60, -70],
    R: [90, 0],
    C: [70, 70],
    D: [15, 90],
    Z: [-70, 60],
  };
  for (const [across, down] of Object.values(lines)) await swipe(page, across, down);
  await becomes(() => field(page, "Moves"), "8");
  assert.ok(await fitsWidth(page));
  await shot(page, "phone-1024");

  program.child.kill("SIGKILL");
  await page.getByText("The connection is lost").waitFor();
  assert.equal(objects(home, "export", "--all")[0].moves, Object.keys(lines).join(""));
});

test("in blocks a held key slides the piece to the wall, and a reload pauses", async (t) => {
  const program = await serve(t, scratch(), "play", "blocks");
  const page = await openPage(t, program.address);
  const cover = () => page.locator(".board .cover").textContent();
  await page.locator(".board .square[data-role=active]").first().waitFor();
  // The browser sends no repeats here, so only a press without its release can do this.
  await page.keyboard.down("ArrowLeft");
  await page.locator(".board .square:nth-child(10n + 1)[data-ink]").first().waitFor();
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.press("Space");
  await until(async () => Number(await field(page, "Score")) > 0);
  await shot(page, "local-blocks");

  await page.reload();
  await becomes(cover, "Paused");
  await page.locator(".board").click();
  await becomes(cover, "");
});

test("on a phone, every menu works by touch and fits", async (t) => {
  const home = scratch();
  tilereel(home, "bot", "--games", "2", "--moves", "20", "--depth", "1");
  const program = await serve(t, home);
  const page = await openPage(t, program.address, { device: PHONE, colorScheme: "light" });
  const open = async (label) => {
    await page.getByRole("button", { name: new RegExp(`^${label}`) }).tap();
    await becomes(() => heading(page), new RegExp(label));
    assert.ok(await fitsWidth(page), label);
    await shot(page, `phone-${label.toLowerCase().replace(" ", "-")}`);
  };
  const back = async () => {
    await button(page, "Back").tap();
    await becomes(() => heading(page), "tilereel");
  };
  for (const label of ["High scores", "Statistics"]) await open(label).then(back);

  await open("Replays");
  await page.getByRole("cell", { name: "2048 4x4" }).nth(1).tap();
  await page.locator("tbody tr:nth-child(2)[aria-current]").waitFor();
  await button(page, "Filter").tap();
  await page.getByRole("textbox").fill("nothing like it");
  await page.getByText('0 with "nothing like it"').first().waitFor();
  await button(page, "Done").tap();
  await back();

  await open("Settings");
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await button(page, "Theme: next").tap();
  await becomes(background, light);
  await back();

  await open("New game");
  await button(page, "Size: next").tap();
  await button(page, "Start").tap();
  assert.equal((await board(page)).length, 5);
  await button(page, "Leave").tap();
  await page.getByRole("button", { name: "Exit" }).tap();
  assert.equal(await program.exited, 0);
});
