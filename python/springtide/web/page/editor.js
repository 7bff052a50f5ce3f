// Setting up a position by clicking. The server draws the form, and this browser keeps its sheet.

import { call } from "./api.js";
import { Board } from "./board.js";
import { button, dialog, el, fill } from "./dom.js";
import { masthead } from "./masthead.js";
import { Seating } from "./seating.js";
import { sitDown } from "./seats.js";
import { recall, remember } from "./settings.js";
import { followStrokes } from "./strokes.js";

export const EDITOR = "#/set-up";

/** `origin` names a game and its options, or a saved game and a number of moves. */
export function openEditor(origin, key) {
  const kept = recall("sheet", null);
  const isSame = JSON.stringify(kept?.origin) === JSON.stringify(origin);
  remember("sheet", { origin, key, changes: isSame ? kept.changes : {} });
  location.hash = EDITOR;
}

export async function editorScreen(signal) {
  const kept = recall("sheet", null);
  if (!kept) throw new Error("Choose a game in the lobby, and then Set up a position.");
  const editor = new Editor(kept, signal);
  await editor.click("");
  document.title = `Set up · ${editor.filled.title}`;
  const heading = [
    el("a.brand", { href: "#/" }, "Springtide"),
    el("h1", {}, `Set up ${editor.filled.title}`),
    button("Start again", () => confirm("Undo all of your changes?") && editor.reset()),
  ];
  return [masthead(heading), editor.element];
}

class Editor {
  filled = null;
  #kept;
  #signal;
  #board;
  #clicks = Promise.resolve();
  #waiting = 0;
  #pages = el("nav.chips", { "aria-label": "Parts of the table" });
  #rows = el("div.rows");
  #problem = el("p.problem", { role: "status" });
  #analyse = button("Analyse", () => this.#begin(this.#everyone(), [], true), ".primary");
  #play = button("Play on", () => this.#playDialog(), ".primary");

  constructor(kept, signal) {
    [this.#kept, this.#signal, this.#board] = [kept, signal, new Board(signal)];
    this.#board.onpick = (id) => this.click(`@${id}`);
    this.#board.element.addEventListener(
      "click",
      (event) => event.target.closest(".zoom") || event.stopPropagation(),
      { capture: true },
    );
    followStrokes(this.#board.element, (id) => this.click(`@${id}`));
    const actions = el("div.actions", {}, this.#analyse, this.#play);
    const form = el("div.sheet", {}, this.#pages, this.#rows, this.#problem, actions);
    this.element = el("main.table.editor", {}, el("aside", {}, form), this.#board.element);
  }

  /** Clicks are sent one after another, so that none is lost however quickly they come. */
  click(id) {
    this.element.ariaBusy = String(++this.#waiting > 0);
    const sent = this.#clicks.then(() => this.#send(id));
    this.#clicks = sent
      .catch(() => {})
      .then(() => (this.element.ariaBusy = String(--this.#waiting > 0)));
    return sent;
  }

  reset() {
    this.#kept.changes = {};
    return this.click("");
  }

  get #sheet() {
    return { ...this.#kept.origin, changes: this.#kept.changes };
  }

  async #send(click) {
    const request = { body: { ...this.#sheet, click }, key: this.#kept.key, signal: this.#signal };
    const filled = await call("sheets", request);
    this.filled = filled;
    this.#kept.changes = filled.changes;
    remember("sheet", this.#kept);
    if (filled.panels) this.#board.show(filled.panels);
    this.#board.mark("target", filled.targets);
    this.#board.mark("chosen", filled.chosen);
    const focused = document.activeElement?.dataset?.chip;
    const row = ({ label, chips }) =>
      el("div.row", { role: "group", "aria-label": label }, el("b", {}, label), this.#chips(chips));
    fill(
      this.#pages,
      filled.pages.map((chip) => this.#chip(chip)),
    );
    fill(this.#rows, filled.rows.map(row));
    if (click.startsWith("page=")) this.#rows.scrollTop = 0;
    if (focused)
      this.element
        .querySelector(`[data-chip="${CSS.escape(focused)}"]`)
        ?.focus({ preventScroll: true });
    this.#problem.textContent = filled.problem ?? "";
    this.#analyse.disabled = this.#play.disabled = filled.problem !== null;
  }

  #chips(chips) {
    return el(
      "div.chips",
      {},
      chips.map((chip) => this.#chip(chip)),
    );
  }

  #chip({ id, label, is_on }) {
    const look = id.startsWith("tool=") ? ".chip.brush" : ".chip";
    return button(label, () => this.click(id), look, {
      "aria-pressed": String(is_on),
      "data-chip": id,
    });
  }

  /** Analysis is kept as a game at a real table, so that it can be gone on with there. */
  #everyone() {
    const { seats, known_to } = this.filled;
    return { seats: seats.map(() => "human"), is_real_table: true, known_to };
  }

  async #begin(sitting, sitters, analyses = false) {
    await this.#clicks;
    const body = { ...sitting, sheet: this.#sheet };
    sitDown(await call("sheets/games", { body, key: this.#kept.key }), sitters, analyses);
  }

  #playDialog() {
    const { seats, house, known_to } = this.filled;
    const seating = new Seating(
      seats.map((_, seat) => (seat === (known_to ?? 0) ? "here" : "expert")),
    );
    seating.show(seats, { house, known_to, has_secrets: known_to !== null });
    const begin = (event) => event.detail > 1 || this.#begin(seating.request, seating.sitters);
    const dealt = "On the screen, the cards that you have not seen are dealt at random.";
    const note = known_to !== null && el("p.notes", {}, dealt);
    dialog("Play on", seating.element, note, button("Start the game", begin, ".primary"));
  }
}
