// Starts the renderer on whatever the page offers: a socket, a recording's address, or a recording.

import { connect } from "./connection.js";
import { html } from "./dom.js";
import { command, playRecording } from "./player.js";
import { readRecording } from "./recording.js";

/** @param {string} id */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? "";
}

function saveLog() {
  const href = URL.createObjectURL(new Blob([embedded("tilereel-log"), "\n"], { type: "application/json" }));
  html("a", { href, download: "game.json" }).click();
}

/** @param {HTMLElement} root */
async function start(root) {
  const { socket, recording } = root.dataset;
  if (socket) return connect(root, socket);
  if (recording) {
    const response = await fetch(recording);
    if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
    return playRecording(root, await readRecording(await response.blob()), []);
  }
  const bytes = Uint8Array.from(atob(embedded("tilereel-recording")), (byte) => byte.charCodeAt(0));
  const save = command("save the log", ["S"], "Save the game's log, which tilereel can verify", saveLog);
  playRecording(root, await readRecording(new Blob([bytes])), [save]);
}

const container = document.querySelector(".tilereel");
if (container instanceof HTMLElement) {
  start(container).catch((error) => {
    container.replaceChildren(
      html("p", { class: "notice", "data-tone": "bad" }, `The game cannot be shown: ${error.message}`),
    );
  });
}
