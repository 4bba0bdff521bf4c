// A referee on loopback, and players who use its API.

import assert from "node:assert/strict";

import { scratch, start } from "./programs.js";

/**
 * @param {import("./programs.js").Test} t
 * @param {string[]} flags
 */
export async function startReferee(t, ...flags) {
  const location = ["--data", scratch()];
  // An empty address keeps it off any database that the environment names.
  const run = (...args) => start(t, "tilereel-server", [...args, ...location], { TILEREEL_SERVER_DATABASE: "" });
  const listen = async (address) => {
    const program = run("--listen", address, "--rate-limits", "off", ...flags);
    return { program, url: (await program.printed(/listening on (\S+)\n/))[1] };
  };
  let { program, url } = await listen("127.0.0.1:0");

  /**
   * @param {string} path
   * @param {object} [body]
   * @param {string} [token]
   */
  const call = async (path, body, token) => {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const answer = await fetch(`${url}/api/v1/${path}`, { method: body ? "POST" : "GET", body: JSON.stringify(body), headers });
    return answer.json();
  };

  return {
    url,
    call,
    /** @param {string} line An operator's command. */
    async operate(line) {
      const command = run(...line.split(" "));
      assert.equal(await command.exited, 0, command.output());
      return command.output().trim();
    },
    /** Kills it, and starts it again at the same address. */
    async restart() {
      program.child.kill("SIGKILL");
      await program.exited;
      ({ program } = await listen(new URL(url).host));
    },
    /** @param {string} name */
    async join(name) {
      const { token } = await call("players", { name });
      const play = (state, moves) => call(`games/${state.id}/moves`, { at: state.at, moves }, token);
      const begin = (request) => call("games", request, token);
      /** Plays 2048 round the compass for so many tries, and ends it. */
      const finish = async (request, tries) => {
        let state = await begin(request);
        for (let turn = 0; turn < tries && !state.over; turn++) state = await play(state, "LDRU"[turn % 4]);
        return state.over ? state : play(state, "#");
      };
      return { token, begin, play, finish };
    },
  };
}

/**
 * A state's tiles, as `board` reads them from a page.
 * @param {{board: number[][]}} state
 */
export function tilesOf(state) {
  return state.board.map((row) => row.map((tile) => (tile ? String(tile) : "")));
}
