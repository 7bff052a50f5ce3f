// What the tools that take the place of play have in common: analysis, practice and correction.
//
// While one is open it has the board and the picker. `show()` gives its buttons, `move()` takes the
// move that was picked, and its `element` stands beside the board.

import { capital } from "./dom.js";

/** What is asked, as in "Red, place a worker" or "Roll an action die". */
export function question(turn, seats) {
  return turn.actor === null
    ? capital(turn.question)
    : `${seats[turn.actor].name}, ${turn.question}`;
}

/** Show the position after n moves of the game, though it may lie within a step. */
export function showMove(stepper, steps, n) {
  const before = steps.filter((step) => step.n <= n);
  stepper.steps = before.at(-1)?.n === n ? before : [...before, { n, seat: null, lines: [] }];
  return stepper.go(stepper.last);
}
