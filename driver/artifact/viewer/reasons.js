// The items of a verdict, each a link to its evidence.
/** @import { Item, Report } from "./report.js" */
import { el } from "./dom.js";
import { effectOf, levelIcon } from "./levels.js";
import { evidenceOf, linkTo } from "./links.js";
import { aside } from "./widgets.js";

/** The coordinates that a message gives for a terminal. Here the regions are outlined instead. */
const REGION_LIST = /( regions?): \d+x\d+ at \d+,\d+(; \d+x\d+ at \d+,\d+)*(; …)?/;

/**
 * Sets what a message has in backticks as code.
 * @param {string} message
 */
export function withCode(message) {
  return message.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el("code", "", part) : part));
}

/** @param {Report} report @param {Item[]} items */
export function reasonList(report, items) {
  const rows = items.map((item) => {
    const level = effectOf(report, item.level);
    const link = el(
      "a",
      { href: linkTo(item.scenarioId, evidenceOf(item)) },
      withCode(item.message.replace(REGION_LIST, "$1")),
    );
    const remark = level !== item.level && aside(" (a warning, which fails under --strict)");
    return el("li", "", levelIcon(level), el("span", "", link, remark));
  });
  return el("ul", "reasons", rows);
}
