/* global Game, MARKS, listen, loadSaved */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Level[]} */
const levels = JSON.parse(element("levels").textContent || "");

/** @type {Game[]} Those that have been opened, which keep their positions. */
const games = [];
let current = 0;

const speed = /** @type {HTMLInputElement} */ (element("speed"));
const pace = () => 2 ** speed.valueAsNumber;

/** @typedef {{key: string, can: (game: Game) => boolean, run: (game: Game) => void}} Action */

/** @type {Record<string, Action>} By the id of their buttons. */
const actions = {
  undo: { key: "u", can: (game) => game.attempt.canUndo, run: (game) => game.undo() },
  redo: { key: "y", can: (game) => game.attempt.undone.length > 0, run: (game) => game.redo() },
  restart: {
    key: "r",
    can: (game) => game.attempt.steps.length > 0,
    run: (game) => game.restart(),
  },
  hint: { key: "h", can: (game) => game.hasGuide && !game.solved, run: (game) => game.hint() },
  play: {
    key: "p",
    can: (game) => game.hasGuide && game.level.length !== "0",
    run: (game) => game.playBack(pace),
  },
  next: {
    key: "n",
    can: () => current + 1 < levels.length,
    run: () => {
      history.pushState(null, "", `#${current + 2}`);
      openLevel();
      games[current].board.firstStop().focus({ preventScroll: true });
    },
  },
};

/** @param {string} name */
function act(name) {
  if (actions[name].can(games[current])) actions[name].run(games[current]);
}

/**
 * @param {number} index
 * @param {string} mark
 */
function showMark(index, mark) {
  element("pack").children[index].children[0].textContent = mark;
}

/** @param {Game} game */
function awardFor({ solved, attempt }) {
  if (!solved || attempt.steps.length === 0) return "";
  const reasons = [
    "for the fewest moves, with no help.",
    `for solving it. A ${MARKS[0]} takes the fewest moves, with no help.`,
    "No mark, since hints or the solution made at least half of the moves.",
  ];
  return `${attempt.mark} ${reasons[MARKS.indexOf(attempt.mark)]}`.trim();
}

/** @param {Game} game */
function showProgress(game) {
  const { level, solved, playing, paused } = game;
  const count = game.attempt.steps.length;
  element("count").textContent = count.toLocaleString("en");
  const share = level.length === null ? 0 : count / Math.max(1, Number(level.length));
  element("meter").style.width = `${100 * Math.min(1, share)}%`;
  element("meter").classList.toggle("over", share > 1);
  element("message").textContent = game.message;
  element("play-label").textContent = playing ? "Pause" : paused ? "Resume" : "Solution";
  element("award").textContent = awardFor(game);
  element("next").hidden = !solved || !actions.next.can(game);
  document.body.classList.toggle("solved", solved);
  document.body.classList.toggle("playing", playing);
  // Not `disabled`, which would throw the keyboard's focus off the button.
  for (const [name, { can }] of Object.entries(actions)) {
    element(name).setAttribute("aria-disabled", String(!can(game)));
  }
  showMark(current, game.mark);
}

function showPace() {
  element("pace").textContent = `${pace().toLocaleString("en")} ${pace() > 1 ? "moves" : "move"}/s`;
}

/** @param {Level} level */
function showLevel(level) {
  element("title").textContent = level.title;
  element("instructions").textContent = `${level.description} ${level.instructions}`.trim();
  element("goal").setAttribute("viewBox", `0 0 ${level.scene.size.x} ${level.scene.size.y}`);
  element("goal").innerHTML = level.goalSvg;
  element("notes").textContent = level.notes.join(" ");
  element("optimum-label").textContent = level.length && !level.optimal ? "Best known" : "Optimum";
  element("optimum").textContent = level.length
    ? BigInt(level.length).toLocaleString("en").replace(/,/g, ",\u200b")
    : level.unsolvable
      ? "none"
      : "unknown";
  element("optimum").classList.toggle("long", (level.length || "").length > 6);
}

/** Opens the level that the address names, as in #3. */
function openLevel() {
  if (games[current]) games[current].settle();
  const asked = Number(location.hash.slice(1)) - 1;
  current = asked in levels ? asked : 0;
  if (!games[current]) {
    games[current] = new Game(levels[current], element("board"), showProgress);
    listen(games[current]);
  }
  element("board").replaceChildren(games[current].board.svg);
  [...element("pack").children].forEach((link, index) => {
    link.setAttribute("aria-current", String(index === current));
  });
  element("pack").children[current].scrollIntoView({ block: "nearest", inline: "center" });
  showLevel(levels[current]);
  games[current].show();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const game = games[current];
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") act(event.shiftKey ? "redo" : "undo");
  } else if (key === "escape") {
    game.choose(undefined);
  } else if (key.startsWith("arrow") && event.target === document.body) {
    game.board.firstStop().focus();
    event.preventDefault();
  } else {
    const name = Object.keys(actions).find((each) => actions[each].key === key);
    if (name) act(name);
  }
}

levels.forEach((level, index) => {
  const link = element("pack").appendChild(document.createElement("a"));
  link.href = `#${index + 1}`;
  link.append(level.title, document.createElement("span"));
  showMark(index, loadSaved(level).mark);
});
element("pack").hidden = element("marks").hidden = levels.length === 1;
for (const name of Object.keys(actions)) element(name).addEventListener("click", () => act(name));
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", openLevel);
speed.addEventListener("input", showPace);
showPace();
openLevel();
