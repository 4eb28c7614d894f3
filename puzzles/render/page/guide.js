/* exported Guide */

const MOST_SEARCHED_VALUES = 3e6;

/** @param {State} state */
function keyOf(state) {
  return Reflect.apply(String.fromCharCode, null, state);
}

/** @param {string} key */
function stateOf(key) {
  const state = new Uint16Array(key.length);
  for (let at = 0; at < key.length; at++) state[at] = key.charCodeAt(at);
  return state;
}

/**
 * Calls `step` with 0, 1, 2... until it returns false, and lets the page respond meanwhile.
 * @param {(index: number) => boolean} step
 */
async function patiently(step) {
  let rested = performance.now();
  for (let index = 0; step(index); index++) {
    if (index % 64 !== 0 || performance.now() - rested < 40) continue;
    await new Promise((resume) => setTimeout(resume));
    rested = performance.now();
  }
}

/** Knows the way to the goal: from anywhere in a small level, and else along the solution. */
class Guide {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.level = rules.level;
    /** @type {Map<string, number>} The states of the solution, and how many moves lead to each. */
    this.steps = new Map();
    /** @type {Map<string, number>} Every state of a small level, and its number. */
    this.numbers = new Map();
    /** @type {number[]} By number: the distance to the goal, or NaN. */
    this.distances = [];
    /** @type {Map<string, Advice>} What searches have found off the solution of a large level. */
    this.found = new Map();
    /** @type {Promise<void> | undefined} */
    this.traced = undefined;
    /** @type {Promise<void> | undefined} */
    this.surveyed = undefined;
  }

  /**
   * Nothing at the goal, at a dead end, or where a large level's best move is out of sight.
   * @param {State} state
   * @param {Step[]} made the moves that led to it
   * @returns {Promise<Advice | undefined>}
   */
  async advise(state, made) {
    const { level, rules } = this;
    if (rules.isGoal(state)) return undefined;
    await (this.traced = this.traced || this.trace());
    const step = this.steps.get(keyOf(state));
    if (step !== undefined && (level.optimal || !level.small)) {
      const left = BigInt(level.length || 0) - BigInt(step);
      return { move: this.solutionMove(state, step), left, exact: level.optimal };
    }
    if (!level.small) {
      return this.found.get(keyOf(state)) || this.search(state, this.withoutDetours(made, state));
    }

    await (this.surveyed = this.surveyed || this.survey());
    const distance = (/** @type {State} */ from) =>
      this.distances[Number(this.numbers.get(keyOf(from)))];
    const left = distance(state);
    const move = rules.moves(state).find((each) => distance(rules.after(state, each)) === left - 1);
    return move && { move, left: BigInt(left), exact: true };
  }

  /**
   * The fewest moves that are known to lead from the start to `state`.
   * @param {Step[]} made
   * @param {State} state
   */
  withoutDetours(made, state) {
    /** @type {Map<string, number>} */
    const depths = new Map();
    let depth = -1;
    for (const key of [...made.map(({ before }) => before), state].map(keyOf)) {
      depth = Math.min(depth + 1, this.steps.get(key) ?? Infinity, depths.get(key) ?? Infinity);
      depths.set(key, depth);
    }
    return depth;
  }

  /**
   * How many moves lie after the last position that has advice; 0 if none has.
   * @param {Step[]} made
   */
  movesSinceAdvice(made) {
    const keys = made.map(({ before }) => keyOf(before)).reverse();
    return 1 + keys.findIndex((key) => this.steps.has(key) || this.found.has(key));
  }

  /**
   * Looks a little way ahead, for a way that is provably shortest: to the goal, or to the solution
   * without any loss.
   * @param {State} origin
   * @param {number} made
   */
  async search(origin, made) {
    const { level, rules } = this;
    const least = level.optimal ? BigInt(level.length || 0) - BigInt(made) : undefined;
    /** @type {{key: string, depth: number, parent: number, move?: Move}[]} */
    const nodes = [{ key: keyOf(origin), depth: 0, parent: 0 }];
    const seen = new Set([nodes[0].key]);
    let left = -1n;
    await patiently((parent) => {
      const state = stateOf(nodes[parent].key);
      const depth = nodes[parent].depth + 1;
      for (const move of rules.moves(state)) {
        const next = rules.after(state, move);
        const key = keyOf(next);
        if (seen.has(key)) continue;
        seen.add(key);
        nodes.push({ key, depth, parent, move });
        const step = this.steps.get(key);
        if (rules.isGoal(next) && (!level.excerpt || BigInt(depth) === least)) left = 0n;
        else if (level.optimal && step === made + depth) left = BigInt(least || 0) - BigInt(depth);
        if (left >= 0n) return false;
      }
      return parent + 1 < nodes.length && nodes.length * origin.length < MOST_SEARCHED_VALUES;
    });
    for (let node = nodes[nodes.length - 1]; left >= 0n && node.move; node = nodes[node.parent]) {
      this.found.set(nodes[node.parent].key, { move: node.move, left: ++left, exact: true });
    }
    return this.found.get(nodes[0].key);
  }

  /**
   * @param {State} state after `step` moves of the solution
   * @param {number} step
   */
  solutionMove(state, step) {
    const { route } = this.level;
    return this.rules.between(state, route[2 * step], route[2 * step + 1])[0];
  }

  async trace() {
    let state = this.rules.start;
    await patiently((step) => {
      if (2 * step === this.level.route.length) return false;
      this.steps.set(keyOf(state), step);
      state = this.rules.after(state, this.solutionMove(state, step));
      return true;
    });
  }

  /** Numbers every state, then walks back from the goal, since moves may be one-way. */
  async survey() {
    const { rules, numbers } = this;
    const keys = [keyOf(rules.start)];
    numbers.set(keys[0], 0);
    /** @type {number[][]} */
    const parents = [[]];
    /** @type {number[]} */
    const queue = [];
    await patiently((number) => {
      const state = stateOf(keys[number]);
      if (rules.isGoal(state)) queue.push(number);
      for (const move of rules.moves(state)) {
        const key = keyOf(rules.after(state, move));
        const known = numbers.get(key);
        if (known !== undefined) {
          parents[known].push(number);
          continue;
        }
        numbers.set(key, keys.length);
        keys.push(key);
        parents.push([number]);
      }
      return number + 1 < keys.length;
    });
    this.distances = keys.map(() => NaN);
    for (const goal of queue) this.distances[goal] = 0;
    for (const number of queue) {
      for (const parent of parents[number]) {
        if (!Number.isNaN(this.distances[parent])) continue;
        this.distances[parent] = this.distances[number] + 1;
        queue.push(parent);
      }
    }
  }
}
