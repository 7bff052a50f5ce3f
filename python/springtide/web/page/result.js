// The end of a game: its score sheet, its turning point, and what to do next.

import { button, dialog, el } from "./dom.js";
import { personsName, requestFor, sitterFor } from "./seating.js";
import { heldSeats, sitDown } from "./seats.js";

function scoreSheet({ columns, rows, totals }) {
  const row = (label, cells, tag = "td") =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      cells.map((cell) => el(tag, {}, cell)),
    );
  const body = rows.map(([source, points]) =>
    row(
      source,
      points.map((one) => one || "–"),
    ),
  );
  return (
    rows.length > 0 &&
    el(
      "table.score-sheet",
      {},
      el("thead", {}, row("", columns, "th")),
      el("tbody", {}, body),
      el("tfoot", {}, row("Total", totals)),
    )
  );
}

export async function resultDialog({ connection, stepper, review }) {
  const result = await connection.send("result");
  const closing = (act) => (event) => {
    box.close();
    return event.detail > 1 || act();
  };
  const { turning } = result;
  const point = turning && [
    el("h3", {}, `The turning point: move ${turning.n + 1}`),
    el("p", {}, `${turning.lines.join(" ")} `, el("b", {}, turning.swing)),
    button(
      "Show me",
      closing(() => stepper.seekMove(turning.n)),
    ),
  ];
  const again = connection.snapshot.is_guided ? "Play a full game" : "Rematch";
  const actions = [
    button(
      again,
      closing(() => rematch(connection)),
      ".primary",
    ),
    button(
      "Review",
      closing(() => review.element.hidden && review.toggle()),
    ),
    el("a.button", { href: "#/", onclick: () => box.close() }, "Lobby"),
  ];
  const box = dialog(
    result.headline,
    scoreSheet(result),
    el("section.turning", {}, point || el("p.notes", {}, "No single turn swung the game.")),
    el("div.actions", {}, actions),
  );
}

/** Those who sat at this device do so again, and the others are sent new links. */
export async function rematch(connection) {
  const { seats, you, is_real_table, known_to } = connection.snapshot;
  const { here } = heldSeats(connection.id);
  const isAway = (seat) => !is_real_table && you !== null && seat !== you && !here.includes(seat);
  const sitters = seats.map((one, seat) =>
    one.is_person && isAway(seat) ? "away" : sitterFor(one),
  );
  const times = seats.map(({ player }) => Number(player.match(/^expert:time=([\d.]+)$/)?.[1]));
  const think = times.find((time) => time >= 0.05 && time <= 10) ?? 0.5;
  const request = {
    ...requestFor(sitters, seats.map(personsName)),
    think,
    is_real_table,
    known_to,
  };
  sitDown(await connection.send("rematch", request), sitters);
}
