// The list of saved games, and uploading a log.

import { call } from "./api.js";
import { button, el, fill } from "./dom.js";
import { address, heldSeats, ownAddress } from "./seats.js";
import { playerName } from "./stepper.js";

export async function savedGames(signal) {
  const list = el("ul.saved");
  const more = button("Show more", () => addPage());

  let away = false;
  const shelf = button("Show those put away", async () => {
    away = !away;
    shelf.textContent = away ? "Show the others" : "Show those put away";
    fill(list);
    await addPage();
  });

  async function addPage() {
    const page = await call(`games?skip=${list.children.length}&away=${away}`, { signal });
    list.append(...page.games.map((game) => withShelving(row(game), game)));
    more.hidden = !page.has_more;
  }

  async function upload() {
    const [body] = chooser.files;
    if (!body) return;
    try {
      location.hash = address((await call("uploads", { body })).id);
    } finally {
      chooser.value = "";
    }
  }

  const chooser = el("input", { type: "file", hidden: true, onchange: upload });
  await addPage();
  const heading = el(
    "header",
    {},
    el("h2", {}, "Saved games"),
    button("Upload a log", () => chooser.click()),
  );
  const none =
    list.children.length === 0 && el("p.notes", {}, "Every game is saved here as it is played.");
  return el("section.card", {}, heading, chooser, none, list, el("div.actions", {}, more, shelf));
}

/** A game that is put away leaves the list, and its log stays as it is. */
function withShelving(item, { id, is_away }) {
  async function shelve() {
    await call(`games/${id}/shelf`, { body: { is_away: !is_away } });
    item.remove();
  }
  item.append(button(is_away ? "Bring back" : "Put away", shelve, ".shelve"));
  return item;
}

function row(game) {
  const when = new Date(game.changed * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const entry = (title, details, ...links) =>
    el(
      "li",
      {},
      el(
        "span",
        {},
        el("b", {}, title),
        details.map((words) => el("small", {}, words)),
      ),
      links,
    );
  if (game.is_damaged)
    return entry(game.name, ["It cannot be read. `springtide verify` says why.", when]);

  const standing =
    game.outcome ?? `${game.is_live ? "In play" : "Unfinished"} after ${game.moves} moves.`;
  const details = [
    `${game.players.map(playerName).join(", ")} · ${standing}`,
    `${when} · ${game.name}`,
  ];
  const href = ownAddress(game.id);
  const isSeated = href !== address(game.id);
  if (game.is_sealed && !isSeated) {
    return entry(
      game.title,
      details,
      el("small", {}, game.is_live ? "By seat link only" : "Has secrets"),
    );
  }
  // Of the people who share this device, any may be holding it, and must not see another's cards.
  const { keys, here } = heldSeats(game.id);
  if (game.is_sealed && here.length > 1) {
    const link = (seat) =>
      el(
        "a.button.primary",
        { href: address(game.id, keys[seat]) },
        `Continue as ${game.seats[seat]}`,
      );
    return entry(game.title, details, el("div.sitters", {}, here.map(link)));
  }
  const verb = game.is_live ? (isSeated ? "Continue" : "Watch") : "Replay";
  return entry(
    game.title,
    details,
    el(`a.button${verb === "Continue" ? ".primary" : ""}`, { href }, verb),
  );
}
