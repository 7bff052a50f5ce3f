// The panels of one position, and the marks on their spots.

import { drawing, el, fill } from "./dom.js";
import { takeOff } from "./flights.js";
import { frame, touched, zoomOut } from "./frames.js";
import { explainSpots } from "./tips.js";
import { drawTrace } from "./trace.js";

const ROLES = ["main", "hand", "side"];
const NARROW = 400;
const GAP = 12;
const LONG_PRESS_MS = 600;
const LEGIBLE = 0.8;
const MOST_CHANGES = 12;

/** Each spot's markup by its id. */
function spotsOf(svgs) {
  const spots = svgs.flatMap((svg) => [...svg.querySelectorAll(".spot")]);
  return new Map(spots.map((spot) => [spot.dataset.spot, spot.outerHTML]));
}

export class Board {
  /** Called with a spot's id and its element. */
  onpick = () => {};
  /** Called with the ids of a spot that is not marked and of those round it. It may promise why. */
  onmiss = () => {};
  /** Called when the thing that is being laid is clicked. */
  onturn = () => {};
  /** Whether a click on this spot can make a move, as against only choosing something. */
  commits = () => true;
  #pressedAt = 0;
  #held = null;
  #centre = el("div.centre");
  #sides = el("div.sides");
  #frames = new Map();
  #tips;

