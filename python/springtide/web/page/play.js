// What a person in a seat can do at a live table: move, take a hint, take back, and agree.

import { isTakenBack } from "./coach.js";
import { button, capital, el, fill } from "./dom.js";
import { address, heldSeats } from "./seats.js";
import { offerUndo } from "./undo.js";
import { question } from "./tools.js";

export class Play {
  /** The position that was last answered, whose moves are not offered again. */
  #answered = null;
  /** The moves of a shortcut that are still to be made, and the number of steps before them. */
  #rest = { moves: [], steps: 0 };
  /** If the last gesture was a shortcut, the number of moves before it. It is taken back whole. */
  #beforeShortcut;
  #advised = el("p.evaluation", { "aria-live": "polite" });

  constructor(connection, stepper, picker, onchange) {
    Object.assign(this, { connection, stepper, picker, onchange });
    this.hintButton = button("Hint", () => this.hint());
    this.takeBackButton = button("Take back", (event) => event.detail > 1 || this.#takeBack());
  }

  /** Whether the position that is shown is the one that this seat must answer. */
  get isAsked() {
    const { snapshot } = this.connection;
    const isPresent = this.stepper.step === this.connection.steps.at(-1);
    return Boolean(snapshot.turn) && isPresent && snapshot.at !== this.#answered;
  }

  /** Show the moves, and give the buttons that go with them. */
  show() {
    const { snapshot } = this.connection;
    const { stepper } = this;
    const turn = this.isAsked && !this.#goesOn(snapshot.turn) ? snapshot.turn : null;
    this.picker.offer(turn ?? {}, turn ? `play ${stepper.drawings}` : null);
    if (turn) stepper.status.textContent = question(turn, snapshot.seats);
    const { best, list } = this.picker;
    this.#advised.textContent = best ? `Hint: ${best.words}. ${list.advice[0].figures}.` : "";
    this.hintButton.disabled = !turn?.is_known;
    this.takeBackButton.disabled = !snapshot.is_real_table && this.#lastMover() === undefined;
    return [
      this.#advised,
      this.picker.buttons,
      this.#handOver(),
      this.picker.toList,
      this.hintButton,
      this.takeBackButton,
    ];
  }

  /** Make the next move of a shortcut, unless someone else has done something meanwhile. */
  #goesOn(turn) {
    const { moves, steps } = this.#rest;
    const since = this.connection.steps.slice(steps);
    const isQuiet = since.every((step) => step.seat === turn.actor || step.lines.length === 0);
    this.#rest = { moves: [], steps: 0 };
    if (!isQuiet || !turn.offers.some((offer) => offer.move === moves[0])) return false;
    this.#answered = this.connection.snapshot.at;
    queueMicrotask(() => this.#send(moves[0], moves.slice(1)));
    return true;
  }

  async move(move, then = []) {
    const { n } = this.stepper.position;
    const words = this.picker.lastWords;
    const isMade = await this.#send(move, then);
    if (isMade) this.#beforeShortcut = then.length > 0 ? n : undefined;
    if (isMade && this.picker.wasTouched) offerUndo(words, () => this.#undo(n));
  }

  #undo(moves) {
    this.#rest = { moves: [], steps: 0 };
    return this.propose("slip", moves);
  }

  async #send(move, then) {
    const { at } = this.connection.snapshot;
    this.#answered = at;
    this.#rest = { moves: then, steps: this.connection.steps.length };
    this.onchange();
    try {
      if (await isTakenBack(this.connection, this.stepper, move)) return this.#askAgain();
      await this.connection.send("moves", { at, move });
      return true;
    } catch (error) {
      this.#askAgain();
      throw error;
    }
  }

  #askAgain() {
    this.#rest = { moves: [], steps: 0 };
    this.#answered = null;
    this.onchange();
  }

  async hint() {
    if (this.picker.best) {
      this.picker.advise([]);
      return this.onchange();
    }
    const { at } = this.connection.snapshot;
    this.hintButton.textContent = "Thinking…";
    try {
      const advice = await this.connection.send("hint", { at });
      if (!this.isAsked || at !== this.connection.snapshot.at) return;
      this.picker.advise(advice);
      this.onchange();
    } finally {
      this.hintButton.textContent = "Hint";
    }
  }

  /** Ask for a take-back or an end. Those who share this device are taken to agree. */
  async propose(kind, moves, seat = this.connection.snapshot.you) {
    const { at } = this.connection.snapshot;
    this.#beforeShortcut = undefined;
    const { proposal } = await this.connection.send(
      "proposals",
      { at, kind, moves },
      this.#keys.get(seat),
    );
    if (proposal !== null) await this.#agree(proposal, [seat]);
  }

  async #agree(proposal, agreed) {
    const { at } = this.connection.snapshot;
    for (const [seat, key] of this.#keys) {
      if (!agreed.includes(seat))
        await this.connection.send("votes", { at, proposal, agrees: true }, key);
    }
  }

  #answer(agrees) {
    const { at, proposal } = this.connection.snapshot;
    if (agrees) return this.#agree(proposal.number, proposal.agreed);
    return this.connection.send("votes", { at, proposal: proposal.number, agrees });
  }

  /** The key of each seat that is played at this device. */
  get #keys() {
    const { id, key, snapshot } = this.connection;
    const { keys, here } = heldSeats(id);
    return new Map(
      here.includes(snapshot.you) ? here.map((seat) => [seat, keys[seat]]) : [[snapshot.you, key]],
    );
  }

  #lastMover() {
    const keys = this.#keys;
    const own = this.stepper.steps.filter((step) => keys.has(step.seat));
    return (own.findLast((step) => step.lines.length > 0) ?? own.at(-1))?.seat;
  }

  #takeBack() {
    if (this.connection.snapshot.is_real_table)
      return this.propose("take-back", this.#beforeShortcut);
    return this.propose("take-back", this.#beforeShortcut, this.#lastMover());
  }

  /** The request that waits for everyone's agreement, if there is one. */
  proposal() {
    const { proposal, seats, you } = this.connection.snapshot;
    if (!proposal) return null;
    const vote = (agrees) => () => this.#answer(agrees);
    const wish = proposal.kind === "end" ? "end the game" : `go back to move ${proposal.moves}`;
    const box = el("div.banner.proposal", { role: "alert" });
    if (proposal.agreed.includes(you)) {
      return fill(
        box,
        el("p", {}, `Waiting for everyone to agree to ${wish}.`),
        button("Withdraw", vote(false)),
      );
    }
    const words = el("p", {}, `${capital(seats[proposal.seat].name)} asks to ${wish}.`);
    return fill(box, words, button("Agree", vote(true), ".primary"), button("Refuse", vote(false)));
  }

  /** When the turn passes to someone else at this device, so does the page. */
  #handOver() {
    const { id, snapshot } = this.connection;
    const { actor } = this.stepper.position;
    const isDue =
      snapshot.is_live && snapshot.you !== null && actor !== snapshot.you && this.#keys.has(actor);
    if (!isDue || this.stepper.step !== this.connection.steps.at(-1)) return null;
    const sit = () => location.replace(address(id, this.#keys.get(actor)));
    if (!snapshot.has_secrets) return void sit();
    const { name } = snapshot.seats[actor];
    const cover = () =>
      this.stepper.element.replaceWith(
        el(
          "main.notice",
          {},
          el("h1", {}, `Pass the device to ${name}`),
          el("p", {}, "Everyone else, look away."),
          button(`I am ${name}`, (event) => event.detail > 1 || sit(), ".primary"),
        ),
      );
    return button(`Hide my cards, and pass to ${name}`, cover, ".primary");
  }
}
