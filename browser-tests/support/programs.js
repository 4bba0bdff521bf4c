// The programs under test, as cargo has built them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { until } from "./waiting.js";

/** @typedef {{after: (cleanUp: () => unknown) => void}} Test */

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const SCRATCH = mkdtempSync(join(tmpdir(), "tilereel-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

/** @param {string} name */
export function binary(name) {
  return resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", process.env.PROFILE ?? "debug", name);
}

/** An empty folder, which lasts until the tests end. */
export function scratch() {
  return mkdtempSync(join(SCRATCH, "home-"));
}

/**
 * Starts a program, which is killed when the test ends.
 * @param {Test} t
 * @param {string} name
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
export function start(t, name, args, env = {}) {
  const child = spawn(binary(name), args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const exited = once(child, "close").then(([status]) => status);
  t.after(() => {
    child.kill("SIGKILL");
    return exited;
  });
  return {
    child,
    /** Its exit status. */
    exited,
    /** Standard output and error so far. */
    output: () => output,
    /**
     * The first match in its output, once there is one.
     * @param {RegExp} pattern
     */
    printed: (pattern) =>
      until(
        () =>
          pattern.exec(output) ?? Promise.reject(new Error(`${name} did not print ${pattern}: ${output}`)),
      ),
  };
}

/**
 * Runs `tilereel` to its end, and gives its standard output.
 * @param {string} home
 * @param {string[]} args
 */
export function tilereel(home, ...args) {
  const env = { ...process.env, TILEREEL_HOME: home };
  return execFileSync(binary("tilereel"), args, { env, cwd: home, encoding: "utf8", stdio: "pipe" });
}

/**
 * The objects that a command prints with `--json`.
 * @param {string} home
 * @param {string[]} args
 */
export function objects(home, ...args) {
  return tilereel(home, ...args, "--json")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/**
 * Starts `tilereel` with the web frontend, and waits for its address.
 * @param {Test} t
 * @param {string} home
 * @param {string[]} args
 */
export async function serve(t, home, ...args) {
  const program = start(t, "tilereel", [...args, "--frontend", "web"], {
    TILEREEL_HOME: home,
    BROWSER: "true",
  });
  const [address] = await program.printed(/http:\S+(?=\n)/);
  return { ...program, address };
}

/**
 * The board after `words` in a new game, as the line frontend tells it.
 * @param {string[]} args
 * @param {string[]} words
 */
export function boardAfter(args, words) {
  const options = {
    env: { ...process.env, TILEREEL_HOME: scratch() },
    input: words.map((word) => `${word}\n`).join(""),
  };
  const told = execFileSync(binary("tilereel"), ["play", ...args, "--frontend", "line"], {
    ...options,
    stdio: "pipe",
  });
  const rows = String(told)
    .split("Row 1:")
    .at(-1)
    .split("\n")
    .filter((line, index) => index === 0 || line.startsWith("Row "));
  return rows.map((row) =>
    row
      .replace(/^Row \d+:/, "")
      .trim()
      .split(" ")
      .map((text) => (text === "0" ? "" : text)),
  );
}
