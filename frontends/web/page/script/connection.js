// Feeds the renderer from a WebSocket, and connects again after a break.

import { createRenderer } from "./renderer.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

/**
 * @param {HTMLElement} root
 * @param {string} path
 */
export function connect(root, path) {
  /** @type {WebSocket} */
  let socket;
  let retryMs = FIRST_RETRY_MS;
  let isOver = false;
  // A key that is pressed during a break is dropped: it was meant for a board that may be gone.
  const renderer = createRenderer(root, (input) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(input));
  });

  /** @param {Message} message */
  const take = ({ view, moved, closed, go }) => {
    if (view) {
      retryMs = FIRST_RETRY_MS;
      renderer.suspend("");
      renderer.show(view);
    }
    if (moved) {
      history.replaceState(null, "", moved.page);
      path = moved.socket;
    }
    if (closed === undefined && go === undefined) return;
    isOver = true;
    socket.close();
    if (go === undefined) renderer.suspend(closed ?? "");
    else location.replace(go);
  };

  const open = () => {
    socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => take(JSON.parse(data));
    socket.onclose = () => {
      if (isOver) return;
      renderer.suspend("The connection is lost. Trying again…");
      setTimeout(open, retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
  };
  open();
  // The Back button may bring a page back from memory, after it has said its last word.
  addEventListener("pageshow", ({ persisted }) => persisted && isOver && location.reload());
}
