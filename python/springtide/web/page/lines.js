// A move's figures, and the line that is expected after it.

import { button, el } from "./dom.js";

/** With `onstep`, a click on a move calls that with the moves of the line and its place. */
export function lineList(line, onstep) {
  const moves = line.map((step) => step.move);
  const item = (step, place) => {
    const words = [el("b", {}, `${step.who}: `), step.words];
    const title = "Step through this line";
    return el(
      "li",
      {},
      onstep ? button(words, () => onstep(moves, place), ".link", { title }) : words,
    );
  };
  return line.length > 1 && el("ol.line", {}, line.map(item));
}

/** A verdict's two moves. The line of the one that is open is drawn on the board. */
export function verdictCard({ verdict, headline, played, better, contrast }, board, onstep) {
  const candidate = (label, { figures, line }, open) =>
    el(
      "details",
      { name: "candidate", open, ontoggle: (event) => event.target.open && board.trace(line) },
      el("summary", {}, el("b", {}, `${label}: `), line[0].words, el("small", {}, figures)),
      lineList(line, onstep),
    );
  board.trace(better.line);
  return [
    el(`h3.${verdict}`, {}, headline),
    el("p.why", {}, contrast),
    candidate("Played", played, false),
    candidate("Better", better, true),
  ];
}
