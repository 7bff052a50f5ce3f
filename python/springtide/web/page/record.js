// A person's record against each level of a game, and the level to try next.

import { call } from "./api.js";
import { button, capital, el, fill } from "./dom.js";
import { recall } from "./settings.js";

export class Record {
  element = el("section.card.record", { "aria-label": "Your record", hidden: true });
  #asked = 0;

  /** `onlevel` is called with the level that a person wants to play. */
  constructor(signal, onlevel) {
    Object.assign(this, { signal, onlevel });
  }

  async show(box) {
    const asked = ++this.#asked;
    const name = recall("name", "").trim();
    const query = new URLSearchParams({ name });
    const found = await call(`records/${box.id}?${query}`, { signal: this.signal });
    if (asked !== this.#asked) return;
    const { tallies, suggested, is_together } = found;
    const against = is_together ? "With" : "Against";
    const row = (tag, cells) =>
      el(
        "tr",
        {},
        cells.map((cell) => el(tag, {}, cell)),
      );
    const rows = tallies.map(({ level, won, drawn, lost }) =>
      row("td", [capital(level), won, drawn, lost]),
    );
    fill(
      this.element,
      el("h2", {}, `${name ? `${name}'s` : "Your"} record in ${box.name}`),
      rows.length > 0
        ? el("table.score-sheet", {}, row("th", [against, "Won", "Drawn", "Lost"]), rows)
        : el("p.notes", {}, "No full game with a level is finished yet."),
      button(
        `Next: play ${against.toLowerCase()} ${suggested}`,
        (event) => event.detail > 1 || this.onlevel(suggested),
      ),
    ).hidden = false;
  }
}
