// The tables of a scenario's metrics: one for the counts of the exact pass, and one for the timed samples.
/** @import { Chapter, Child, Item, Row, Scenario } from "./report.js" */
import { el } from "./dom.js";
import { isHeadline, isTroubled, percentOf, rowsOf } from "./figures.js";
import { counted, dotted, formatChange, formatValue, formatVariation } from "./format.js";
import { badge, isTrouble, levelOf } from "./levels.js";
import { linkTo } from "./links.js";
import { passesOf, timedOf } from "./loads.js";
import { metricPlot } from "./plot.js";
import { rawSamples } from "./raw.js";
import { scriptWorkFold } from "./script_work.js";
import { aside, fold, legend, section, tableRow } from "./widgets.js";

/** @typedef {[string, (row: Row) => Child]} Column */

/** @param {Row} row */
function changeCell(row) {
  const percent = percentOf(row);
  const { percent: estimate, lowPercent, highPercent } = row.change ?? {};
  if (lowPercent === undefined) return percent === 0 ? aside("same") : formatChange(percent);
  return [
    formatChange(percent),
    el("small", "", `pair by pair ${formatChange(estimate)}`),
    el("small", "", `${formatChange(lowPercent)} to ${formatChange(highPercent)}`),
  ];
}

/** @param {Scenario} scenario @param {Row[]} rows @returns {Column[]} only those that some row fills */
function columnsOf({ baseline }, rows) {
  /** @param {Row} row */
  const median = ({ now }) => now && el("b", "", formatValue(now.median, now.unit));
  /** @param {Row} row */
  const varies = ({ isExact, now }) => !isExact && now?.count !== 1;
  /** @type {Column[]} */
  const columns = baseline
    ? [
        ["Old", ({ old }) => old && formatValue(old.median, old.unit)],
        ["New", median],
        ["Change", changeCell],
      ]
    : [
        [rows[0].isExact ? "Count" : "Median", median],
        ["p95", (row) => varies(row) && formatValue(row.now?.p95, row.now?.unit)],
        ["Variation", (row) => varies(row) && formatVariation(row.now?.coefficientOfVariation)],
      ];
  return columns.filter(([, cell]) => rows.some(cell));
}

/**
 * What an item held against which bounds. The figure is left out if the row shows it.
 * @param {Item} item
 * @param {Row} row
 */
function boundsOf({ gate, actual, warning, failure }, { now, change }) {
  /** @type {Record<string, [string, (value?: number) => string, unknown]>} */
  const gates = {
    budget: ["budget", (value) => formatValue(value, now?.unit), actual !== now?.median],
    variability: ["variation", formatVariation, true],
    relative: [change?.gated ? "slowdown" : "change", (value = 0) => `${formatValue(value)}%`, false],
  };
  if (!Object.hasOwn(gates, gate) || (warning ?? failure) === undefined) return undefined;
  const [subject, format, isOwnFigure] = gates[gate];
  const bounds = [
    warning !== undefined && `warns past ${format(warning)}`,
    failure !== undefined && `fails past ${format(failure)}`,
  ];
  return `${subject}${isOwnFigure ? `, at ${format(actual)}` : ""}: ${bounds.filter(Boolean).join(", ")}`;
}

/**
 * A row in trouble gives the bounds that it crossed, and no others.
 * @param {Row} row
 */
function boundLines(row) {
  const shown = row.items.filter((item) => (isTroubled(row) ? isTrouble(item) : item.gate !== "variability"));
  return shown.map((item) => {
    const text = boundsOf(item, row);
    return text && el("small", { "data-level": isTrouble(item) && item.level }, text);
  });
}

/**
 * A budget says nothing of the change, so it alone gives no green beside a remark.
 * @param {Chapter} chapter
 * @param {Row} row
 */
function verdictCell({ report, scenario }, { now, change, items }) {
  const level = levelOf(report, items);
  const { verdict = "none", pairs, gated } = change ?? {};
  const isCompared = items.some(({ gate, level }) => gate === "relative" && level !== "n/a");
  const isUnlike = scenario.baseline && report.baseline?.differences?.length && now?.kind === "time";
  const remark =
    verdict === "none"
      ? isUnlike && !isCompared && "change not compared"
      : dotted(verdict.replace("-", " "), gated && pairs && counted(pairs, "pair"));
  const label = level === "pass" && !isCompared ? "within budget" : undefined;
  return [
    level !== "n/a" && badge(label && remark ? "n/a" : level, label),
    !now && el("small", "", "not measured"),
    remark && el("small", "", remark),
  ];
}

