// The offer to undo a move that was made by touch, in case the thumb slipped.

import { button, el } from "./dom.js";

const OFFER_MS = 6000;

export function offerUndo(words, undo) {
  document.querySelector(".undo")?.remove();
  const take = () => {
    bar.remove();
    return undo();
  };
  const bar = el("div.undo", {}, el("span", {}, words), button("Undo", take));
  document.body.append(bar);
  setTimeout(() => bar.remove(), OFFER_MS);
}
