// The referee's site.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, becomes, board, button, field, fitsWidth, openPage, shot, until } from "./support/browser.js";
import { objects, scratch, tilereel } from "./support/programs.js";
import { startReferee, tilesOf } from "./support/referee.js";

const DEVICES = [
  { name: "desktop", device: DESKTOP, colorScheme: "light" },
  { name: "phone", device: PHONE, colorScheme: "dark" },
];
const ARROWS = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];

const idOf = (page) => /\/games\/(\w+)/.exec(page.url())[1];
const link = (page, name) => page.getByRole("link", { name, exact: true }).first();

/** Waits until the page shows just what the referee has stored, after at least so many moves. */
function showsStored(page, referee, moves) {
  return until(async () => {
    const state = await referee.call(`games/${idOf(page)}`);
    assert.deepEqual(await board(page), tilesOf(state));
    return state.moves >= moves && state;
  });
}

async function press(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

for (const { name, ...look } of DEVICES) {
  test(`${name}: a player picks a name, plays, reloads, finishes, finds the game on the board and watches it`, async (t) => {
    const referee = await startReferee(t);
    const page = await openPage(t, referee.url, look);
    await link(page, "Pick a name").click();
    await page.getByLabel(/^Name/).fill("Ada");
    await button(page, "Take this name").click();
    await page.getByText("Show the token").click();
    await shot(page, `site-${name}-account`);
    const token = await page.locator("#token").textContent();
    assert.equal(await page.evaluate(() => document.cookie), "");

    await link(page, "tilereel").click();
    await button(page, "Play 2048").click();
    await showsStored(page, referee, 0);
    await press(page, [...ARROWS, ...ARROWS, ...ARROWS]);
    await showsStored(page, referee, 8);
    await page.reload();
    const { moves } = await showsStored(page, referee, 8);
    await press(page, ARROWS);
    await showsStored(page, referee, moves + 1);
    await shot(page, `site-${name}-playing`);
    assert.ok(await fitsWidth(page));

    await page.getByRole("button", { name: /^end/i }).click();
    await page.getByRole("button", { name: /^yes/i }).click();
    await becomes(() => field(page, "Rank"), "#1 online");
    await shot(page, `site-${name}-ending`);
    const game = await referee.call(`games/${idOf(page)}`);

    await link(page, "Scores").click();
    await page.getByRole("row", { name: /Ada/ }).getByRole("link", { name: String(game.score) }).click();
    await board(page);
    await press(page, ["End"]);
    await becomes(() => board(page), tilesOf(game));
    await press(page, ["Home"]);
    await becomes(async () => (await board(page)).flat().filter(Boolean).length, 2);

    const home = scratch();
    tilereel(home, "join", referee.url, "--token", token);
    const [verdict] = objects(home, "verify", "--refereed", page.url());
    assert.deepEqual([verdict.player, verdict.score, verdict.refereed], ["Ada", game.score, true]);
    tilereel(home, "import", `${page.url()}/review#move=3`);
    assert.equal(objects(home, "verify", "last")[0].id, game.id);
  });

  test(`${name}: a live game is followed to its end, and then has its review`, async (t) => {
    const referee = await startReferee(t);
    const bob = await referee.join("Bob");
    let game = await bob.begin({ game: "2048" });
    const page = await openPage(t, referee.url, look);
    await link(page, "Watch").click();
    await becomes(() => board(page), tilesOf(game));
    for (const move of "LDRU".repeat(15)) game = await bob.play(game, move);
    await becomes(() => board(page), tilesOf(game));
    await shot(page, `site-${name}-live`);
    assert.equal(await page.locator("#review").count(), 0);

    game = await bob.play(game, "#");
    await page.getByText("What it proves").waitFor();
    await becomes(() => board(page), tilesOf(game));
    await page.goto(`${referee.url}/games/${game.id}/review`);
    await page.locator("#review").getByText("Accuracy", { exact: true }).waitFor();
  });

  test(`${name}: the lists need no script, and fit`, async (t) => {
    const referee = await startReferee(t);
    await referee.operate("contest create friday --game 2048 --closes 3h --attempts 3");
    await referee.operate(`contest create ${"w".repeat(64)} --game blocks --mode sprint --opens 30h --closes 32h --every week`);
    const names = ["Ada", "W".repeat(64), "مريم", "O'Neil"];
    let game;
    for (const [place, player] of (await Promise.all(names.map(referee.join))).entries()) {
      for (const tries of [30, 10, 60]) game = await player.finish({ contest: "friday" }, tries + 20 * place);
      await player.begin({ game: "1024" });
    }
    const page = await openPage(t, referee.url, { ...look, javaScriptEnabled: false });
    const pages = {
      home: "",
      leaderboard: "leaderboard",
      contest: "contests/friday",
      player: "players/O'Neil",
      "long-name": `players/${names[1]}`,
      game: `games/${game.id}/review`,
      "new-game": "play",
      join: "account",
      missing: "games/0123456789",
    };
    for (const [title, path] of Object.entries(pages)) {
      await page.goto(`${referee.url}/${path}`);
      assert.ok(await fitsWidth(page), title);
      if (["home", "leaderboard", "contest"].includes(title)) {
        for (const player of names) assert.ok(await link(page, player).isVisible(), `${player} in ${title}`);
      }
      await shot(page, `site-${name}-${title}`, { fullPage: true });
    }
  });
}

test("a guest plays at once, outlasts a restart of the server, and plays again at a new address", async (t) => {
  const referee = await startReferee(t);
  const page = await openPage(t, referee.url);
  await button(page, "Play 2048").click();
  await showsStored(page, referee, 0);
  await press(page, ARROWS);
  const { id, moves } = await showsStored(page, referee, 2);

  await referee.restart();
  await until(async () => {
    await press(page, ARROWS);
    return (await referee.call(`games/${id}`)).moves > moves + 4;
  });
  await showsStored(page, referee, moves + 1);
  await press(page, "xy");
  await becomes(() => field(page, "Rank"), "unranked");
  await shot(page, "site-guest-ending");
  assert.deepEqual((await referee.call("leaderboard")).rows, []);

  await press(page, "r");
  await until(() => idOf(page) !== id);
  await page.reload();
  assert.equal((await showsStored(page, referee, 0)).over, false);
});

test("a mistake in the review is a link to its position", async (t) => {
  const referee = await startReferee(t);
  const game = await (await referee.join("Ada")).finish({ game: "2048" }, 2000);
  const page = await openPage(t, `${referee.url}/games/${game.id}/review`);
  const mistake = page.locator("#review tbody a").first();
  const move = Number(await mistake.textContent());
  await mistake.click();
  await page.getByText(`move ${move - 1} of ${game.moves}, paused`).first().waitFor();
  await shot(page, "site-review", { fullPage: true });
});

test("a replay takes keys in a window that is far taller than it", async (t) => {
  const referee = await startReferee(t);
  const game = await (await referee.join("Ada")).finish({ game: "2048" }, 20);
  const device = { viewport: { width: 1200, height: 1920 } };
  const page = await openPage(t, `${referee.url}/games/${game.id}#move=3`, { device });
  await page.getByText(`move 3 of ${game.moves}, paused`).first().waitFor();
  await press(page, ["ArrowRight"]);
  await page.getByText(`move 4 of ${game.moves}, paused`).first().waitFor();
});

test("blocks is played, and its replay ends with the same score", async (t) => {
  const referee = await startReferee(t);
  const page = await openPage(t, referee.url, { device: PHONE });
  const state = () => referee.call(`games/${idOf(page)}`);
  // A machine that stands still for three seconds loses its game, and then tries another.
  const game = await until(async () => {
    await page.goto(`${referee.url}/play`);
    await button(page, "Play blocks").click();
    await page.waitForURL(/\/games\//);
    await until(async () => (await state()).ms > 0 || (await state()).over);
    await press(page, ["ArrowLeft", "Space"]);
    await shot(page, "site-blocks");
    const ended = await until(async () => {
      await press(page, ["Space"]);
      const now = await state();
      return now.over && now;
    });
    return ended.pieces > 5 && ended;
  });
  await page.goto(`${referee.url}/games/${game.id}#move=${game.at}`);
  await becomes(() => field(page, "Score"), String(game.score));
});
