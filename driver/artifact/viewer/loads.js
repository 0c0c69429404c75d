// A series' loads: its exact passes and its timed samples, and the ones that speak for it.
/** @import { Load, Sample, Series } from "./report.js" */

/** @param {Series} [series] @returns {Load[]} */
export function passesOf(series) {
  const passes = series?.exactPasses ?? series?.samples.filter(({ exact }) => exact) ?? [];
  return passes.map((sample, index) => ({ sample, name: index ? `exact pass ${index + 1}` : "exact pass" }));
}

/** @param {Sample} sample @param {number} index */
function sampleName({ warmup, frozen, pair }, index) {
  if (warmup) return "warm-up";
  if (frozen) return "frozen pass";
  return pair ? `pair ${pair}` : `sample ${index + 1}`;
}

/**
 * Without the copy of the exact pass that stands in when nothing was timed.
 * @param {Series} [series]
 * @returns {Load[]}
 */
export function timedOf(series) {
  return (series?.samples ?? []).flatMap((sample, index) =>
    sample.exact ? [] : { sample, name: sampleName(sample, index) },
  );
}

/** @param {Series} [series] */
export function loadsOf(series) {
  return [...passesOf(series), ...timedOf(series)];
}

/**
 * Whether a sample is in the statistics.
 * @param {Sample} sample
 */
export function isMeasured(sample) {
  return sample.passed && !sample.warmup && !sample.frozen;
}

/** @param {Series} [series] */
export function failureOf(series) {
  return loadsOf(series).find(({ sample }) => !sample.passed);
}

/**
 * The sample whose screenshot html.c embeds: one that failed, or else the first to show.
 * @param {Series} [series]
 */
export function exhibitOf(series) {
  const samples = loadsOf(series).map(({ sample }) => sample);
  const frozen = Boolean(samples.at(-1)?.frozen);
  return (
    failureOf(series)?.sample ??
    samples.find((sample) => sample.evidence?.screenshot && Boolean(sample.frozen) === frozen) ??
    samples.at(0)
  );
}
