// What steps do to an element without a pointer: scrolling, and choosing from a <select>.
import { waitFor } from "./conditions.js";
import { labelOf, pointIn, Unmatched } from "./dom.js";
import { afterPaint, beforePaint } from "./paint.js";
import { pace } from "./realm.js";

/** @typedef {() => Element & {scrollIntoViewIfNeeded(): void}} Finder throws while nothing matches */

const MAX_LISTED_OPTIONS = 20;
const { stringify: quote } = JSON;

/**
 * @param {ReturnType<Finder>} target
 * @param {number[]} offset
 */
function bringIntoView(target, offset) {
  target.scrollIntoViewIfNeeded();
  // That may show only a part of a large element.
  const { x, y } = pointIn(target, offset);
  const missing = (/** @type {number} */ at, /** @type {number} */ size) => (at < 0 || at >= size ? at - size / 2 : 0);
  scrollBy({ left: missing(x, innerWidth), top: missing(y, innerHeight), behavior: "instant" });
}

/**
 * Scrolls a place into view, and gives whether it had to.
 * @param {Finder} find
 * @param {number[]} offset
 */
export async function revealPlace(find, offset) {
  await waitFor(find);
  const target = find();
  const before = pointIn(target, offset);
  bringIntoView(target, offset);
  const { x, y } = pointIn(target, offset);
  if (x === before.x && y === before.y) return false;
  // The page hears of it with the next frame, which in the exact pass is the driver's to run.
  if (!pace.isExact) await beforePaint().then(afterPaint);
  return true;
}

/**
 * @param {Finder | null} find null for the document
 * @param {number[]} position empty to bring the element into view
 */
export function scrollElement(find, position) {
  const [left, top] = position;
  if (find && !position.length) bringIntoView(find(), []);
  else (find?.() ?? window).scrollTo({ left, top, behavior: "instant" });
}

/**
 * Throws with what stands in the way.
 * @param {Finder} find
 * @param {string | string[]} wanted values or labels
 */
function matchOptions(find, wanted) {
  const found = find();
  const select = found instanceof HTMLLabelElement ? found.control : found;
  if (!(select instanceof HTMLSelectElement)) throw new Unmatched(`${labelOf(found)} is not a <select>`);
  if (select.matches(":disabled")) throw new Unmatched("it is disabled");
  const [names, options] = [[wanted].flat(), [...select.options]];
  if (names.length > 1 && !select.multiple) throw new Unmatched("it takes only one option");
  const chosen = names.map((name) => {
    const option = options.find(({ value, label }) => value === name || label === name);
    if (option?.matches(":disabled")) throw new Unmatched(`its option ${quote(name)} is disabled`);
    if (option) return option;
    const labels = options.slice(0, MAX_LISTED_OPTIONS).map(({ label }) => quote(label));
    throw new Unmatched(`it has no option ${quote(name)}, but ${labels.join(", ") || "none at all"}`);
  });
  return { select, chosen };
}

/**
 * @param {Finder} find
 * @param {string | string[]} wanted
 */
export function awaitOptions(find, wanted) {
  return waitFor(() => matchOptions(find, wanted));
}

/**
 * The list of a <select> is no part of the page, so no real input can reach it.
 * @param {Finder} find
 * @param {string | string[]} wanted
 */
export function selectOptions(find, wanted) {
  const { select, chosen } = matchOptions(find, wanted);
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  select.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  select.dispatchEvent(new Event("change", { bubbles: true }));
}
