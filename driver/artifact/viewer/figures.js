// A scenario's metrics as rows. A row's figures were all taken in one way: by exact passes, or in real time.
/** @import { Chapter, Row, Series } from "./report.js" */
import { isTrouble } from "./levels.js";

const HEADLINE_TIME =
  /^((firstVisible|settled|interactionLatency|duration)Ms|steps\..*\.(latency|coldLatency|warmLatency)Ms)$/;
const HEADLINE_COUNT = /^(drawCalls|vertices|scriptWork)(PerFrame)?$/;

/** @param {Series | undefined} series @param {string} metric */
function inRealTime(series, metric) {
  const summary = series?.summary?.[metric];
  return summary?.source ? series?.timedCounts?.[metric] : summary;
}

/**
 * A count has two rows if the builds were compared by their timed samples, although it has an exact value.
 * @param {Chapter} chapter
 * @param {string} metric
 * @returns {Row[]}
 */
function rowsOfMetric({ scenario, items: all }, metric) {
  const { baseline } = scenario;
  const items = all.filter((item) => item.metric === metric);
  const [old, now] = [baseline?.summary?.[metric], scenario.summary?.[metric]];
  const change = scenario.changes?.[metric];
  const isExact = Boolean(
    (now ?? old)?.source || (now && scenario.samples[0]?.exact && !scenario.openPageTimes?.[metric]),
  );
  if (!old || !now || (old.source === now.source && now.source !== "inexact-pass"))
    return [{ metric, isExact, old, now, change, items }];
  const [timedOld, timedNow] = [inRealTime(baseline, metric), inRealTime(scenario, metric)];
  const timed = { metric, isExact: false, old: timedOld, now: timedNow, change, items };
  if (!now.source) return [timed];
  const exact = {
    metric,
    isExact,
    old: old.source && old,
    now,
    items: items.filter(({ gate }) => gate !== "relative"),
  };
  return timedOld && timedNow ? [exact, { ...timed, items: items.filter(({ gate }) => gate === "relative") }] : [exact];
}

/**
 * Those in trouble come first. A metric that was not measured has a row only if that is the trouble.
 * @param {Chapter} chapter
 */
export function rowsOf(chapter) {
  const { scenario, items } = chapter;
  const budgeted = items.flatMap(({ gate, metric }) => (gate === "budget" && metric ? metric : []));
  const metrics = new Set([...Object.keys({ ...scenario.summary, ...scenario.baseline?.summary }), ...budgeted]);
  return [...metrics]
    .flatMap((metric) => rowsOfMetric(chapter, metric))
    .filter((row) => row.now || isTroubled(row))
    .sort((a, b) => Number(isTroubled(b)) - Number(isTroubled(a)));
}

/** @param {Row} row */
export function isHeadline({ metric, isExact, old, now }) {
  return HEADLINE_TIME.test(metric) || (isExact && HEADLINE_COUNT.test(metric) && Boolean(old?.median || now?.median));
}

/** @param {Row} row */
export function isTroubled({ items }) {
  return items.some(isTrouble);
}

/**
 * The percentage from the row's old figure to its new one, if they were compared.
 * @param {Row} row
 */
export function percentOf({ old, now, change }) {
  if (!old || !now || change?.percent === undefined) return undefined;
  const percent = old.median === now.median ? 0 : (100 * (now.median - old.median)) / Math.abs(old.median);
  return Number.isFinite(percent) ? percent : undefined;
}
