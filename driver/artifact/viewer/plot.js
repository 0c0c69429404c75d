// One metric's raw samples on a line, against its budget and its baseline.
/** @import { Item, Series, Summary } from "./report.js" */
import { share, svg } from "./dom.js";
import { formatValue, largest } from "./format.js";
import { isMeasured, sampleName } from "./outline.js";

/** A bound this many times the largest sample is drawn after a break in the axis, so that the samples stay apart. */
const FAR_BOUND = 2.5;
const AXIS_BREAK = 0.76;

/** @param {Series | undefined} series @param {string} metric */
function pointsOf(series, metric) {
  return (series?.samples ?? []).flatMap((sample, index) => {
    const value = sample.metrics?.[metric];
    return typeof value === "number" && !sample.frozen ? { value, sample, index } : [];
  });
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

/** @param {string} metric @param {Series} now @param {Series | undefined} old @param {Item} [budget] */
export function samplePlot(metric, now, old, budget) {
  const summary = now.summary?.[metric] ?? old?.summary?.[metric];
  const lanes = [
    { side: "old", points: pointsOf(old, metric), median: old?.summary?.[metric]?.median, y: 10 },
    { side: "new", points: pointsOf(now, metric), median: now.summary?.[metric]?.median, y: old ? 26 : 18 },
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
  const marks = lanes.map(({ side, points, median, y }) => [
    median !== undefined &&
      svg("line", {
        class: `median ${side}`,
        x1: share(place(median)),
        x2: share(place(median)),
        y1: y - 8,
        y2: y + 8,
      }),
    points.map(({ value, sample, index }, order) => {
      const cy = y + (points.length > 1 ? (order / (points.length - 1) - 0.5) * 8 : 0);
      const attributes = { class: `dot ${isMeasured(sample) ? side : "failed"}`, cx: share(place(value)), cy, r: 3 };
      const name = `${old ? `${side}, ` : ""}${sampleName(sample, index)}`;
      return svg("circle", attributes, svg("title", {}, `${name}: ${formatValue(value, summary?.unit)}`));
    }),
  ]);
  return svg(
    "svg",
    { class: "strip", role: "img", "aria-label": `The samples of ${metric}, listed under “Raw samples”` },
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
