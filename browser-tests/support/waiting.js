// Tests wait for what they expect and never for a time, so that a slow machine only makes them slow.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 60_000;

/**
 * Tries `check` until it neither throws nor gives something falsy, and gives that.
 * @template Result
 * @param {() => Result} check
 * @returns {Promise<NonNullable<Awaited<Result>>>}
 */
export async function until(check) {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      const result = await check();
      assert.ok(result, `${check} never came true`);
      return result;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await sleep(25);
  }
}

/**
 * Waits until `read` gives `expected`, or a text that matches it.
 * @param {() => unknown} read
 * @param {unknown} expected
 */
export async function becomes(read, expected) {
  await until(async () => {
    (expected instanceof RegExp ? assert.match : assert.deepEqual)(await read(), expected);
    return true;
  });
}
