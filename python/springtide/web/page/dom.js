// Making elements. Text always goes in as text; only the server's drawings are read as markup.

/** An element. A property such as `onclick` is a listener, and false or null leaves one out. */
export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replace an element's children, passing over those that are false or null. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, look = "", properties = {}) {
  return el(`button${look}`, { type: "button", onclick, ...properties }, label);
}

/** A drop-down list of [value, label] pairs. Values may be of any type that JSON has. */
export function dropdown(name, choices, chosen, onchoice) {
  const same = (value) => JSON.stringify(value) === JSON.stringify(chosen);
  const options = choices.map(([value, label]) => el("option", { selected: same(value) }, label));
  const onchange = (event) => onchoice(choices[event.target.selectedIndex][0]);
  return el("select", { "aria-label": name, onchange }, options);
}

/** An element of SVG. */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function drawing(svg) {
  const template = document.createElement("template");
  template.innerHTML = svg;
  return template.content.firstElementChild;
}

/** A modal dialog, which is removed when it closes. */
export function dialog(title, ...content) {
  const box = el("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = button("×", () => box.close(), ".quiet", { "aria-label": "Close" });
  document.body.append(fill(box, el("header", {}, el("h2", {}, title), close), content));
  box.showModal();
  return box;
}

/** Put a floating element by a box on the screen, and keep all of it in sight. */
export function placeBy(floating, box) {
  const { offsetWidth: width, offsetHeight: height } = floating;
  const within = (wanted, room) => `${Math.max(8, Math.min(wanted, room - 8))}px`;
  const fitsBelow = box.bottom + height + 16 < innerHeight;
  floating.style.left = within((box.left + box.right - width) / 2, innerWidth - width);
  floating.style.top = within(
    fitsBelow ? box.bottom + 8 : box.top - height - 8,
    innerHeight - height,
  );
}

export function toast(words) {
  document.querySelector(".toast")?.remove();
  const note = el("div.toast", { role: "alert", onclick: () => note.remove() }, words);
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 3000 + 50 * words.length);
}

/** Children that stay the same are left in place, so that none loses the focus or a click. */
export function replaceIfOther(parent, wanted) {
  const children = wanted.filter(Boolean);
  const isSame = (child, i) =>
    child === parent.children[i] || child.isEqualNode(parent.children[i] ?? null);
  if (children.length !== parent.children.length || !children.every(isSame)) fill(parent, children);
}

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const percent = (share) => `${Math.round(100 * share)}%`;