  constructor(signal) {
    this.element = el("section.board", { "aria-label": "The board" }, this.#centre, this.#sides);
    this.#tips = explainSpots(this.element, signal);
    this.element.append(this.#tips.element);
    this.element.addEventListener("pointerdown", (event) => (this.#pressedAt = event.timeStamp));
    this.element.addEventListener("click", (event) => this.#pick(event));
    for (const kind of ["pointerover", "focusin"])
      this.element.addEventListener(kind, (event) => this.#point(event));
    this.element.addEventListener("pointerleave", () => this.preview());
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#pick(event);
    });
  }

  /** Show panels, marking the spots that differ from those of an earlier position. */
  show(panels, earlier, flights = []) {
    const land = takeOff(this.element, flights);
    this.#held = null;
    const focused = document.activeElement?.dataset?.spot;
    const svgs = panels.map(drawing);
    const former = (earlier ?? []).map(drawing);
    const [before, now] = [spotsOf(former), spotsOf(svgs)];
    // A panel that has only just appeared, such as a set of choices, is not news spot by spot.
    const wasShown = (svg) => former.some((old) => old.dataset.panel === svg.dataset.panel);
    const isChanged = ({ dataset }) => before.get(dataset.spot) !== now.get(dataset.spot);
    // Where nearly everything has changed, outlines would tell nothing.
    const changes = svgs
      .filter(wasShown)
      .map((svg) => [...svg.querySelectorAll(".spot")].filter(isChanged));
    const few = changes.flat().length <= MOST_CHANGES ? changes : changes.slice(0, 1);
    if (few.flat().length <= MOST_CHANGES)
      for (const spot of few.flat()) spot.classList.add("changed");
    for (const spot of svgs.flatMap((svg) => [...svg.querySelectorAll(".spot")])) {
      spot.querySelector(":scope > title")?.remove(); // the browser's own tip would double ours
      spot.setAttribute("aria-label", spot.dataset.tip);
      spot.setAttribute("role", "img");
      spot.setAttribute("tabindex", 0);
    }
    this.#layOut(svgs);
    this.#tips.hide();
    if (focused) this.spot(focused)?.focus({ preventScroll: true });
    land();
  }

  /** Whether this spot stands for a way to lay something, which is drawn in its place. */
  turns(id) {
    return Boolean(this.element.querySelector(`.turns[data-preview="${CSS.escape(id)}"]`));
  }

  /** Show this spot's preview whenever no other is pointed at. */
  hold(id) {
    this.#held = id;
    this.preview();
    if (id) this.#bringIntoSight(this.element.querySelector(".preview.shown"));
  }

  preview(id) {
    const all = [...this.element.querySelectorAll(".preview")];
    const wanted = all.some(({ dataset }) => dataset.preview === id) ? id : this.#held;
    for (const one of all) one.classList.toggle("shown", one.dataset.preview === wanted);
  }

  #point({ target }) {
    if (!target.closest(".preview")) this.preview(target.closest(".spot")?.dataset.spot);
  }

  /** Give a class to these spots alone. */
  mark(name, ids) {
    const wanted = new Set(ids);
    for (const spot of this.element.querySelectorAll(".spot")) {
      const isMarked = wanted.has(spot.dataset.spot);
      spot.classList.toggle(name, isMarked);
      if (name === "target") spot.setAttribute("role", isMarked ? "button" : "img");
    }
  }

  /** Add to the tips of some spots what a click on them does. */
  annotate(words) {
    for (const { dataset } of this.element.querySelectorAll(".spot"))
      dataset.does = words.get(dataset.spot) ?? "";
  }

  /** Number the spots of a line's moves. */
  trace(line) {
    drawTrace(this, line);
  }

  /** Scroll to the panel that has most of the spots with this class, unless half can be seen. */
  reveal(name) {
    if (this.#held) return;
    const spots = [...this.element.querySelectorAll(`.spot.${name}`)];
    const seen = spots.filter((one) => this.#isInSight(one));
    const byPanel = [...Map.groupBy(spots, (one) => one.closest(".frame")).values()];
    const [most = []] = byPanel.toSorted((one, other) => other.length - one.length);
    const [spot, last] = 2 * seen.length >= spots.length ? seen : [most[0], most.at(-1)];
    if (last && !seen.includes(last)) this.#bringIntoSight(last);
    // What a hand must answer, such as the trick, stands just before it.
    const frame = spot?.closest(".frame[data-role=hand]");
    if (frame?.previousElementSibling?.dataset.role === "hand")
      this.#bringIntoSight(frame.previousElementSibling);
    if (spot) this.#bringIntoSight(spot);
  }

  #isInSight(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return this.element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  }

  #bringIntoSight(element) {
    if (!this.#isInSight(element)) element.scrollIntoView({ block: "nearest", inline: "center" });
  }

  spot(id) {
    return this.element.querySelector(`.spot[data-spot="${CSS.escape(id)}"]`);
  }

  /** The main panels stand one above the other if they then stay legible; else only the first. */
  #layOut(svgs) {
    const rank = (svg) => ROLES.indexOf(svg.dataset.role);
    const ranked = svgs.toSorted((a, b) => rank(a) - rank(b));
    const height = (some) =>
      some.reduce((sum, svg) => sum + svg.viewBox.baseVal.height + GAP, -GAP);
    const mains = ranked.filter((svg) => rank(svg) === rank(ranked[0]));
    const central = height(mains) * LEGIBLE < innerHeight ? mains : mains.slice(0, 1);
    this.element.style.setProperty("--wide", central[0].viewBox.baseVal.width);
    this.element.style.setProperty("--tall", height(central));
    this.#arrange(this.#centre, central);
    this.#arrange(this.#sides, ranked.slice(central.length));
  }

  /** A panel keeps its frame from one position to the next, and so its zoom and its scroll. */
  #arrange(column, svgs) {
    const frames = svgs.map((svg) => {
      const { panel, role } = svg.dataset;
      if (!this.#frames.has(panel)) this.#frames.set(panel, frame());
      const made = this.#frames.get(panel);
      const { width } = svg.viewBox.baseVal;
      made.dataset.role = role;
      made.classList.toggle("wide", width > NARROW);
      if (width <= NARROW) zoomOut(made);
      made.style.setProperty("--width", width);
      made.firstChild.replaceChildren(svg);
      return made;
    });
    const isSame = (made, index) => column.children[index] === made;
    if (frames.length !== column.children.length || !frames.every(isSame)) fill(column, frames);
  }

  #pick(event) {
    if (event.target.closest(".turns")) return this.onturn();
    // A spot may lie within another, and the nearest that can be clicked is meant.
    const hit = event.target.closest(".spot.target");
    const chosen = event.target.closest(".spot.chosen");
    const isFinger = event.pointerType === "touch";
    // A finger is held on a thing to have it explained.
    if (isFinger && event.timeStamp - this.#pressedAt > LONG_PRESS_MS) return;
    const isTouch = isFinger && (hit ? this.commits(hit.dataset.spot) : !chosen);
    const spot = (isTouch ? touched(event, hit) : hit) ?? chosen;
    if (!spot) return this.#miss(event);
    event.preventDefault();
    this.#tips.hide();
    if (spot !== "zoomed") this.onpick(spot.dataset.spot, spot, event);
  }

  async #miss(event) {
    const spots = event.composedPath().filter((one) => one.matches?.(".spot"));
    if (spots.length === 0 || event.key === " ") return;
    const reason = await this.onmiss(spots.map((spot) => spot.dataset.spot));
    if (reason && spots[0].isConnected) this.#tips.refuse(spots[0], reason);
  }
}
