// Dragging over the marked spots of a board, which does for each what a click would.

const kindOf = (id) => id.split("-")[0];

/** A stroke keeps to spots of the kind that it began on, and takes each once. */
export function followStrokes(area, onspot) {
  let stroke = null;
  const targetAt = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest(".spot.target")?.dataset.spot;

  area.addEventListener("pointerdown", (event) => {
    const first = event.button === 0 && targetAt(event);
    stroke = first ? [first] : null;
    // The board is drawn anew under the pointer, so the area must hear the rest.
    if (first) area.setPointerCapture(event.pointerId);
  });
  // Chromium ignores touch-action within a drawing, and would scroll in place of the stroke.
  const keepStill = (event) =>
    event.touches.length === 1 &&
    event.target.closest(".frame:not(.zoomed) .spot.target") &&
    event.preventDefault();
  area.addEventListener("touchstart", keepStill, { passive: false });
  area.addEventListener("pointermove", (event) => {
    const id = stroke && targetAt(event);
    if (!id || stroke.includes(id) || kindOf(id) !== kindOf(stroke[0])) return;
    // Until now it may have been the start of a scroll.
    if (stroke.length === 1) onspot(stroke[0]);
    stroke.push(id);
    onspot(id);
  });
  area.addEventListener("pointerup", () => {
    if (stroke?.length === 1) onspot(stroke[0]);
    stroke = null;
  });
  area.addEventListener("pointercancel", () => {
    stroke = null;
  });
}
