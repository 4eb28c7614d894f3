/* exported Attempt, MARKS, loadSaved, save */

/** The best first. */
const MARKS = ["★", "✓", ""];

/** The moves of one level so far, and what Undo and Redo can bring back. */
class Attempt {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.state = rules.start;
    /** @type {Step[]} */
    this.steps = [];
    /** @type {Step[]} */
    this.undone = [];
    /**
     * Restarts and playbacks, which Undo takes back whole: how things were before each, and the
     * number of steps after it.
     * @type {{steps: Step[], state: State, until: number, restarts: boolean}[]}
     */
    this.leaps = [];
  }

  get canUndo() {
    return this.steps.length > 0 || this.leaps.length > 0;
  }

  /** The leap that was the last thing done. */
  get lastLeap() {
    const leap = this.leaps[this.leaps.length - 1];
    return leap?.until === this.steps.length ? leap : undefined;
  }

  /** The first of MARKS needs the optimum and no help; the second, help for under half of it. */
  get mark() {
    const { steps, rules } = this;
    if (!rules.isGoal(this.state) || steps.length === 0) return "";
    const helped = steps.filter((step) => step.helped).length;
    if (helped === 0 && this.isShortest) return MARKS[0];
    const needed = Math.min(steps.length, Number(rules.level.length || Infinity));
    return 2 * helped < needed ? MARKS[1] : "";
  }

  get isShortest() {
    return this.rules.level.optimal && String(this.steps.length) === this.rules.level.length;
  }

  /**
   * @param {Move} move
   * @param {boolean} helped
   */
  make(move, helped) {
    const next = this.undone.pop()?.move;
    if (next?.from !== move.from || next?.to !== move.to) this.undone = [];
    this.steps.push({ move, before: this.state, helped });
    this.state = this.rules.after(this.state, move);
  }

  /** @param {boolean} restarts */
  beginLeap(restarts) {
    const leap = { steps: this.steps.slice(), state: this.state, until: 0, restarts };
    if (restarts) [this.steps, this.undone, this.state] = [[], [], this.rules.start];
    leap.until = this.steps.length;
    this.leaps.push(leap);
  }

  /**
   * A move of the playback.
   * @param {Move} move
   */
  extendLeap(move) {
    if (!this.lastLeap) this.beginLeap(false);
    this.make(move, true);
    this.leaps[this.leaps.length - 1].until++;
  }

  /** Returns the move that it took back, if that was all. */
  undo() {
    const leap = this.lastLeap;
    if (leap) {
      const played = this.steps.slice(leap.steps.length).reverse();
      this.undone = leap.restarts ? [] : this.undone.concat(played);
      [this.steps, this.state] = [leap.steps, leap.state];
      this.leaps.pop();
      return undefined;
    }
    const step = /** @type {Step} */ (this.steps.pop());
    this.undone.push(step);
    this.state = step.before;
    return step.move;
  }

  /** @param {Saved["steps"]} steps */
  replay(steps) {
    for (const [from, to, helped] of steps) {
      this.make(this.rules.between(this.state, from, to)[0], helped);
    }
  }
}

// A browser may deny its storage, or have no room. Play then goes on without it.

/**
 * @param {Level} level
 * @returns {Saved}
 */
function loadSaved(level) {
  const nothing = { steps: [], mark: "", advised: [] };
  try {
    return JSON.parse(localStorage.getItem(`geodesic ${level.id}`) || "null") || nothing;
  } catch {
    return nothing;
  }
}

/**
 * @param {Attempt} attempt
 * @param {string} mark
 * @param {Map<string, number>} advised
 */
function save(attempt, mark, advised) {
  const steps = attempt.steps.map(({ move, helped }) => [move.from, move.to, helped]);
  const saved = JSON.stringify({ steps, mark, advised: [...advised] });
  try {
    localStorage.setItem(`geodesic ${attempt.rules.level.id}`, saved);
  } catch {
    return;
  }
}