/** @param {Chapter} chapter @param {Row[]} rows @param {(row: Row) => string} keyOf */
function metricTable(chapter, rows, keyOf) {
  const { scenario } = chapter;
  const columns = columnsOf(scenario, rows);
  const head = [
    el("th", { scope: "col" }, "Metric"),
    columns.map(([name]) => el("th", { scope: "col", class: "number", "data-label": name }, name)),
    el("th", { scope: "col", class: "judged" }, "Verdict"),
    el("th", { scope: "col", class: "plotted" }, rows[0].isExact ? "Exact pass, from zero" : "Samples, from zero"),
  ];
  const body = rows.map((row) =>
    el(
      "tr",
      { "data-evidence": keyOf(row) },
      el("th", { scope: "row" }, el("a", { href: linkTo(scenario.id, keyOf(row)) }, row.metric), boundLines(row)),
      columns.map(([name, cell]) => el("td", { class: "number", "data-label": name }, cell(row))),
      el("td", "judged", verdictCell(chapter, row)),
      el("td", "plotted", row.now && metricPlot(scenario, row)),
    ),
  );
  return el("table", "metrics", el("thead", "", tableRow(head)), el("tbody", "", body));
}

/** @param {Row} row */
function isProminent(row) {
  return isHeadline(row) || isTroubled(row) || row.items.some(({ gate }) => gate === "budget");
}

/** @param {Chapter} chapter @param {Row[]} rows @param {(row: Row) => string} keyOf */
function metricTables(chapter, rows, keyOf) {
  const prominent = rows.some(isProminent) ? rows.filter(isProminent) : rows;
  const others = rows.filter((row) => !prominent.includes(row));
  return [
    prominent.length && metricTable(chapter, prominent, keyOf),
    others.length &&
      fold(counted(others.length, "more metric"), () => metricTable(chapter, others, keyOf), "fold more"),
  ];
}

/** @param {Scenario} scenario @param {Row[]} rows @param {boolean} [hasFailed] */
function plotLegend({ baseline }, rows, hasFailed) {
  const budgets = rows.flatMap(({ items }) => items.filter(({ gate }) => gate === "budget"));
  /** @type {[string, string, unknown][]} */
  const keys = [
    ["old", "old", baseline],
    ["new", "new", baseline],
    ["failed", "failed, not counted", hasFailed],
    ["warning", "budget warns", budgets.some(({ warning }) => warning !== undefined)],
    ["failure", "budget fails", budgets.some(({ failure }) => failure !== undefined)],
  ];
  return rows.length && legend(keys.flatMap(([mark, meaning, shown]) => (shown ? [[mark, meaning]] : [])));
}

/** @param {Chapter} chapter @param {Row[]} rows @param {(row: Row) => string} keyOf */
function exactSection(chapter, rows, keyOf) {
  const { scenario } = chapter;
  const passes = passesOf(scenario);
  if (!passes.length && !rows.length) return undefined;
  const inexact = passes.find(({ sample }) => sample.inexact)?.sample.inexact;
  const remark = dotted(
    passes.length > 1 && counted(passes.length, "load"),
    inexact ? `it had to follow real time (${inexact}), so the counts may vary` : "not timed",
  );
  return section(
    "exact",
    ["Counts from the exact pass", aside(remark), plotLegend(scenario, rows)],
    metricTables(chapter, rows, keyOf),
    scriptWorkFold(scenario),
    rawSamples("Raw counts", scenario, passesOf),
  );
}

/** @param {Chapter} chapter @param {Row[]} rows @param {(row: Row) => string} keyOf */
function timedSection(chapter, rows, keyOf) {
  const { scenario } = chapter;
  const raw = rawSamples("Raw samples", scenario, timedOf);
  if (!raw && !rows.length) return undefined;
  const hasFailed = timedOf(scenario).some(({ sample }) => !sample.passed);
  const remark = scenario.exactOff && aside("the exact pass is turned off, so the counts come from these too");
  return section(
    "metrics",
    ["Timed samples", remark, plotLegend(scenario, rows, hasFailed)],
    metricTables(chapter, rows, keyOf),
    raw,
  );
}

/** @param {Chapter} chapter */
export function metricSections(chapter) {
  const rows = rowsOf(chapter);
  const rowsByMetric = Map.groupBy(rows, ({ metric }) => metric);
  /**
   * A reason links to the first row of its metric, which is the one in trouble.
   * @param {Row} row
   */
  const keyOf = (row) => `${rowsByMetric.get(row.metric)?.[0] === row ? "metric" : "twin"}:${row.metric}`;
  const [exact, timed] = [true, false].map((isExact) => rows.filter((row) => row.isExact === isExact));
  const sections = [timedSection(chapter, timed, keyOf), exactSection(chapter, exact, keyOf)];
  return exact.some(isTroubled) ? sections.reverse() : sections;
}
