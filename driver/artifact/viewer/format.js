// Numbers and values as text, in the same style as the terminal's. A number that is absent gives no text.

const WHOLE_NUMBERS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number | undefined} value */
export function formatValue(value, unit = "count") {
  if (typeof value !== "number") return "";
  const size = Math.abs(value);
  if (unit === "bytes" && size >= 1e4)
    return size >= 1e6 ? `${(value / 1e6).toFixed(2)} MB` : `${(value / 1e3).toFixed(1)} kB`;
  const digits = size >= 100 ? WHOLE_NUMBERS.format(value) : String(Number(value.toPrecision(3)));
  return unit === "count" ? digits : `${digits} ${unit}`;
}

/** @param {number | undefined} percent */
export function formatChange(percent) {
  return typeof percent === "number" ? `${percent < 0 ? "−" : "+"}${Math.abs(percent).toFixed(1)}%` : "";
}

/** @param {number | undefined} coefficient */
export function formatVariation(coefficient) {
  return typeof coefficient === "number" ? `±${Math.round(coefficient * 1000) / 10}%` : "";
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${formatValue(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} value */
export function formatJson(value) {
  return JSON.stringify(value) ?? "undefined";
}

/**
 * Joins the parts that are there.
 * @param {unknown[]} parts
 */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * Unlike Math.max, takes a list of any length.
 * @param {(number | undefined)[]} values
 * @param {number} least
 */
export function largest(values, least) {
  let found = least;
  for (const value of values) if (typeof value === "number" && value > found) found = value;
  return found;
}
