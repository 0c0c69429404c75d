/**
 * The element with this id, which must exist.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

/** @param {string} color a CSS colour */
export function swatch(color) {
  const created = element("span", "swatch");
  created.style.background = color;
  return created;
}

/** @param {{label: string, color: string}[]} entries */
export function showLegend(entries) {
  byId("legend").append(...entries.map(({ label, color }) => element("li", "", swatch(color), label)));
}

/** @param {Record<string, string>} facts values by their captions */
export function factList(facts) {
  const rows = Object.entries(facts).flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  return element("dl", "facts", ...rows);
}

/**
 * Groups thousands the same way in every locale.
 * @param {number} integer
 */
export function formatInteger(integer) {
  return String(integer).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Loads every weight that base.css imports, so that text shown later never swaps its font. */
export function loadFonts() {
  return Promise.all([400, 600].map((weight) => document.fonts.load(`${weight} 1em Inter`)));
}
