// The table's dialogs: seat links, playing on from a position, and the game's other settings.

import { ROOT } from "./api.js";
import { coachChoice } from "./coach.js";
import { button, dialog, el, toast } from "./dom.js";
import { openEditor } from "./editor.js";
import { paceChoice } from "./pace.js";
import { Seating, personsName, sitterFor } from "./seating.js";
import { address, heldSeats, sitDown } from "./seats.js";
import { remember } from "./settings.js";

export function linksDialog({ id, snapshot }) {
  const { keys, here } = heldSeats(id);
  const rows = Object.entries(keys).map(([seat, key]) => {
    const value = ROOT + address(id, key);
    const name = snapshot.seats[seat].name + (here.includes(Number(seat)) ? " (here)" : "");
    const link = el("input", {
      readonly: true,
      value,
      "aria-label": `Link of ${name}`,
      onfocus: () => link.select(),
    });
    async function copy() {
      link.select();
      // Browsers keep the clipboard from a page that another machine serves without TLS.
      await navigator.clipboard?.writeText(value);
      toast(navigator.clipboard ? "Copied." : "The link is selected: copy it now.");
    }
    return el("div.link", {}, el("b", {}, name), link, button("Copy", copy));
  });
  const isPrivate = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const reach =
    "These links work only on this computer. For others, serve with --host 0.0.0.0, and open " +
    "this page by the computer's name or address on your network.";
  const words =
    "Send each person their own link. Whoever has it plays that seat and sees its cards.";
  dialog("Seat links", el("p", {}, words), rows, isPrivate && el("p.notes", {}, reach));
}

export function playOnDialog(connection, n) {
  const { seats, has_secrets, known_to } = connection.snapshot;
  const sitters = seats.map(sitterFor);
  if (!sitters.includes("here")) sitters[connection.snapshot.viewer ?? 0] = "here";
  const seating = new Seating(
    sitters,
    seats.map((seat) => personsName(seat) || undefined),
  );
  seating.show(
    seats.map((seat) => seat.name),
    connection.snapshot,
  );
  async function begin(event) {
    if (event.detail > 1) return;
    sitDown(await connection.send("play-on", { moves: n, ...seating.request }), seating.sitters);
  }
  const cards =
    known_to === null
      ? " Cards that are already dealt stay, and can be seen in this one."
      : ` On the screen, the cards that ${seats[known_to].name} has not seen are dealt afresh.`;
  const known = has_secrets ? cards : "";
  const words = `A new game goes on from move ${n}, with fresh draws.${known}`;
  dialog(
    "Play on from here",
    el("p", {}, words),
    seating.element,
    button("Play on", begin, ".primary"),
  );
}

/** Play on with one move made at once, by a person in the seat that is to act. */
export async function playOnWith(connection, n, seat, move) {
  const { seats, known_to } = connection.snapshot;
  const other = (one) => (known_to === null ? sitterFor(one) : "expert");
  const seating = new Seating(seats.map((one, number) => (number === seat ? "here" : other(one))));
  seating.show(
    seats.map(({ name }) => name),
    connection.snapshot,
  );
  sitDown(
    await connection.send("play-on", { moves: n, move, ...seating.request }),
    seating.sitters,
  );
}

/** `here` names the position that is shown. */
export function gameDialog(connection, play, here) {
  const { id, snapshot } = connection;
  const row = (words, control) => el("label", {}, el("span", {}, words), control);
  function setStops(event) {
    connection.stops = event.target.checked;
    remember(`stops/${connection.key}`, connection.stops);
    connection.interrupt();
  }
  const isPlaying = snapshot.is_live && snapshot.you !== null;
  const stops = el("input", { type: "checkbox", checked: connection.stops, onchange: setStops });
  const settings = [
    snapshot.is_live && !snapshot.is_real_table && row("Pace of the narration", paceChoice()),
    isPlaying && row("Coach: warn me before a blunder", coachChoice(connection)),
    snapshot.can_stop && row("Stop me at every chance to interrupt", stops),
  ];
  const closing = (act) => () => {
    box.close();
    return act();
  };
  const mayEnd = isPlaying || (snapshot.is_live && connection.isBotsOnly);
  const end = () =>
    confirm("End this game for good, and open its log to everyone?") && play.propose("end");
  const setUp = () => openEditor({ source: id, ...here }, connection.key);
  const isSealed = snapshot.is_sealed && snapshot.known_to === null;
  async function download() {
    const response = await fetch(`${ROOT}api/games/${id}/log`, {
      headers: { "seat-key": connection.key },
    });
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: `${snapshot.game}-${id.slice(0, 8)}.jsonl` }).click();
  }
  const actions = [
    isPlaying &&
      button(
        "Seat links",
        closing(() => linksDialog(connection)),
      ),
    snapshot.can_set_up && button("Set up from here", closing(setUp)),
    !snapshot.is_sealed &&
      el("a.button", { href: `api/games/${id}/log`, download: true }, "Download the log"),
    snapshot.is_sealed && !isSealed && button("Download the log", download),
    mayEnd && button("End the game", closing(end)),
  ];
  const sealed = "The log, the review and the other seats' views open when the game is over.";
  const box = dialog(
    "This game",
    el("div.fields", {}, settings),
    el("div.actions", {}, actions),
    isSealed && el("p.notes", {}, sealed),
  );
}
