/* exported Board */

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function addSvg(parent, name, attributes) {
  const element = /** @type {SVGElement} */ (
    document.createElementNS("http://www.w3.org/2000/svg", name)
  );
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return parent.appendChild(element);
}

/** @param {Point} point */
function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/** Shows a scene and moves its pieces. It knows nothing of what is legal. */
class Board {
  /**
   * @param {HTMLElement} frame
   * @param {Scene} scene
   * @param {number[][]} goal the piles at the goal
   */
  constructor(frame, scene, goal) {
    this.scene = scene;
    this.goal = goal;
    frame.replaceChildren();
    const { x: width, y: height } = scene.size;
    this.svg = /** @type {SVGSVGElement} */ (
      addSvg(frame, "svg", { viewBox: `0 0 ${width} ${height}`, role: "group" })
    );
    this.svg.setAttribute("aria-label", "Board");
    this.svg.classList.toggle("blocks", scene.pitch > 0);
    this.svg.style.maxHeight = `${1.8 * height}px`;
    addSvg(this.svg, "g", { "aria-hidden": "true" }).innerHTML = scene.svg;
    this.layer = addSvg(this.svg, "g", { "aria-hidden": "true" });
    /** @type {{piece: number, element: SVGElement}[][]} */
    this.piles = [];
    this.buttons = scene.places.map((place) => this.addButton(place));
  }

  /**
   * The outline of a place, which takes the focus and shows what can be done there.
   * @param {Place} place
   */
  addButton({ shape, at, size }) {
    const pad = { circle: 3, cell: 0, peg: 4 }[shape];
    const [width, height] = [size.x + 2 * pad, size.y + 2 * pad + (shape === "peg" ? 50 : 0)];
    return addSvg(this.svg, "rect", {
      class: `place place-${shape}`,
      role: "button",
      x: at.x - width / 2,
      y: shape === "peg" ? at.y + 42 - height : at.y - height / 2,
      width,
      height,
      rx: shape === "circle" ? width / 2 : 11,
    });
  }

  /**
   * @param {SVGElement} element
   * @param {number} piece
   */
  paint(element, piece) {
    const { shape, svg } = this.scene.pieces[piece];
    element.replaceChildren();
    addSvg(element, "g", { class: shape }).innerHTML = svg;
  }

  /** @param {number[][]} piles */
  arrange(piles) {
    this.layer.replaceChildren();
    this.piles = piles.map(() => []);
    piles.forEach((pile, place) => {
      for (const piece of pile) {
        const element = addSvg(this.layer, "g", { class: "piece" });
        this.paint(element, piece);
        this.piles[place].push({ piece, element });
        element.style.transform = translation(this.top(place));
      }
    });
  }

  /**
   * Where the top piece of a place rests.
   * @param {number} place
   * @returns {Point}
   */
  top(place) {
    const { shape, at } = this.scene.places[place];
    if (shape !== "peg") return at;
    const heights = this.piles[place].map(({ piece }) => this.scene.pieces[piece].size.y);
    const pile = heights.reduce((sum, height) => sum + height, 0);
    return { x: at.x, y: at.y - pile + heights[heights.length - 1] / 2 };
  }

  /** @param {number} place */
  topPiece(place) {
    return this.piles[place][this.piles[place].length - 1];
  }

  /**
   * The places that a piece covers, if it is on `place`.
   * @param {number} piece
   * @param {number} place
   */
  covered(piece, place) {
    const { places, pieces } = this.scene;
    const { x, y } = places[place].at;
    return pieces[piece].cells.map((cell) =>
      places.findIndex(({ at }) => at.x === x + cell.x && at.y === y + cell.y),
    );
  }

  /**
   * The place of the block that covers a cell; or else that cell.
   * @param {number} cell
   */
  holderOf(cell) {
    if (this.scene.pitch === 0) return cell;
    const holder = this.piles.findIndex(
      ([held], place) => held && this.covered(held.piece, place).includes(cell),
    );
    return holder < 0 ? cell : holder;
  }

  /**
   * The move that a tap on each place stands for: the shortest that comes to cover it.
   * @param {Move[]} moves of one piece
   */
  landings(moves) {
    const { places } = this.scene;
    const span = (/** @type {Move} */ { from, to }) =>
      Math.hypot(places[to].at.x - places[from].at.x, places[to].at.y - places[from].at.y);
    /** @type {Map<number, Move>} */
    const landings = new Map();
    for (const move of moves.slice().sort((a, b) => span(b) - span(a))) {
      const left = this.covered(move.piece, move.from);
      for (const cell of this.covered(move.piece, move.to)) {
        if (!left.includes(cell)) landings.set(cell, move);
      }
    }
    return landings;
  }

