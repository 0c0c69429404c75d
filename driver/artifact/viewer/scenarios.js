// The list of scenarios, with its filter. A scenario's body is built when it is opened.
/** @import { Chapter, Child, ScenarioList } from "./report.js" */
import { reproCommand } from "./commands.js";
import { el } from "./dom.js";
import { scenarioFacts } from "./facts.js";
import { isHeadline, isTroubled, percentOf, rowsOf } from "./figures.js";
import { traceSection } from "./filmstrip.js";
import { findingsSection, lead } from "./findings.js";
import { counted, dotted, formatChange, formatValue } from "./format.js";
import { canvasesSection, dialogsSection, errorsSection, expectationsSection, stepsSection } from "./journey.js";
import { badge, isTrouble, WORST_FIRST } from "./levels.js";
import { evidenceOf } from "./links.js";
import { metricSections } from "./metrics.js";
import { flickerSection, pixelSections } from "./pixels.js";
import { reasonList } from "./reasons.js";
import { timelineSection } from "./timeline.js";
import { aside, choice, firstFew, fold, press, section, unfold } from "./widgets.js";

/** @param {Chapter} chapter */
function scenarioBody(chapter) {
  const { report, scenario, items } = chapter;
  const reasons = items.filter(({ level }) => level !== "pass");
  const passes = items.filter(({ level }) => level === "pass");
  const reasonLists = firstFew(reasons, 8, (part) => reasonList(report, part), "reasons");
  const evidence = [pixelSections(chapter), findingsSection(scenario), metricSections(chapter)];
  const isOnlyFigures =
    isTrouble(chapter) && items.filter(isTrouble).every((item) => evidenceOf(item).startsWith("metric:"));
  return [
    reasons.length && el("div", "part", isTrouble(chapter) && lead(scenario), reasonLists),
    errorsSection(scenario),
    flickerSection(scenario),
    isOnlyFigures ? evidence.reverse() : evidence,
    expectationsSection(scenario),
    dialogsSection(scenario),
    timelineSection(scenario),
    traceSection(scenario),
    stepsSection(scenario),
    canvasesSection(chapter),
    section(
      "details",
      "Details",
      passes.length && fold(`${counted(passes.length, "check")} passed`, () => reasonList(report, passes)),
      scenarioFacts(chapter),
    ),
    isTrouble(chapter) && el("div", "commands", reproCommand(scenario)),
  ];
}

/** @param {Chapter} chapter */
function scenarioHeading(chapter) {
  const { report, scenario, level } = chapter;
  const rows = rowsOf(chapter).filter(({ now }) => now);
  const row = rows.find(isTroubled) ?? rows.find((each) => isHeadline(each) && !each.isExact) ?? rows.find(isHeadline);
  const isUnlike = row?.now?.kind === "time" && report.baseline?.differences?.length;
  const gist = dotted(
    row?.now && `${row.metric} ${formatValue(row.now.median, row.now.unit)}`,
    isUnlike ? "timings not compared" : row && percentOf(row) && formatChange(percentOf(row)),
    row?.isExact && "exact pass",
    scenario.pairing === "new" && "not in the baseline",
    scenario.pairing === "identical-inputs" && "identical inputs",
  );
  return [badge(level), el("b", "", scenario.id), aside(gist)];
}

/**
 * Closed from its sticky bar, a scenario leaves that bar where it is.
 * @param {HTMLDetailsElement} element
 */
function toggleInPlace(element) {
  if (!element.open) return unfold(element);
  element.open = false;
  if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
}

/** @param {Element} element @param {number} y in the window */
function spans(element, y) {
  const { top, bottom } = element.getBoundingClientRect();
  return top <= y && y < bottom;
}

/** @param {Chapter[]} chapters worst first @returns {ScenarioList} */
export function scenarioList(chapters) {
  /** @type {Parameters<ScenarioList["onChange"]>[0]} */
  let changed = () => {};
  const entries = chapters.map((chapter) => {
    const { id } = chapter.scenario;
    const element = fold(scenarioHeading(chapter), () => scenarioBody(chapter), "scenario");
    element.firstElementChild?.addEventListener("click", (event) => {
      event.preventDefault();
      toggleInPlace(element);
      changed(id, element.open ? element : undefined);
    });
    return { id, level: chapter.level, element };
  });
  if (entries.length === 1 || (entries.length && isTrouble(entries[0]))) unfold(entries[0].element);

  const search = el("input", { type: "search", placeholder: "Filter by id", "aria-label": "Filter scenarios by id" });
  const count = el("output", "aside");
  const levels = ["", ...WORST_FIRST.filter((level) => entries.some((entry) => entry.level === level))];
  let onlyLevel = "";
  const applyFilter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { id, level, element } of entries)
      element.hidden = (onlyLevel && level !== onlyLevel) || !words.every((word) => id.toLowerCase().includes(word));
    const shown = entries.filter(({ element }) => !element.hidden).length;
    count.textContent = shown === entries.length ? "" : `${shown} of ${entries.length}`;
  };
  /** @param {string} level */
  const choose = (level) => {
    onlyLevel = level;
    applyFilter();
    changed();
  };
  search.addEventListener("input", () => choose(onlyLevel));
  /** @type {[Child, () => void][]} */
  const options = levels.map((level) => [
    [level.replace("-", " ") || "All", aside(entries.filter((entry) => !level || entry.level === level).length)],
    () => choose(level),
  ]);
  const levelChoice = choice("Filter scenarios by verdict", options);
  const bar = el("header", "tools", el("h2", "", "Scenarios"), count, levels.length > 2 && levelChoice, search);

  /** @type {ScenarioList["setFilter"]} */
  const setFilter = ({ filter = "", level = "" }) => {
    search.value = filter;
    onlyLevel = levels.includes(level) ? level : "";
    press(levelChoice, levels.indexOf(onlyLevel));
    applyFilter();
  };
  const elements = entries.map(({ element }) => element);
  return {
    element: el("section", "scenarios", bar, el("div", "card", elements)),
    filter: () => ({ filter: search.value, level: onlyLevel }),
    setFilter,
    open(id) {
      const element = entries.find((entry) => entry.id === id)?.element;
      if (element?.hidden) setFilter({});
      if (element) unfold(element);
      return element;
    },
    openAt: (y) => entries.find(({ element }) => element.open && spans(element, y))?.id,
    onChange(listener) {
      changed = listener;
    },
  };
}
