// Every value of every load, unrounded.
/** @import { Load, Scenario, Series } from "./report.js" */
import { dotted } from "./format.js";
import { fold, table } from "./widgets.js";

/** @param {string} title @param {Scenario} scenario @param {(series?: Series) => Load[]} loadsOf */
export function rawSamples(title, scenario, loadsOf) {
  const { baseline } = scenario;
  // The sort is stable, so it only brings the halves of each pair together.
  const loads = [
    ...loadsOf(baseline).map((load) => ({ ...load, side: "old" })),
    ...loadsOf(scenario).map((load) => ({ ...load, side: baseline && "new" })),
  ].sort((a, b) => (a.sample.pair ?? 0) - (b.sample.pair ?? 0));
  const metrics = [...new Set(loads.flatMap(({ sample }) => Object.keys(sample.metrics ?? {})))];
  const rows = () =>
    loads.map(({ sample, name, side }) => [
      dotted(name, side, !sample.passed && "failed"),
      ...metrics.map((metric) => String(sample.metrics?.[metric] ?? "")),
    ]);
  return metrics.length && fold(title, () => table(["Load", ...metrics], rows(), "figures"));
}
