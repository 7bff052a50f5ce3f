// The graph of each side's winning chance, with the mistakes marked on it.

import { shape } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [340, 132, 34, 11];
// Sides differ in their dashes, and verdicts in their signs, as well as in colour.
const DASHES = ["none", "7 5", "1 5", "9 5 1 5", "4 8"];
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const MARK_COLOURS = { inaccuracy: "sky", mistake: "gold", blunder: "red" };

export function stroke(review, side, d) {
  const look = { fill: "none", "stroke-dasharray": DASHES[side % DASHES.length] };
  // The casing keeps a white or a navy line in sight on either ground.
  const casing = shape("path", { d, class: "s-ink", "stroke-width": 3.4, opacity: 0.35 });
  const line = shape("path", { d, class: `chance s-${review.colours[side]}`, "stroke-width": 2 });
  return shape("g", look, casing, line);
}

/** `onchoice(n)` is called with the position that a person clicks. */
export function graph(review, onchoice) {
  const x = (n) => LEFT + ((WIDTH - LEFT - EDGE) * n) / Math.max(review.moves, 1);
  const y = (chance) => HEIGHT - EDGE - (HEIGHT - 2 * EDGE) * chance;
  const grid = [0, 0.5, 1].flatMap((chance) => [
    shape("path", { d: `M${LEFT} ${y(chance)}H${WIDTH - EDGE}`, class: "s-rule" }),
    shape(
      "text",
      { x: LEFT - 4, y: y(chance) + 4, "text-anchor": "end", "font-size": 11, class: "f-faint" },
      `${100 * chance}%`,
    ),
  ]);
  const lines = review.sides.map((_, side) =>
    stroke(review, side, `M${review.chances.map((row, n) => `${x(n)} ${y(row[side])}`).join("L")}`),
  );
  const severity = (judgement) => Object.keys(SIGNS).indexOf(judgement.verdict);
  const marks = review.judgements
    .filter(({ verdict }) => verdict in SIGNS)
    .sort((a, b) => severity(a) - severity(b))
    .map(({ n, seat, verdict }) => {
      const side = review.sides.findIndex(({ seats }) => seats.includes(seat));
      const isSlight = verdict === "inaccuracy";
      const ink = verdict === "blunder" ? "f-white" : "f-black";
      return shape(
        "g",
        {
          class: "mark",
          "data-n": n - 1,
          transform: `translate(${x(n)} ${y(review.chances[n][side])})`,
        },
        shape("title", {}, `Move ${n}: ${verdict}`),
        shape("circle", { r: isSlight ? 3 : 7, class: `f-${MARK_COLOURS[verdict]} s-edge` }),
        shape(
          "text",
          { y: 3.5, "text-anchor": "middle", "font-size": 10, "font-weight": "bold", class: ink },
          isSlight ? "" : SIGNS[verdict],
        ),
      );
    });
  const cursor = shape("path", { class: "s-ink", "stroke-width": 1.5 });
  const label = "Each side's winning chance through the game";
  const frame = {
    class: "st-board graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": label,
  };
  const element = shape("svg", frame, ...grid, cursor, ...lines, ...marks);
  element.addEventListener("click", (event) => {
    const box = element.getBoundingClientRect();
    const share = (((event.clientX - box.left) * WIDTH) / box.width - LEFT) / (WIDTH - LEFT - EDGE);
    onchoice(Number(event.target.closest(".mark")?.dataset.n ?? share * review.moves));
  });
  const point = (n) => cursor.setAttribute("d", `M${x(Math.min(n, review.moves))} 2V${HEIGHT - 2}`);
  return { element, point };
}
