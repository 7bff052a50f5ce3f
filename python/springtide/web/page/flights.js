// Short animations of what has just moved. They fly over the finished board, and take no clicks.

import { drawing, shape } from "./dom.js";

const FLIGHT_MS = 380;
const GAP_MS = 130;
const ALL_GAPS_MS = 650;
const MOST = 16;
const ART_BOX = 80;

let airborne = [];

function find(area, id) {
  const quoted = CSS.escape(id);
  return area.querySelector(`[data-spot="${quoted}"], [data-piece="${quoted}"]`);
}

function middleOf(element) {
  const box = (element.querySelector(":scope > .halo") ?? element).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Call this while the old board is shown, and what it returns once the new one is. */
export function takeOff(area, flights) {
  for (const animation of airborne) animation.finish();
  airborne = [];
  const wanted = matchMedia("(prefers-reduced-motion: reduce)").matches
    ? []
    : flights.slice(0, MOST);
  const sources = wanted.map(({ source }) => find(area, source)).map((one) => one && middleOf(one));
  const gap = Math.min(GAP_MS, ALL_GAPS_MS / wanted.length);
  return () => {
    wanted.forEach(({ source, target, art }, place) => {
      const [origin, goal] = [find(area, source), find(area, target)];
      const from = sources[place] ?? (origin && middleOf(origin));
      if (from && goal) fly(from, goal, art, place * gap);
    });
  };
}

function fly(from, goal, art, delay) {
  const to = middleOf(goal);
  const ghost = art ? artAt(to, art, goal) : copyOf(goal);
  document.body.append(ghost);
  const away = `${from.x - to.x}px ${from.y - to.y}px`;
  const frames = [
    { translate: away, scale: 1, opacity: 1 },
    { scale: art ? 1.5 : 1.15, opacity: 1 },
    { translate: "0 0", scale: 1, opacity: 1 },
  ];
  // A piece waits where it was. Anything else is not seen before it sets off.
  const timing = {
    duration: FLIGHT_MS,
    delay,
    easing: "ease-in-out",
    fill: art ? "none" : "backwards",
  };
  const flight = ghost.animate(frames, timing);
  flight.finished.then(() => ghost.remove());
  airborne.push(flight);
  if (!art) airborne.push(goal.animate({ opacity: [0, 0] }, FLIGHT_MS + delay));
}

function placed(ghost, x, y, width, height) {
  ghost.classList.add("st-board", "ghost");
  ghost.ariaHidden = "true";
  const [left, top] = [x, y].map((length) => `${length}px`);
  Object.assign(ghost.style, { left, top, width: `${width}px`, height: `${height}px` });
  return ghost;
}

function artAt({ x, y }, art, goal) {
  const side = ART_BOX * goal.closest("svg").getScreenCTM().a;
  const viewBox = [-ART_BOX / 2, -ART_BOX / 2, ART_BOX, ART_BOX].join(" ");
  return placed(
    drawing(`<svg viewBox="${viewBox}">${art}</svg>`),
    x - side / 2,
    y - side / 2,
    side,
    side,
  );
}

function copyOf(piece) {
  const [own, box] = [piece.getBBox(), piece.getBoundingClientRect()];
  const copy = shape("g", {}, ...piece.cloneNode(true).childNodes);
  for (const spot of copy.querySelectorAll(".spot")) spot.classList.remove("spot");
  const ghost = shape("svg", { viewBox: [own.x, own.y, own.width, own.height].join(" ") }, copy);
  return placed(ghost, box.x, box.y, box.width, box.height);
}
