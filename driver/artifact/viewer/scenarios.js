// The list of scenarios, with its filter. A scenario's body is built when it is opened.
/** @import { Chapter, Child, Level } from "./report.js" */
import { nextCommands } from "./commands.js";
import { el } from "./dom.js";
import { scenarioFacts } from "./facts.js";
import { traceSection } from "./filmstrip.js";
import { findingsSection } from "./findings.js";
import { counted, dotted, formatChange, formatValue } from "./format.js";
import { canvasesSection, dialogsSection, errorsSection, expectationsSection, stepsSection } from "./journey.js";
import { badge, isTrouble, WORST_FIRST } from "./levels.js";
import { HEADLINE_METRIC, metricsSection } from "./metrics.js";
import { pixelSections } from "./pixels.js";
import { reasonList } from "./reasons.js";
import { timelineSection } from "./timeline.js";
import { aside, choice, firstFew, fold, section, unfold } from "./widgets.js";

/** @param {Chapter} chapter @param {boolean} isFirst the verdict, just above, has given its reasons */
function scenarioBody(chapter, isFirst) {
  const { report, scenario, items } = chapter;
  const reasons = items.filter(({ level }) => (isFirst ? level === "n/a" : level !== "pass"));
  const passes = items.filter(({ level }) => level === "pass");
  return [
    reasons.length &&
      el(
        "div",
        "part",
        firstFew(reasons, 8, (part) => reasonList(report, part), "reasons"),
      ),
    errorsSection(scenario),
    pixelSections(chapter),
    findingsSection(scenario),
    metricsSection(chapter),
    expectationsSection(scenario),
    dialogsSection(scenario),
    timelineSection(scenario),
    traceSection(scenario),
    stepsSection(scenario),
    canvasesSection(scenario),
    section(
      "details",
      "Details",
      passes.length && fold(`${counted(passes.length, "check")} passed`, () => reasonList(report, passes)),
      scenarioFacts(chapter),
    ),
    isTrouble(chapter) && nextCommands([chapter], false),
  ];
}

/** @param {Chapter} chapter */
function scenarioHeading({ report, scenario, level, items }) {
  const names = Object.keys(scenario.summary ?? {});
  const troubled = items.find((item) => isTrouble(item) && names.includes(item.metric ?? ""));
  const metric = troubled?.metric ?? names.find((name) => HEADLINE_METRIC.test(name)) ?? "";
  const summary = scenario.summary?.[metric];
  const percent = scenario.changes?.[metric]?.percent;
  const isUnlike = summary?.kind === "time" && report.baseline?.differences?.length;
  const change = isUnlike ? "timings not compared" : percent && formatChange(percent);
  const gist = dotted(
    summary && `${metric} ${formatValue(summary.median, summary.unit)}`,
    change,
    scenario.pairing === "new" && "not in the baseline",
    scenario.pairing === "identical-inputs" && "identical inputs",
  );
  return [badge(level), el("b", "", scenario.id), aside(gist)];
}

/** @param {Chapter[]} chapters worst first */
export function scenarioList(chapters) {
  const entries = chapters.map((chapter, index) => ({
    chapter,
    element: fold(scenarioHeading(chapter), () => scenarioBody(chapter, index === 0), "scenario"),
  }));
  const search = el("input", { type: "search", placeholder: "Filter by id", "aria-label": "Filter scenarios by id" });
  const count = el("output", "aside");
  /** @type {Level | undefined} */
  let onlyLevel;
  /** @param {Level} [level] */
  const filter = (level) => {
    onlyLevel = level;
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { chapter, element } of entries) {
      const id = chapter.scenario.id.toLowerCase();
      element.hidden = (level && chapter.level !== level) || !words.every((word) => id.includes(word));
    }
    const shown = entries.filter(({ element }) => !element.hidden).length;
    count.textContent = shown === entries.length ? "" : `${shown} of ${entries.length}`;
  };
  search.addEventListener("input", () => filter(onlyLevel));

  /** @type {[Child, () => void][]} */
  const options = [[["All", aside(entries.length)], () => filter()]];
  for (const level of WORST_FIRST) {
    const total = chapters.filter((chapter) => chapter.level === level).length;
    if (total) options.push([[level.replace("-", " "), aside(total)], () => filter(level)]);
  }
  const levels = choice("Filter scenarios by verdict", options);
  const bar = el("header", "tools", el("h2", "", "Scenarios"), count, options.length > 2 && levels, search);
  if (entries.length === 1 || (entries.length && isTrouble(chapters[0]))) unfold(entries[0].element);

  /** @param {string} id */
  const open = (id) => {
    const element = entries.find(({ chapter }) => chapter.scenario.id === id)?.element;
    if (element?.hidden) {
      search.value = "";
      levels.querySelector("button")?.click();
    }
    if (element) unfold(element);
    return element;
  };
  const elements = entries.map(({ element }) => element);
  return { element: el("section", "scenarios", bar, el("div", "card", elements)), open };
}
