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
  goal: number[];
  goalSvg: string;
  /** A variable, then the values that pass. */
  tests: number[][];
  /** The number of changes, then the variable, old value and new value of each, then tests. */
  rules: number[][];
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

interface Move {
  from: number;
  to: number;
  piece: number;
  /** As in Level.rules. */
  rule: number[];
}

/** The next move towards the goal, and how many are left, that one included. */
interface Advice {
  move: Move;
  left: bigint;
}
