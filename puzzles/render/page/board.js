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
   * @param {boolean} ringed whether to mark their places
   */
  constructor(frame, scene, goal, ringed) {
    this.scene = scene;
    this.goal = goal;
    frame.replaceChildren();
    const { x: width, y: height } = scene.size;
    this.svg = /** @type {SVGSVGElement} */ (
      addSvg(frame, "svg", { viewBox: `0 0 ${width} ${height}`, role: "group" })
    );
    this.svg.setAttribute("aria-label", "Board");
    this.svg.style.maxHeight = `${1.8 * height}px`;
    addSvg(this.svg, "g", { "aria-hidden": "true" }).innerHTML = scene.svg;
    const rings = addSvg(this.svg, "g", {});
    scene.places.forEach(({ shape, at, size }, place) => {
      if (!ringed || shape !== "circle" || goal[place].length === 0) return;
      const stroke = scene.pieces[goal[place][0]].colour;
      const r = size.x / 2 + (scene.links.length > 0 ? 8 : 0); // without links, circles may touch
      addSvg(rings, "circle", { class: "ring", cx: at.x, cy: at.y, r, pathLength: 100, stroke });
    });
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
   */
  mark(moves, selected, hint) {
    const sources = new Set(moves.map((move) => move.from));
    const targets = new Set(moves.filter((move) => move.from === selected).map((move) => move.to));
    this.buttons.forEach((button, place) => {
      const [movable, target] = [sources.has(place), targets.has(place)];
      button.classList.toggle("movable", movable && selected === undefined);
      button.classList.toggle("target", target);
      button.classList.toggle("hinted", hint !== undefined && place === hint.to);
      button.setAttribute("tabindex", movable || target ? "0" : "-1");
      button.setAttribute("aria-pressed", String(place === selected));
      button.setAttribute("aria-label", this.inWords(place, movable, target));
      const lifted = place === selected && this.topPiece(place);
      for (const held of this.piles[place]) {
        held.element.classList.toggle("lifted", held === lifted);
      }
    });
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
    return `${this.scene.places[place].name}: ${held}${action}; goal: ${list(this.goal[place])}`;
  }
}
