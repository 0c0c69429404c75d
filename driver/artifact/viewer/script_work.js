// Which functions account for the exact pass's scriptWork.
/** @import { FunctionWork, Scenario } from "./report.js" */
import { el } from "./dom.js";
import { formatValue } from "./format.js";
import { passesOf } from "./loads.js";
import { firstFew, fold, table } from "./widgets.js";

/**
 * An edit moves the functions after it, so a name that each build has once in a file is enough.
 * @param {FunctionWork} work
 * @param {FunctionWork[]} now
 * @param {FunctionWork[]} old
 */
function counterpartOf({ name, file, line }, now, old) {
  const [ours, theirs] = [now, old].map((all) => all.filter((other) => other.name === name && other.file === file));
  return ours.length === 1 && theirs.length === 1 ? theirs[0] : theirs.find((other) => other.line === line);
}

/** @param {Scenario} scenario */
export function scriptWorkFold(scenario) {
  const [now, old] = [scenario, scenario.baseline].map((series) => passesOf(series)[0]?.sample.functions ?? []);
  const headings = ["Function", ...(old.length ? ["Old blocks", "New blocks"] : ["Blocks"])];
  /** @param {FunctionWork} work */
  const row = (work) => [
    [
      el("code", "", work.name || "(unnamed)"),
      el("small", "", [work.file || "(no file)", work.line].filter(Boolean).join(":")),
    ],
    ...(old.length ? [formatValue(counterpartOf(work, now, old)?.amount) || "not listed"] : []),
    el("b", "", formatValue(work.amount)),
  ];
  const busiest = now.toSorted((a, b) => (b.amount ?? 0) - (a.amount ?? 0));
  const list = () => firstFew(busiest, 10, (part) => table(headings, part.map(row), "functions"), "functions");
  return now.length && fold("scriptWork by function", list);
}
