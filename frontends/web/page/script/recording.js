// Unpacks the views that src/recorder.rs has packed. It applies no rule: every frame is in the data.

/**
 * @typedef {object} Packed
 * @property {number[]} delays
 * @property {Cell[]} cells
 * @property {Place[]} offsets
 * @property {Record<string, {gaps: number[], values: string[]}>} tracks
 * @typedef {[number, number, string, boolean, Place | null, string | null, string]} PackedGrid
 */

/** The character of a palette's first entry. The one before it is an empty place. */
const FIRST_ENTRY = "$".charCodeAt(0);

/** @param {number[]} steps */
function runningTotals(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

/**
 * The first of `count` indices that passes a test which all later ones pass too, or else `count`.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
function firstPassing(count, passes) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The filled places of a packed grid, each with its entry in a palette.
 * @template Entry
 * @param {string} places
 * @param {number} columns
 * @param {Entry[]} palette
 * @returns {[Place, Entry][]}
 */
function entriesOf(places, columns, palette) {
  return [...places].flatMap((character, index) => {
    const entry = palette[(character.codePointAt(0) ?? 0) - FIRST_ENTRY];
    return entry ? [[[Math.floor(index / columns), index % columns], entry]] : [];
  });
}

/** @param {Blob} gzipped */
export async function readRecording(gzipped) {
  /** @type {Packed} */
  const packed = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const times = runningTotals(packed.delays);
  const starts = new Map(
    Object.entries(packed.tracks).map(([name, { gaps }]) => [name, runningTotals(gaps)]),
  );

  /**
   * @param {string} name
   * @param {number} frame
   */
  const partAt = (name, frame) => {
    const changes = starts.get(name) ?? [];
    return JSON.parse(
      packed.tracks[name].values[firstPassing(changes.length, (index) => changes[index] > frame) - 1],
    );
  };
  /**
   * @param {PackedGrid} grid
   * @returns {Grid}
   */
  const unpacked = ([rows, columns, shape, chequered, arrow, cover, places]) => {
    const cells = entriesOf(places, columns, packed.cells).map(([at, cell]) => ({ ...cell, at }));
    return { rows, columns, shape, chequered, arrow, cover, cells, motion: null };
  };
  /**
   * @param {number} frame
   * @returns {Motion | null}
   */
  const motionInto = (frame) => {
    const [places, cleared] = partAt("motion", frame) ?? [];
    if (places === undefined) return null;
    const before = unpacked(partAt("grid", frame - 1));
    const slides = entriesOf(places, before.columns, packed.offsets).flatMap(
      ([[row, column], [down, across]]) => {
        const cell = before.cells.find(({ at }) => at[0] === row && at[1] === column);
        return cell ? [{ cell, to: /** @type {Place} */ ([row + down, column + across]) }] : [];
      },
    );
    return { serial: frame, slides, cleared };
  };
  /** @type {(frame: number) => number} */
  const placeOf = (frame) => partAt("progress", frame)?.done ?? frame;

  return {
    lastFrame: times.length - 1,
    /** The millisecond at which each frame appears. */
    times,
    /** A frame's place on the progress bar. */
    placeOf,
    /** @param {number} place */
    frameAtPlace: (place) => firstPassing(times.length - 1, (frame) => placeOf(frame) >= place),
    /** @param {number} ms */
    frameAtTime: (ms) => firstPassing(times.length, (frame) => times[frame] > ms) - 1,
    /**
     * @param {number} frame
     * @param {boolean} withMotion
     * @returns {View}
     */
    viewAt(frame, withMotion) {
      /** @type {Record<string, any>} */
      const parts = Object.fromEntries([...starts.keys()].map((name) => [name, partAt(name, frame)]));
      parts.grid &&= { ...unpacked(parts.grid), motion: withMotion ? motionInto(frame) : null };
      for (const inset of parts.insets) inset.grid = unpacked(inset.grid);
      return /** @type {View} */ (parts);
    },
  };
}
