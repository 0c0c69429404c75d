// Which functions account for the exact pass's scriptWork.
/** @import { FunctionWork, Scenario } from "./report.js" */
import { el } from "./dom.js";
import { formatValue } from "./format.js";
import { passesOf } from "./loads.js";
import { firstFew, fold, table } from "./widgets.js";

/**
 * An edit moves the functions after it, so a name that each build has once in a script is enough.
 * @param {FunctionWork} work
 * @param {FunctionWork[]} now
 * @param {FunctionWork[]} old
 */
function counterpartOf({ name, url, offset }, now, old) {
  const [ours, theirs] = [now, old].map((all) => all.filter((other) => other.name === name && other.url === url));
  return ours.length === 1 && theirs.length === 1 ? theirs[0] : theirs.find((other) => other.offset === offset);
}

/** @param {Scenario} scenario */
export function scriptWorkFold(scenario) {
  const [now, old] = [scenario, scenario.baseline].map((series) => passesOf(series)[0]?.sample.functions ?? []);
  const headings = ["Function", ...(old.length ? ["Old blocks", "New blocks"] : ["Blocks"])];
  /** @param {FunctionWork} work */
  const row = (work) => [
    [
      el("code", "", work.name || "(unnamed)"),
      el("small", "", `${work.url || "(no URL)"}, offset ${work.offset ?? 0}`),
    ],
    ...(old.length ? [formatValue(counterpartOf(work, now, old)?.blocks) || "not listed"] : []),
    el("b", "", formatValue(work.blocks)),
  ];
  const busiest = now.toSorted((a, b) => (b.blocks ?? 0) - (a.blocks ?? 0));
  const list = () => firstFew(busiest, 10, (part) => table(headings, part.map(row), "functions"), "functions");
  return now.length && fold("scriptWork by function", list);
}
