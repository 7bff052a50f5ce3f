// Asking the server for a game's review, and showing it once it is made.

import { pause } from "./api.js";
import { playOnWith } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { ReviewPanel, bindReviewKeys } from "./review_panel.js";

const POLL_MS = 400;

export class Review {
  element = el("section.review", { "aria-label": "Review", hidden: true });
  panel = null;
  #asked = 0;

  /** `onstep` opens a line, and `onlearn` is given the judgements to practise on. */
  constructor(connection, stepper, { onstep, onlearn }) {
    Object.assign(this, { connection, stepper, onstep, onlearn });
    this.button = button("Review", () => this.toggle(), "", { "aria-pressed": "false" });
    bindReviewKeys(stepper.keys, () => this.panel);
  }

  close() {
    this.#asked++;
    this.panel = null;
    this.element.hidden = true;
    this.button.setAttribute("aria-pressed", "false");
    this.stepper.board.mark("lit", []);
    this.stepper.board.trace([]);
  }

  async toggle() {
    if (!this.element.hidden) return this.close();
    const asked = ++this.#asked;
    const bar = el("progress", { value: 0, "aria-label": "Review" });
    fill(this.element, el("p", {}, "Weighing every move…"), bar).hidden = false;
    this.button.setAttribute("aria-pressed", "true");
    const body = { moves: this.connection.steps.at(-1).n };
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
    const { n, seat, better } = this.panel.judgement;
    return playOnWith(this.connection, n - 1, seat, better.move);
  }

  #begin(found) {
    const panel = (this.panel = new ReviewPanel(found, this.stepper));
    const play = (event) => event.detail > 1 || this.playBetter();
    panel.onstep = this.onstep;
    panel.verdictActions = [button("Play the better move", play)];
    if (found.judgements.length > 0)
      panel.actions.append(
        button("Learn from your mistakes", () => this.onlearn(found.judgements)),
      );
    fill(this.element, panel.parts);
    panel.show();
    this.element.scrollIntoView({ block: "nearest" });
  }
}
