// A view as JSON. docs/plugins.md says what each field means.

type Place = [row: number, column: number];
type Tone = "plain" | "good" | "warning" | "bad";

interface View {
  title: string;
  subtitle: string;
  banner: boolean;
  grid: Grid | null;
  insets: Inset[];
  fields: Field[];
  callouts: string[];
  keypads: string[][];
  text: string[];
  menu: Menu | null;
  table: Table | null;
  charts: Chart[];
  progress: Progress | null;
  prompt: Prompt | null;
  notice: { text: string; tone: Tone } | null;
  actions: Action[];
  look: { theme: string; animation: boolean; theme_chosen: boolean };
}

interface Grid {
  rows: number;
  columns: number;
  shape: string;
  chequered: boolean;
  cells: Cell[];
  motion: Motion | null;
  arrow: Place | null;
  cover: string | null;
}

interface Cell {
  at: Place;
  text: string;
  ink: { step: number } | { hue: string };
  role: string;
}

interface Motion {
  serial: number;
  slides: { cell: Cell; to: Place }[];
  cleared: number[];
}

interface Inset {
  label: string;
  side: string;
  grid: Grid;
}

interface Field {
  label: string;
  value: string;
}

interface Menu {
  items: MenuItem[];
  selected: number;
}

interface MenuItem {
  label: string;
  value: string | null;
  note: string;
}

interface Table {
  columns: { title: string; numeric: boolean }[];
  rows: string[][];
  selected: number | null;
}

interface Chart {
  title: string;
  kind: string;
  points: Point[];
  cursor: number | null;
}

interface Point {
  label: string;
  value: number;
  text: string;
  tone: Tone;
}

interface Progress {
  done: number;
  total: number;
  label: string;
  seekable: boolean;
}

interface Prompt {
  question: string;
  typed: string | null;
  suggestion: string;
}

interface Action {
  name: string;
  label: string;
  keys: string[];
  help: string;
}

// What passes between a page and its server. src/wire.rs is the other end.

type Input = { press: string } | { repeat: string } | { release: string } | { line: string } | "focus_lost";
type Send = (input: Input) => void;

interface Message {
  view?: View;
  closed?: string;
  go?: string;
  moved?: { page: string; socket: string };
}

// The page's own.

/** A view's actions, by where their buttons go. */
interface Controls {
  back: Action | null;
  help: Action | null;
  /** Those that answer the prompt. */
  answers: Action[];
  /** Those that steer the grid. */
  moves: Action[];
  /** Those that run a replay. */
  transport: Action[];
  others: Action[];
}

/** Draws a grid of one size and shape, again and again. */
type DrawGrid = (grid: Grid, motion: Motion | null, isAnimated: boolean) => void;
