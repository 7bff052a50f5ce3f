// Choosing who sits where, for a new game or to play on from a position.

import { dropdown, el, fill } from "./dom.js";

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

export class Seating {
  element = el("div.fields");
  #names = [];
  #chosen;
  #offered = SITTERS;
  #think = 0.5;

  constructor(sitters) {
    this.#chosen = sitters;
  }

  get sitters() {
    const isOffered = (one) => this.#offered.some(([sitter]) => sitter === one);
    const orUsual = (one) => (isOffered(one) ? one : one ? "expert" : "casual");
    return this.#names.map((_, seat) => orUsual(this.#chosen[seat]));
  }

  /** As the server wants it, which does not care where a person is. */
  get request() {
    const seats = this.sitters.map((one) => (one === "here" || one === "away" ? "human" : one));
    return { seats, think: this.#think };
  }

  /** `house` has the players that the server's owner offers, each as `house:NAME`. */
  show(names, house) {
    this.#offered = [...SITTERS, ...house.map((one) => [one, `AI: ${one.split(":")[1]}`])];
    this.#names = names;
    const times = dropdown(
      "Expert thinks",
      THINK_TIMES,
      this.#think,
      (time) => (this.#think = time),
    );
    const thinking = el("label", {}, el("span", {}, "Expert thinks"), times);
    const offerThinking = () => (thinking.hidden = !this.sitters.includes("expert"));
    const rows = names.map((name, seat) => {
      const choose = (sitter) => {
        this.#chosen[seat] = sitter;
        offerThinking();
      };
      const choice = dropdown(`Seat ${seat + 1}`, this.#offered, this.sitters[seat], choose);
      return el("label", {}, el("span", {}, name), choice);
    });
    offerThinking();
    fill(this.element, rows, thinking);
  }
}

/** The nearest sitter to whoever had a seat in a log. */
export function sitterFor({ player, is_person }) {
  if (is_person) return "here";
  const kind = player.split(":")[0];
  if (kind === "house") return player;
  return SITTERS.slice(2).some(([sitter]) => sitter === kind) ? kind : "expert";
}
