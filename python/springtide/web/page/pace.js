// Following a live game a step at a time, slowly enough to read.

import { pause } from "./api.js";
import { dropdown } from "./dom.js";
import { recall, remember } from "./settings.js";

const PACES = [
  [2, "Slow"],
  [1, "Steady"],
  [0.4, "Brisk"],
  [0, "No pauses"],
];
const GLANCE_MS = 450;
const LETTER_MS = 18;
/** At the steady pace, the steps of one turn share this much time. */
const TURN_MS = 3000;
/** And what follows a move of your own has this much. */
const AFTERMATH_MS = 800;
const LEAST_SHARES = 3;

export function paceChoice() {
  return dropdown("Pace of the narration", PACES, recall("pace", 1), (pace) =>
    remember("pace", pace),
  );
}

export class Follower {
  /** False while a person looks at an earlier position. */
  isOn = true;
  isRunning = false;
  #shownAt = 0;
  #turnBeganAt = performance.now();

  /** At a real table the pace is the table's own. */
  constructor(stepper, { you, is_real_table }, signal) {
    Object.assign(this, { stepper, you, signal });
    this.pace = () => (is_real_table ? 0 : recall("pace", 1));
  }

  async catchUp() {
    if (this.isRunning) return;
    this.isRunning = true;
    try {
      const { stepper } = this;
      while (this.isOn && stepper.index < stepper.last) {
        if (performance.now() < this.#shownAt + this.#readingTime()) {
          await pause(30, this.signal);
        } else {
          const turn = this.#turnOf(stepper.index);
          await stepper.go(this.#next());
          this.#shownAt = performance.now();
          const next = this.#turnOf(stepper.index);
          if (next !== turn) this.#turnBeganAt = this.#shownAt;
          else if (next === this.you && stepper.step.seat === next)
            this.#turnBeganAt = this.#shownAt - this.pace() * (TURN_MS - AFTERMATH_MS);
        }
      }
    } finally {
      this.isRunning = false;
    }
  }

  /** Whose turn the story has reached at a step. News for the whole table ends the turn before it. */
  #turnOf(index) {
    const hasTurn = (line) => line.turn !== undefined;
    const told = this.stepper.steps
      .slice(0, index + 1)
      .findLast((step) => step.lines.some(hasTurn));
    return told?.lines.findLast(hasTurn).turn ?? null;
  }

  #timeLeft() {
    return this.pace() * TURN_MS - (performance.now() - this.#turnBeganAt);
  }

  /** A turn that has had its time is shown at its end. */
  #next() {
    const { index, last } = this.stepper;
    if (this.pace() === 0) return last;
    const turn = this.#turnOf(index);
    let next = index + 1;
    if (turn !== null && turn !== this.you && this.#timeLeft() <= 0) {
      while (next < last && this.#turnOf(next) === turn) next++;
    }
    return next;
  }

  /** How long the step that is shown should stay. One's own move never waits. */
  #readingTime() {
    const { steps, index, last } = this.stepper;
    const [shown, next] = [steps[index], steps[index + 1]];
    if (!shown?.lines.length || next.seat === this.you) return 0;
    const unread = shown.seat === this.you ? shown.lines.slice(1) : shown.lines;
    const letters = unread.reduce((sum, line) => sum + line.text.length, 0);
    const turn = this.#turnOf(index);
    let toCome = 1;
    while (index + toCome < last && this.#turnOf(index + toCome) === turn) toCome++;
    const left = this.#timeLeft() + performance.now() - this.#shownAt;
    const share = left / Math.max(toCome, LEAST_SHARES);
    return Math.min(this.pace() * (GLANCE_MS + LETTER_MS * letters), share);
  }
}
