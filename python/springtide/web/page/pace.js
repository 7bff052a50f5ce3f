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
const LONGEST_MS = 4500;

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
          await pause(50, this.signal);
        } else {
          await stepper.go(this.pace() === 0 ? stepper.last : stepper.index + 1);
          this.#shownAt = performance.now();
        }
      }
    } finally {
      this.isRunning = false;
    }
  }

  /** How long the step that is shown should stay. One's own move never waits. */
  #readingTime() {
    const { steps, index } = this.stepper;
    const [shown, next] = [steps[index], steps[index + 1]];
    if (!shown?.lines.length || next.seat === this.you) return 0;
    const unread = shown.seat === this.you ? shown.lines.slice(1) : shown.lines;
    const letters = unread.reduce((sum, line) => sum + line.text.length, 0);
    return this.pace() * Math.min(GLANCE_MS + LETTER_MS * letters, LONGEST_MS);
  }
}
