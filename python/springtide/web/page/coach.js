// The coach, who speaks before a blunder is played, so that taking it back shows no card or draw.

import { button, dialog, dropdown, el } from "./dom.js";
import { verdictCard } from "./lines.js";
import { recall, remember } from "./settings.js";

/** At a real table without secrets everyone's moves are entered, so the coach needs a seat. */
const needsSeat = (snapshot) => snapshot.is_real_table && snapshot.known_to === null;

export function coachChoice({ id, snapshot }) {
  if (needsSeat(snapshot)) {
    const choices = [[null, "Nobody"], ...snapshot.seats.map(({ name }, seat) => [seat, name])];
    const choose = (seat) => remember(`coach/${id}`, seat);
    return dropdown("Coached seat", choices, recall(`coach/${id}`, null), choose);
  }
  const onchange = (event) => remember("coach", event.target.checked);
  return el("input", { type: "checkbox", checked: recall("coach", false), onchange });
}

/** Whether the person, if they want a coach and the move is a blunder, takes it back. */
export async function isTakenBack(connection, stepper, move) {
  const { id, snapshot } = connection;
  const { turn } = snapshot;
  const isWanted = needsSeat(snapshot)
    ? recall(`coach/${id}`, null) === turn.actor
    : recall("coach", false);
  if (!isWanted || !turn.is_known || turn.offers.length < 2) return false;
  stepper.status.textContent = "The coach is thinking…";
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
