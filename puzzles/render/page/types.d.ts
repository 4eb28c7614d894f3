// What puzzles/render/page.cpp writes into a page. Places, pieces and variables go by number.

interface Point {
  x: number;
  y: number;
}

interface Place {
  name: string;
  shape: "circle" | "cell" | "peg";
  at: Point;
  size: Point;
}

interface Piece {
  name: string;
  shape: "coin" | "tile" | "disk";
  size: Point;
  colour: string;
  svg: string;
}

interface Scene {
  size: Point;
  places: Place[];
  pieces: Piece[];
  links: { from: number; to: number; via: Point }[];
  svg: string;
}

/** A piece and its place. */
type Spot = [number, number];

interface Level {
  title: string;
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
}
