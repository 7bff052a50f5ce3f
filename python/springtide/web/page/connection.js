// One game as the server tells it to this page, kept up to date.

import { call, pause } from "./api.js";

const KEPT_POSITIONS = 60;
const RETRY_MS = 1500;
const HIDDEN_MS = 4000;

export class Connection {
  /** The server's last word on the game, and all of its steps. */
  snapshot = null;
  steps = [];
  view = "own";
  stops = false;
  /** Why the last attempt to hear from the server failed, if it did. */
  trouble = null;
  #toldView = null;
  #positions = new Map();
  #asking = new AbortController();

  constructor(id, key, signal) {
    Object.assign(this, { id, key, signal });
    signal.addEventListener("abort", () => this.#asking.abort());
    document.addEventListener("visibilitychange", () => this.#asking.abort(), { signal });
  }

  get isBotsOnly() {
    return !this.snapshot.is_real_table && !this.snapshot.seats.some((seat) => seat.is_person);
  }

  send(path, body, key = this.key) {
    return call(`games/${this.id}/${path}`, { body, key, signal: this.signal });
  }

  position(n) {
    const name = `positions/${n}?view=${this.view}`;
    const found = this.#positions.get(name) ?? this.send(name);
    found.catch(() => this.#positions.delete(name));
    this.#positions.delete(name);
    this.#positions.set(name, found);
    if (this.#positions.size > KEPT_POSITIONS)
      this.#positions.delete(this.#positions.keys().next().value);
    return found;
  }

  /** Hear from the server. With `waits`, it answers only once something has changed. */
  async refresh({ waits = false } = {}) {
    this.signal.throwIfAborted();
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const { view, stops } = this;
    const query = new URLSearchParams({ view, stops });
    if (view === this.#toldView) query.set("since", this.snapshot.at);
    if (waits) query.set("wait", this.snapshot.version);
    const snapshot = await call(`games/${this.id}?${query}`, { key: this.key, signal });
    if (snapshot.follows_on) {
      this.steps.push(...snapshot.steps);
    } else {
      this.steps = snapshot.steps;
      this.#positions.clear();
    }
    [this.snapshot, this.#toldView] = [snapshot, view];
  }

  /** Ask again at once, as after a change of view or of `stops`. */
  interrupt() {
    this.#asking.abort();
  }

  /** Call `onnews` after each answer while the game is live, through restarts of the server too. */
  async listen(onnews) {
    let waits = true;
    while (this.snapshot.is_live) {
      // A browser has few connections to one server, so a hidden tab does not hold one.
      if (document.hidden) await this.#whileHidden();
      try {
        await this.refresh({ waits: waits && !document.hidden });
        [waits, this.trouble] = [true, null];
      } catch (error) {
        this.signal.throwIfAborted();
        waits = false;
        if (error.name === "AbortError") continue;
        this.trouble = error.message;
      }
      onnews();
      if (this.trouble) await pause(RETRY_MS, this.signal);
    }
  }

  /** Bots alone play on only while a page asks, so a hidden tab does not ask about them. */
  async #whileHidden() {
    const longest = this.isBotsOnly ? Infinity : HIDDEN_MS;
    for (let waited = 0; document.hidden && waited < longest; waited += 250) {
      await pause(250, this.signal);
    }
  }
}
