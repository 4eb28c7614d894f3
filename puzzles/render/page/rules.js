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
    /** @type {Move} */
    const move = { from: -1, to: -1, piece: -1, lands: -1, kind: "move", rule };
    for (let at = 1; at <= 3 * rule[0]; at += 3) {
      const spots = this.level.spots[rule[at]];
      const [before, after] = [spots[rule[at + 1]], spots[rule[at + 2]]];
      if (before) [move.piece, move.from] = before;
      if (after) [move.lands, move.to] = after;
      if (after && move.piece < 0) move.piece = after[0];
    }
    if (move.from < 0) return { ...move, from: move.to, kind: "add" };
    if (move.to < 0) return { ...move, to: move.from, kind: "remove" };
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
   * The variables whose values keep a move's rule from applying.
   * @param {State} state
   * @param {Move} move
   */
  obstacles(state, { rule }) {
    const variables = [];
    let at = 1;
    for (; at <= 3 * rule[0]; at += 3) {
      if (state[rule[at]] !== rule[at + 1]) variables.push(rule[at]);
    }
    for (const test of rule.slice(at)) {
      const { variable, passes } = this.passing[test];
      if (!passes[state[variable]]) variables.push(variable);
    }
    return variables;
  }

  /**
   * Those of the moves that land beside enough pieces, and have a way there.
   * @param {State} state
   * @param {Move[]} moves
   */
  inContact(state, moves) {
    const { beside, touching, waysRound } = this.level.contact;
    if (beside.length === 0) return moves;
    const piles = this.piles(state);
    /** @type {Set<number>[]} By the place that a piece leaves. */
    const reached = [];
    return moves.filter(({ from, to }) => {
      const taken = (/** @type {number} */ place) => place !== from && piles[place].length > 0;
      if (beside[to].filter(taken).length < touching) return false;
      if (waysRound === 0) return true;
      reached[from] = reached[from] || this.reach(from, taken);
      return reached[from].has(to);
    });
  }

  /**
   * Where a piece can slide to.
   * @param {number} from
   * @param {(place: number) => boolean} taken
   */
  reach(from, taken) {
    const { beside, waysRound } = this.level.contact;
    const rim = [...beside.keys()].filter((place) => beside[place].length < waysRound);
    const reached = new Set([from]);
    for (const here of reached) {
      for (const next of beside[here].length < waysRound ? rim.splice(0) : []) {
        if (!taken(next)) reached.add(next);
      }
      for (const next of beside[here]) {
        const gate = beside[here].filter((side) => taken(side) && beside[next].includes(side));
        if (!taken(next) && gate.length < 2) reached.add(next);
      }
    }
    return reached;
  }

  /**
   * The legal moves from one place to another.
   * @param {State} state
   * @param {number} from
   * @param {number} to
   */
  between(state, from, to) {
    if (this.level.chains) {
      return this.moves(state).filter((move) => move.from === from && move.to === to);
    }
    const allowed = (this.ways[from][to] || []).filter((move) => this.allows(state, move));
    return this.inContact(state, allowed);
  }

  /** @param {State} state */
  moves(state) {
    const steps = this.steps(state);
    if (!this.level.chains) return steps;
    const firsts = new Map(steps.map((step) => [step.from, step]));
    return [...firsts.values()].flatMap((first) => this.runs(state, first));
  }

  /**
   * A move to each place that the piece of `first` can reach by itself.
   * @param {State} state
   * @param {Move} first
   * @returns {Move[]}
   */
  runs(state, first) {
    const reached = new Map([[first.from, state]]);
    for (const [place, there] of reached) {
      for (const step of this.ways[place].flat()) {
        if (reached.has(step.to) || !this.allows(there, step)) continue;
        reached.set(step.to, this.after(there, step));
      }
    }
    return [...reached].slice(1).map(([to, end]) => {
      const changes = [...end].flatMap((value, at) =>
        value === state[at] ? [] : [at, state[at], value],
      );
      return { ...first, to, rule: [changes.length / 3, ...changes] };
    });
  }

  /**
   * The moves that one rule makes.
   * @param {State} state
   */
  steps(state) {
    const legal = [];
    for (let variable = 0; variable < state.length; variable++) {
      for (const move of this.index[variable][state[variable]] || []) {
        if (this.allows(state, move)) legal.push(move);
      }
    }
    return this.inContact(state, legal);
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
    return this.level.goals.some((tests) =>
      tests.every((test) => test.includes(state[test[0]], 1)),
    );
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
