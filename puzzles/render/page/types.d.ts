// What puzzles/render/page.cpp writes into a page. Places, pieces and variables go by number.

interface Point {
  x: number;
  y: number;
}

interface Place {
  name: string;
  /** As the board shows it. */
  spoken: string;
  shape: "circle" | "cell" | "peg";
  at: Point;
  size: Point;
}

interface Piece {
  name: string;
  shape: "coin" | "tile" | "disk";
  size: Point;
  /** Those that it covers, from its place. */
  cells: Point[];
  svg: string;
}

interface Scene {
  size: Point;
  /** From cell to cell, where there are blocks; or else 0. */
  pitch: number;
  places: Place[];
  pieces: Piece[];
  links: { from: number; to: number; via: Point }[];
  svg: string;
}

/** A piece and its place. */
type Spot = [number, number];

/** As Scene::Refusals. */
interface Refusals {
  noWay: string;
  oneWay: string;
  notCarried: string;
  taken: string;
  blocked: string;
  other: string;
  apart: string;
  shutIn: string;
  ofPegs: { text: string; about: "peg" | "height" | "top"; pairs: number[][] }[];
}

interface Level {
  /** Tells it from any other level, in the browser's storage. */
  id: string;
  title: string;
  description: string;
  instructions: string;
  scene: Scene;
  /** What each value of each variable shows. */
  spots: (Spot | null)[][];
  start: number[];
  /** The goal that is shown. */
  goal: number[];
  /** A goal passes all the tests of one of these lists. Each is as in `tests`. */
  goals: number[][][];
  goalSvg: string;
  /** A variable, then the values that pass. */
  tests: number[][];
  /** The number of changes, then the variable, old value and new value of each, then tests. */
  rules: number[][];
  /** As Scene::Contact. */
  contact: { beside: number[][]; touching: number; waysRound: number };
  /** Whether any run of moves by one piece is one move. */
  chains: boolean;
  refusals: Refusals;
  /** Whether the board is only a part of the puzzle's. */
  excerpt: boolean;
  /** Whether the states are few enough to list. */
  small: boolean;
  unsolvable: boolean;
  /** Of the solution found: digits, since it may be of any size. */
  length: string | null;
  optimal: boolean;
  /** The two places of each of the solution's first moves. */
  route: number[];
  notes: string[];
}

/** The value of each variable. */
type State = Uint16Array;

/** One that adds or removes a piece goes from its place to the same place. */
interface Move {
  from: number;
  to: number;
  piece: number;
  /** The piece that it becomes, as when a disk turns over. */
  lands: number;
  kind: "move" | "add" | "remove";
  /** As in Level.rules. */
  rule: number[];
}

/** The next move towards the goal, and how many are left, that one included. */
interface Advice {
  move: Move;
  left: bigint;
  /** Whether no way is shorter. */
  exact: boolean;
}

/** Why a move is illegal, and the pieces that are the cause. */
interface Refusal {
  text: string;
  blockers: Spot[];
}

/** A move that was made. A hint or the playback may have helped. */
interface Step {
  move: Move;
  before: State;
  helped: boolean;
}

/** What a browser keeps of a level: the two places of each step and its help, and the best mark. */
interface Saved {
  steps: [number, number, boolean][];
  mark: string;
  advised: [string, number][];
}
