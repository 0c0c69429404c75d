// Values as short text that is the same whenever they are, so that two builds can be compared.
const MAX_TEXT = 2000;
/** How many numbers and strings of some data are looked at. Larger data are sampled evenly. */
const DIGEST_BUDGET = 200_000;
const LEAST_BUDGET_OF_AN_ITEM = 16;
const MAX_DEPTH = 10;
const { stringify } = JSON;

/** @param {any} value @returns {boolean} */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
/** @param {any} value */
const isPlain = (value) => !!value && [Object.prototype, null].includes(Object.getPrototypeOf(value));

const float = new Float64Array(1);
const floatHalves = new Int32Array(float.buffer);

/** Such as "#1a2b3c". Instances of classes and functions count as nothing. @param {unknown} data */
export function digest(data) {
  let hash = 0x811c9dc5;
  /** @param {number} number */
  function mix(number) {
    hash = Math.imul(hash ^ number, 0x01000193);
    hash ^= hash >>> 15;
  }
  /** @param {any} value @param {number} budget @param {number} depth */
  function walk(value, budget, depth) {
    if (typeof value === "number") {
      float[0] = value;
      mix(floatHalves[0]);
      mix(floatHalves[1]);
    } else if (typeof value !== "object" || !value) {
      const text = typeof value === "function" ? "" : String(value);
      for (let at = 0; at < text.length; at += Math.ceil(text.length / DIGEST_BUDGET)) mix(text.charCodeAt(at));
    } else if (depth < MAX_DEPTH && (isList(value) || isPlain(value))) {
      const items = isList(value) ? value : Object.values(value);
      const wanted = typeof items[0] === "number" ? budget : budget / LEAST_BUDGET_OF_AN_ITEM;
      const taken = Math.min(items.length, Math.max(wanted, LEAST_BUDGET_OF_AN_ITEM));
      mix(items.length);
      // The members of an object are few, and one of them is usually nearly all of it.
      for (let index = 0; index < taken; index++)
        walk(
          items[Math.floor((index * items.length) / taken)],
          isList(value) || taken > 8 ? budget / taken : budget,
          depth + 1,
        );
    }
  }
  walk(data, DIGEST_BUDGET, 0);
  return `#${(hash >>> 8).toString(16).padStart(6, "0")}`;
}

/** Such as "398 features #1a2b3c". @param {ArrayLike<unknown>} rows @param {string} noun */
export function summarize(rows, noun) {
  return `${rows.length} ${noun}${rows.length === 1 ? "" : "s"} ${digest(rows)}`;
}

/** @param {string} _key @param {any} value */
function simplify(_key, value) {
  if (typeof value === "number") return Number.isFinite(value) ? Number(value.toPrecision(9)) : String(value);
  if (isList(value)) return value.length > 200 ? summarize(value, "value") : Array.from(value);
  return typeof value !== "object" || isPlain(value) ? (value ?? undefined) : undefined;
}

/** @param {unknown} value */
function toText(value) {
  try {
    const text = typeof value === "string" ? value.replace(/^blob:.*/, "blob:") : stringify(value, simplify);
    return text?.length > MAX_TEXT ? `${text.slice(0, 60)}… ${digest(text)}` : text;
  } catch {
    return digest(value); // It refers to itself.
  }
}

/**
 * Leaves out what is absent, functions and instances of classes.
 * @param {Record<string, unknown>} values
 * @returns {Record<string, string>}
 */
export function toFacts(values) {
  const texts = Object.entries(values).map(([name, value]) => [name, toText(value)]);
  return Object.fromEntries(texts.filter(([, text]) => text !== undefined));
}
