import { element } from "./ui.js";

/** @param {string} title @param {string} note @param {...Node} children */
export function card(title, note, ...children) {
  return element("div", "card", element("h2", "", title), element("p", "muted", note), ...children);
}

/** @param {string[]} headings @param {(string | number)[][]} rows */
export function table(headings, rows) {
  /** @param {"th" | "td"} tag @param {(string | number)[]} cells */
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", String(cell))));
  const body = element("tbody", "", ...rows.map((cells) => row("td", cells)));
  return element("table", "", element("thead", "", row("th", headings)), body);
}
