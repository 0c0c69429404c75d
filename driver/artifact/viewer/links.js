// Links within the report, as #scenario=ID&show=EVIDENCE.
/** @import { Item } from "./report.js" */

/**
 * Without a scenario, the link leads to the run's metadata.
 * @param {string} [id]
 */
export function linkTo(id = "", evidence = "") {
  return `#${new URLSearchParams(evidence ? { scenario: id, show: evidence } : { scenario: id })}`;
}

/**
 * The `data-evidence` of the element that backs an item.
 * @param {Item} item
 */
export function evidenceOf({ gate, metric }) {
  if (gate === "invariant") return "errors";
  if (gate === "snapshot" || gate === "pixels") return `${gate}:${metric}`;
  if (metric === "expectations") return metric;
  return metric ? `metric:${metric}` : "";
}

/**
 * Follows the link that the page was opened with, and all later ones.
 * @param {(id: string) => HTMLElement | undefined} openScenario
 * @param {HTMLElement} fallback
 */
export function followLinks(openScenario, fallback) {
  const follow = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    const id = link.get("scenario");
    if (id === null) return;
    const scope = openScenario(id) ?? fallback;
    const evidence = [...scope.querySelectorAll("[data-evidence]")].find(
      (element) => element.getAttribute("data-evidence") === link.get("show"),
    );
    const target = /** @type {HTMLElement} */ (evidence ?? (scope === fallback ? scope : scope.firstElementChild));
    if (target.localName !== "summary") target.tabIndex = -1;
    target.focus({ preventScroll: true });
    (evidence ?? scope).scrollIntoView();
  };
  addEventListener("hashchange", follow);
  // A link to where the address points already fires no hashchange.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) follow();
  });
  follow();
}
