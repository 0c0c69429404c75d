// Links within the report, as #scenario=ID&show=EVIDENCE.
/** @import { Item } from "./report.js" */

/**
 * Without a scenario, the link leads to the run's metadata.
 * @param {string} [id]
 * @param {string} [evidence]
 */
export function linkTo(id, evidence) {
  return hashOf(id === undefined ? { show: "run" } : { scenario: id, show: evidence });
}

/** @param {Record<string, string | undefined>} parts those that are empty are left out */
export function hashOf(parts) {
  const given = Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return given.length ? `#${new URLSearchParams(given)}` : "";
}

/**
 * The `data-evidence` of the element that backs an item.
 * @param {Item} item
 */
export function evidenceOf({ gate, metric }) {
  if (gate === "invariant") return "errors";
  if (!metric) return gate === "exact" ? gate : "";
  if (/^(screenshot$|snapshots\.)/.test(metric)) return `${gate}:${metric}`;
  return metric === "expectations" ? metric : `metric:${metric}`;
}
