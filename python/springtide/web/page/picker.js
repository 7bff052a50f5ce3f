// Choosing a move: by clicking spots on the board, from a menu, or from the plain list.

import { button, capital, el, fill, placeBy } from "./dom.js";
import { lineList } from "./lines.js";

const LONG_LIST = 12;
const FEW_BUTTONS = 6;
const MOST_CHIPS = 48;

export class Picker {
  /** The moves that have no spot to click. */
  buttons = el("div.plain-moves");
  list = el("section.moves", { "aria-label": "Your moves", hidden: true });
  /** On a phone, the list is far below the board. */
  toList = button("Moves", () => this.list.scrollIntoView({ block: "nearest" }), ".to-list");
  /** Called with the moves of a hint's line, and the place of the one that was clicked. */
  onstep = null;
  #occasion = null;
  #offers = [];
  #clicked = [];
  #advice = [];
  #menu = null;
  #board;
  #onmove;
  #items = el("ul", { onkeydown: (event) => moveFocus(event) });
  #filter = el("input", {
    type: "search",
    placeholder: "Find a move",
    "aria-label": "Find a move",
  });
  #how = el("small");
  #usedKeys = false;
  #wasTraced = false;

  constructor(board, keys, signal, onmove) {
    this.#board = board;
    this.#onmove = onmove;
    board.onpick = (id, spot, event) => this.#pick(id, spot, event);
    fill(this.list, this.#how, this.#filter, this.#items);
    this.#filter.addEventListener("input", () => this.#showList());
    this.#filter.addEventListener("keydown", (event) => this.#leaveFilter(event));
    keys.bind("ArrowDown", "To the list of moves; Enter makes one", () => this.#focusList());
    keys.bind("Escape", "Start choosing again", () => this.#choose([]));
    const isInside = (event) => event.target.closest(".menu, .spot.target, .spot.chosen");
    addEventListener("pointerdown", (event) => this.#menu && !isInside(event) && this.#backOut(), {
      signal,
    });
  }

  /**
   * These moves can be made now; none while it is not the person's turn. An offer on the same
   * occasion is passed over, so that news which leaves the position alone undoes no half-made choice.
   */
  offer(all, occasion = null) {
    if (occasion === this.#occasion) return;
    this.#occasion = occasion;
    // A card that another seat plays at a real table is not on this board.
    const isShown = (offer) => offer.clicks.every((id) => this.#board.spot(id));
    const offers = all.map((offer) => (isShown(offer) ? offer : { ...offer, clicks: [] }));
    this.#offers = offers;
    this.#advice = [];
    this.#filter.value = "";
    const plain = offers.filter((offer) => offer.clicks.length === 0);
    const isAllPlain = plain.length === offers.length;
    const areChips = isAllPlain && plain.length > FEW_BUTTONS && plain.length <= MOST_CHIPS;
    const shown = plain.length <= FEW_BUTTONS || areChips ? plain : [];
    const look = areChips ? ".chip" : isAllPlain ? ".primary" : ".plain";
    const label = (offer) => capital(offer.label);
    const ordered = areChips ? shown.toSorted(byMove) : shown;
    this.buttons.classList.toggle("chips", areChips);
    fill(
      this.buttons,
      ordered.map((offer) => this.#button(offer, label(offer), look)),
    );
    this.#how.textContent = isAllPlain ? "Pick a move:" : "Click a dashed outline, or pick a move:";
    this.list.hidden = this.toList.disabled = offers.length === 0;
    this.#filter.hidden = offers.length <= LONG_LIST;
    this.#choose([]);
    if (this.#usedKeys) this.#focusList();
  }

  /** Put a hint's moves first, with their figures and lines. `quietly` leaves a choice half made. */
  advise(advice, { quietly = false } = {}) {
    this.#advice = advice;
    if (quietly) {
      this.#preview(null);
      return this.#showList();
    }
    this.#filter.value = "";
    this.#choose([]);
    this.#items.scrollTop = 0;
  }

  get best() {
    return this.#offers.find((offer) => offer.move === this.#advice[0]?.move);
  }

  #candidates() {
    return this.#offers.filter((offer) => this.#clicked.every((id, i) => offer.clicks[i] === id));
  }

  #choose(clicked) {
    this.#clicked = clicked;
    this.#menu?.remove();
    this.#menu = null;
    this.#board.mark("chosen", clicked);
    this.#board.mark(
      "target",
      this.#candidates().map((offer) => offer.clicks[clicked.length]),
    );
    this.#preview(null);
    this.#showList();
    // The page around the board is laid out first.
    if (!this.#usedKeys) queueMicrotask(() => this.#board.reveal(this.best ? "lit" : "target"));
  }

  #pick(id, spot, event) {
    const isTarget = spot.classList.contains("target");
    // The second half of a double click must neither undo the first nor begin another move.
    if (event.detail > 1 && (!isTarget || this.#clicked.length === 0)) return;
    if (!isTarget) return this.#choose(this.#clicked.slice(0, this.#clicked.indexOf(id)));
    this.#choose([...this.#clicked, id]);
    const candidates = this.#candidates();
    const complete = candidates.filter((offer) => offer.clicks.length === this.#clicked.length);
    if (candidates.length === 1 && complete.length === 1) this.#make(complete[0], false);
    else if (complete.length > 0)
      this.#openMenu(complete, spot, complete.length < candidates.length);
  }

  #openMenu(offers, spot, goesOn) {
    const choices = offers.map((offer) => this.#button(offer, offer.words, ".move"));
    const note = goesOn && el("small", {}, "Or click a marked spot to go on.");
    const cancel = button("Cancel", () => this.#backOut(), ".move.cancel");
    const properties = { role: "group", "aria-label": "Which move?", onkeydown: moveFocus };
    this.#menu = el("div.menu", properties, choices, note, cancel);
    document.body.append(this.#menu);
    placeBy(this.#menu, spot.getBoundingClientRect());
    choices[0].focus({ preventScroll: true });
  }

  #backOut() {
    this.#choose(this.#clicked.slice(0, -1));
  }

  #showList() {
    const words = this.#filter.value.toLowerCase().split(/\s+/);
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const fits = (offer) =>
      words.every((word) => plain(`${offer.move} ${offer.words}`).includes(plain(word)));
    const rank = (offer) => this.#advice.findIndex((advice) => advice.move === offer.move);
    const order = (offer) => (rank(offer) < 0 ? this.#advice.length : rank(offer));
    const offers = this.#candidates()
      .filter(fits)
      .sort((a, b) => order(a) - order(b));
    const rows = offers.map((offer) => {
      const advice = this.#advice[rank(offer)];
      const place = rank(offer) === 0 ? "★ Best" : advice?.is_equal ? "★ Equal" : "☆ Next";
      const hint = advice && el("em", {}, `${place}. ${advice.figures}`);
      const isSaid = (word) => plain(offer.words).includes(word);
      const notation = !plain(offer.move).split(/\W+/).every(isSaid) && el("small", {}, offer.move);
      const move = this.#button(offer, [hint, offer.words, " ", notation], ".move");
      return el("li", {}, move, advice && this.#reasons(advice, rank(offer) === 0));
    });
    const again =
      this.#clicked.length > 0 &&
      button("Start choosing again", () => this.#choose([]), ".move.cancel");
    fill(this.#items, again && el("li", {}, again), rows);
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

  #button(offer, label, look) {
    const onclick = (event) => event.detail > 1 || this.#make(offer, event.detail === 0);
    const [point, leave] = [() => this.#preview(offer), () => this.#preview(null)];
    const events = { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave };
    return button(label, onclick, look, { "data-move": offer.move, title: offer.words, ...events });
  }

  /** Light up the spots of a move, or else of the hinted one. */
  #preview(offer) {
    this.#board.mark("lit", (offer ?? this.best)?.clicks ?? []);
    const advice = this.#advice.find(({ move }) => move === (offer ?? this.best)?.move);
    if (advice || this.#wasTraced) this.#board.trace(advice?.line ?? []);
    this.#wasTraced = Boolean(advice);
  }

  #make(offer, byKey) {
    this.#usedKeys = byKey;
    this.#onmove(offer.move);
  }

  #focusList() {
    const first = this.#filter.hidden ? this.#items.querySelector("button") : this.#filter;
    if (this.list.hidden) return false;
    first.focus();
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

const byMove = (one, other) => one.label.localeCompare(other.label, "en", { numeric: true });

/** The up and down arrows go through a group's buttons. */
function moveFocus(event) {
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!way) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button.move")];
  buttons.at((buttons.indexOf(event.target) + way) % buttons.length).focus();
}
