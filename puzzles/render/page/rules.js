/* exported Rules */

/**
 * @param {Move[][]} row
 * @param {number} column
 * @param {Move} move
 */
function file(row, column, move) {
  if (!row[column]) row[column] = [];
  row[column].push(move);
}

/** Plays a level by the rules that the engine gave it. It knows no family of puzzle. */
class Rules {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.start = Uint16Array.from(level.start);
    /** @type {Move[][][]} By the variable and the old value of their first change. */
    this.index = level.spots.map(() => []);
    /** @type {Move[][][]} By their two places. */
    this.ways = level.scene.places.map(() => []);
    for (const rule of level.rules) {
      const move = this.describe(rule);
      file(this.index[rule[1]], rule[2], move);
      file(this.ways[move.from], move.to, move);
    }
    this.passing = level.tests.map(([variable, ...values]) => {
      const passes = new Uint8Array(level.spots[variable].length);
      for (const value of values) passes[value] = 1;
      return { variable, passes };
    });
  }

  /**
   * @param {number[]} rule
   * @returns {Move}
   */
  describe(rule) {
    const move = { from: -1, to: -1, piece: -1, rule };
    for (let at = 1; at <= 3 * rule[0]; at += 3) {
      const spots = this.level.spots[rule[at]];
      const [before, after] = [spots[rule[at + 1]], spots[rule[at + 2]]];
      if (before) [move.piece, move.from] = before;
      if (after) move.to = after[1];
    }
    return move;
  }

  /**
   * @param {State} state
   * @param {Move} move
   */
  allows(state, { rule }) {
    let at = 1;
    for (; at <= 3 * rule[0]; at += 3) {
      if (state[rule[at]] !== rule[at + 1]) return false;
    }
    for (; at < rule.length; at++) {
      const { variable, passes } = this.passing[rule[at]];
      if (!passes[state[variable]]) return false;
    }
    return true;
  }

  /**
   * The legal moves from one place to another.
   * @param {State} state
   * @param {number} from
   * @param {number} to
   */
  between(state, from, to) {
    return (this.ways[from][to] || []).filter((move) => this.allows(state, move));
  }

  /** @param {State} state */
  moves(state) {
    const legal = [];
    for (let variable = 0; variable < state.length; variable++) {
      for (const move of this.index[variable][state[variable]] || []) {
        if (this.allows(state, move)) legal.push(move);
      }
    }
    return legal;
  }

  /**
   * @param {State} state
   * @param {Move} move
   */
  after(state, { rule }) {
    const next = state.slice();
    for (let at = 1; at <= 3 * rule[0]; at += 3) next[rule[at]] = rule[at + 2];
    return next;
  }

  /** @param {State} state */
  isGoal(state) {
    return this.level.goal.every((value, variable) => state[variable] === value);
  }

  /**
   * The pieces on each place, from the bottom.
   * @param {ArrayLike<number>} state
   */
  piles(state) {
    /** @type {number[][]} */
    const piles = this.level.scene.places.map(() => []);
    for (let variable = state.length - 1; variable >= 0; variable--) {
      const spot = this.level.spots[variable][state[variable]];
      if (spot) piles[spot[1]].push(spot[0]);
    }
    return piles;
  }
}
