// Light or dark: the system's choice, until the reader makes another.

import { html } from "./dom.js";

const THEME_KEY = "proftool-theme";

/**
 * A sandboxed page has no storage, and then the choice lasts until it is closed.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function themeButton() {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  function onclick() {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : system.matches;
    style.colorScheme = isDark === system.matches ? (isDark ? "light" : "dark") : "";
    withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
  }
  withStorage((storage) => (style.colorScheme = storage.getItem(THEME_KEY) ?? ""));
  const label = "Switch between light and dark";
  return html("button", { id: "theme", title: label, "aria-label": label, onclick });
}
