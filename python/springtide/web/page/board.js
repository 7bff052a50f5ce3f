// The panels of one position, and the marks on their spots.

import { button, drawing, el, fill } from "./dom.js";
import { explainSpots } from "./tips.js";
import { drawTrace } from "./trace.js";

const ROLES = ["main", "hand", "side"];
const NARROW = 400;
const GAP = 12;
const LEGIBLE = 0.8;
const ZOOMS = [1, 1.6, 2.4];

/** Each spot's markup by its id. */
function spotsOf(svgs) {
  const spots = svgs.flatMap((svg) => [...svg.querySelectorAll(".spot")]);
  return new Map(spots.map((spot) => [spot.dataset.spot, spot.outerHTML]));
}

export class Board {
  /** Called with a spot's id and its element. */
  onpick = () => {};
  #centre = el("div.centre");
  #sides = el("div.sides");
  #frames = new Map();
  #tips;

  constructor(signal) {
    this.element = el("section.board", { "aria-label": "The board" }, this.#centre, this.#sides);
    this.#tips = explainSpots(this.element, signal);
    this.element.append(this.#tips.element);
    this.element.addEventListener("click", (event) => this.#pick(event));
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#pick(event);
    });
  }

  /** Show panels, marking the spots that differ from those of an earlier position. */
  show(panels, earlier) {
    const focused = document.activeElement?.dataset?.spot;
    const svgs = panels.map(drawing);
    const former = (earlier ?? []).map(drawing);
    const [before, now] = [spotsOf(former), spotsOf(svgs)];
    // A panel that has only just appeared, such as a set of choices, is not news spot by spot.
    const wasShown = (svg) => former.some((old) => old.dataset.panel === svg.dataset.panel);
    for (const spot of svgs.flatMap((svg) => [...svg.querySelectorAll(".spot")])) {
      const id = spot.dataset.spot;
      spot.classList.toggle(
        "changed",
        wasShown(spot.closest("[data-panel]")) && before.get(id) !== now.get(id),
      );
      spot.querySelector(":scope > title")?.remove(); // the browser's own tip would double ours
      spot.setAttribute("aria-label", spot.dataset.tip);
      spot.setAttribute("role", "img");
      spot.setAttribute("tabindex", 0);
    }
    this.#layOut(svgs);
    this.#tips.hide();
    if (focused) this.spot(focused)?.focus({ preventScroll: true });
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

  /** Number the spots of a line's moves. */
  trace(line) {
    drawTrace(this, line);
  }

  /** Scroll to a spot with this class, unless one can be seen already. */
  reveal(name) {
    const spots = [...this.element.querySelectorAll(`.spot.${name}`)];
    const isInSight = (spot) => {
      const { left, right, top, bottom } = spot.getBoundingClientRect();
      return this.element.contains(
        document.elementFromPoint((left + right) / 2, (top + bottom) / 2),
      );
    };
    if (!spots.some(isInSight)) spots[0]?.scrollIntoView({ block: "nearest", inline: "center" });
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
      made.style.setProperty("--width", width);
      made.firstChild.replaceChildren(svg);
      return made;
    });
    const isSame = (made, index) => column.children[index] === made;
    if (frames.length !== column.children.length || !frames.every(isSame)) fill(column, frames);
  }

  #pick(event) {
    // A spot may lie within another, and the nearest that can be clicked is meant.
    const spot = event.target.closest(".spot.target") ?? event.target.closest(".spot.chosen");
    if (!spot) return;
    event.preventDefault();
    this.#tips.hide();
    this.onpick(spot.dataset.spot, spot, event);
  }
}

function frame() {
  const pane = el("div.pane");
  let level = 0;

  function zoom() {
    const middle = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    level = (level + 1) % ZOOMS.length;
    pane.style.setProperty("--zoom", ZOOMS[level]);
    pane.classList.toggle("zoomed", level > 0);
    pane.scrollLeft = middle * pane.scrollWidth - pane.clientWidth / 2;
    control.textContent = level === ZOOMS.length - 1 ? "Zoom out" : "Zoom in";
  }

  const control = button("Zoom in", zoom, ".zoom");
  return el("div.frame", {}, pane, control);
}
