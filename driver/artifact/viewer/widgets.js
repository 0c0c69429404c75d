// The controls and containers that the sections share.
/** @import { Attributes, Child } from "./report.js" */
import { append, el } from "./dom.js";

/** @param {Child} label @param {() => void} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {[Child, () => void][]} options the first is pressed to begin with, but its action is not run
 */
export function choice(label, options) {
  const buttons = options.map(([text, action], index) =>
    button(text, () => {
      press(group, index);
      action();
    }),
  );
  const group = el("div", { class: "choice", role: "group", "aria-label": label }, buttons);
  press(group, 0);
  return group;
}

/**
 * Shows a button of a choice as pressed, without running its action.
 * @param {Element} group
 * @param {number} index
 */
export function press(group, index) {
  for (const [at, each] of [...group.children].entries()) each.setAttribute("aria-pressed", String(at === index));
}

/** @type {WeakMap<HTMLDetailsElement, () => Child>} */
const unbuiltFolds = new WeakMap();

/**
 * A disclosure whose body is built when it is first opened.
 * @param {Child} summary
 * @param {() => Child} build
 */
export function fold(summary, build, className = "fold") {
  const details = el("details", className, el("summary", "", summary));
  unbuiltFolds.set(details, build);
  details.addEventListener("toggle", () => details.open && buildFold(details));
  return details;
}

/**
 * Puts a fold's body in place.
 * @param {HTMLDetailsElement} details
 */
export function buildFold(details) {
  const build = unbuiltFolds.get(details);
  unbuiltFolds.delete(details);
  if (build) append(details, build());
}

/**
 * Opens a fold, with its body in place on return.
 * @param {HTMLDetailsElement} details
 */
export function unfold(details) {
  buildFold(details);
  details.open = true;
}

/**
 * The first few of a list, and a fold for the rest.
 * @template T
 * @param {T[]} list
 * @param {number} limit
 * @param {(part: T[]) => Child} render
 * @param {string} noun in the plural
 */
export function firstFew(list, limit, render, noun) {
  if (list.length <= limit + 1) return render(list);
  return [render(list.slice(0, limit)), fold(`${list.length - limit} more ${noun}`, () => render(list.slice(limit)))];
}

/**
 * A part of a scenario that a reason can link to.
 * @param {string} key
 * @param {Child} title
 * @param {Child[]} body
 */
export function section(key, title, ...body) {
  return el("section", { class: "part", "data-evidence": key }, el("h3", "", title), body);
}

/** @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows, className = "") {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  const body = rows.map((cells) => tableRow(cells.map((cell) => el("td", "", cell))));
  return el("div", "scroll", el("table", className, el("thead", "", tableRow(head)), el("tbody", "", body)));
}

/** @param {Child[]} cells */
export function tableRow(cells) {
  return el("tr", "", cells);
}

/** @param {[string, string][]} entries the class of each mark, and its meaning */
export function legend(entries) {
  const keys = entries.map(([mark, meaning]) => el("span", "", el("i", `key ${mark}`), meaning));
  return el("span", "legend", keys);
}

/** @param {Child[]} text */
export function aside(...text) {
  return el("span", "aside", text);
}
