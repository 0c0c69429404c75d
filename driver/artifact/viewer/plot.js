// One metric against its budget and its baseline: a dot for each timed sample, or a bar for each exact pass.
/** @import { Item, Row, Scenario, Series, Summary } from "./report.js" */
import { share, svg } from "./dom.js";
import { formatValue, largest } from "./format.js";
import { isMeasured, passesOf, timedOf } from "./loads.js";

/** @typedef {{side: string, y: number, median?: number, points: ReturnType<typeof pointsOf>}} Lane */

/** A bound this many times the largest sample is drawn after a break in the axis, so that the samples stay apart. */
const FAR_BOUND = 2.5;
const AXIS_BREAK = 0.76;

/** @param {Series | undefined} series @param {Row} row @param {string} prefix */
function pointsOf(series, { metric, isExact, now }, prefix) {
  /** @param {string} name @param {number} value @param {boolean} isCounted */
  const point = (name, value, isCounted) => ({
    value,
    title: `${prefix}${name}: ${formatValue(value, now?.unit)}`,
    isCounted,
  });
  const turns = series?.openPageTimes?.[metric]?.values;
  if (turns) return turns.map((value, index) => point(`turn ${index + 1}`, value, true));
  return (isExact ? passesOf : timedOf)(series).flatMap(({ sample, name }) => {
    const value = sample.metrics?.[metric];
    return typeof value === "number" && !sample.frozen ? point(name, value, isMeasured(sample)) : [];
  });
}

/** @param {Lane} lane @param {(value: number) => number} place */
function dots({ side, points, median, y }, place) {
  const x = share(place(median ?? 0));
  return [
    median !== undefined && svg("line", { class: `median ${side}`, x1: x, x2: x, y1: y - 8, y2: y + 8 }),
    points.map(({ value, title, isCounted }, order) => {
      const cy = y + (points.length > 1 ? (order / (points.length - 1) - 0.5) * 8 : 0);
      const attributes = { class: `dot ${isCounted ? side : "failed"}`, cx: share(place(value)), cy, r: 3 };
      return svg("circle", attributes, svg("title", {}, title));
    }),
  ];
}

/** @param {Lane} lane @param {(value: number) => number} place */
function bars({ side, points, y }, place) {
  const passes = points.filter(({ isCounted }) => isCounted);
  const height = 10 / passes.length;
  return passes.map(({ value, title }, order) =>
    svg(
      "rect",
      { class: `bar ${side}`, y: y - 5 + order * height, width: share(place(value)), height },
      svg("title", {}, title),
    ),
  );
}

/**
 * An item does not say which way its bounds face, but its figures and level do.
 * @param {Item} budget
 * @param {Summary} [summary]
 */
function isFloor({ warning, failure, actual, level }, summary) {
  if (warning !== undefined && failure !== undefined && warning !== failure) return failure < warning;
  const bound = failure ?? warning;
  if (bound === undefined || actual === undefined || actual === bound) return summary?.direction === "higher-is-better";
  return actual > bound === (level === "pass");
}

/** @param {number[]} values @param {number[]} bounds */
function axisOf(values, bounds) {
  const top = largest(values, 0);
  const far = bounds.filter((bound) => top > 0 && bound > top * FAR_BOUND).sort((a, b) => a - b);
  const near = [...values, ...bounds.filter((bound) => !far.includes(bound))];
  const below = near.map((value) => -value);
  const low = -largest(below, 0);
  const span = (largest(near, 0) - low) * 1.1 || 1;
  /** @param {number} value */
  const place = (value) =>
    far.includes(value) ? 0.84 + 0.09 * far.indexOf(value) : ((value - low) / span) * (far.length ? AXIS_BREAK : 1);
  return { place, isBroken: far.length > 0 };
}

/** @param {Scenario} scenario @param {Row} row */
export function metricPlot(scenario, row) {
  const { metric, isExact, old, now: summary } = row;
  const budget = row.items.find(({ gate }) => gate === "budget");
  /** @type {Lane[]} */
  const lanes = [
    { side: "old", points: pointsOf(old && scenario.baseline, row, "old, "), median: old?.median, y: 10 },
    {
      side: "new",
      points: pointsOf(scenario, row, old ? "new, " : ""),
      median: summary?.median,
      y: old ? 26 : 18,
    },
  ];
  const bounds = /** @type {const} */ (["warning", "failure"]).flatMap((level) => {
    const value = budget?.[level];
    return value === undefined ? [] : { level, value };
  });
  const values = lanes.flatMap(({ points }) => points.map(({ value }) => value));
  const limits = bounds.map(({ value }) => value);
  const { place, isBroken } = axisOf(values, limits);
  const zones = bounds.map(({ level, value }, index) => {
    const at = place(value);
    const end = bounds[index + 1] ? place(bounds[index + 1].value) : budget && isFloor(budget, summary) ? 0 : 1;
    return svg(
      "g",
      { class: "bound", "data-level": level },
      svg("title", {}, `${level} bound: ${formatValue(value, summary?.unit)}`),
      svg("rect", { x: share(Math.min(at, end)), width: share(Math.abs(end - at)), height: 36 }),
      svg("line", { x1: share(at), x2: share(at), y2: 36 }),
    );
  });
  const marks = lanes.map((lane) => (isExact ? bars : dots)(lane, place));
  const label = isExact ? `${metric} in the exact pass` : `The samples of ${metric}, listed under “Raw samples”`;
  return svg(
    "svg",
    { class: "strip", role: "img", "aria-label": label },
    svg("rect", { class: "track", width: "100%", height: 36, rx: 4 }),
    zones,
    isBroken &&
      svg(
        "svg",
        { x: share(AXIS_BREAK + 0.01) },
        svg("path", { class: "break", d: "M0 0l4 9-4 9 4 9-4 9M4 0l4 9-4 9 4 9-4 9" }),
      ),
    marks,
  );
}
