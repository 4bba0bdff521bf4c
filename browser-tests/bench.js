// The size of the first page, and the time from a key to its paint. `PROFILE=release npm run bench`.

import { setTimeout as sleep } from "node:timers/promises";

import { board, openPage } from "./support/browser.js";
import { scratch, serve } from "./support/programs.js";

const KEYS = 200;
/** A quick player's pace, and no multiple of a frame. */
const PAUSE_MS = 157;

/** Runs in the page. A message that is posted within a frame arrives after that frame's paint. */
function watchPaints() {
  const measured = (window.measured = { toView: [], toPaint: [], frames: [] });
  let pressed = null;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver((changes) => {
    if (pressed === null || !changes.some((change) => change.addedNodes.length > 0)) return;
    const start = pressed;
    pressed = null;
    measured.toView.push(performance.now() - start);
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => measured.toPaint.push(performance.now() - start);
      port2.postMessage(null);
    });
  }).observe(document.querySelector(".board .layer"), { childList: true });

  let before = null;
  requestAnimationFrame(function count(now) {
    if (before !== null) measured.frames.push(now - before);
    before = now;
    requestAnimationFrame(count);
  });
}

function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`;
}

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.push(cleanUp) };
try {
  // On 5x5 the game lasts for all the keys.
  const { address } = await serve(run, scratch(), "play", "--seed", "bench", "--size", "5");
  const page = await openPage(run, address);
  await board(page);
  const loads = await page.evaluate(() =>
    ["navigation", "resource"].flatMap((type) =>
      performance.getEntriesByType(type).map((it) => it.transferSize),
    ),
  );
  console.log(`first page: ${loads.reduce((sum, bytes) => sum + bytes)} bytes in ${loads.length} requests`);

  await page.evaluate(watchPaints);
  for (let count = 0; count < KEYS; count++) {
    await page.keyboard.press(["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"][count % 4]);
    await sleep(PAUSE_MS);
  }
  const { toView, toPaint, frames } = await page.evaluate(() => window.measured);
  console.log(`key to view: ${summary(toView)}`);
  console.log(`key to paint: ${summary(toPaint)}`);
  console.log(`frame to frame: ${summary(frames)}`);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
