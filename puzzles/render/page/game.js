/* global Board, Guide, Rules */
/* exported Game */

/** @param {number | bigint} count */
function inMoves(count) {
  return `${count.toLocaleString("en")} ${Number(count) === 1 ? "move" : "moves"}`;
}

/** One level in play: its history, what is picked up, and what to tell the player. */
class Game {
  /**
   * @param {Level} level
   * @param {HTMLElement} frame
   * @param {(game: Game) => void} onChange
   */
  constructor(level, frame, onChange) {
    this.level = level;
    this.onChange = onChange;
    this.rules = new Rules(level);
    this.guide = new Guide(this.rules);
    const ringed = level.goals.length === 1;
    this.board = new Board(frame, level.scene, this.rules.piles(level.goal), ringed);
    this.state = this.rules.start;
    /** @type {{move: Move, before: State}[]} */
    this.history = [];
    /** @type {Move[]} */
    this.undone = [];
    /** @type {number | undefined} The place whose piece is picked up. */
    this.selected = undefined;
    /** @type {Move | undefined} */
    this.hinted = undefined;
    this.message = "";
    this.playing = false;
    /** Whether playback made any of the moves. */
    this.watched = false;
    /** Counts the player's actions, so that a hint or a playback knows when it is out of date. */
    this.turn = 0;
    this.board.arrange(this.rules.piles(this.state));
  }

  get solved() {
    return this.rules.isGoal(this.state);
  }

  get perfect() {
    return this.level.optimal && String(this.history.length) === this.level.length;
  }

  get hasGuide() {
    return !this.level.unsolvable && (this.level.small || this.level.route.length > 0);
  }

  show() {
    const moves = this.rules.moves(this.state);
    this.board.mark(this.solved ? [] : moves, this.selected, this.hinted);
    if (this.solved) this.message = this.verdict();
    else if (moves.length === 0) this.message = "Nothing can move.";
    this.onChange(this);
  }

  verdict() {
    const count = this.history.length;
    if (count === 0) return "The start is already the goal.";
    const solved = `${this.watched ? "Reached the goal" : "Solved"} in ${inMoves(count)}`;
    if (this.perfect) return `${solved}: the fewest possible.`;
    if (!this.level.optimal) return `${solved}.`;
    return `${solved}. It can be done in ${BigInt(this.level.length || 0).toLocaleString("en")}.`;
  }

  /** Ends whatever the last action began. */
  settle() {
    this.turn++;
    this.playing = false;
    this.selected = this.hinted = undefined;
    this.message = "";
  }

  /** @param {number | undefined} place */
  moveTo(place) {
    if (this.selected === undefined || place === undefined) return undefined;
    return this.rules.between(this.state, this.selected, place)[0];
  }

  /**
   * A tap on a place, or on none.
   * @param {number | undefined} place
   */
  choose(place) {
    if (this.solved) return;
    const moves = this.rules.moves(this.state).filter(({ from }) => from === place);
    const { places, pieces } = this.level.scene;
    // A tile has only one way to go, and a token only comes or goes, so there is nothing to ask.
    const obvious =
      moves.length === 1 && (places[moves[0].from].shape === "cell" || moves[0].kind !== "move");
    const move = this.moveTo(place) || (obvious ? moves[0] : undefined);
    if (move) {
      this.play(move);
      return;
    }
    const refused = this.selected !== undefined;
    this.settle();
    if (moves.length > 0) {
      this.selected = place;
      const names = moves.map(({ to }) => places[to].name);
      const ways = names.length > 5 ? `${names.length} places` : names.join(" or ");
      this.message = `${pieces[moves[0].piece].name} can go to ${ways}.`;
    } else if (place !== undefined && (refused || this.board.topPiece(place))) {
      this.message = refused ? "It cannot go there." : "That piece cannot move now.";
    }
    this.show();
  }

  /**
   * @param {Move} move
   * @param {{milliseconds?: number, dropped?: Point}} how
   */
  advance(move, how) {
    if (this.undone.pop() !== move) this.undone = [];
    this.history.push({ move, before: this.state });
    this.state = this.rules.after(this.state, move);
    if (move.kind === "move") this.board.move(move.from, move.to, move.lands, how);
    else this.board.arrange(this.rules.piles(this.state));
  }

  /** @param {Move} move */
  inWords({ piece, from, to, kind }) {
    const { places, pieces } = this.level.scene;
    if (kind === "add") return `a ${pieces[piece].name} onto ${places[to].name}`;
    if (kind === "remove") return `the ${pieces[piece].name} off ${places[from].name}`;
    return `${pieces[piece].name} from ${places[from].name} to ${places[to].name}`;
  }

  /**
   * @param {Move} move
   * @param {Point} [dropped]
   */
  play(move, dropped) {
    this.settle();
    this.advance(move, { dropped });
    this.message = `Moved ${this.inWords(move)}.`;
    this.show();
  }

  undo() {
    const last = this.history.pop();
    if (!last) return;
    this.settle();
    this.undone.push(last.move);
    this.state = last.before;
    const { kind, from, to, piece } = last.move;
    if (kind === "move") this.board.move(to, from, piece, {});
    else this.board.arrange(this.rules.piles(this.state));
    this.show();
  }

  redo() {
    if (this.undone.length > 0) this.play(this.undone[this.undone.length - 1]);
  }

  restart() {
    this.settle();
    this.history = [];
    this.undone = [];
    this.watched = false;
    this.state = this.rules.start;
    this.board.arrange(this.rules.piles(this.state));
    this.show();
  }

  /** Picks up the right piece and marks its place. Asked again, it makes the move. */
  async hint() {
    if (this.hinted) {
      this.play(this.hinted);
      return;
    }
    this.settle();
    const { turn, level } = this;
    this.message = "Thinking…";
    this.show();
    const advice = await this.guide.advise(this.state);
    if (turn !== this.turn) return;
    if (advice) {
      this.hinted = advice.move;
      if (advice.move.kind === "move") this.selected = advice.move.from;
      const bound = level.small || level.optimal ? "" : "at most ";
      this.message = `Move ${this.inWords(advice.move)}: ${bound}${inMoves(advice.left)} to go.`;
    } else {
      this.message = level.small
        ? "The goal cannot be reached from here. Undo some moves."
        : "The page knows no way from here. Undo to return to its solution.";
    }
    this.show();
  }

  /**
   * Plays to the goal: from here if the way is known, and else from the start. Or pauses.
   * @param {() => number} pace moves a second
   */
  async playBack(pace) {
    const paused = this.playing;
    this.settle();
    let { turn } = this;
    this.playing = !paused;
    this.show();
    if (paused) return;
    const lost = !(await this.guide.advise(this.state));
    if (turn !== this.turn) return;
    if (lost) {
      this.restart();
      turn = this.turn;
      this.playing = true;
      this.show();
    }
    for (let pause = lost ? 500 : 0; this.playing; pause = Math.max(16, 1000 / pace())) {
      await new Promise((resume) => setTimeout(resume, pause));
      // Past one move a frame, several are made at once.
      for (let due = Math.ceil(pace() / 60); due > 0 && this.playing; due--) {
        const advice = await this.guide.advise(this.state);
        if (turn !== this.turn) return;
        if (advice) this.advance(advice.move, { milliseconds: 800 / pace() });
        else this.message = "The page holds no more of the solution.";
        this.watched = true;
        this.playing = advice !== undefined && !this.solved;
      }
      this.show();
    }
  }
}
