/* global Attempt, Board, Guide, MARKS, Refuser, Rules, capitalised, loadSaved, save */
/* exported Game */

/** @param {number | bigint} count */
function inMoves(count) {
  return `${count.toLocaleString("en")} ${Number(count) === 1 ? "move" : "moves"}`;
}

/** One level in play: what is picked up, and what to tell the player. */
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
    this.board = new Board(frame, level.scene, this.rules.piles(level.goal));
    this.attempt = new Attempt(this.rules);
    const saved = loadSaved(level);
    this.attempt.replay(saved.steps);
    /** The best that it has earned. */
    this.mark = saved.mark;
    /** @type {number | undefined} The place whose piece is picked up. */
    this.selected = undefined;
    /** @type {Move | undefined} */
    this.hinted = undefined;
    /** @type {Spot[]} */
    this.blockers = [];
    this.message = "";
    this.playing = false;
    this.paused = false;
    /** Counts the player's actions, so that a hint or a playback knows when it is out of date. */
    this.turn = 0;
    /** @type {Map<string, number>} The place that a hint named, by the position it was for. */
    this.advised = new Map(saved.advised);
    this.arrange();
  }

  get state() {
    return this.attempt.state;
  }

  get solved() {
    return this.rules.isGoal(this.state);
  }

  get hasGuide() {
    return !this.level.unsolvable && (this.level.small || this.level.route.length > 0);
  }

  /** A tile has only one way to go, and a token only comes or goes, so one tap is a move. */
  get movesByTap() {
    const { places, pitch } = this.level.scene;
    return (places[0].shape === "cell" && pitch === 0) || this.rules.ways[0][0] !== undefined;
  }

  arrange() {
    this.board.arrange(this.rules.piles(this.state));
  }

  show() {
    const moves = this.rules.moves(this.state);
    this.board.mark(this.solved ? [] : moves, this.selected, this.hinted, this.blockers);
    if (this.solved) this.message = this.verdict();
    else if (moves.length === 0 && this.blockers.length === 0) {
      this.message = `Nothing can move.${this.attempt.canUndo ? " Undo some moves." : ""}`;
    }
    const earned = this.attempt.mark;
    if (MARKS.indexOf(earned) < MARKS.indexOf(this.mark)) this.mark = earned;
    if (!this.playing) save(this.attempt, this.mark, this.advised);
    this.onChange(this);
  }

  verdict() {
    const { steps, mark, isShortest } = this.attempt;
    if (steps.length === 0) return "The start is already the goal.";
    const solved = `${mark ? "Solved" : "Reached the goal"} in ${inMoves(steps.length)}`;
    if (isShortest) return `${solved}: the fewest possible.`;
    if (!this.level.optimal) return `${solved}.`;
    return `${solved}. It can be done in ${BigInt(this.level.length || 0).toLocaleString("en")}.`;
  }

  /** Ends whatever the last action began. */
  settle() {
    this.turn++;
    this.playing = this.paused = false;
    this.selected = this.hinted = undefined;
    this.blockers = [];
    this.message = "";
  }

  /** @param {Refusal} refusal */
  refuse({ text, blockers }) {
    this.settle();
    [this.message, this.blockers] = [text, blockers];
    this.show();
  }

  /**
   * Picks up the piece on a place, or lets go.
   * @param {number | undefined} place
   */
  pickUp(place) {
    this.settle();
    if (place !== undefined && this.board.topPiece(place) && !this.solved) {
      const { places, pieces } = this.level.scene;
      const moves = this.rules.moves(this.state).filter(({ from }) => from === place);
      const names = moves.map(({ to }) => places[to].spoken);
      const areMany = names.length > 5 || places[place].shape === "cell";
      const ways = areMany ? "a marked place" : names.join(" or ");
      this.selected = place;
      if (moves.length > 0) {
        this.message = capitalised(`${pieces[moves[0].piece].name} can go to ${ways}.`);
      } else {
        const { text, blockers } = new Refuser(this.rules, this.state).explainStuck(place);
        [this.message, this.blockers] = [text, blockers];
      }
    }
    this.show();
  }

  /**
   * Moves the piece that is picked up, or says why not.
   * @param {number} to
   * @param {Point} [dropped]
   */
  putDown(to, dropped) {
    const from = Number(this.selected);
    const [move] = this.rules.between(this.state, from, to);
    if (move) this.play(move, { dropped });
    else this.refuse(new Refuser(this.rules, this.state).explain(from, to));
  }

  /**
   * A tap on a place, or on none.
   * @param {number | undefined} tapped
   */
  choose(tapped) {
    if (this.solved) return;
    if (tapped === undefined) return this.pickUp(undefined);
    const { board, selected } = this;
    const place = board.holderOf(tapped);
    const moves = this.rules.moves(this.state);
    const own = moves.filter(({ from }) => from === place);
    if (this.movesByTap) {
      const refuser = new Refuser(this.rules, this.state);
      if (own.length > 0) return this.play(own[0]);
      if (this.rules.ways[place][place]) return this.refuse(refuser.explain(place, place));
      if (!board.topPiece(place)) return this.pickUp(undefined);
      return this.refuse({ text: this.level.refusals.noWay, blockers: [] });
    }
    const onPegs = this.level.scene.places[place].shape === "peg";
    if (selected === undefined || (own.length > 0 && !onPegs) || place === selected) {
      return this.pickUp(place === selected ? undefined : place);
    }
    const onto = board.landings(moves.filter(({ from }) => from === selected)).get(tapped);
    this.putDown(onto ? onto.to : place);
  }

  /**
   * @param {Move} move
   * @param {{milliseconds?: number, dropped?: Point}} how
   */
  animate(move, how) {
    if (move.kind === "move") this.board.move(move.from, move.to, move.lands, how);
    else this.arrange();
  }

  /** @param {Move} move */
  inWords({ piece, from, to, kind }) {
    const { places, pieces } = this.level.scene;
    const [{ name }, begin, end] = [pieces[piece], places[from], places[to]];
    if (kind === "add") return `a ${name} onto ${end.spoken}`;
    if (kind === "remove") return `the ${name} off ${begin.spoken}`;
    if (begin.shape !== "cell") return `${name} from ${begin.spoken} to ${end.spoken}`;
    const [x, y] = [end.at.x - begin.at.x, end.at.y - begin.at.y];
    const ways = [y < 0 && "up", y > 0 && "down", x < 0 && "left", x > 0 && "right"];
    return `${name} ${ways.filter(Boolean).join(" and ")}`;
  }

  /**
   * @param {Move} move
   * @param {{dropped?: Point, helped?: boolean}} how
   */
  play(move, { dropped, helped = false } = {}) {
    const wasHinted = this.advised.get(`${this.state} ${move.from}`) === move.to;
    this.settle();
    this.attempt.make(move, helped || wasHinted);
    this.animate(move, { dropped });
    this.message = `Moved ${this.inWords(move)}.`;
    this.show();
  }

  undo() {
    this.settle();
    this.advised.clear();
    const move = this.attempt.undo();
    if (move?.kind === "move") this.board.move(move.to, move.from, move.piece, {});
    else this.arrange();
    this.show();
  }

  redo() {
    const { move, helped } = this.attempt.undone[this.attempt.undone.length - 1];
    this.play(move, { helped });
  }

  restart() {
    this.settle();
    this.advised.clear();
    this.attempt.beginLeap(true);
    this.arrange();
    this.show();
  }

  /** Picks up the right piece and marks its place. Asked again, it makes the move. */
  async hint() {
    if (this.hinted) return this.play(this.hinted);
    this.settle();
    const { turn, level } = this;
    this.message = "Thinking…";
    this.show();
    const advice = await this.guide.advise(this.state, this.attempt.steps);
    if (turn !== this.turn) return;
    if (advice) {
      const { move, left, exact } = advice;
      this.hinted = move;
      this.advised.set(`${this.state} ${move.from}`, move.to);
      if (move.kind === "move") this.selected = move.from;
      const bound = exact ? "" : "at most ";
      this.message = `Move ${this.inWords(move)}: ${bound}${inMoves(left)} to go.`;
    } else if (level.small) {
      this.message = "The goal cannot be reached from here. Undo some moves.";
    } else {
      const back = this.guide.movesSinceAdvice(this.attempt.steps);
      this.message =
        "The page cannot see far enough to give a hint here, and your moves may still be right." +
        (back > 0 ? ` It has one ${inMoves(back)} back.` : "");
    }
    this.show();
  }

  /**
   * Plays to the goal: from here if the way is known, and else from the start. Or pauses.
   * @param {() => number} pace moves a second
   */
  async playBack(pace) {
    const { playing, message, attempt } = this;
    this.settle();
    let { turn } = this;
    [this.playing, this.paused] = [!playing, playing];
    if (playing) this.message = message;
    this.show();
    if (playing) return;
    const advise = () => this.guide.advise(this.state, attempt.steps);
    const lost = !(await advise());
    if (turn !== this.turn) return;
    if (lost) {
      this.restart();
      turn = this.turn;
      this.playing = true;
      this.show();
    }
    for (let pause = lost ? 500 : 0; this.playing; pause = Math.max(16, 1000 / pace())) {
      await new Promise((resume) => setTimeout(resume, pause));
      if (turn !== this.turn) return;
      // Past one move a frame, several are made at once.
      for (let due = Math.ceil(pace() / 60); due > 0 && this.playing; due--) {
        const advice = await advise();
        if (turn !== this.turn) return;
        this.message = "The page holds no more of the solution.";
        if (advice) {
          attempt.extendLeap(advice.move);
          this.animate(advice.move, { milliseconds: 800 / pace() });
          this.message = `Move ${attempt.steps.length}: ${this.inWords(advice.move)}.`;
        }
        this.playing = advice !== undefined && !this.solved;
      }
      this.show();
    }
  }
}
