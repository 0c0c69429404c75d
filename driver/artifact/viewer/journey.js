// What a scenario's samples met on their way: errors, expectations, steps, canvases and dialogs.
/** @import { Chapter, Load, Scenario } from "./report.js" */
import { el } from "./dom.js";
import { counted, dotted, formatJson, formatValue } from "./format.js";
import { badge } from "./levels.js";
import { exhibitOf, failureOf, loadsOf, timedOf } from "./loads.js";
import { aside, firstFew, section, table } from "./widgets.js";

/**
 * Each error once, with the loads that had it.
 * @param {Load[]} loads
 */
function distinctErrors(loads) {
  /** @type {Map<string, {kind: string, code?: string, message: string, source?: string, times: number, loads: Load[]}>} */
  const errors = new Map();
  for (const load of loads)
    for (const [kind, faults] of Object.entries(load.sample.errors ?? {}))
      for (const { code, message, source, count = 1 } of Array.isArray(faults) ? faults : []) {
        const key = formatJson([kind, message, source]);
        const seen = errors.get(key) ?? { kind, code, message, source, times: 0, loads: [] };
        errors.set(key, { ...seen, times: seen.times + count, loads: [...seen.loads, load] });
      }
  return [...errors.values()].sort((a, b) => Number(a.kind === "allowed") - Number(b.kind === "allowed"));
}

/** @param {Scenario} scenario */
export function errorsSection(scenario) {
  const errors = distinctErrors(loadsOf(scenario));
  if (!errors.length) return undefined;
  const failed = failureOf(scenario)?.sample;
  const total = timedOf(scenario).length;
  /** @param {(typeof errors)[number]} error */
  const row = ({ kind, code, message, source, times, loads }) => {
    const timed = loads.filter(({ sample }) => !sample.exact).length;
    const spread = dotted(
      timed < loads.length && "in the exact pass",
      total && `in ${timed} of ${counted(total, "timed sample")}`,
    );
    const where = el("small", "", dotted(code, source, spread, times > loads.length && counted(times, "time")));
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
    ...(before ? [before[index]?.of === of ? el("code", "", formatJson(before[index].saw)) : ""] : []),
    el("code", "", formatJson(saw)),
    passed === undefined ? badge("n/a") : badge(passed ? "pass" : "failure"),
  ]);
  const headings = ["Expression", ...(before ? ["Old", "New"] : ["Saw"]), "Verdict"];
  return section("expectations", "Expectations", table(headings, rows, "expectations"));
}

/** @param {Scenario} scenario */
export function stepsSection(scenario) {
  const { steps, exact } = exhibitOf(scenario) ?? {};
  if (!steps?.length) return undefined;
  const other = exhibitOf(scenario.baseline);
  const before = other?.exact === exact ? other?.steps : undefined;
  const names = [...new Set(steps.flatMap(({ counts }) => Object.keys(counts ?? {})))];
  const rows = steps.map(({ name, startMs, counts }, index) => {
    const oldCounts = before?.[index]?.name === name ? before[index].counts : undefined;
    const cells = names.map((count) => {
      const unit = count.endsWith("Bytes") ? "bytes" : "count";
      const [old, now] = [oldCounts, counts].map((side) => formatValue(side?.[count], unit));
      return oldCounts && old !== now ? [aside(`${old} → `), el("b", "", now)] : now;
    });
    return [name, ...(exact ? [] : [formatValue(startMs, "ms")]), ...cells];
  });
  const title = ["Work in each step", aside(exact ? "in the exact pass" : "in real time")];
  return section("steps", title, table(["Step", ...(exact ? [] : ["Start"]), ...names], rows, "figures"));
}

/** @param {Chapter} chapter */
export function canvasesSection({ report, scenario }) {
  const sample = (failureOf(scenario) ?? timedOf(scenario)[0])?.sample ?? exhibitOf(scenario);
  const { canvases, animated } = sample?.state ?? {};
  const hasTimes = !sample?.exact && !report.methodology?.quick;
  if (!canvases?.length) return undefined;
  const rows = canvases.map(({ label, kind, width = 0, height = 0, firstFrameMs }) => [
    label,
    kind,
    `${width} × ${height}`,
    ...(hasTimes ? [formatValue(firstFrameMs, "ms") || "nothing was drawn"] : []),
  ]);
  const title = ["Canvases", animated && aside("the page never stopped drawing")];
  return section("canvases", title, table(["Canvas", "Kind", "Buffer", ...(hasTimes ? ["First frame"] : [])], rows));
}

/** @param {Scenario} scenario */
export function dialogsSection(scenario) {
  const rows = exhibitOf(scenario)?.state?.dialogs?.map((text) => el("li", "", el("pre", "message", text)));
  return rows?.length && section("dialogs", ["Dialogs", aside("each was dismissed")], el("ul", "", rows));
}
