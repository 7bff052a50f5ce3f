// A line of moves drawn on the board: each is numbered where it is made, in its player's colour.

import { shape } from "./dom.js";

const RADIUS_PX = 11;

export function drawTrace(board, line) {
  for (const old of board.element.querySelectorAll(".trace")) old.remove();
  const taken = new Map();
  const latest = new Map();
  line.forEach(({ spots, colour, who }, place) => {
    const spot = spots.length > 0 ? board.spot(spots.at(-1)) : null;
    const svg = spot?.closest("svg[data-panel]");
    const onScreen = svg?.getScreenCTM();
    if (!onScreen) return;
    const halo = spot.querySelector(".halo") ?? spot;
    const box = halo.getBoundingClientRect();
    // What a tile or a card does is written in its middle.
    const [across, down] = halo.tagName === "rect" ? [0.85, 0.2] : [0.5, 0.7];
    const aside = 1.7 * RADIUS_PX * (taken.get(spot) ?? 0);
    taken.set(spot, (taken.get(spot) ?? 0) + 1);
    const middle = new DOMPoint(box.x + across * box.width - aside, box.y + down * box.height);
    const { x, y } = middle.matrixTransform(onScreen.inverse());
    const r = RADIUS_PX / onScreen.a;
    const from = latest.get(who);
    if (from?.svg === svg) {
      const d = `M${from.x} ${from.y}L${x} ${y}`;
      const look = { "stroke-width": r / 3, "stroke-dasharray": r / 2 };
      from.token.before(shape("path", { class: `trace s-${colour}`, d, ...look }));
    }
    const type = { "text-anchor": "middle", "font-size": 1.25 * r, "font-weight": "bold" };
    const token = shape(
      "g",
      { class: "trace", transform: `translate(${x} ${y})` },
      shape("circle", { r: 1.2 * r, class: "f-ink" }),
      shape("circle", { r: 0.95 * r, class: `f-paper s-${colour}`, "stroke-width": r / 3 }),
      shape("text", { y: 0.44 * r, class: "f-ink", ...type }, String(place + 1)),
    );
    svg.append(token);
    latest.set(who, { svg, x, y, token });
  });
}
