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
  /** @type {{place: number, at: Point, dragging: boolean, again: boolean} | undefined} */
  let press;
  const pointOf = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(
      (svg.getScreenCTM() || new DOMMatrix()).inverse(),
    );

  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const place = placeAt(board, pointOf(event));
    const again = place === game.selected;
    if (!again) game.choose(place);
    if (place === undefined || place !== game.selected) return;
    press = { place, at: { x: event.clientX, y: event.clientY }, dragging: false, again };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || press.place !== game.selected) return;
    const pixels = Math.hypot(event.clientX - press.at.x, event.clientY - press.at.y);
    if (pixels > 8) press.dragging = true;
    if (press.dragging) board.drag(press.place, pointOf(event));
  });
  const release = (/** @type {PointerEvent} */ event) => {
    if (!press || !event.isPrimary) return;
    const { place, dragging, again } = press;
    press = undefined;
    if (!dragging) {
      if (again) game.choose(undefined);
      return;
    }
    board.arrange(game.rules.piles(game.state));
    const dropped = pointOf(event);
    const move = game.moveTo(event.type === "pointerup" ? placeAt(board, dropped) : undefined);
    if (move && move.from === place) game.play(move, dropped);
    else game.show();
  };
  svg.addEventListener("pointerup", release);
  svg.addEventListener("pointercancel", release);

  // A finger on a piece drags it; anywhere else it scrolls and zooms.
  const holdStill = (/** @type {TouchEvent} */ event) => press && event.preventDefault();
  svg.addEventListener("touchmove", holdStill, { passive: false });
}

/**
 * Arrows move the focus from place to place, and Enter or Space acts as a tap.
 * @param {Game} game
 */
function listenToKeys(game) {
  const { board } = game;
  board.buttons.forEach((button, place) => {
    const here = board.scene.places[place].at;
    const tap = () => game.choose(place === game.selected ? undefined : place);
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
