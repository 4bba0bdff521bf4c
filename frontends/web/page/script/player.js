// Plays a recording. It stands in for the host: the renderer's input comes here.

import { createRenderer } from "./renderer.js";

const SLOWEST = 1 / 8;
const FASTEST = 1024;
/** How many steps of seeking cross a replay. */
const SEEK_STEPS = 20;
/** The first frame is shown this long before the replay sets off. */
const OPENING_MS = 600;

/** @typedef {Action & {run: () => void}} Command */

/**
 * @param {string} name
 * @param {string[]} keys
 * @param {string} help
 * @param {() => void} run
 * @returns {Command}
 */
export function command(name, keys, help, run) {
  return { name, label: name, keys, help, run };
}

/**
 * @param {HTMLElement} root
 * @param {Awaited<ReturnType<typeof import("./recording.js").readRecording>>} recording
 * @param {Command[]} extras Further buttons.
 */
export function playRecording(root, recording, extras) {
  const { lastFrame, times } = recording;
  const length = recording.placeOf(lastFrame);
  let [frame, speed] = [0, 1];
  /** @type {{since: number, ms: number} | null} While it plays: a moment, and the replay's time then. */
  let anchor = null;
  let timer = 0;

  const play = (delay = 0) => (anchor = { since: performance.now() + delay, ms: times[frame] });
  const pause = () => (anchor = null);
  const place = () => recording.placeOf(frame);
  /** @param {number} to */
  const seek = (to) => {
    frame = recording.frameAtPlace(to);
    if (anchor) play();
  };
  /** @param {number} way */
  const step = (way) => {
    pause();
    // Moves that were made in one instant share a frame, so the place before may have none.
    seek(way > 0 ? place() + 1 : recording.placeOf(Math.max(recording.frameAtPlace(place()) - 1, 0)));
  };
  /** @param {number} factor */
  const accelerate = (factor) => {
    speed = Math.min(Math.max(speed * factor, SLOWEST), FASTEST);
    play();
  };
  const resume = () => {
    if (frame === lastFrame) frame = 0;
    play();
  };
  const stride = Math.ceil(length / SEEK_STEPS);
  const commands = () => [
    anchor
      ? command("pause", ["Space", "P"], "Pause", pause)
      : command("play", ["Space", "P"], "Play", resume),
    command("previous", ["Left", "H", ","], "One move back", () => step(-1)),
    command("next", ["Right", "L", "."], "One move forwards", () => step(1)),
    command("faster", ["+", "="], "Twice as fast", () => accelerate(2)),
    command("slower", ["-"], "Half as fast", () => accelerate(1 / 2)),
    command("rewind", ["["], "Seek back", () => seek(place() - stride)),
    command("forward", ["]"], "Seek forwards", () => seek(place() + stride)),
    command("start", ["Home"], "Go to the start", () => seek(0)),
    command("end", ["End"], "Go to the end", () => seek(length)),
    ...extras,
  ];

  /** @param {() => void} change */
  const update = (change) => {
    const before = frame;
    const isTick = change === advance;
    change();
    if (frame === lastFrame) pause();
    const view = recording.viewAt(frame, frame === before + 1 || (isTick && frame > before));
    const state = anchor ? `${speed}x` : "paused";
    if (view.progress) view.progress.label += `, ${frame === lastFrame ? "the end" : state}`;
    renderer.show({ ...view, actions: commands(), look: { ...view.look, animation: true } });

    clearTimeout(timer);
    if (!anchor) return;
    const due = anchor.since + (times[frame + 1] - anchor.ms) / speed;
    timer = setTimeout(() => requestAnimationFrame(() => update(advance)), due - performance.now());
  };
  const advance = () => {
    if (anchor)
      frame = Math.max(frame, recording.frameAtTime(anchor.ms + (performance.now() - anchor.since) * speed));
  };

  const renderer = createRenderer(root, (input) => {
    if (input === "focus_lost") return document.hidden ? update(pause) : undefined;
    if ("release" in input) return;
    if ("line" in input) return update(() => seek(Number(input.line.replace("seek ", ""))));
    const key = "press" in input ? input.press : input.repeat;
    if (/^\d$/.test(key)) return update(() => seek(Math.floor((length * Number(key)) / 10)));
    const asked = commands().find(({ keys }) =>
      keys.some((name) => name.toLowerCase() === key.toLowerCase()),
    );
    if (asked) update(asked.run);
  });

  /** Goes to the place that an address ending in `#move=N` names, if it does. */
  const followAddress = () => {
    const [, linked] = /^#move=(\d+)$/.exec(location.hash) ?? [];
    if (linked === undefined) return;
    pause();
    seek(Number(linked));
    root.scrollIntoView({ block: "nearest" });
  };
  addEventListener("hashchange", () => update(followAddress));
  update(() => {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play(OPENING_MS);
    followAddress();
  });
}
