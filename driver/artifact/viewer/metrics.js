// The table of a scenario's metrics.
/** @import { Change, Chapter, Child, Item, Scenario, Series } from "./report.js" */
import { el } from "./dom.js";
import { counted, dotted, formatChange, formatValue } from "./format.js";
import { badge, isTrouble, levelOf } from "./levels.js";
import { sampleName } from "./outline.js";
import { samplePlot } from "./plot.js";
import { aside, fold, legend, section, table, tableRow } from "./widgets.js";

export const HEADLINE_METRIC = /^((firstVisible|settled|interactionLatency|duration)Ms|steps\..*\.latencyMs)$/;

/** @param {Change | undefined} change */
function changeCell(change) {
  const interval =
    change?.lowPercent !== undefined && `${formatChange(change.lowPercent)} to ${formatChange(change.highPercent)}`;
  return [
    change?.percent === 0 && !interval ? aside("same") : formatChange(change?.percent),
    interval && el("small", "", interval),
  ];
}

/**
 * A budget says nothing of the change, so it alone gives no green beside a remark.
 * @param {Chapter} chapter
 * @param {string} metric
 * @param {Item[]} items
 */
function verdictCell({ report, scenario }, metric, items) {
  const level = levelOf(report, items);
  const { verdict = "none", pairs, gated } = scenario.changes?.[metric] ?? {};
  const isCompared = items.some(({ gate, level }) => gate === "relative" && level !== "n/a");
  const isUnlike =
    scenario.baseline && report.baseline?.differences?.length && scenario.summary?.[metric]?.kind === "time";
  const remark =
    verdict === "none"
      ? isUnlike && !isCompared && "change not compared"
      : dotted(verdict.replace("-", " "), gated && pairs && counted(pairs, "pair"));
  const label = level === "pass" && !isCompared ? "within budget" : undefined;
  return [
    items.length
      ? badge(label && remark ? "n/a" : level, label)
      : aside(scenario.summary?.[metric] ? "not gated" : "not measured"),
    remark && el("small", "", remark),
  ];
}

/** @param {Chapter} chapter @param {string} metric */
function metricRow(chapter, metric) {
  const { scenario } = chapter;
  const items = chapter.items.filter((item) => item.metric === metric);
  const budget = items.find(({ gate }) => gate === "budget");
  const [old, now] = [scenario.baseline?.summary?.[metric], scenario.summary?.[metric]];
  const unit = (now ?? old)?.unit;
  const bounds = dotted(
    budget?.warning !== undefined && `warns past ${formatValue(budget.warning, unit)}`,
    budget?.failure !== undefined && `fails past ${formatValue(budget.failure, unit)}`,
  );
  const median = el("b", "", formatValue(now?.median, unit));
  const variation = now?.count === 1 ? undefined : now?.coefficientOfVariation;
  /** @type {Child[]} */
  const figures = scenario.baseline
    ? [formatValue(old?.median, unit), median, changeCell(scenario.changes?.[metric])]
    : [median, formatValue(now?.p95, unit), variation === undefined ? "n/a" : `±${(variation * 100).toFixed(0)}%`];
  return el(
    "tr",
    { "data-evidence": `metric:${metric}` },
    el("th", { scope: "row" }, metric, bounds && el("small", "", bounds)),
    figures.map((figure, index) => el("td", { class: "number", "data-label": figureNames(scenario)[index] }, figure)),
    el("td", "judged", verdictCell(chapter, metric, items)),
    el("td", "plotted", samplePlot(metric, scenario, scenario.baseline, budget)),
  );
}

/** @param {Scenario} scenario */
function figureNames(scenario) {
  return scenario.baseline ? ["Old", "New", "Change"] : ["Median", "p95", "Variation"];
}

/** @param {Chapter} chapter @param {string[]} metrics */
function metricTable(chapter, metrics) {
  const head = [
    el("th", { scope: "col" }, "Metric"),
    figureNames(chapter.scenario).map((name) => el("th", { scope: "col", class: "number" }, name)),
    el("th", { scope: "col", class: "judged" }, "Verdict"),
    el("th", { scope: "col", class: "plotted" }, "Samples, from zero"),
  ];
  const rows = metrics.map((metric) => metricRow(chapter, metric));
  return el("table", "metrics", el("thead", "", tableRow(head)), el("tbody", "", rows));
}

/** @param {Scenario} scenario @param {string[]} metrics */
function rawSamples(scenario, metrics) {
  /** @param {Series | undefined} series @param {string} side */
  const rows = (series, side) =>
    (series?.samples ?? []).map((sample, index) => [
      dotted(side, sampleName(sample, index), !sample.passed && "failed"),
      ...metrics.map((metric) => String(sample.metrics?.[metric] ?? "n/a")),
    ]);
  const all = [...rows(scenario.baseline, "old"), ...rows(scenario, scenario.baseline ? "new" : "")];
  return table(["Sample", ...metrics], all, "figures");
}

/** @param {Chapter} chapter */
export function metricsSection(chapter) {
  const { scenario, items } = chapter;
  const budgeted = items.flatMap(({ gate, metric }) => (gate === "budget" && metric ? metric : []));
  const sampled = scenario.samples.flatMap((sample) => Object.keys(sample.metrics ?? {}));
  const metrics = [
    ...new Set([...Object.keys({ ...scenario.summary, ...scenario.baseline?.summary }), ...sampled, ...budgeted]),
  ];
  if (!metrics.length) return undefined;
  const troubled = new Set(items.filter(isTrouble).map(({ metric }) => metric));
  const chosen = metrics
    .filter((metric) => troubled.has(metric) || budgeted.includes(metric) || HEADLINE_METRIC.test(metric))
    .sort((a, b) => Number(troubled.has(b)) - Number(troubled.has(a)));
  const prominent = chosen.length ? chosen : metrics;
  const others = metrics.filter((metric) => !prominent.includes(metric));
  /** @type {[string, string, unknown][]} */
  const keys = [
    ["old", "old", scenario.baseline],
    ["new", scenario.baseline ? "new" : "sample", true],
    ["failed", "failed, not counted", scenario.samples.some(({ passed }) => !passed)],
    ["warning", "warning", budgeted.length],
    ["failure", "failure", budgeted.length],
  ];
  return section(
    "metrics",
    ["Metrics", legend(keys.flatMap(([mark, meaning, shown]) => (shown ? [[mark, meaning]] : [])))],
    metricTable(chapter, prominent),
    others.length && fold(counted(others.length, "more metric"), () => metricTable(chapter, others)),
    fold("Raw samples", () => rawSamples(scenario, metrics)),
  );
}
