/* exported Guide */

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
    /** @type {Promise<void> | undefined} */
    this.traced = undefined;
    /** @type {Promise<void> | undefined} */
    this.surveyed = undefined;
  }

  /**
   * Nothing at the goal, at a dead end, or off the solution of a large level.
   * @param {State} state
   * @returns {Promise<Advice | undefined>}
   */
  async advise(state) {
    const { level, rules } = this;
    if (rules.isGoal(state)) return undefined;
    await (this.traced = this.traced || this.trace());
    const step = this.steps.get(keyOf(state));
    if (step !== undefined && (level.optimal || !level.small)) {
      const left = BigInt(level.length || 0) - BigInt(step);
      return { move: this.solutionMove(state, step), left };
    }
    if (!level.small) return undefined;

    await (this.surveyed = this.surveyed || this.survey());
    const distance = (/** @type {State} */ from) =>
      this.distances[Number(this.numbers.get(keyOf(from)))];
    const left = distance(state);
    const move = rules.moves(state).find((each) => distance(rules.after(state, each)) === left - 1);
    return move && { move, left: BigInt(left) };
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
