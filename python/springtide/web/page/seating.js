// Choosing who sits where, for a new game or to play on from a position.

import { dropdown, el, fill } from "./dom.js";
import { recall, remember } from "./settings.js";

const SITTERS = [
  ["here", "Person at this device"],
  ["away", "Person by link"],
  ["beginner", "AI: beginner"],
  ["casual", "AI: casual"],
  ["strong", "AI: strong"],
  ["advanced", "AI: advanced"],
  ["elite", "AI: elite"],
  ["expert", "AI: expert"],
  ["random", "AI: random moves"],
];
const THINK_TIMES = [0.1, 0.5, 1, 3, 10].map((seconds) => [seconds, `${seconds} s a decision`]);

const PLACES = [
  [false, "Here, on the screen"],
  [true, "At a real table: I enter what happens"],
];
const AT_THE_TABLE = ["here", "Person at the table"];

const isPerson = (sitter) => sitter === "here" || sitter === "away";

export class Seating {
  element = el("div.fields");
  #names = [];
  #house = [];
  #chosen;
  #think = 0.5;
  #isRealTable = false;
  #hasSecrets = false;
  /** At a real table with secrets: the seat whose cards are entered, and whether that is settled. */
  #knownTo = 0;
  #isKnownToFixed = false;

  /** Called when the name of this device's owner changes. */
  onname = () => {};
  #people;

  constructor(sitters, people = []) {
    this.#people = people;
    this.#chosen = { false: sitters, true: [] };
  }

  get sitters() {
    return this.#names.map((_, seat) => {
      const one = this.#chosen[this.#isRealTable][seat];
      if (this.#offered(seat).some(([sitter]) => sitter === one)) return one;
      return this.#isRealTable ? "here" : one ? "expert" : "casual";
    });
  }

  /** The first person at this device is its owner, whose name is remembered. */
  #nameOf(seat) {
    const isOwner = seat === this.sitters.indexOf("here");
    return this.#people[seat] ?? (isOwner ? recall("name", "") : "");
  }

  /** Give every seat but the first person's to this level. */
  oppose(level) {
    const own = Math.max(0, this.sitters.indexOf("here"));
    this.#isRealTable = false;
    this.#chosen.false = this.#names.map((_, seat) => (seat === own ? "here" : level));
    this.#draw();
  }

  get request() {
    const names = this.#names.map((_, seat) => this.#nameOf(seat));
    const is_real_table = this.#isRealTable;
    const known_to = is_real_table && this.#hasSecrets ? this.#knownTo : null;
    return { ...requestFor(this.sitters, names), think: this.#think, is_real_table, known_to };
  }

  /**
   * `house` has the players that the server's owner offers, each as `house:NAME`. `known_to` is
   * given for a position that only one seat knows.
   */
  show(names, { house, has_secrets, known_to = null }) {
    [this.#names, this.#house, this.#hasSecrets] = [names, house, has_secrets];
    this.#isKnownToFixed = known_to !== null;
    this.#knownTo = known_to ?? Math.min(this.#knownTo, names.length - 1);
    this.#draw();
  }

  /** A bot must know its cards, so at a real table with secrets it can take only one seat. */
  #offered(seat) {
    const all = [...SITTERS, ...this.#house.map((one) => [one, `AI: ${one.split(":")[1]}`])];
    if (!this.#isRealTable) return all;
    const mayBeBot = !this.#hasSecrets || seat === this.#knownTo;
    return [AT_THE_TABLE, ...(mayBeBot ? all.slice(2) : [])];
  }

  #nameField(seatName, seat) {
    const oninput = ({ target }) => {
      if (seat !== this.sitters.indexOf("here")) {
        this.#people[seat] = target.value;
        return;
      }
      delete this.#people[seat];
      remember("name", target.value);
    };
    const look = { maxlength: 30, placeholder: "Name", "aria-label": `Who plays ${seatName}` };
    const field = el("input", {
      ...look,
      value: this.#nameOf(seat),
      oninput,
      onchange: () => this.onname(),
    });
    return el("label", {}, el("span"), field);
  }

  #draw() {
    const row = (words, label, choices, chosen, set) => {
      const choose = (choice) => {
        set(choice);
        this.#draw();
        this.element.querySelector(`[aria-label="${label}"]`).focus();
      };
      return el("label", {}, el("span", {}, words), dropdown(label, choices, chosen, choose));
    };
    const { sitters } = this;
    const seats = this.#names.flatMap((name, seat) => [
      row(name, `Seat ${seat + 1}`, this.#offered(seat), sitters[seat], (sitter) => {
        this.#chosen[this.#isRealTable][seat] = sitter;
      }),
      isPerson(sitters[seat]) && this.#nameField(name, seat),
    ]);
    const hands = this.#names.map((name, seat) => [seat, name]);
    const [cards, thinks] = ["I see the cards of", "Expert thinks"];
    fill(
      this.element,
      row("Played", "Played", PLACES, this.#isRealTable, (is) => (this.#isRealTable = is)),
      this.#isRealTable &&
        this.#hasSecrets &&
        !this.#isKnownToFixed &&
        row(cards, cards, hands, this.#knownTo, (seat) => (this.#knownTo = seat)),
      seats,
      sitters.includes("expert") &&
        row(thinks, thinks, THINK_TIMES, this.#think, (time) => (this.#think = time)),
    );
  }
}

/** The nearest sitter to whoever had a seat in a log. */
export function sitterFor({ player, is_person }) {
  if (is_person) return "here";
  const kind = player.split(":")[0];
  if (kind === "house") return player;
  return SITTERS.slice(2).some(([sitter]) => sitter === kind) ? kind : "expert";
}

export const personsName = ({ player, is_person }) =>
  is_person && player !== "human" ? player.slice(0, 30) : "";

/** As the server wants it, which does not care where a person is. */
export function requestFor(sitters, names) {
  return { seats: sitters.map((one) => (isPerson(one) ? "human" : one)), names };
}
