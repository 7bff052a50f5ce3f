// What this browser remembers. If it refuses to store anything, that lasts until the page closes.

const unstored = new Map();

export function recall(name, otherwise) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(`springtide/${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`springtide/${name}`, JSON.stringify(value));
  } catch {
    unstored.set(name, value);
  }
}
