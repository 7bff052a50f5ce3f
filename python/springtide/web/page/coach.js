// The coach, who speaks before a blunder is played, so that taking it back shows no card or draw.

import { button, dialog, el } from "./dom.js";
import { verdictCard } from "./lines.js";
import { recall, remember } from "./settings.js";

export function coachChoice() {
  const onchange = (event) => remember("coach", event.target.checked);
  return el("input", { type: "checkbox", checked: recall("coach", false), onchange });
}

/** Whether the person, if they want a coach and the move is a blunder, takes it back. */
export async function isTakenBack(connection, stepper, move) {
  const { turn } = connection.snapshot;
  if (!recall("coach", false) || !turn.is_known || turn.offers.length < 2) return false;
  const { verdict } = await connection.send("verdicts", { moves: stepper.position.n, move });
  if (verdict?.verdict !== "blunder") return false;
  const box = dialog(
    "The coach",
    el("div.verdict", {}, verdictCard(verdict, stepper.board)),
    el(
      "div.actions",
      {},
      button("Take it back", () => box.close(), ".primary"),
      button("Play it anyway", () => box.close("play")),
    ),
  );
  await new Promise((closed) => box.addEventListener("close", closed));
  return box.returnValue !== "play";
}
