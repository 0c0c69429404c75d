// A scenario's expressions and selectors. The driver passes each as a function, so no policy against eval stops it.
import { findVisible, pointIn, queryDeep, textOf, Unmatched } from "./dom.js";
import { afterPaint, beforePaint } from "./paint.js";
import { now, pace, send, sleep, soon } from "./realm.js";

const POLL_MS = 4;
const { stringify: toJson, parse: fromJson } = JSON;

/** @typedef {() => unknown} Condition */

let lastProblem = "";

/**
 * Keeps the driver told of why a condition does not hold, for its message at the deadline.
 * @param {string} problem
 */
function noteProblem(problem) {
  if (problem !== lastProblem) send("unmet", { problem });
  lastProblem = problem;
}

/** @param {Condition} condition */
async function holds(condition) {
  try {
    const value = await condition();
    if (!value) noteProblem(`it is ${value === "" ? "empty" : value}`);
    return !!value;
  } catch (error) {
    noteProblem(error instanceof Unmatched ? error.message : `it throws ${error}`);
    return false;
  }
}

/**
 * A promise that is still pending, such as that of the event which the input will cause, does not hold yet.
 * @param {Condition} condition
 */
export function holdsAlready(condition) {
  return Promise.race([holds(condition), sleep(0).then(() => false)]);
}

/**
 * The element that a selector means. Throws with what was there instead.
 * @param {string} selector
 * @param {string | null} text
 */
export function element(selector, text) {
  const found = findVisible(selector, text);
  if (found) return found;
  const other = findVisible(selector, null);
  if (other) throw new Unmatched(`its text is ${toJson(textOf(other).slice(0, 200))}`);
  throw new Unmatched(queryDeep(selector).length ? "it is not visible" : "no element matches");
}

/** @param {Condition} condition */
export async function waitFor(condition) {
  lastProblem = "";
  while (!(await holds(condition))) await pace.poll(POLL_MS);
}

/**
 * Waits for the first frame that is painted with the condition true.
 * @param {Condition} condition
 */
export async function paintedWith(condition) {
  // The exact pass runs its frames itself, and keeps no time.
  if (pace.isExact) return waitFor(condition).then(() => ({ heldAt: now(), at: now() }));
  lastProblem = "";
  /** @type {{finish: Promise<number>, painted: boolean} | undefined} the frame in which the condition is being tried */
  let frame;
  // The first try is made at once, so that a promise can subscribe to an event before the input comes.
  while (!(await holds(condition))) {
    await beforePaint();
    const current = { finish: afterPaint(), painted: false };
    soon(() => {
      current.painted = true;
    });
    frame = current;
  }
  const heldAt = now();
  // A promise may have come true only after that frame was painted.
  return { heldAt, at: await (frame && !frame.painted ? frame.finish : beforePaint().then(afterPaint)) };
}

/**
 * What an expression gives, as JSON. What JSON has no word for is named in `special`.
 * @param {Condition} condition
 */
export async function read(condition) {
  try {
    const result = await condition();
    const value = result instanceof Element ? textOf(result) : result;
    const json = typeof value === "number" && !Number.isFinite(value) ? undefined : toJson(value);
    return json === undefined
      ? { truthy: !!result, special: String(value) }
      : { truthy: !!result, value: fromJson(json) };
  } catch (error) {
    return {
      truthy: false,
      special: error instanceof Unmatched ? `nothing: ${error.message}` : `an exception: ${error}`,
    };
  }
}

/**
 * The point to aim at, once the element is there.
 * @param {Condition} find
 * @param {number[]} offset
 */
export async function locate(find, offset) {
  await waitFor(find);
  return pointIn(/** @type {Element} */ (find()), offset);
}
