// The report's verdicts grouped by scenario, and the samples that speak for a series.
/** @import { Chapter, Item, Report, Sample, Series } from "./report.js" */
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

/**
 * Whether a sample is in the statistics.
 * @param {Sample} sample
 */
export function isMeasured(sample) {
  return sample.passed && !sample.warmup && !sample.frozen;
}

/**
 * The sample whose screenshot html.c embeds: one that failed, or else the first to show.
 * @param {Series} [series]
 */
export function exhibitOf(series) {
  const samples = series?.samples ?? [];
  const frozen = Boolean(samples.at(-1)?.frozen);
  return (
    samples.find((sample) => !sample.passed) ??
    samples.find((sample) => sample.evidence?.screenshot && Boolean(sample.frozen) === frozen) ??
    samples.at(0)
  );
}

/** @param {Sample} sample @param {number} index */
export function sampleName(sample, index) {
  if (sample.warmup) return "warm-up";
  if (sample.frozen) return "frozen pass";
  return sample.pair ? `pair ${sample.pair}` : `sample ${index + 1}`;
}
