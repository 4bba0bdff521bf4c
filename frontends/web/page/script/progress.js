// The bar of a long job, or a replay's seek bar with the buttons that run it.

import { iconButton } from "./buttons.js";
import { capitalised, html, refill, setText, whenChanged, withVariables } from "./dom.js";

/** @param {Send} send */
export function createProgress(send) {
  const bar = html("progress", { "aria-label": "Progress" });
  const slider = html("input", { type: "range", min: 0, "aria-label": "Position" });
  const label = html("p", { class: "muted" });
  const transport = html("div", { class: "transport" });
  const element = html("div", { class: "progress" }, bar, slider, label, transport);
  let isDragging = false;

  const fill = () => withVariables(slider, { share: slider.valueAsNumber / (Number(slider.max) || 1) });
  slider.addEventListener("input", () => {
    fill();
    send({ line: `seek ${slider.value}` });
  });
  slider.addEventListener("pointerdown", () => (isDragging = true));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isDragging = false));

  const drawTransport = whenChanged((/** @type {Action[]} */ actions) => {
    refill(
      transport,
      actions.map((action) => {
        const control = iconButton(action, send, action.name === "end" ? "finish" : action.name);
        if (action.name === "play" || action.name === "pause") {
          control.classList.add("primary");
          control.ariaLabel = capitalised(action.name);
        }
        return control;
      }),
    );
  });

  /**
   * @param {Progress | null} progress
   * @param {Action[]} actions
   */
  const update = (progress, actions) => {
    element.hidden = !progress;
    if (!progress) return;
    [bar.hidden, slider.hidden] = [progress.seekable, !progress.seekable];
    bar.value = progress.done / (progress.total || 1);
    slider.max = String(progress.total);
    slider.ariaValueText = progress.label;
    if (!isDragging) slider.value = String(progress.done);
    fill();
    setText(label, capitalised(progress.label));
    drawTransport(actions);
  };
  return { element, update };
}
