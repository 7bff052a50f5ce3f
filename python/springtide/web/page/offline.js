// The script of a replay file, which carries its whole game.

import { el } from "./dom.js";
import { masthead } from "./masthead.js";
import { ReviewPanel, bindReviewKeys } from "./review_panel.js";
import { Stepper } from "./stepper.js";

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const game = await unpack(document.getElementById("game").textContent);

async function unfold(n) {
  const position = game.positions[n];
  const markup = (panel) => game.panels[panel].map((piece) => game.pieces[piece]).join("");
  return { ...position, panels: position.panels.map(markup) };
}

const stepper = new Stepper(game.seats, unfold);
stepper.steps = game.steps;
if (game.review) {
  const panel = new ReviewPanel(game.review, stepper);
  stepper.extras.append(el("section.review", { "aria-label": "Review" }, panel.parts));
  stepper.onshow = () => panel.show();
  bindReviewKeys(stepper.keys, () => panel);
}
const view = game.viewer === null ? "" : `, as ${game.seats[game.viewer].name} saw it`;
const heading = [el("span.brand", {}, "Springtide"), el("h1", {}, game.title + view)];
document.body.append(masthead(...heading, ...stepper.tools()), stepper.element);
await stepper.go(0);
