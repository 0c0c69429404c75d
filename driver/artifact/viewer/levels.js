// The levels of a verdict. Each has its own shape and word, so that none relies on colour.
/** @import { Item, Level, Report } from "./report.js" */
import { el, svg } from "./dom.js";

/** @type {Level[]} */
export const WORST_FIRST = ["failure", "not-compared", "warning", "pass", "n/a"];

const LEVEL_MARKS = {
  failure: ["M8 0a8 8 0 100 16A8 8 0 008 0", "M5.3 5.3l5.4 5.4m0-5.4l-5.4 5.4"],
  "not-compared": ["M3 .5h10L15.5 3v10L13 15.5H3L.5 13V3z", "M4.5 6.3h7m-7 3.4h7M9.7 4l-3.4 8"],
  warning: ["M6.7 1.3q1.3-1.7 2.6 0l6.4 11.7q.7 2-1.3 2H1.6q-2 0-1.3-2z", "M8 5.5V9m0 3v.01"],
  pass: ["M8 0a8 8 0 100 16A8 8 0 008 0", "M4.7 8.3l2.3 2.3 4.3-4.8"],
  "n/a": ["M8 0a8 8 0 100 16A8 8 0 008 0", "M5 8h6"],
};

/** @param {Level} level */
export function levelIcon(level) {
  const [shape, sign] = LEVEL_MARKS[level] ?? LEVEL_MARKS["n/a"];
  const attributes = { class: "icon", viewBox: "0 0 16 16", role: "img", "aria-label": level, "data-level": level };
  return svg("svg", attributes, svg("path", { d: shape }), svg("path", { d: sign }));
}

/** @param {Level} level @param {string} text */
export function badge(level, text = level.replace("-", " ")) {
  return el("span", { class: "badge", "data-level": level }, text);
}

/**
 * What a level does to the run.
 * @param {Report} report
 * @param {Level} level
 */
export function effectOf(report, level) {
  return report.evaluation.strict && level === "warning" ? "failure" : level;
}

/** @param {{level: Level}} a @param {{level: Level}} b */
export function worseFirst(a, b) {
  return WORST_FIRST.indexOf(a.level) - WORST_FIRST.indexOf(b.level);
}

/** @param {Report} report @param {Item[]} items worst first */
export function levelOf(report, items) {
  return effectOf(report, items[0]?.level ?? "n/a");
}

/** @param {{level: Level}} subject */
export function isTrouble({ level }) {
  return level !== "pass" && level !== "n/a";
}
