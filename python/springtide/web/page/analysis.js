// The analysis board: any move can be tried, and the expert's evaluation follows.

import { button, el, fill } from "./dom.js";
import { question } from "./tools.js";

const KEPT = 200;

export class Analysis {
  #evaluation = el("p.evaluation", { "aria-live": "polite" });
  element = el("section.tool", { "aria-label": "Analysis" });
  /** The number of the game's moves after which the side line begins; null without one. */
  #fork = null;
  #line = [];
  #answers = new Map();
  #occasion = null;
  #turn = null;
  #isEvaluating = false;
  #isBusy = false;
  #goOn = button("Expert's move", () => this.goOn());
  #back = button("Back to the game", () => this.#leaveLine());

  constructor(screen) {
    const { connection, stepper, picker } = screen;
    Object.assign(this, { screen, connection, stepper, picker });
    stepper.steps = [...connection.steps];
  }

  /** Where the game is to be shown once this is closed. */
  get origin() {
    return Math.min(this.#fork ?? Infinity, this.stepper.position.n);
  }

  position(n) {
    const isAside = this.#fork !== null && n > this.#fork;
    return isAside ? this.#ask("lines", this.#upTo(n)).then(({ position }) => position) : null;
  }

  show() {
    const { stepper } = this;
    if (this.#occasion !== stepper.drawings) this.#look(stepper.drawings);
    const turn = this.#turn;
    if (turn) stepper.status.textContent = question(turn, this.connection.snapshot.seats);
    this.#goOn.disabled = !turn;
    if (turn) this.#goOn.textContent = this.#goingOn(turn);
    const note =
      this.#fork === null
        ? "Make any move to try it. The game itself is not changed."
        : `A side line from move ${this.#fork}.`;
    fill(this.element, el("p.notes", {}, note));
    const { picker } = this;
    return [
      this.#evaluation,
      picker.buttons,
      this.#goOn,
      picker.toList,
      this.#fork !== null && this.#back,
    ];
  }

  /** The position that is shown, as the server names one. */
  get here() {
    return this.#upTo(this.stepper.position.n);
  }

  move(move, then = []) {
    return this.follow([move, ...then], Infinity);
  }

  goOn() {
    if (this.picker.best) return this.move(this.picker.best.move);
    return this.#turn && this.follow([], Infinity, true);
  }

  /** Make these moves in the position that is shown, and show the one in this place of them. */
  async follow(moves, place, goes_on = false) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      const { connection, stepper } = this;
      const { n } = stepper.position;
      const from = this.#upTo(n);
      const wanted = {
        ...from,
        line: [...from.line, ...moves],
        goes_on,
        passes: !connection.stops,
      };
      const { line, steps } = await connection.send("lines", wanted);
      if (this.screen.tool !== this) return;
      [this.#fork, this.#line] = [from.moves, line];
      stepper.steps = [...connection.steps.filter((step) => step.n <= from.moves), ...steps];
      let reached = n - from.moves;
      for (const move of moves.slice(0, place + 1)) reached = line.indexOf(move, reached) + 1;
      await stepper.go(
        place < moves.length - 1 ? stepper.indexOf(from.moves + reached) : stepper.last,
      );
    } finally {
      this.#isBusy = false;
    }
  }

  #goingOn({ actor, is_known }) {
    if (actor === null) return "Draw at random";
    return is_known ? "Expert's move" : "A likely move";
  }

  #leaveLine() {
    const { stepper, origin } = this;
    [this.#fork, this.#line] = [null, []];
    stepper.steps = [...this.connection.steps];
    return stepper.go(stepper.indexOf(origin));
  }

  #upTo(n) {
    const moves = Math.min(n, this.#fork ?? n);
    return { moves, line: this.#line.slice(0, n - moves), view: this.connection.view };
  }

  #ask(path, body) {
    const name = JSON.stringify([path, body]);
    if (!this.#answers.has(name)) {
      if (this.#answers.size >= KEPT) this.#answers.clear();
      this.#answers.set(name, this.connection.send(path, body));
      this.#answers.get(name).catch(() => this.#answers.delete(name));
    }
    return this.#answers.get(name);
  }

  #isAt(occasion) {
    return this.screen.tool === this && this.stepper.drawings === occasion;
  }

  async #look(occasion) {
    this.#occasion = occasion;
    this.#turn = null;
    this.picker.offer();
    this.#evaluation.textContent = "Thinking…";
    const { turn } = await this.#ask("lines", this.#upTo(this.stepper.position.n));
    if (!this.#isAt(occasion)) return;
    this.#turn = turn;
    this.picker.offer(turn ?? {}, `analysis ${occasion}`);
    this.screen.show();
    await this.#evaluate();
  }

  /** One search at a time, so that quick stepping leaves none queued. */
  async #evaluate() {
    if (this.#isEvaluating) return;
    this.#isEvaluating = true;
    const occasion = this.stepper.drawings;
    try {
      const { summary, advice } = await this.#ask(
        "evaluations",
        this.#upTo(this.stepper.position.n),
      );
      if (this.#isAt(occasion)) {
        this.#evaluation.textContent = summary;
        this.picker.advise(advice, { quietly: true });
      }
    } finally {
      this.#isEvaluating = false;
    }
    if (this.screen.tool === this && !this.#isAt(occasion) && this.#turn) await this.#evaluate();
    else if (this.stepper.position.outcome) this.#evaluation.textContent = "";
  }
}
