// A finished review beside the board: winning chances, mistakes, and what was better.
// The live table and the offline replay are both built on this.

import { button, el, fill, percent, shape, toast } from "./dom.js";
import { SIGNS, graph, stroke } from "./graph.js";
import { verdictCard } from "./lines.js";

/** `panel()` gives the one that is open, if any is. */
export function bindReviewKeys(keys, panel) {
  for (const verdict of ["blunder", "mistake", "inaccuracy"]) {
    keys.bind(verdict[0], `To the next ${verdict} of the review`, () =>
      panel() ? panel().next([verdict], verdict) : toast("Open the review first: press l."),
    );
  }
}

export class ReviewPanel {
  /** Places for what a screen adds: for the whole review, and under each verdict. */
  actions = el("div.actions");
  verdictActions = [];
  /** Called with the moves of a line, and the place of the one that was clicked. */
  onstep = null;
  #graph;
  #legend = el("table.legend");
  #verdict = el("div.verdict", { "aria-live": "polite" });
  #drawing = null;

  constructor(found, stepper) {
    Object.assign(this, { found, stepper });
    this.#graph = graph(found, (n) => stepper.seekMove(n));
    const all = [...Object.keys(SIGNS), "slip"];
    this.actions.append(button("Next mistake", () => this.next(all, "mistake")));
    this.parts = [this.#graph.element, this.#legend, this.actions, this.#verdict];
  }

  /** The judgement of the decision that is made in the position shown, if it earned one. */
  get judgement() {
    return this.found.judgements.find((one) => one.n === this.stepper.position.n + 1);
  }

  show() {
    const { position, board, drawings } = this.stepper;
    if (drawings === this.#drawing) return;
    this.#drawing = drawings;
    const { n } = position;
    this.#graph.point(n);
    const heads = ["", "Chance", ...Object.values(SIGNS), "Luck"];
    const titles = [
      "",
      "Of winning, here",
      "Inaccuracies",
      "Mistakes",
      "Blunders",
      "Points of chance from draws",
    ];
    const rows = this.found.sides.map((_, side) => this.#row(side, n));
    fill(
      this.#legend,
      el(
        "tr",
        {},
        heads.map((head, i) => el("th", { title: titles[i] }, head)),
      ),
      rows,
    );
    const { judgement } = this;
    fill(
      this.#verdict,
      judgement && [verdictCard(judgement, board, this.onstep), this.verdictActions],
    );
    if (judgement) board.mark("lit", judgement.better.line[0].spots);
  }

  /** Go to the position before the next decision with one of these verdicts, round and round. */
  next(verdicts, name) {
    const fitting = this.found.judgements.filter(({ verdict }) => verdicts.includes(verdict));
    const next = fitting.find(({ n }) => n - 1 > this.stepper.position.n) ?? fitting[0];
    if (next) this.stepper.seekMove(next.n - 1);
    else toast(`The review found no ${name}.`);
  }

  #row(side, n) {
    const review = this.found;
    const { name, seats } = review.sides[side];
    const own = review.summaries.filter(({ seat }) => seats.includes(seat));
    const total = (field) => own.reduce((sum, summary) => sum + summary[field], 0);
    const luck = Math.round(100 * (own[0]?.luck ?? 0));
    const key = shape(
      "svg",
      { class: "st-board", width: 26, height: 8 },
      stroke(review, side, "M1 4H25"),
    );
    const chance = n <= review.moves ? percent(review.chances[n][side]) : "";
    const counts = [
      total("inaccuracies"),
      total("mistakes"),
      total("blunders"),
      `${luck > 0 ? "+" : ""}${luck}`,
    ];
    const cells = [chance, ...counts.map((count) => (own.length > 0 ? count : ""))];
    return el(
      "tr",
      {},
      el("th", {}, key, name),
      cells.map((cell) => el("td", {}, cell)),
    );
  }
}
