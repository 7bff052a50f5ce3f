// Keys that work anywhere on a screen, and the list of them that `?` shows.

import { dialog, el } from "./dom.js";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowDown: "↓", " ": "Space", Escape: "Esc" };

export class Keys {
  #bound = new Map();

  constructor(signal) {
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  bind(key, meaning, act) {
    this.#bound.set(key, { meaning, act });
  }

  showList() {
    const rows = [...this.#bound].map(([key, { meaning }]) => [
      el("dt", {}, el("kbd", {}, KEY_NAMES[key] ?? key)),
      el("dd", {}, meaning),
    ]);
    const marks = [
      ["target", "Dashed: you can click it"],
      ["chosen", "Solid: you have clicked it"],
      ["changed", "Dotted: it has just changed"],
    ].map(([mark, words]) => [el("dt", {}, el(`span.sample.${mark}`)), el("dd", {}, words)]);
    const tips = el("p", {}, "Point at, focus or hold anything on the board to have it explained.");
    dialog("Marks and keys", tips, el("dl", {}, marks), el("dl", {}, rows));
  }

  #press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    if (target.matches("select, input:not([type=range], [type=checkbox])")) return;
    if (key === " " && target.matches("button, input, summary")) return;
    const act = key === "?" ? () => this.showList() : this.#bound.get(key)?.act;
    // A key that has nothing to do just now answers false, and is left to the browser.
    if (act && act() !== false) event.preventDefault();
  }
}
