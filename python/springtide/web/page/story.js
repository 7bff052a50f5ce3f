// The narration: every step up to the one that is shown.

import { el } from "./dom.js";

export class Story {
  element = el("ol.story", { "aria-label": "What has happened", tabindex: 0 });
  #told = [];
  #onchoice;

  constructor(onchoice) {
    this.#onchoice = onchoice;
    new ResizeObserver(() => (this.element.scrollTop = this.element.scrollHeight)).observe(
      this.element,
    );
  }

  show(steps, index) {
    const list = this.element;
    while (this.#told.length > index + 1 || this.#isOutdated(steps)) {
      this.#told.pop();
      list.lastChild.remove();
    }
    for (let next = this.#told.length; next <= index; next++) {
      this.#told.push(steps[next]);
      list.append(this.#entry(steps[next], next));
    }
    list.scrollTop = list.scrollHeight;
  }

  #isOutdated(steps) {
    return this.#told.length > 0 && this.#told.at(-1) !== steps[this.#told.length - 1];
  }

  #entry(step, index) {
    const lines = step.lines.map((line) => el(line.is_heading ? "h3" : "p", {}, line.text.trim()));
    return el("li", { hidden: lines.length === 0, onclick: () => this.#onchoice(index) }, lines);
  }
}
