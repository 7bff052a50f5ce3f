// The review of a game: winning chances, mistakes, and what was better.

import { pause } from "./api.js";
import { playOnWith } from "./dialogs.js";
import { button, capital, el, fill, percent, toast } from "./dom.js";
import { SIGNS, graph, shape, stroke } from "./graph.js";

const POLL_MS = 400;
const points = (share) => `${Math.round(100 * share)} points of winning chance`;

export class Review {
  element = el("section.review", { "aria-label": "Review", hidden: true });
  #found = null;
  #graph = null;
  #asked = 0;
  #legend = el("table.legend");
  #verdict = el("div.verdict", { "aria-live": "polite" });

  constructor(connection, stepper) {
    Object.assign(this, { connection, stepper });
    this.button = button("Review", () => this.toggle(), "", { "aria-pressed": "false" });
    for (const verdict of ["blunder", "mistake", "inaccuracy"]) {
      stepper.keys.bind(verdict[0], `To the next ${verdict} of the review`, () =>
        this.#next([verdict], verdict),
      );
    }
  }

  /** The judgement of the decision that is made in the position shown, if it earned one. */
  get judgement() {
    const n = this.stepper.position.n + 1;
    return this.element.hidden ? null : this.#found?.judgements.find((one) => one.n === n);
  }

  close() {
    this.#asked++;
    this.#found = null;
    this.element.hidden = true;
    this.button.setAttribute("aria-pressed", "false");
    this.stepper.board.mark("lit", []);
  }

  async toggle() {
    if (!this.element.hidden) return this.close();
    const asked = ++this.#asked;
    const bar = el("progress", { value: 0, "aria-label": "Review" });
    fill(this.element, el("p", {}, "Weighing every move…"), bar).hidden = false;
    this.button.setAttribute("aria-pressed", "true");
    const body = { moves: this.stepper.steps.at(-1).n };
    try {
      while (asked === this.#asked) {
        const { share, review, error } = await this.connection.send("review", body);
        if (asked !== this.#asked) return;
        if (error) return fill(this.element, el("p", { role: "alert" }, error));
        if (review) return this.#begin(review);
        bar.value = share;
        await pause(POLL_MS, this.connection.signal);
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  playBetter() {
    const { n, seat, better } = this.judgement;
    return playOnWith(this.connection, n - 1, seat, better);
  }

  show() {
    if (!this.#found) return;
    const { n } = this.stepper.position;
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
    const rows = this.#found.sides.map((_, side) => this.#row(side, n));
    fill(
      this.#legend,
      el(
        "tr",
        {},
        heads.map((head, i) => el("th", { title: titles[i] }, head)),
      ),
      rows,
    );
    fill(this.#verdict, this.judgement && this.#judged(this.judgement));
    if (this.judgement) this.stepper.board.mark("lit", this.judgement.better_clicks);
  }

  #begin(review) {
    this.#found = review;
    this.#graph = graph(review, (n) => this.#seek(n));
    const next = button("Next mistake", () => this.#next(Object.keys(SIGNS), "mistake"));
    fill(this.element, this.#graph.element, this.#legend, next, this.#verdict);
    this.show();
    this.element.scrollIntoView({ block: "nearest" });
  }

  #row(side, n) {
    const review = this.#found;
    const { name, seats } = review.sides[side];
    const own = review.summaries.filter(({ seat }) => seats.includes(seat));
    const total = (field) => own.reduce((sum, summary) => sum + summary[field], 0);
    const luck = Math.round(100 * own[0].luck);
    const key = shape(
      "svg",
      { class: "st-board", width: 26, height: 8 },
      stroke(review, side, "M1 4H25"),
    );
    const chance = n <= review.moves ? percent(review.chances[n][side]) : "";
    const cells = [
      chance,
      total("inaccuracies"),
      total("mistakes"),
      total("blunders"),
      `${luck > 0 ? "+" : ""}${luck}`,
    ];
    return el(
      "tr",
      {},
      el("th", {}, key, name),
      cells.map((cell) => el("td", {}, cell)),
    );
  }

  #judged({ seat, verdict, loss, move_words, better_words, line }) {
    const { name } = this.connection.snapshot.seats[seat];
    return [
      el(
        `h3.${verdict}`,
        {},
        `${SIGNS[verdict]} ${capital(verdict)}: ${name} gives up ${points(loss)}`,
      ),
      el("p", {}, el("b", {}, "Played: "), move_words),
      el("p", {}, el("b", {}, "Better: "), better_words),
      line.length > 1 && el("p.notes", {}, `Then: ${line.slice(1).join("; ")}`),
      button("Play the better move", (event) => event.detail > 1 || this.playBetter()),
    ];
  }

  /** Go to the position before the next decision with one of these verdicts, round and round. */
  #next(verdicts, name) {
    if (!this.#found) return toast("Open the review first: press l.");
    const fitting = this.#found.judgements.filter(({ verdict }) => verdicts.includes(verdict));
    const next = fitting.find(({ n }) => n - 1 > this.stepper.position.n) ?? fitting[0];
    if (next) this.#seek(next.n - 1);
    else toast(`The review found no ${name}.`);
  }

  #seek(n) {
    const index = this.stepper.steps.findIndex((step) => step.n >= n);
    this.stepper.seek(index < 0 ? this.stepper.last : index);
  }
}
