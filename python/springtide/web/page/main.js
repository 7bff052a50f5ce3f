// Shows the screen that the address names: the lobby, the editor, `#/GAME`, or `#/GAME/KEY` for a seat.

import { Refusal } from "./api.js";
import { el, fill, toast } from "./dom.js";
import { EDITOR, editorScreen } from "./editor.js";
import { lobby } from "./lobby.js";
import { masthead } from "./masthead.js";
import { gameScreen } from "./game_screen.js";

let leaving = new AbortController();
let shown;

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  // A link that was pasted from a message may have brought a full stop or a bracket along.
  const [, id, key] = location.hash.match(/^#\/(\w+)(?:\/(\w+))?/) ?? [];
  let screen;
  try {
    if (location.hash === EDITOR) screen = await editorScreen(signal);
    else screen = await (id ? gameScreen(id, key, signal) : lobby(signal));
  } catch (error) {
    screen = apology(error);
  }
  if (signal.aborted) return;
  fill(document.body, screen);
  if ((id ?? location.hash) !== shown) scrollTo(0, 0);
  shown = id ?? location.hash;
}

function apology(error) {
  const back = el("a.button.primary", { href: "./" }, "To the lobby");
  return [
    masthead(el("a.brand", { href: "./" }, "Springtide"), el("span.gap")),
    el(
      "main.notice",
      {},
      el("h1", {}, "That cannot be shown"),
      el("p", { role: "alert" }, error.message),
      back,
    ),
  ];
}

// Whatever a click was meant to do and could not is told here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason.name !== "AbortError") toast(event.reason.message);
  if (event.reason.name === "AbortError" || event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("hashchange", route);
route();
