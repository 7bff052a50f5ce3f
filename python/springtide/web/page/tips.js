// The note that explains a spot while it is pointed at, focused or touched.

import { el, fill, placeBy } from "./dom.js";

const POINTING_MS = 250;

export function explainSpots(area, signal) {
  const tip = el("div.tip", { role: "tooltip", hidden: true });
  let timer;

  function hide() {
    clearTimeout(timer);
    tip.hidden = true;
  }

  function show(event, delay) {
    hide();
    const spot = event.target.closest(".spot");
    if (!spot?.dataset.tip) return;
    timer = setTimeout(() => {
      if (!spot.isConnected || document.querySelector(".menu")) return;
      const does = spot.dataset.does && el("b", {}, `${spot.dataset.does}\n`);
      fill(tip, does || null, spot.dataset.tip);
      tip.hidden = false;
      placeBy(tip, spot.getBoundingClientRect());
    }, delay);
  }

  /** Add why the spot cannot be clicked. */
  function refuse(spot, reason) {
    hide();
    fill(tip, el("b", { role: "alert" }, reason), "\n", spot.dataset.tip).hidden = false;
    placeBy(tip, spot.getBoundingClientRect());
  }

  area.addEventListener("pointerover", (event) => show(event, POINTING_MS));
  // A finger leaves as soon as it lifts, so its tip stays until the next touch.
  area.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  area.addEventListener(
    "focusin",
    (event) => event.target.matches(":focus-visible") && show(event, 0),
  );
  area.addEventListener("focusout", hide);
  addEventListener("pointerdown", (event) => area.contains(event.target) || hide(), { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && hide(), { signal });
  addEventListener("wheel", hide, { signal, passive: true });
  addEventListener("touchmove", hide, { signal, passive: true });
  return { element: tip, hide, refuse };
}
