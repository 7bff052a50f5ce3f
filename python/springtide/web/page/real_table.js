// What only a game at a real table needs: correcting an entry, a bot's moves, and the showdown.

import { button, dialog, dropdown, el, fill } from "./dom.js";
import { question, showMove } from "./tools.js";

export async function entriesDialog(screen) {
  const entries = await screen.connection.send("entries");
  const row = (entry) => {
    const pick = () => {
      box.close();
      return screen.openTool(new Correction(screen, entry)).begin();
    };
    const what = entry.is_pass ? "did not interrupt" : entry.move;
    return el("li", {}, button(`${entry.n}. ${entry.who}: ${what}`, pick, ".move"));
  };
  const latest = entries.find((entry) => !entry.is_pass)?.n ?? 0;
  const usual = entries.filter((entry) => !entry.is_pass || entry.n > latest);
  const list = el("ul.entries", {}, usual.map(row));
  const onchange = (event) => fill(list, (event.target.checked ? entries : usual).map(row));
  const passes = el(
    "label",
    {},
    el("input", { type: "checkbox", onchange }),
    " List every chance to interrupt",
  );
  const words =
    entries.length > 0 ? "Which was wrong? Those after it are kept." : "There is none yet.";
  const box = dialog(
    "Correct an entry",
    el("p", {}, words),
    usual.length < entries.length && passes,
    list,
  );
}

class Correction {
  element = el("section.tool");
  origin = Infinity;
  #turn = null;
  #tries = 0;
  #how = "change";

  constructor(screen, entry) {
    const { connection, stepper, picker } = screen;
    Object.assign(this, { screen, connection, stepper, picker, entry });
    this.note = el(
      "p.evaluation",
      {},
      entry.is_pass
        ? `What did ${entry.who} do here?`
        : `Move ${entry.n} was entered as ${entry.move}. What was it?`,
    );
    const insert = () => {
      this.#how = "insert";
      this.note.textContent = `What came before move ${entry.n}, ${entry.move}?`;
      screen.show();
    };
    this.others = [
      button("One is missing before it", insert),
      button("Remove it", () => this.#send("remove")),
      button("Swap with the next", () => this.#send("swap")),
    ];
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
    picker.offer(isAsked ? { offers: this.#turn.offers } : {}, occasion);
    if (isAsked) stepper.status.textContent = question(this.#turn, this.connection.snapshot.seats);
    const others = this.#how === "change" && !this.entry.is_pass ? this.others : [];
    return [this.note, picker.buttons, picker.toList, ...others, this.cancel];
  }

  move(move) {
    return this.#send(this.#how, move);
  }

  /** The game goes on under a new revision, which closes this. */
  async #send(how, move) {
    const { at } = this.connection.snapshot;
    this.#tries++;
    this.screen.show();
    await this.connection.send("corrections", { at, n: this.entry.n, move, how });
  }
}

export function reopenButton(connection) {
  async function reopen() {
    await connection.send("reopening", { at: connection.snapshot.at });
    location.reload();
  }
  return button("Take back", (event) => event.detail > 1 || reopen());
}

/** The bots' moves since the last entry, which must be made on the real table too. */
export function botMoves({ snapshot, steps }) {
  const since = steps.slice(steps.findIndex((step) => step.n >= snapshot.entered) + 1);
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
