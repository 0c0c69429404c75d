// The report's verdicts grouped by scenario.
/** @import { Chapter, Item, Report } from "./report.js" */
import { levelOf, worseFirst } from "./levels.js";

/** @param {Report} report @returns {{chapters: Chapter[], general: Item[]}} both worst first */
export function outlineOf(report) {
  /** @type {Map<string | undefined, Item[]>} */
  const itemsById = new Map(report.scenarios.map(({ id }) => [id, []]));
  /** @type {Item[]} */
  const general = [];
  for (const item of (report.evaluation.items ?? []).toSorted(worseFirst))
    (itemsById.get(item.scenarioId) ?? general).push(item);
  const chapters = report.scenarios.map((scenario) => {
    const items = itemsById.get(scenario.id) ?? [];
    return { report, scenario, items, level: levelOf(report, items) };
  });
  return { chapters: chapters.sort(worseFirst), general };
}
