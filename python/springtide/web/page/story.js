// The narration up to the step that is shown. Another player's turn is one line, which opens.

import { el } from "./dom.js";

const listed = (things) =>
  things.length > 1 ? `${things.slice(0, -1).join(", ")} and ${things.at(-1)}` : things.join("");

/** Runs of lines that belong to one turn, or to none. Each line has the index of its step. */
function runsOf(steps, index) {
  const runs = [];
  steps.slice(0, index + 1).forEach((step, place) => {
    for (const line of step.lines) {
      const turn = line.turn ?? null;
      const last = runs.at(-1);
      const goesOn = last?.turn === turn && (turn !== null || last.lines[0].step === place);
      if (!goesOn) runs.push({ turn, lines: [] });
      runs.at(-1).lines.push({ ...line, step: place, seat: step.seat, source: line });
    }
  });
  return runs;
}

/** Such as "Anna goes to Betuwe, pumps twice and builds a dike." Of several moves, the last is told. */
function summary(name, lines) {
  const gists = lines.map((line) => line.gist).filter(Boolean);
  const isPassing = (gist, place) =>
    [gist, gists[place + 1]].every((one) => one?.startsWith("goes to "));
  const kept = gists.filter(
    (gist, place) => !isPassing(gist, place) || gist.startsWith("goes to the "),
  );
  const repeats = [];
  for (const gist of kept) {
    if (repeats.at(-1)?.gist === gist) repeats.at(-1).times++;
    else repeats.push({ gist, times: 1 });
  }
  const verb = (gist = "") => gist.match(/^(uses|plays|builds|recruits) /)?.[0] ?? "";
  const told = repeats.map(({ gist, times }, place) => {
    const shared = verb(gist) === verb(repeats[place - 1]?.gist) ? verb(gist) : "";
    return gist.slice(shared.length) + (["", "", " twice"][times] ?? ` ${times} times`);
  });
  return told.length > 0 ? `${name} ${listed(told)}.` : null;
}

export class Story {
  element = el("ol.story", { "aria-label": "What has happened", tabindex: 0 });
  /** The seat whose turns are told in full. */
  you = null;
  /** Gives the parts of a sentence, in which names may be links. */
  linked = (text) => text;
  #runs = [];
  #seats;
  #onchoice;

  constructor(seats, onchoice) {
    [this.#seats, this.#onchoice] = [seats, onchoice];
    new ResizeObserver(() => (this.element.scrollTop = this.element.scrollHeight)).observe(
      this.element,
    );
  }

  /** With `opensLast`, the turn that is being stepped through is shown in full. */
  show(steps, index, opensLast) {
    const [runs, list] = [runsOf(steps, index), this.element];
    const isSame = (one, other) =>
      one.lines.length === other?.lines.length &&
      one.lines.at(-1).source === other.lines.at(-1).source;
    const changed = this.#runs.findIndex((run, place) => !isSame(run, runs[place]));
    const kept = Math.max(0, Math.min(changed < 0 ? this.#runs.length : changed, runs.length) - 1);
    const wasOpened = !opensLast && list.children[kept]?.firstChild.open;
    while (list.children.length > kept) list.lastChild.remove();
    for (const run of runs.slice(kept)) {
      const isOpen = opensLast ? run === runs.at(-1) : run === runs[kept] && wasOpened;
      list.append(this.#entry(run, Boolean(isOpen)));
    }
    this.#runs = runs;
    list.scrollTop = list.scrollHeight;
  }

  /** What has happened since this seat's last turn, in brief. */
  get news() {
    const isOwn = ({ turn, lines }) =>
      turn === this.you && turn !== null && lines.some(({ seat }) => seat === turn);
    const own = this.#runs.findLastIndex(isOwn);
    const runs =
      own < this.#runs.length - 1 && own >= 0 ? this.#runs.slice(own + 1) : this.#runs.slice(-1);
    const brief = (run) =>
      this.#summary(run) ??
      run.lines.filter((line) => !line.is_heading).map(({ text }) => text.trim());
    return runs.flatMap(brief).join(" ");
  }

  #summary({ turn, lines }) {
    const isBrief = turn !== null && turn !== this.you && lines.length > 1;
    return isBrief ? summary(this.#seats[turn].name, lines) : null;
  }

  #entry(run, open) {
    const lines = run.lines.map(({ text, is_heading, step }) => {
      const onclick = (event) => event.target.closest(".term") || this.#onchoice(step);
      return el(is_heading ? "h3" : "p", { onclick }, this.linked(text.trim()));
    });
    const brief = this.#summary(run);
    return el(
      "li",
      {},
      brief ? el("details", { open }, el("summary", {}, this.linked(brief)), lines) : lines,
    );
  }
}
