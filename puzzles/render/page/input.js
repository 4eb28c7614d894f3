/* exported listen */

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The place of least cost, unless that is infinite.
 * @param {Board} board
 * @param {(place: Place) => number} cost
 */
function cheapest(board, cost) {
  const costs = board.scene.places.map(cost);
  const least = Math.min(...costs);
  return least === Infinity ? undefined : costs.indexOf(least);
}

/**
 * Generous, since fingers are wider than the places of a large board.
 * @param {Board} board
 * @param {Point} point
 */
function placeAt(board, point) {
  return cheapest(board, ({ shape, at, size }) => {
    const distance = Math.hypot(point.x - at.x, shape === "peg" ? 0 : point.y - at.y);
    return distance < 1.3 * size.x ? distance : Infinity;
  });
}

/**
 * A tap picks a piece or puts it down, and a drag does both.
 * @param {Game} game
 */
function listenToPointer(game) {
  const { board } = game;
  const { svg } = board;
  /**
   * `held` is the place of the piece that it would drag, and `grip` is where on that piece it is.
   * @type {{at: Point, tapped?: number, held?: number, grip: Point, moved: boolean} | undefined}
   */
  let press;
  const pointOf = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(
      (svg.getScreenCTM() || new DOMMatrix()).inverse(),
    );

  const draggedTo = (/** @type {PointerEvent} */ event, /** @type {Point} */ grip) => ({
    x: pointOf(event).x - grip.x,
    y: pointOf(event).y - grip.y,
  });

  /** A finger drags only a piece that can move, and needs more than a tap to. */
  const heldAt = (/** @type {number} */ tapped, /** @type {boolean} */ byFinger) => {
    const place = board.holderOf(tapped);
    if (game.solved || !board.topPiece(place) || game.rules.ways[place][place]) return undefined;
    const canMove = game.rules.moves(game.state).some(({ from }) => from === place);
    return byFinger && (game.movesByTap || !canMove) ? undefined : place;
  };

  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const tapped = placeAt(board, pointOf(event));
    const held = tapped === undefined ? undefined : heldAt(tapped, event.pointerType === "touch");
    const isBlock = held !== undefined && board.scene.pitch > 0;
    const grip = isBlock ? draggedTo(event, board.top(held)) : { x: 0, y: 0 };
    press = { at: { x: event.clientX, y: event.clientY }, tapped, held, grip, moved: false };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const { at, held, grip } = press;
    if (!press.moved && Math.hypot(event.clientX - at.x, event.clientY - at.y) > 8) {
      press.moved = true;
      if (held !== undefined && held !== game.selected) game.pickUp(held);
    }
    if (press.moved && held !== undefined && held === game.selected) {
      board.drag(held, draggedTo(event, grip));
    }
  });
  const release = (/** @type {PointerEvent} */ event) => {
    if (!press || !event.isPrimary) return;
    const { tapped, held, grip, moved } = press;
    const isMeant = event.type === "pointerup";
    press = undefined;
    if (!moved && isMeant) game.choose(tapped);
    if (!moved || held === undefined) return;
    game.arrange();
    const dropped = draggedTo(event, grip);
    const to = isMeant && held === game.selected ? placeAt(board, dropped) : undefined;
    if (to !== undefined && to !== held) game.putDown(to, dropped);
    else if (game.movesByTap) game.pickUp(undefined);
    else game.show();
  };
  svg.addEventListener("pointerup", release);
  svg.addEventListener("pointercancel", release);

  // A finger that drags nothing scrolls and zooms.
  const holdStill = (/** @type {TouchEvent} */ event) =>
    press?.held !== undefined && event.preventDefault();
  svg.addEventListener("touchmove", holdStill, { passive: false });
}

/**
 * Arrows move the focus from place to place, and Enter or Space acts as a tap. From a piece that
 * is picked up, Tab goes to its targets.
 * @param {Game} game
 */
function listenToKeys(game) {
  const { board } = game;
  board.buttons.forEach((button, place) => {
    const here = board.scene.places[place].at;
    const tap = () => game.choose(place);
    const isLifted = () =>
      board.holderOf(place) === game.selected && board.firstStop().matches(".target");
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow) {
        const next = cheapest(board, ({ at }) => {
          const [x, y] = [at.x - here.x, at.y - here.y];
          const ahead = x * arrow.x + y * arrow.y;
          return ahead > 1 ? ahead + 2 * Math.abs(x * arrow.y - y * arrow.x) : Infinity;
        });
        if (next !== undefined) board.buttons[next].focus();
      } else if (event.key === "Tab" && !event.shiftKey && isLifted()) {
        board.firstStop().focus();
      } else if (event.key === "Enter" || event.key === " ") {
        tap();
      } else {
        return;
      }
      event.preventDefault();
    });
    // A screen reader clicks without a pointer.
    button.addEventListener("click", (event) => event.detail === 0 && tap());
  });
}

/** @param {Game} game */
function listen(game) {
  listenToPointer(game);
  listenToKeys(game);
}
