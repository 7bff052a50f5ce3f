// The first screen: a new game, and the saved ones.

import { call } from "./api.js";
import { button, capital, drawing, dropdown, el, fill } from "./dom.js";
import { openEditor } from "./editor.js";
import { masthead } from "./masthead.js";
import { Record } from "./record.js";
import { Seating } from "./seating.js";
import { sitDown } from "./seats.js";
import { recall, remember } from "./settings.js";
import { savedGames } from "./saved_games.js";

const worded = (value) =>
  Array.isArray(value) ? value.map(worded).join(", ") : capital(String(value).replaceAll("_", " "));

export async function lobby(signal) {
  const boxes = await call("boxes", { signal });
  const setup = new Setup(signal);
  const first = boxes.find((box) => box.id === recall("game", "")) ?? boxes[0];
  const [saved] = await Promise.all([savedGames(signal), setup.choose(first)]);
  const covers = boxes.map((box) =>
    el(
      "label.box",
      {},
      el("input", {
        type: "radio",
        name: "game",
        checked: box === first,
        onchange: () => setup.choose(box),
      }),
      el("span.cover", { inert: true }, drawing(box.cover)),
      el("b", {}, box.name),
      el("small", {}, box.summary),
    ),
  );
  const games = el("div.boxes", { role: "radiogroup", "aria-label": "Game" }, covers);
  document.title = "Springtide";
  return [
    masthead(el("h1.brand", {}, "Springtide"), el("span.gap")),
    el(
      "main.lobby",
      {},
      el("h2", {}, "Choose a game"),
      games,
      el("div.halves", {}, setup.element, el("div.stack", {}, setup.record.element, saved)),
    ),
  ];
}

class Setup {
  #box;
  #options = {};
  #signal;
  #asked = 0;
  #seating = new Seating(["here"]);
  #heading = el("h2");
  #fields = el("div.fields");
  #notes = el("p.notes");
  #start = button("Start the game", () => this.#begin(), ".primary");
  #learn = button(
    "Learn to play",
    () => this.#playWith(this.#isTogether ? "expert" : "beginner", true),
    ".primary",
  );
  #isTogether = false;
  #setUp = button("Set up a position", () =>
    openEditor({ game: this.#box.id, options: this.#options }),
  );

  constructor(signal) {
    this.#signal = signal;
    this.record = new Record(signal, (level) => this.#playWith(level));
    this.#seating.onname = () => this.record.show(this.#box);
    const seats = [el("h3", {}, "Who sits where"), this.#seating.element];
    this.element = el(
      "section.card",
      {},
      el("header", {}, this.#heading, this.#learn),
      this.#fields,
      seats,
      this.#start,
      this.#setUp,
      this.#notes,
    );
  }

  async choose(box) {
    remember("game", box.id);
    await this.#ask(box, {});
    this.record.show(box);
  }

  /** The server says which options are left to choose, and what the seats are called. */
  async #ask(box, options) {
    const asked = ++this.#asked;
    this.#start.disabled = this.#setUp.disabled = true;
    try {
      const form = await call("form", { body: { game: box.id, options }, signal: this.#signal });
      if (asked !== this.#asked) return;
      [this.#box, this.#options] = [box, options];
      const focused = document.activeElement.getAttribute("aria-label");
      this.#heading.textContent = box.name;
      this.#notes.textContent = `${box.credit}. ${box.caveat}`;
      fill(
        this.#fields,
        form.fields.map((field) => this.#field(field)),
      );
      this.#seating.show(form.seats, form);
      this.#setUp.hidden = !form.can_set_up;
      this.#learn.hidden = !form.can_guide;
      this.#isTogether = form.is_together;
      if (focused) this.#fields.querySelector(`[aria-label="${CSS.escape(focused)}"]`)?.focus();
    } finally {
      this.#start.disabled = this.#setUp.disabled = asked !== this.#asked;
    }
  }

  #set(name, value) {
    // A list, such as each seat's faction, may no longer fit once a plain option changes.
    const isKept = ([, other]) => Array.isArray(value) || !Array.isArray(other);
    const kept = Object.fromEntries(Object.entries(this.#options).filter(isKept));
    return this.#ask(this.#box, { ...kept, [name]: value });
  }

  #field({ name, kind, value, choices }) {
    const label = worded(name);
    const set = (chosen) => this.#set(name, chosen);
    let control;
    if (kind === "flag") {
      const onchange = (event) => set(event.target.checked);
      control = el("input", { type: "checkbox", checked: value, "aria-label": label, onchange });
    } else if (kind === "one") {
      control = dropdown(
        label,
        choices.map((choice) => [choice, worded(choice)]),
        value,
        set,
      );
    } else {
      const present = value.length > 0 ? [[value, worded(value)]] : [];
      const longer = choices.map((one) => [
        [...value, one],
        `${value.length ? "… and " : ""}${worded(one)}`,
      ]);
      control = dropdown(label, [[[], "Drawn at random"], ...present, ...longer], value, set);
    }
    return el("label", {}, el("span", {}, label), control);
  }

  #playWith(level, is_guided = false) {
    if (this.#start.disabled) return;
    this.#seating.oppose(level);
    return this.#begin(is_guided);
  }

  async #begin(is_guided = false) {
    this.#start.disabled = true;
    try {
      const body = {
        game: this.#box.id,
        options: this.#options,
        is_guided,
        ...this.#seating.request,
      };
      sitDown(await call("games", { body }), this.#seating.sitters);
    } catch (error) {
      this.#start.disabled = false;
      throw error;
    }
  }
}
