// Stepping through a game: the board, the narration and their controls.
// The live table and the offline replay are both built on this.

import { Board } from "./board.js";
import { button, capital, drawing, el, fill, toast } from "./dom.js";
import { Keys } from "./keys.js";
import { Story } from "./story.js";

const KEPT_SPOKEN = 200;

const inWords = (lines) => lines.map((line) => line.text.trim()).join(" ");

export class Stepper {
  steps = [];
  /** The step that is shown, and its position. */
  index = -1;
  step = null;
  position = null;
  /** How often the board has been drawn, which wipes its marks. */
  drawings = 0;
  /** Called once a position is shown. */
  onshow = () => {};
  /** Called with the step to which a person goes. */
  onseek = () => {};
  /** Whether it keeps up with a live game, as against being stepped through. */
  isFollowing = () => false;
  /** The step against which a step's changes are marked. */
  earlier = (index) => this.#told(index, -1);

  status = el("h2.status", { "aria-live": "polite" });
  /** Places for what a screen adds. */
  actions = el("div.actions");
  extras = el("div.extras");
  notes = el("div.extras");

  #load;
  #seats;
  #wanted = 0;
  #isStale = false;
  #showing = null;
  /** On a phone the story is far below, so the latest of it is held in sight. */
  #latest = el("p.latest", { "aria-hidden": "true" });
  #spoken = el("div.spoken", { role: "log" });
  #scores = el("ul.scores", { "aria-label": "Scores" });
  #count = el("output.count");
  #slider = el("input", { type: "range", min: 0, "aria-label": "Position in the game" });

  /** `load(n)` promises the position after n moves. */
  constructor(seats, load, signal) {
    this.#seats = seats;
    this.#load = load;
    this.story = new Story(seats, (index) => this.seek(index));
    this.board = new Board(signal);
    this.keys = new Keys(signal);
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const ways = [
      ["Home", "To the start", "«", () => 0],
      ["ArrowLeft", "Step back", "‹", () => this.#told(this.#wanted, -1)],
      ["ArrowRight", "Step on", "›", () => this.#told(this.#wanted, 1)],
      ["End", "To the latest position", "»", () => this.last],
    ];
    const buttons = ways.map(([key, meaning, sign, where]) => {
      const step = () => this.seek(where());
      this.keys.bind(key, meaning, step);
      return button(sign, step, ".step", { "aria-label": meaning, title: meaning });
    });
    const controls = el(
      "nav.controls",
      { "aria-label": "Steps" },
      buttons,
      this.#slider,
      this.#count,
    );
    const prompt = el("div.prompt", {}, this.status, this.#latest, this.notes, this.actions);
    // On a phone it covers the foot of the page, which scrolling must allow for.
    const makeRoom = () => document.documentElement.style.setProperty("--prompt", `${prompt.offsetHeight}px`);
    new ResizeObserver(makeRoom).observe(prompt);
    const aside = el(
      "aside",
      {},
      this.#scores,
      prompt,
      this.extras,
      this.story.element,
      controls,
      this.#spoken,
    );
    this.element = el("main.table", {}, aside, this.board.element);
  }

  get last() {
    return this.steps.length - 1;
  }

  /** Buttons for the masthead. */
  tools() {
    const tool = (sign, label, act, look) =>
      button(sign, act, look, { "aria-label": label, title: label });
    const enlarge = () => this.board.element.classList.toggle("enlarged");
    return [
      tool("⤢", "Enlarge the board, or fit it again", enlarge, ".quiet.enlarge"),
      tool("?", "Marks and keys", () => this.keys.showList(), ".quiet.keys"),
    ];
  }

  seek(index) {
    this.onseek(index);
    this.go(index).catch((error) => error.name === "AbortError" || toast(error.message));
  }

  /** The step that ends with move n, or else the first after it. */
  indexOf(n) {
    const index = this.steps.findIndex((step) => step.n >= n);
    return index < 0 ? this.last : index;
  }

  seekMove(n) {
    this.seek(this.indexOf(n));
  }

  /** Show a step. While one is loading, only the last that is asked for follows it. */
  go(index) {
    this.#wanted = Math.max(0, Math.min(index, this.last));
    this.#isStale = true;
    this.#showing ??= this.#catchUp();
    return this.#showing;
  }

  async #catchUp() {
    try {
      do {
        this.#isStale = false;
        const { steps } = this;
        const index = Math.min(this.#wanted, this.last);
        const [position, earlier] = await Promise.all([
          this.#load(steps[index].n),
          index > 0 ? this.#load(steps[this.earlier(index)].n) : null,
        ]);
        if (steps === this.steps) this.#show(index, position, earlier);
        else this.#isStale = true;
      } while (this.#isStale);
    } finally {
      this.#showing = null;
    }
  }

  #show(index, position, earlier) {
    const [former, isOnward] = [this.index, this.position?.n === position.since];
    this.index = index;
    this.step = this.steps[index];
    this.position = position;
    this.drawings++;
    this.board.show(position.panels, earlier?.panels, isOnward ? position.flights : []);
    this.#slider.max = this.last;
    this.#slider.value = this.#wanted;
    this.#count.value = `${position.n} / ${this.steps.at(-1).n}`;
    this.story.show(this.steps, index, !this.isFollowing());
    const told = this.steps.slice(0, index + 1).findLast((step) => step.lines.length > 0);
    const lines = told?.lines.filter((line) => !line.is_heading) ?? [];
    this.#latest.textContent = this.isFollowing() ? this.story.news : inWords(lines);
    this.#latest.scrollTop = this.#latest.scrollHeight;
    if (index !== former)
      this.#speak(this.isFollowing() && former >= 0 ? former + 1 : index, index);
    const toMove = position.actor === null ? "" : `${this.#seats[position.actor].name} to move`;
    this.status.textContent = position.outcome ?? toMove;
    fill(
      this.#scores,
      this.#seats.map((seat, number) => this.#score(seat, number)),
    );
    this.element.dataset.n = position.n;
    this.onshow();
  }

  /** A screen reader hears every move, though the board may skip some. */
  #speak(first, last) {
    const told = this.steps
      .slice(Math.min(first, last), last + 1)
      .map((step) => inWords(step.lines));
    this.#spoken.append(...told.filter(Boolean).map((words) => el("p", {}, words)));
    while (this.#spoken.children.length > KEPT_SPOKEN) this.#spoken.firstChild.remove();
  }

  #score(seat, number) {
    const isActing = this.position.actor === number;
    return el(
      "li",
      { "aria-current": isActing && "true", title: `${seat.name}: ${seat.player}` },
      drawing(seat.badge),
      el("span", {}, el("b", {}, seat.name), el("small", {}, playerName(seat.player))),
      el("strong", {}, this.position.scores[number]),
    );
  }

  /** The next step, back or on, in which something is told. */
  #told(from, way) {
    let index = from + way;
    while (index > 0 && index < this.last && this.steps[index].lines.length === 0) index += way;
    return Math.max(0, Math.min(index, this.last));
  }
}

export function playerName(player) {
  if (/^mcts(:|$)/.test(player)) return "MCTS";
  return player === "human" ? "Person" : capital(player.replace(/^expert:.*/s, "expert"));
}
