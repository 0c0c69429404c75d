// Keeps the address and the page in step: the scenario in view, the evidence in it, and the filter.
/** @import { Report, ScenarioList } from "./report.js" */
import { el, refill } from "./dom.js";
import { hashOf } from "./links.js";
import { buildFold } from "./widgets.js";

/** The scenario that lies this far down the window is the one in view. */
const READING_LINE = 0.3;

/**
 * Opens the fold that hides it, if one does.
 * @param {HTMLElement} scope
 * @param {string} key
 */
function revealEvidence(scope, key) {
  for (const more of scope.querySelectorAll("details")) if (more.matches(".more")) buildFold(more);
  const found = [...scope.querySelectorAll("[data-evidence]")].find(
    (each) => each.getAttribute("data-evidence") === key,
  );
  found?.closest("details")?.setAttribute("open", "");
  return /** @type {HTMLElement | undefined} */ (found);
}

/** @param {HTMLElement} scope @param {HTMLElement} [evidence] */
function goTo(scope, evidence) {
  const bar = /** @type {HTMLElement | null} */ (scope.querySelector(":scope > summary"));
  const target = evidence ?? bar ?? scope;
  if (target !== bar) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  // The scenario's bar sticks to the top, and a row needs its table's headings above it.
  if (evidence) evidence.style.scrollMarginTop = `${bar?.offsetHeight ?? 0}px`;
  (evidence ?? scope).scrollIntoView({ block: evidence?.localName === "tr" ? "center" : "start" });
}

/** @param {Element} element */
function beginsInWindow(element) {
  const { top } = element.getBoundingClientRect();
  return element.checkVisibility() && top > -1 && top < innerHeight;
}

/** @param {Report} report @param {string} id */
function absenceOf({ leftOut }, id) {
  return leftOut?.includes(id)
    ? `The scenario “${id}” was left out of this run.`
    : `This report has no scenario “${id}”.`;
}

/**
 * Follows the address that the page was opened with and all later ones, and rewrites it as the reader moves.
 * @param {Report} report
 * @param {ScenarioList} list
 * @param {HTMLElement} run the run's metadata
 */
export function keepAddress(report, list, run) {
  const notice = el("p", { class: "notice", role: "alert" });
  list.element.prepend(notice);
  /** @type {{scenario?: string, show?: string, element?: Element}} the address names it while it begins in the window */
  let place = {};
  /** The address as it was last read or written. A link changes it some time before it tells of that. */
  let known = "";

  const write = () => {
    const hash = hashOf({ scenario: place.scenario, show: place.show, ...list.filter() });
    if (hash !== location.hash) history.replaceState(null, "", hash || location.href.split("#")[0]);
    known = location.hash;
  };
  const track = () => {
    if (location.hash !== known) return;
    if (!place.element || !beginsInWindow(place.element))
      place = { scenario: scrollY ? list.openAt(innerHeight * READING_LINE) : undefined };
    write();
  };
  const follow = () => {
    known = location.hash;
    const { scenario, show, filter, level } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    list.setFilter({ filter, level });
    const scope = scenario ? list.open(scenario) : undefined;
    const evidence = scope && show ? revealEvidence(scope, show) : undefined;
    refill(notice, scenario && !scope && absenceOf(report, scenario));
    const target = scope ?? (scenario ? notice : show === "run" ? run : undefined);
    if (target) goTo(target, evidence);
    place = { scenario, show, element: evidence ?? target };
  };

  list.onChange((scenario, element) => {
    if (element) place = { scenario, element };
    else if (scenario === place.scenario) place = {};
    track();
  });
  addEventListener("scroll", track);
  addEventListener("hashchange", follow);
  // A link to where the address points already fires no hashchange.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) follow();
  });
  follow();
}
