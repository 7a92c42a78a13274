// What the server sends. Lengths are in cells, with x to the right and y down.

type Point = [number, number];
/** Left, top, right and bottom. */
type Box = [number, number, number, number];

interface Picture {
  svg: string;
  box: Box;
  /** By place, what an answer has there. */
  words?: Record<string, string>;
}

interface Place {
  id: string;
  name: string;
  at: Point;
  /** The corners of a cell, the ends of a side, or nothing for a corner. */
  outline: Point[];
}

interface Tool {
  name: string;
  label: string;
  hint: string;
  icon: Picture | null;
  sets: string[];
  gesture: "pick" | "paint" | "trace";
  strokes: number;
  keys: string[];
  takesLists: boolean;
}

interface Extra {
  name: string;
  label: string;
  isOn: boolean;
  about: string;
  aliases: string;
  icon: Picture | null;
}

interface Kit {
  places: Record<string, Place[]>;
  tools: Tool[];
  canResize: boolean;
  isSquare: boolean;
  about: string[];
  rules: {
    text: string;
    canRestore: boolean;
    words: string[];
    included: [string, string][];
  } | null;
  extrasName: string;
  extras: Extra[];
}

interface Field {
  name: string;
  label: string;
  value: string | boolean;
  choices?: string[];
  placeholder?: string;
}

interface Board {
  type: "board";
  id: number;
  serial: number;
  name: string;
  size: [number, number];
  /** The size in words. */
  extent: string;
  remarks: Record<string, string>;
  picture: Picture;
  contents: Record<string, string[]>;
  painted: string[];
  freeCells: string[];
  looseBorders: Point[][];
  fields: Field[];
  canUndo: boolean;
  canRedo: boolean;
  /** Only if it has changed. */
  kit: Kit | null;
  notice?: string;
  added?: Point[];
}

type Status = "unique" | "multiple" | "none" | "unknown" | "unfinished" | "mistake" | "stopped";

/** They come a few at a time. */
interface Findings {
  status?: Status;
  busy?: boolean;
  reason?: string | null;
  error?: string;
  line?: number | null;
  answers?: Picture[];
  solutions?: object[];
  differences?: Point[];
  clash?: Point[];
  count?: string;
  atLeast?: string;
  candidates?: Picture;
  legend?: string;
  canRepair?: boolean;
  grade?: string;
  spare?: Point[];
  spareCount?: number;
  spareWords?: string;
}

interface Step {
  number: number;
  steps: number;
  technique: string;
  sentence: string;
  workings: string[];
  picture: Picture;
  clues: Point[];
}

interface Listing {
  key: string;
  name: string;
  group: string;
  aliases: string[];
}

interface SavedBoard {
  id: number;
  label: string;
  changed: number;
}

interface Preview {
  about: string[];
  puzzle: Picture;
  answer: Picture | null;
  size: [number, number];
  isSquare: boolean;
  canGenerate: boolean;
}

/** Each request's arguments, and the value of its reply. */
interface Requests {
  enter: [[board: number], null];
  edit: [[edit: { do: string } & Record<string, unknown>], null];
  undo: [[], null];
  redo: [[], null];
  stop: [[], null];
  "go on": [[], null];
  lists: [[], { genres: Listing[]; boards: SavedBoard[] }];
  delete: [[board: number], null];
  preview: [[key: string], Preview];
  blank: [[key: string, size: number[]], Started];
  example: [[key: string], Started];
  generate: [[key: string, size: number[], grade: string | null], Started];
  open: [[text: string, files: Record<string, string>, rule: string, number: number], Started];
  step: [[serial: number, number: number], Step];
  repair: [[serial: number, intended: object], object];
  links: [[serial: number], { links: { site: string; address: string; remark: string | null }[] }];
  download: [[serial: number, what: string], { name: string; data: string; remark: string }];
}

type Started = { board: number } | { several: number };

type Message =
  | Board
  | ({ type: "finding"; serial: number } & Findings)
  | { type: "reply"; id: number; value?: unknown; error?: string };
