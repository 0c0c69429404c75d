// What a scenario's samples met on their way: errors, expectations, steps, canvases and dialogs.
/** @import { Sample, Scenario } from "./report.js" */
import { el } from "./dom.js";
import { counted, dotted, formatJson, formatValue } from "./format.js";
import { badge } from "./levels.js";
import { exhibitOf } from "./outline.js";
import { aside, firstFew, section, table } from "./widgets.js";

/**
 * Each error once, with the number of samples that had it.
 * @param {Sample[]} samples
 */
function distinctErrors(samples) {
  /** @type {Map<string, {kind: string, message: string, source?: string, times: number, samples: number}>} */
  const errors = new Map();
  for (const sample of samples)
    for (const [kind, faults] of Object.entries(sample.errors ?? {}))
      for (const { message, source, count = 1 } of Array.isArray(faults) ? faults : []) {
        const key = formatJson([kind, message, source]);
        const seen = errors.get(key) ?? { kind, message, source, times: 0, samples: 0 };
        errors.set(key, { ...seen, times: seen.times + count, samples: seen.samples + 1 });
      }
  return [...errors.values()].sort((a, b) => Number(a.kind === "allowed") - Number(b.kind === "allowed"));
}

/** @param {Scenario} scenario */
export function errorsSection({ samples }) {
  const errors = distinctErrors(samples);
  if (!errors.length) return undefined;
  const failed = samples.find(({ passed }) => !passed);
  /** @param {(typeof errors)[number]} error */
  const row = ({ kind, message, source, times, samples: count }) => {
    const spread = samples.length > 1 && `in ${count} of ${samples.length} samples`;
    const where = el("small", "", dotted(source, spread, times > count && counted(times, "time")));
    const label = el("span", { class: "kind", "data-level": kind === "allowed" ? "n/a" : "failure" }, kind);
    return el("li", "", label, el("div", "", el("pre", "message", message), where));
  };
  const when = dotted(failed?.warmup && "in a warm-up", failed?.failedStep && `at step ${failed.failedStep}`);
  const list = firstFew(errors, 10, (part) => el("ul", "rows", part.map(row)), "errors");
  return section("errors", ["Errors", aside(when)], list);
}

/** @param {Scenario} scenario */
export function expectationsSection(scenario) {
  const expectations = exhibitOf(scenario)?.state?.expectations;
  if (!expectations?.length) return undefined;
  const before = exhibitOf(scenario.baseline)?.state?.expectations;
  const rows = expectations.map(({ of, saw, passed }, index) => [
    el("code", "", of),
    ...(before ? [before[index]?.of === of ? el("code", "", formatJson(before[index].saw)) : "n/a"] : []),
    el("code", "", formatJson(saw)),
    passed === undefined ? badge("n/a") : badge(passed ? "pass" : "failure"),
  ]);
  const headings = ["Expression", ...(before ? ["Old", "New"] : ["Saw"]), "Verdict"];
  return section("expectations", "Expectations", table(headings, rows, "expectations"));
}

/** @param {Scenario} scenario */
export function stepsSection(scenario) {
  const steps = exhibitOf(scenario)?.steps;
  if (!steps?.length) return undefined;
  const before = exhibitOf(scenario.baseline)?.steps;
  const names = [...new Set(steps.flatMap(({ counts }) => Object.keys(counts ?? {})))];
  const rows = steps.map(({ name, startMs, counts }, index) => {
    const oldCounts = before?.[index]?.name === name ? before[index].counts : undefined;
    const cells = names.map((count) => {
      const unit = count.endsWith("Bytes") ? "bytes" : "count";
      const [old, now] = [oldCounts, counts].map((side) => formatValue(side?.[count], unit));
      return oldCounts && old !== now ? [aside(`${old} → `), el("b", "", now)] : now;
    });
    return [name, formatValue(startMs, "ms"), ...cells];
  });
  return section("steps", "Work in each step", table(["Step", "Start", ...names], rows, "figures"));
}

/** @param {Scenario} scenario */
export function canvasesSection(scenario) {
  const { canvases, animated } = exhibitOf(scenario)?.state ?? {};
  if (!canvases?.length) return undefined;
  const rows = canvases.map(({ label, kind, width = 0, height = 0, firstFrameMs }) => [
    label,
    kind,
    `${width} × ${height}`,
    firstFrameMs === undefined ? "nothing was drawn" : formatValue(firstFrameMs, "ms"),
  ]);
  const title = ["Canvases", animated && aside("the page never stopped drawing")];
  return section("canvases", title, table(["Canvas", "Kind", "Buffer", "First frame"], rows));
}

/** @param {Scenario} scenario */
export function dialogsSection(scenario) {
  const rows = exhibitOf(scenario)?.state?.dialogs?.map((text) => el("li", "", el("pre", "message", text)));
  return rows?.length && section("dialogs", ["Dialogs", aside("each was dismissed")], el("ul", "", rows));
}