  /**
   * The way from one place to another: over the pegs, along a link, or straight.
   * @param {number} from
   * @param {number} to
   * @param {Point} begin
   * @param {Point} end
   * @returns {Point[]}
   */
  way(from, to, begin, end) {
    const { places } = this.scene;
    if (places[from].shape === "peg") {
      const y = Math.min(...places.map(({ at, size }) => at.y - size.y)) - 22;
      const apex = { x: (begin.x + end.x) / 2, y: y - 14 };
      return [begin, { x: begin.x, y }, apex, { x: end.x, y }, end];
    }
    const link = this.scene.links.find(
      (each) => (each.from === from && each.to === to) || (each.from === to && each.to === from),
    );
    if (!link) return [begin, end];
    return Array.from({ length: 13 }, (_, step) => {
      const t = step / 12;
      const [a, b, c] = [(1 - t) ** 2, 2 * t * (1 - t), t ** 2];
      return {
        x: a * begin.x + b * link.via.x + c * end.x,
        y: a * begin.y + b * link.via.y + c * end.y,
      };
    });
  }

  /**
   * Moves the top piece of a place; if it was dragged, then straight from where it was dropped.
   * @param {number} from
   * @param {number} to
   * @param {number} lands the piece that it is once there
   * @param {{milliseconds?: number, dropped?: Point}} how
   */
  move(from, to, lands, { milliseconds = 300, dropped }) {
    const [begin, moved] = [this.top(from), this.topPiece(from)];
    if (moved.piece !== lands) this.paint(moved.element, lands);
    moved.piece = lands;
    this.piles[from].pop();
    this.piles[to].push(moved);
    const end = this.top(to);
    this.layer.append(moved.element);
    moved.element.style.transform = translation(end);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const points = dropped ? [dropped, end] : this.way(from, to, begin, end);
    const brief = dropped || this.scene.places[from].shape === "cell";
    moved.element.animate(
      points.map((point) => ({ transform: translation(point) })),
      { duration: Math.min(milliseconds, brief ? 140 : Infinity), easing: "ease-in-out" },
    );
  }

  /**
   * @param {number} place
   * @param {Point} point
   */
  drag(place, point) {
    const { element } = this.topPiece(place);
    if (element.nextSibling) this.layer.append(element);
    element.style.transform = translation(point);
  }

  /**
   * @param {Move[]} moves those that are legal
   * @param {number | undefined} selected
   * @param {Move | undefined} hint
   * @param {Spot[]} blockers
   */
  mark(moves, selected, hint, blockers) {
    const sources = new Set(moves.map((move) => move.from));
    const targets = this.landings(moves.filter((move) => move.from === selected));
    const hinted = hint ? this.covered(hint.piece, hint.to) : [];
    this.buttons.forEach((button, place) => {
      const [movable, target] = [sources.has(place), targets.has(place)];
      button.classList.toggle("movable", movable && selected === undefined);
      button.classList.toggle("target", target);
      button.classList.toggle("hinted", hinted.includes(place));
      button.setAttribute("tabindex", (targets.size > 0 ? target : movable) ? "0" : "-1");
      button.setAttribute("aria-pressed", String(place === selected));
      button.setAttribute("aria-label", this.inWords(place, movable, target));
      const lifted = place === selected && this.topPiece(place);
      for (const held of this.piles[place]) {
        const blocks = blockers.some(([piece, at]) => at === place && piece === held.piece);
        held.element.classList.toggle("lifted", held === lifted);
        held.element.classList.toggle("blocker", blocks);
      }
    });
  }

  /** The first place in the order of Tab. */
  firstStop() {
    return this.buttons.find((button) => button.tabIndex === 0) || this.buttons[0];
  }

  /**
   * @param {number} place
   * @param {boolean} movable
   * @param {boolean} target
   */
  inWords(place, movable, target) {
    const list = (/** @type {number[]} */ pile) =>
      pile.map((piece) => this.scene.pieces[piece].name).reverse().join(", ") || "empty";
    const held = list(this.piles[place].map(({ piece }) => piece));
    const action = target ? "; move here" : movable ? "; can move" : "";
    const { name, spoken } = this.scene.places[place];
    const alias = spoken === name ? "" : `${spoken}, `;
    return `${name}: ${alias}${held}${action}; goal: ${list(this.goal[place])}`;
  }
}
