// The bar at the top of every screen, with the choice of light or dark.

import { button, el } from "./dom.js";
import { recall, remember } from "./settings.js";

export function masthead(...content) {
  const root = document.documentElement;
  const chosen = recall("theme", null);
  if (chosen) root.dataset.theme = chosen;

  function switchTheme() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
    root.dataset.theme = other;
    remember("theme", other === usual ? null : other);
  }

  const label = "Light or dark";
  const theme = button("◐", switchTheme, ".quiet", { "aria-label": label, title: label });
  return el("header.masthead", {}, content, theme);
}
