// Choosing a move: by clicking spots on the board, from a menu, or from the plain list.

import { button, capital, el, fill, placeBy } from "./dom.js";
import { MoveList, moveFocus } from "./move_list.js";

const FEW_BUTTONS = 6;
const MOST_CHIPS = 48;

const byLabel = (one, other) => one.label.localeCompare(other.label, "en", { numeric: true });
const startsWith = (offer, clicked) => clicked.every((id, place) => offer.clicks[place] === id);

export class Picker {
  /** The moves that have no spot to click. */
  buttons = el("div.plain-moves");
  /** On a phone, the list is far below the board. */
  toList = button(
    "Moves",
    () => this.list.element.scrollIntoView({ block: "nearest" }),
    ".to-list",
  );
  /** Whether the last move was made by touch. */
  wasTouched = false;
  /** The words of the last move or shortcut that was made. */
  lastWords = "";
  #occasion = null;
  #offers = [];
  /** What the board takes: the moves, and shortcuts that make several. */
  #gestures = [];
  #clicked = [];
  #menu = null;
  #board;
  #onmove;
  #usedKeys = false;
  #wasTraced = false;

  /** `onmove` is called with a move, and the moves that follow it if it begins a shortcut. */
  constructor(board, keys, signal, onmove) {
    this.#board = board;
    this.#onmove = onmove;
    this.list = new MoveList(board, (offer, label, look) => this.#button(offer, label, look));
    board.onpick = (id, spot, event) => this.#pick(id, spot, event);
    board.commits = (id) =>
      this.#candidates().some(
        ({ clicks }) => clicks.length === this.#clicked.length + 1 && clicks.at(-1) === id,
      );
    keys.bind("ArrowDown", "To the list of moves; Enter makes one", () => this.list.focus());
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
  offer({ offers = [], shortcuts = [] } = {}, occasion = null) {
    if (occasion === this.#occasion) return;
    this.#occasion = occasion;
    // A card that another seat plays at a real table is not on this board.
    const isShown = (offer) => offer.clicks.every((id) => this.#board.spot(id));
    this.#offers = offers.map((offer) => (isShown(offer) ? offer : { ...offer, clicks: [] }));
    const name = ({ clicks }) => clicks.join();
    const taken = new Set(shortcuts.map(name));
    this.#gestures = [
      ...this.#offers.filter((offer) => !taken.has(name(offer))),
      ...shortcuts.filter(isShown),
    ];
    const turns = offers.length > 0 && offers.every(({ clicks }) => this.#board.turns(clicks[0]));
    this.#board.hold(null);
    if (turns) this.#showTurning();
    else this.#showButtons();
    this.list.reset(this.#offers, []);
    this.toList.disabled = offers.length === 0;
    this.#choose([]);
    if (this.#usedKeys) this.list.focus();
  }

  /** Put a hint's moves first, with their figures and lines. `quietly` leaves a choice half made. */
  advise(advice, { quietly = false } = {}) {
    if (quietly) {
      this.list.advice = advice;
      this.list.redraw();
      return this.#preview(null);
    }
    this.list.reset(this.#offers, advice);
    this.#choose([]);
  }

  get best() {
    return this.#offers.find((offer) => offer.move === this.list.advice[0]?.move);
  }

  get isAsking() {
    return this.#offers.length > 0;
  }

  /** The spots of a move that is half chosen. */
  get chosen() {
    return this.#clicked;
  }

  #showButtons() {
    const plain = this.#offers.filter((offer) => offer.clicks.length === 0);
    const isAllPlain = plain.length === this.#offers.length;
    const areChips = isAllPlain && plain.length > FEW_BUTTONS && plain.length <= MOST_CHIPS;
    const shown = areChips ? plain.toSorted(byLabel) : plain.length <= FEW_BUTTONS ? plain : [];
    const look = areChips ? ".chip" : isAllPlain ? ".primary" : ".plain";
    this.buttons.classList.toggle("chips", areChips);
    fill(
      this.buttons,
      shown.map((offer) => this.#button(offer, capital(offer.label), look)),
    );
  }

  /** Each move is a way to lay a tile, which is turned where it is to lie. */
  #showTurning() {
    let shown = 0;
    const spoken = el("span.spoken", { "aria-live": "polite" }, this.#offers[0].words);
    const turn = () => {
      shown = (shown + 1) % this.#offers.length;
      spoken.textContent = this.#offers[shown].words;
      this.#board.hold(this.#offers[shown].clicks[0]);
    };
    const lay = (event) => event.detail > 1 || this.#make(this.#offers[shown], event);
    this.#board.onturn = turn;
    this.buttons.classList.remove("chips");
    fill(
      this.buttons,
      button("Turn it", turn, ".plain"),
      button("Lay it so", lay, ".primary"),
      spoken,
    );
    this.#board.hold(this.#offers[shown].clicks[0]);
  }

  #candidates() {
    return this.#gestures.filter((offer) => startsWith(offer, this.#clicked));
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
    const isNext = ({ clicks, then }) => then?.length > 0 && clicks.length === clicked.length + 1;
    const shortcuts = this.#candidates().filter(isNext);
    const near = new Set(this.#offers.map(({ clicks }) => clicks[0]));
    const far = shortcuts.map(({ clicks }) => clicks[0]).filter((id) => !near.has(id));
    this.#board.mark("far", clicked.length === 0 ? far : []);
    this.#board.annotate(new Map(shortcuts.map(({ clicks, words }) => [clicks.at(-1), words])));
    this.#preview(null);
    if (clicked.length > 0) this.list.show(this.#candidates(), () => this.#choose([]));
    else this.list.show(this.#offers, null);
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
    if (candidates.length === 1 && complete.length === 1 && !complete[0].asks)
      this.#make(complete[0], event, false);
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

  #button(offer, label, look) {
    const onclick = (event) => event.detail > 1 || this.#make(offer, event);
    const [point, leave] = [() => this.#preview(offer), () => this.#preview(null)];
    const events = { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave };
    return button(label, onclick, look, { "data-move": offer.move, title: offer.words, ...events });
  }

  /** Light up the spots of a move, or else of the hinted one. */
  #preview(offer) {
    const shown = offer ?? this.best;
    this.#board.mark("lit", shown?.clicks ?? []);
    this.#board.preview(offer?.clicks[0]);
    const advice = this.list.advice.find(({ move }) => move === shown?.move);
    if (advice || this.#wasTraced) this.#board.trace(advice?.line ?? []);
    this.#wasTraced = Boolean(advice);
  }

  #make(offer, event, byKey = event.detail === 0) {
    this.#usedKeys = byKey;
    this.wasTouched = event.pointerType === "touch";
    this.lastWords = offer.words;
    this.#onmove(offer.move, offer.then);
  }
}
