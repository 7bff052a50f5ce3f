// What only a game at a real table needs: correcting an entry, a bot's moves, and the showdown.

import { button, dialog, dropdown, el } from "./dom.js";
import { question, showMove } from "./tools.js";

export async function entriesDialog(screen) {
  const entries = await screen.connection.send("entries");
  const row = (entry) => {
    const pick = () => {
      box.close();
      return screen.openTool(new Correction(screen, entry)).begin();
    };
    return el("li", {}, button(`${entry.n}. ${entry.who}: ${entry.move}`, pick, ".move"));
  };
  const words =
    entries.length > 0 ? "Which was wrong? Those after it are kept." : "There is none yet.";
  const box = dialog(
    "Correct an entry",
    el("p", {}, words),
    el("ul.entries", {}, entries.map(row)),
  );
}

class Correction {
  element = el("section.tool");
  origin = Infinity;
  #turn = null;
  #tries = 0;

  constructor(screen, entry) {
    const { connection, stepper, picker } = screen;
    Object.assign(this, { screen, connection, stepper, picker, entry });
    this.note = el(
      "p.evaluation",
      {},
      `Move ${entry.n} was entered as ${entry.move}. What was it?`,
    );
    this.cancel = button("Cancel", () => screen.closeTool());
  }

  async begin() {
    const moves = this.entry.n - 1;
    ({ turn: this.#turn } = await this.connection.send("lines", { moves }));
    if (this.screen.tool === this) await showMove(this.stepper, this.connection.steps, moves);
  }

  position() {
    return null;
  }

  show() {
    const { stepper, picker } = this;
    const isAsked = this.#turn && stepper.index === stepper.last;
    const occasion = isAsked ? `correction ${stepper.drawings} ${this.#tries}` : null;
    picker.offer(isAsked ? this.#turn.offers : [], occasion);
    if (isAsked) stepper.status.textContent = question(this.#turn, this.connection.snapshot.seats);
    return [this.note, picker.buttons, picker.toList, this.cancel];
  }

  /** The game goes on under a new revision, which closes this. */
  async move(move) {
    const { at } = this.connection.snapshot;
    this.#tries++;
    this.screen.show();
    await this.connection.send("corrections", { at, n: this.entry.n, move });
  }
}

/** The bots' moves since the last that a person made, which must be made on the real table too. */
export function botMoves({ snapshot, steps }) {
  const isPersons = (step) => snapshot.seats[step.seat]?.is_person && step.lines.length > 0;
  const since = steps.slice(steps.findLastIndex(isPersons) + 1);
  const lines = since.filter((step) => step.seat !== null).flatMap((step) => step.lines);
  const items = lines
    .filter((line) => !line.is_heading)
    .map((line) => el("li", {}, line.text.trim()));
  return (
    items.length > 0 &&
    el("div.banner.to-do", {}, el("b", {}, "Do this on the table:"), el("ul", {}, items))
  );
}

export function showdown(connection) {
  const { closing, at } = connection.snapshot;
  const answers = closing.questions.map(() => null);
  const rows = closing.questions.map(([words, choices], place) => {
    const options = [[null, "Choose"], ...choices.map((choice) => [choice, choice])];
    const choose = (answer) => (answers[place] = answer);
    return el("label", {}, el("span", {}, words), dropdown(words, options, null, choose));
  });
  const send = () => connection.send("showdown", { at, answers: answers.map((one) => one ?? "") });
  const form = [el("div.fields", {}, rows), button("Count the score", send, ".primary")];
  return el("div.banner", { role: "alert" }, el("p", {}, closing.words), form);
}
