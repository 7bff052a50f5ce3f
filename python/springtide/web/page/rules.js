// The rules pane, the lessons of a guided game, and the names in the story that open their rules.

import { button, dialog, el, fill } from "./dom.js";
import { recall, remember } from "./settings.js";

const paragraphs = (text) => text.split("\n").map((words) => el("p", {}, words));
const article = ({ title, text }) => el("article", {}, el("h3", {}, title), paragraphs(text));
const placed = ({ section, title, text }) =>
  el("article", {}, el("h3", {}, title, el("small", {}, ` · ${section}`)), paragraphs(text));
const UNLINKED = ["The game", "Factions", "Decisions"];

export class Rules {
  /** The lesson on the decision in hand, while it is open. */
  lesson = el("section.lesson", { "aria-label": "Lesson", "aria-live": "polite" });
  #connection;
  #book;
  #names = null;
  #occasion = null;

  constructor(connection, book) {
    [this.#connection, this.#book] = [connection, book];
    const titles = book.entries
      .filter(({ section }) => !UNLINKED.includes(section))
      .map(({ title }) => title);
    const quoted = titles
      .toSorted((one, other) => other.length - one.length)
      .map((title) => title.replace(/[^\w\s]/g, "."));
    if (titles.length > 0) this.#names = new RegExp(`(?<!\\w)((?:${quoted.join("|")})s?)(?!\\w)`);
  }

  get isEmpty() {
    return this.#book.entries.length === 0;
  }

  /** The pane has a search of its own, so these links stay out of the way of the Tab key. */
  linked(text) {
    const link = (name) => {
      const onclick = (event) => {
        event.preventDefault();
        const isTitle = this.#book.entries.some(({ title }) => title === name);
        this.open(isTitle ? name : name.replace(/s$/, ""));
      };
      return el("span.term", { onclick }, name);
    };
    return this.#names
      ? text.split(this.#names).map((part, place) => (place % 2 ? link(part) : part))
      : text;
  }

  open(sought = "") {
    const search = el("input", {
      type: "search",
      placeholder: "Look up a rule, card or power",
      "aria-label": "Look up",
    });
    const found = el("div.entries");
    const show = () => fill(found, this.#sections(search.value.trim().toLowerCase()));
    search.value = sought;
    search.addEventListener("input", show);
    show();
    const box = dialog("Rules", search, found);
    box.classList.add("pane-of-rules");
    if (!sought && !matchMedia("(pointer: coarse)").matches) search.focus();
  }

  #sections(sought) {
    const { entries } = this.#book;
    const named = entries.filter(({ title }) => title.toLowerCase() === sought);
    const fits = ({ title, text }) => `${title} ${text}`.toLowerCase().includes(sought);
    if (sought) {
      const fitting = [...new Set([...named, ...entries.filter(fits)])];
      return fitting.length > 0 ? fitting.map(placed) : el("p", {}, "No rule has those words.");
    }
    return [...Map.groupBy(entries, ({ section }) => section)].map(([section, own], place) =>
      el("details", { open: place === 0 }, el("summary", {}, section), own.map(article)),
    );
  }

  /** Before the first move of a guided game. */
  welcome() {
    const { briefing, note } = this.#book;
    if (!this.#isNew("welcome")) return;
    const words = `${note} Each kind of decision is explained when it first comes up.`;
    const begin = button("Begin", () => box.close(), ".primary", { autofocus: true });
    const box = dialog(
      "How to play",
      el("div.entries", {}, briefing.map(article), el("p.notes", {}, words)),
      begin,
    );
  }

  /** In a guided game, each decision brings its next lesson. */
  teach(turn, occasion) {
    if (occasion === this.#occasion) return;
    this.#occasion = occasion;
    const isGuided = turn && this.#connection.snapshot.is_guided;
    const next = isGuided && turn.lessons.find(({ title }) => this.#isNew(title));
    this.#showLessons(next ? [next] : []);
  }

  explain({ lessons }) {
    this.#showLessons(this.lesson.firstChild ? [] : lessons);
  }

  #showLessons(lessons) {
    const close = button("×", () => fill(this.lesson), ".quiet", {
      "aria-label": "Close the lesson",
    });
    fill(this.lesson, lessons.length > 0 && [close, lessons.map(article)]);
  }

  /** It is not new when it is next asked about. */
  #isNew(title) {
    const name = `lessons/${this.#connection.id}`;
    const seen = recall(name, []);
    if (!seen.includes(title)) remember(name, [...seen, title]);
    return !seen.includes(title);
  }
}
