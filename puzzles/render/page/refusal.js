/* exported Refuser, capitalised */

/** @param {string} text */
function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** Finds the rule that a move breaks. The words come with the level. */
class Refuser {
  /**
   * @param {Rules} rules
   * @param {State} state
   */
  constructor(rules, state) {
    this.rules = rules;
    this.state = state;
    this.level = rules.level;
    this.texts = rules.level.refusals;
    this.piles = rules.piles(state);
  }

  /**
   * For an illegal move. One that adds or removes a piece goes from a place to itself.
   * @param {number} from
   * @param {number} to
   * @returns {Refusal}
   */
  explain(from, to) {
    const { places, pieces } = this.level.scene;
    const piece = this.piles[from].slice(-1)[0];
    const { text, blockers } =
      places[to].shape === "peg" ? this.onPeg(piece, from, to) : this.onBoard(piece, from, to);
    /** @type {Record<string, string>} */
    const words = {
      piece: pieces[piece]?.name,
      from: places[from].spoken,
      to: places[to].spoken,
      blocker: pieces[blockers[0]?.[0]]?.name,
      marked: blockers.length > 1 ? "the marked tokens" : "the marked token",
    };
    // The names of places keep their case.
    const filled = text.replace(/\{(\w+)\}/g, (_, word) => words[word]);
    const keepsCase = /^\{(from|to)\}/.test(text) && !filled.startsWith("the ");
    return { text: keepsCase ? filled : capitalised(filled), blockers };
  }

  /**
   * For a piece that has no move: why it cannot go to the nearest place that would take it.
   * @param {number} from
   * @returns {Refusal}
   */
  explainStuck(from) {
    const { places } = this.level.scene;
    const here = places[from].at;
    const distance = (/** @type {number} */ to) =>
      Math.hypot(places[to].at.x - here.x, places[to].at.y - here.y);
    const ends = [...places.keys()].filter((to) => this.waysOf(from, to).length > 0);
    if (ends.length === 0) return { text: "It cannot move.", blockers: [] };
    ends.sort((a, b) => distance(a) - distance(b));
    const takesIt = (/** @type {number} */ to) => {
      if (places[to].shape === "peg") return true;
      const { text } = this.onBoard(this.piles[from][0], from, to);
      return text !== this.texts.taken && text !== this.texts.apart;
    };
    const to = ends.find(takesIt) ?? ends[0];
    const { text, blockers } = this.explain(from, to);
    const isShutIn = text === this.texts.shutIn;
    return { text: `It cannot move now. ${isShutIn ? "The others shut it in." : text}`, blockers };
  }

  /**
   * The moves, legal or not, between two places for the piece that is on `holder`.
   * @param {number} from
   * @param {number} to
   */
  waysOf(from, to, holder = from) {
    const piece = this.piles[holder].slice(-1)[0];
    return (this.rules.ways[from][to] || []).filter((move) =>
      move.kind === "add" ? piece === undefined : move.piece === piece,
    );
  }

  /**
   * @param {number} piece
   * @param {number} from
   * @param {number} to
   * @returns {Refusal}
   */
  onPeg(piece, from, to) {
    const pile = this.piles[to];
    const top = pile.slice(-1)[0];
    for (const { text, about, pairs } of this.texts.ofPegs) {
      const [first, second] = { peg: [piece, to], height: [to, pile.length], top: [piece, top] }[
        about
      ];
      if (!pairs.some((pair) => pair[0] === first && pair[1] === second)) continue;
      return { text, blockers: about === "peg" || top === undefined ? [] : [[top, to]] };
    }
    if (!this.rules.ways[from][to] || top === undefined) {
      return { text: this.texts.noWay, blockers: [] };
    }
    const width = (/** @type {number} */ disk) => this.level.scene.pieces[disk].size.x;
    const smallest = pile.reduce((least, disk) => (width(disk) <= width(least) ? disk : least));
    return { text: this.texts.blocked, blockers: [[smallest, to]] };
  }

  /**
   * @param {number | undefined} piece
   * @param {number} from
   * @param {number} to
   * @returns {Refusal}
   */
  onBoard(piece, from, to) {
    const { rules, state, texts, level } = this;
    if (from !== to && this.piles[to].length > 0) {
      return { text: texts.taken, blockers: [[this.piles[to][0], to]] };
    }
    const [obstacles] = this.waysOf(from, to)
      .map((move) => rules.obstacles(state, move))
      .sort((a, b) => a.length - b.length);
    if (!obstacles) return { text: this.lackOfWay(piece, from, to), blockers: [] };
    if (obstacles.length === 0) {
      const beside = level.contact.beside[to].filter((at) => at !== from && this.piles[at].length);
      const text = beside.length < level.contact.touching ? texts.apart : texts.shutIn;
      return { text, blockers: [] };
    }
    const blockers = [...new Set(obstacles)].flatMap((variable) => {
      const spot = level.spots[variable][state[variable]];
      return spot ? [spot] : [];
    });
    return { text: blockers.length > 0 ? texts.blocked : texts.other, blockers };
  }

  /**
   * @param {number | undefined} piece
   * @param {number} from
   * @param {number} to
   */
  lackOfWay(piece, from, to) {
    const { texts, level } = this;
    if (from === to || piece === undefined) return texts.other;
    const isLinked = level.scene.links.some(
      (link) => (link.from === from && link.to === to) || (link.from === to && link.to === from),
    );
    if (!isLinked) return texts.noWay;
    return this.waysOf(to, from, from).length > 0 ? texts.oneWay : texts.notCarried;
  }
}
