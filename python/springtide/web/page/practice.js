// Learning from your mistakes: each costly position in turn, as its seat knew it, for another try.

import { button, el, fill } from "./dom.js";
import { verdictCard } from "./lines.js";
import { question, showMove } from "./tools.js";

export class Practice {
  element = el("section.tool.verdict", {
    "aria-label": "Learn from your mistakes",
    "aria-live": "polite",
  });
  #mistakes;
  #place = -1;
  #turn = null;
  #tries = 0;
  #isAnswered = false;
  #result = el("p.evaluation");
  #reveal = button("Show the answer", () => this.#answer("Here is the answer."));
  #next = button("", () => this.next());

  /** The mistakes are the viewer's own, or else the people's, or else anyone's. */
  constructor(screen, judgements) {
    const { connection, stepper, picker } = screen;
    Object.assign(this, { screen, connection, stepper, picker });
    const { you, viewer, seats, is_real_table } = connection.snapshot;
    const own = is_real_table ? viewer : (viewer ?? you);
    const isOwn = (seat) =>
      own === null ? seats[seat].is_person || connection.isBotsOnly : seat === own;
    this.#mistakes = judgements.filter(({ seat }) => isOwn(seat));
    this.origin = stepper.position.n;
  }

  get isEmpty() {
    return this.#mistakes.length === 0;
  }

  get #mistake() {
    return this.#mistakes[this.#place];
  }

  get #here() {
    return { moves: this.#mistake.n - 1, view: this.connection.view };
  }

  position() {
    return null;
  }

  async next() {
    if (this.#place + 1 === this.#mistakes.length) return this.screen.closeTool();
    const { connection } = this;
    const { n, seat, played } = this.#mistakes[++this.#place];
    [this.#turn, this.#isAnswered] = [null, false];
    if (connection.snapshot.has_secrets && connection.snapshot.viewer !== seat) {
      connection.view = String(seat);
      await connection.refresh();
    }
    const title = `Move ${n}: ${this.#place + 1} of ${this.#mistakes.length}`;
    const words = el("p", {}, el("b", {}, "In the game: "), played.line[0].words);
    fill(this.element, el("h3", {}, title), words);
    this.#result.textContent = "Find a better move.";
    ({ turn: this.#turn } = await connection.send("lines", this.#here));
    if (this.screen.tool === this) await showMove(this.stepper, connection.steps, n - 1);
  }

  show() {
    const { stepper, picker } = this;
    const isAsked = this.#turn && !this.#isAnswered && stepper.index === stepper.last;
    const occasion = isAsked ? `practice ${stepper.drawings} ${this.#tries}` : null;
    picker.offer(isAsked ? { offers: this.#turn.offers } : {}, occasion);
    if (isAsked) stepper.status.textContent = question(this.#turn, this.connection.snapshot.seats);
    this.#reveal.disabled = !isAsked;
    const isLast = this.#place + 1 === this.#mistakes.length;
    this.#next.textContent = isLast ? "Finish" : this.#isAnswered ? "Next" : "Skip";
    return [this.#result, picker.buttons, picker.toList, this.#reveal, this.#next];
  }

  async move(move) {
    const mistake = this.#mistake;
    if (move === mistake.better.move) return this.#answer("Yes: that is the expert's move.");
    if (move === mistake.played.move) return this.#again("That is the move of the game.");
    this.#result.textContent = "Thinking…";
    const { verdict } = await this.connection.send("verdicts", { ...this.#here, move });
    if (this.screen.tool !== this || mistake !== this.#mistake) return;
    if (!verdict) return this.#answer(`Good: the expert finds no fault with ${move}.`);
    this.#again(`${move} costs too. ${verdict.headline}.`);
  }

  #again(words) {
    this.#result.textContent = `${words} Try again.`;
    this.#tries++;
    this.screen.show();
  }

  #answer(words) {
    this.#isAnswered = true;
    this.#result.textContent = words;
    this.screen.show();
    fill(this.element, verdictCard(this.#mistake, this.stepper.board));
  }
}
