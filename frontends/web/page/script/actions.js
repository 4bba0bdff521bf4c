// What a view's actions mean to a pointer. The page knows no game, only these words.

const DIRECTIONS = ["left", "leftup", "up", "rightup", "leftdown", "down", "rightdown", "right"];
const PIECE_MOVES = ["hold", "flip", "anticlockwise", "clockwise", "drop"];
const ANSWERS = ["yes", "ok", "no", "cancel"];
const TRANSPORT = ["start", "previous", "play", "pause", "next", "end", "slower", "faster"];

/**
 * @param {Action[]} actions
 * @param {string} name
 */
export function named(actions, name) {
  return actions.find((action) => action.name === name) ?? null;
}

/**
 * The action that Enter does.
 * @param {Action[]} actions
 */
export function mainAction(actions) {
  return actions.find((action) => action.keys.includes("Enter")) ?? null;
}

/**
 * A key as it is sent. An action names a letter by its capital.
 * @param {string} name
 */
export function typedKey(name) {
  return /^[A-Z]$/.test(name) ? name.toLowerCase() : name;
}

/**
 * @param {string} key
 * @param {Send} send
 */
export function tapKey(key, send) {
  send({ press: key });
  send({ release: key });
}

/**
 * @param {Action | null} action
 * @param {Send} send
 */
export function perform(action, send) {
  if (!action) return;
  const [key] = action.keys;
  if (key === undefined) send({ line: action.name });
  else tapKey(typedKey(key), send);
}

/**
 * Sorts the actions by where their buttons go. Those that a list or the seek bar does better get none.
 * @param {View} view
 * @returns {Controls}
 */
export function controlsOf(view) {
  let others = view.actions;
  /** @param {string[]} names */
  const take = (...names) => {
    const taken = names.flatMap((name) => named(others, name) ?? []);
    others = others.filter((action) => !taken.includes(action));
    return taken;
  };
  const hasHighlight = view.menu !== null || typeof view.table?.selected === "number";
  const isSeekable = view.progress?.seekable ?? false;
  if (hasHighlight || !view.grid) take("up", "down", "pageup", "pagedown");
  if (view.menu) take("left", "right", "open");
  if (isSeekable) take("rewind", "forward");
  return {
    back: take("back", "leave")[0] ?? null,
    help: take("help")[0] ?? null,
    answers: view.prompt ? take(...ANSWERS) : [],
    moves: view.grid && !hasHighlight ? take(...DIRECTIONS, ...PIECE_MOVES) : [],
    transport: isSeekable ? take(...TRANSPORT) : [],
    others,
  };
}
