// The seat links that this browser has made or opened.

import { recall, remember } from "./settings.js";

/** `keys` by seat; `here` lists the seats of the people who share this device. */
export function heldSeats(id) {
  return recall(`seats/${id}`, { keys: {}, here: [] });
}

/** A link that was opened, as against one that was made here. */
export function holdSeat(id, seat, key) {
  const { keys, here } = heldSeats(id);
  if (!(seat in keys)) remember(`seats/${id}`, { keys: { ...keys, [seat]: key }, here, own: seat });
}

export function address(id, key) {
  return key ? `#/${id}/${key}` : `#/${id}`;
}

/** Where this browser opens a game: at its own seat, if it has one. */
export function ownAddress(id) {
  const { keys, here, own } = heldSeats(id);
  return address(id, keys[here[0] ?? own]);
}

/** Go to a table that has just been opened for these sitters. With `analyses`, to analyse it. */
export function sitDown({ id, keys }, sitters, analyses = false) {
  const here = Object.keys(keys)
    .map(Number)
    .filter((seat) => sitters[seat] !== "away");
  remember(`seats/${id}`, { keys, here, invites: sitters.includes("away"), analyses });
  location.hash = ownAddress(id);
}
