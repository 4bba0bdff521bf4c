// An exported page, opened from the disk with the network off.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  DESKTOP,
  PHONE,
  becomes,
  board,
  button,
  field,
  fitsWidth,
  openPage,
  shot,
} from "./support/browser.js";
import { boardAfter, objects, scratch, tilereel } from "./support/programs.js";

const WORDS = {
  L: "left",
  R: "right",
  U: "up",
  D: "down",
  Q: "leftup",
  E: "rightup",
  Z: "leftdown",
  C: "rightdown",
};

const position = (page) => page.locator(".progress p").textContent();

async function openExported(t, args, device) {
  const home = scratch();
  tilereel(home, "bot", ...args, "--seed", "page", "--moves", "60");
  const [log] = objects(home, "export", "--all");
  tilereel(home, "export", log.id, "-o", "game.html");
  const page = await openPage(t, `${pathToFileURL(join(home, "game.html"))}#move=20`, {
    device,
    offline: true,
  });
  await becomes(() => position(page), "Move 20 of 60, paused");
  return { page, log, result: objects(home, "verify", "game.html")[0] };
}

for (const [game, device] of [
  ["2048", DESKTOP],
  ["1024", PHONE],
]) {
  test(`a page of ${game} shows the engine's board wherever it is sent`, async (t) => {
    const { page, log, result } = await openExported(t, [game, "--depth", "1"], device);
    const after = (count) =>
      boardAfter(
        [game, "--seed", log.seed],
        [...log.moves.slice(0, count)].map((code) => WORDS[code]),
      );
    assert.deepEqual(await board(page), after(20));
    await button(page, "One move forwards").click();
    await becomes(() => board(page), after(21));
    await page.getByRole("slider").fill("8");
    await page.keyboard.press("ArrowLeft");
    await becomes(() => board(page), after(7));
    assert.ok(await fitsWidth(page));
    await shot(page, `export-${game}`);

    for (let count = 0; count < 3; count++) await page.keyboard.press("+");
    await becomes(() => position(page), "Move 60 of 60, the end");
    assert.deepEqual(await board(page), after(60));
    assert.equal(await field(page, "Score"), String(result.score));
  });
}

test("a page of blocks keeps its speed, and hands out its log", async (t) => {
  const { page, log, result } = await openExported(t, ["blocks"], DESKTOP);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press("+");
  const halfway = log.ms.slice(20, 40).reduce((sum, gap) => sum + gap);
  await page.clock.runFor(halfway / 2 + 20);
  assert.equal(await position(page), "Move 40 of 60, 2x");

  await page.keyboard.press("End");
  assert.equal(await field(page, "Score"), String(result.score));
  const locked = await page.locator(".board .square[data-role=plain]").count();
  assert.equal(locked, 4 * result.pieces - 10 * result.lines);
  await shot(page, "export-blocks");

  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("s")]);
  assert.deepEqual(JSON.parse(readFileSync(await download.path(), "utf8")), log);
});
