// The frame round a panel, which can be zoomed, and what a thumb can hit in it.

import { button, el } from "./dom.js";

const ZOOMS = [1, 1.6, 2.4];
const MOST_ZOOM = 4;
const THUMB_PX = 44;

export function frame() {
  const pane = el("div.pane");
  const next = () => ZOOMS.find((zoom) => zoom > zoomOf(pane)) ?? 1;
  const control = button("Zoom in", () => zoomTo(pane, next()), ".zoom");
  return el("div.frame", {}, pane, control);
}

const zoomOf = (pane) => Number(pane.style.getPropertyValue("--zoom") || 1);

function zoomTo(pane, zoom) {
  const middle = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
  pane.style.setProperty("--zoom", zoom);
  pane.parentElement.classList.toggle("zoomed", zoom > 1);
  pane.scrollLeft = middle * pane.scrollWidth - pane.clientWidth / 2;
  pane.nextElementSibling.textContent = zoom >= ZOOMS.at(-1) ? "Zoom out" : "Zoom in";
}

export function zoomOut({ firstChild: pane }) {
  if (zoomOf(pane) > 1) zoomTo(pane, 1);
}

function sizeOf(spot) {
  const { width, height } = (spot.querySelector(":scope > .halo") ?? spot).getBoundingClientRect();
  return Math.min(width, height);
}

/**
 * The marked spot that a touch means. A small one that stands alone takes any touch within a thumb's
 * width. Among small ones that are crowded, the touch zooms in and gives "zoomed".
 */
export function touched({ clientX, clientY }, hit) {
  if (hit && sizeOf(hit) >= THUMB_PX) return hit;
  const near = new Set(hit ? [hit] : []);
  for (const reach of [THUMB_PX / 4, THUMB_PX / 2]) {
    for (let turn = 0; turn < 8; turn++) {
      const way = (turn * Math.PI) / 4;
      const [x, y] = [clientX + reach * Math.cos(way), clientY + reach * Math.sin(way)];
      const spot = document.elementFromPoint(x, y)?.closest(".spot.target");
      if (spot && (hit || sizeOf(spot) < THUMB_PX)) near.add(spot);
    }
  }
  const [first] = near;
  if (near.size <= 1) return first;
  const pane = first.closest(".pane");
  const zoom = Math.min(MOST_ZOOM, (1.05 * zoomOf(pane) * THUMB_PX) / sizeOf(first));
  if (zoom <= zoomOf(pane)) return hit;
  zoomTo(pane, zoom);
  first.scrollIntoView({ block: "center", inline: "center" });
  return "zoomed";
}
