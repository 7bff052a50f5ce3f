// The plain list of moves, which can be searched, and which a hint puts in order.

import { button, el, fill } from "./dom.js";
import { lineList } from "./lines.js";

const LONG_LIST = 12;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The up and down arrows go through a group's moves. */
export function moveFocus(event) {
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!way) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button.move")];
  buttons.at((buttons.indexOf(event.target) + way) % buttons.length).focus();
}

export class MoveList {
  element = el("section.moves", { "aria-label": "Your moves", hidden: true });
  advice = [];
  /** Called with the moves of a hint's line, and the place of the one that was clicked. */
  onstep = null;
  #offers = [];
  #again = null;
  #board;
  #buttonFor;
  #how = el("small");
  #items = el("ul", { onkeydown: moveFocus });
  #filter = el("input", {
    type: "search",
    placeholder: "Find a move",
    "aria-label": "Find a move",
  });

  /** `buttonFor(offer, label, look)` makes the button of a move. */
  constructor(board, buttonFor) {
    [this.#board, this.#buttonFor] = [board, buttonFor];
    fill(this.element, this.#how, this.#filter, this.#items);
    this.#filter.addEventListener("input", () => this.redraw());
    this.#filter.addEventListener("keydown", (event) => this.#leaveFilter(event));
  }

  reset(offers, advice) {
    this.advice = advice;
    this.#filter.value = "";
    this.#filter.hidden = offers.length <= LONG_LIST;
    this.element.hidden = offers.length === 0;
    const hasSpots = offers.some((offer) => offer.clicks.length > 0);
    this.#how.textContent = hasSpots ? "Click a dashed outline, or pick a move:" : "Pick a move:";
    this.#items.scrollTop = 0;
  }

  /** With `again`, a choice is half made, and that drops it. */
  show(offers, again) {
    [this.#offers, this.#again] = [offers, again];
    this.redraw();
  }

  redraw() {
    const words = plain(this.#filter.value).split(/\s+/);
    const fits = (offer) =>
      words.every((word) => plain(`${offer.move} ${offer.words}`).includes(word));
    const order = (offer) => (this.#rank(offer) < 0 ? this.advice.length : this.#rank(offer));
    const offers = this.#offers.filter(fits).sort((one, other) => order(one) - order(other));
    const again =
      this.#again && el("li", {}, button("Start choosing again", this.#again, ".move.cancel"));
    fill(
      this.#items,
      again,
      offers.map((offer) => this.#row(offer)),
    );
  }

  focus() {
    if (this.element.hidden) return false;
    (this.#filter.hidden ? this.#items.querySelector("button") : this.#filter).focus();
  }

  #rank(offer) {
    return offer.then.length > 0 ? -1 : this.advice.findIndex(({ move }) => move === offer.move);
  }

  #row(offer) {
    const rank = this.#rank(offer);
    const advice = this.advice[rank];
    const place = rank === 0 ? "★ Best" : advice?.is_equal ? "★ Equal" : "☆ Next";
    const hint = advice && el("em", {}, `${place}. ${advice.figures}`);
    const isSaid = (word) => plain(offer.words).includes(word);
    const notation = !plain(offer.move).split(/\W+/).every(isSaid) && el("small", {}, offer.move);
    const move = this.#buttonFor(offer, [hint, offer.words, " ", notation], ".move");
    return el("li", {}, move, advice && this.#reasons(advice, rank === 0));
  }

  #reasons({ why, line }, isBest) {
    const list = lineList(line, this.onstep);
    const ontoggle = (event) => event.target.open && this.#board.trace(line);
    const summary = el("summary", {}, "The expected line");
    return [
      why && el(isBest ? "p.why.plan" : "p.why", {}, why),
      list && el("details", { name: "candidate", ontoggle }, summary, list),
    ];
  }

  #leaveFilter(event) {
    const buttons = this.#items.querySelectorAll("button[data-move]");
    if (event.key === "Escape") this.#filter.blur();
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    if (event.key === "Enter" && buttons.length === 1) buttons[0].click();
    else buttons[0]?.focus();
  }
}
