// The choice of light or dark, which the browser remembers if it lets the page store anything.
import { choice } from "./widgets.js";

const THEME_KEY = "framegate-theme";
const COLOUR_SCHEMES = { auto: "", light: "light", dark: "dark" };

/** @param {(storage: Storage) => unknown} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function themeChoice() {
  const themes = Object.entries(COLOUR_SCHEMES);
  const element = choice(
    "Theme",
    themes.map(([name, scheme]) => [
      name,
      () => {
        document.documentElement.style.colorScheme = scheme;
        withStorage((storage) => storage.setItem(THEME_KEY, name));
      },
    ]),
  );
  const stored = withStorage((storage) => storage.getItem(THEME_KEY));
  element.querySelectorAll("button")[themes.findIndex(([name]) => name === stored)]?.click();
  return element;
}
