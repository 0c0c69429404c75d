// Finds the maps of a page that exposes none. Each is caught while it is being made, which costs no search of the heap.
import { whenAnyAssigns } from "./assignments.js";
import { labelOf, queryDeep, Unmatched } from "./dom.js";
import { styledVisible } from "./framing.js";
import { deck } from "./libraries/deck.js";
import { leaflet } from "./libraries/leaflet.js";
import { maplibre } from "./libraries/maplibre.js";
import { openLayers } from "./libraries/openlayers.js";
import { apply, living, pace, wrap } from "./realm.js";

/** @typedef {{map: any, library: import("./libraries/adapter.js").Adapter, element: HTMLElement}} FoundMap */

const libraries = [maplibre, deck, openLayers, leaflet];
/** @type {Set<WeakRef<object>>} */
const caught = new Set();
/** @type {WeakMap<object, FoundMap["library"]>} */
const libraryOf = new WeakMap();
/** @type {string | undefined} */
let usualSelector;

/** @param {any} object @param {FoundMap["library"]} library */
function consider(object, library) {
  if (typeof object !== "object" || !object || !(library.mark in object) || libraryOf.has(object)) return;
  libraryOf.set(object, library);
  caught.add(new WeakRef(object));
  if (pace.isExact) library.watchMap?.(object);
}

/** @param {string} [selector] the scenario's `map` */
export function watchMaps(selector) {
  usualSelector = selector;
  for (const library of libraries) {
    whenAnyAssigns(library.assigns, (object) => consider(object, library));
    if (pace.isExact) library.watchLibrary?.();
  }
  // Some builds of deck.gl define their fields instead of assigning them. All bind a method to the new Deck.
  wrap(Function.prototype, ["bind"], (native, self, args) => {
    consider(args[0], deck);
    return apply(native, self, args);
  });
}

/** The maps that are in the document, in the order in which they were made. @returns {FoundMap[]} */
export function liveMaps() {
  return living(caught).flatMap((map) => {
    const library = /** @type {FoundMap["library"]} */ (libraryOf.get(map));
    const element = library.element(map);
    return element?.isConnected ? { map, library, element } : [];
  });
}

/** @param {FoundMap} inner @param {FoundMap} outer */
function liesWithin(inner, outer) {
  const [a, b] = [inner, outer].map(({ element }) => element.getBoundingClientRect());
  return a.left > b.left - 2 && a.top > b.top - 2 && a.right < b.right + 2 && a.bottom < b.bottom + 2;
}

/** The map, and the overlays that cover the same place. @param {FoundMap} found */
export function stackOf(found) {
  const isStacked = (/** @type {FoundMap} */ other) => liesWithin(other, found) && liesWithin(found, other);
  return [found, ...liveMaps().filter((other) => other.map !== found.map && isShown(other) && isStacked(other))];
}

/** @param {FoundMap} found */
export function isShown({ element }) {
  return styledVisible(element) && element.clientWidth > 0 && element.clientHeight > 0;
}

/** Overlays and insets give way to the map that they lie on. @param {FoundMap[]} maps */
function mainOnes(maps) {
  const rank = (/** @type {FoundMap} */ { library, map }) => library.rank(map);
  return maps.filter(
    (found, index) =>
      !maps.some(
        (other, otherIndex) =>
          liesWithin(found, other) &&
          (!liesWithin(other, found) || (rank(other) - rank(found) || index - otherIndex) > 0),
      ),
  );
}

/** @param {FoundMap[]} maps */
function listMaps(maps) {
  return maps
    .map(({ element, library }) => `${labelOf(element.closest("[id]") ?? element)} (${library.name})`)
    .join(", ");
}

/** @param {string | null} [chosen] a selector of the map's element, or of one around it */
export function findMap(chosen) {
  const selector = chosen ?? usualSelector;
  const all = liveMaps();
  if (!all.length)
    throw new Unmatched("the document has no map of MapLibre, Mapbox GL, deck.gl, OpenLayers or Leaflet");
  // Conditions ask in timed windows, so the usual case forces no layout.
  if (all.length === 1 && !selector) return all[0];
  const boxes = selector ? queryDeep(selector) : undefined;
  const matching = all.filter(({ element }) => boxes?.some((box) => box.contains(element)) ?? true);
  if (!matching.length) throw new Unmatched(`no map is in \`${selector}\`; the page has ${listMaps(all)}`);
  if (matching.length === 1) return matching[0];
  const main = mainOnes(matching.some(isShown) ? matching.filter(isShown) : matching);
  if (main.length > 1) throw new Unmatched(`choose a map with "map": the page has ${listMaps(main)}`);
  return main[0];
}

/** The names that a scenario's expressions can use. */
export const mapScope = {
  __proto__: null,
  get $map() {
    return findMap().map;
  },
  $mapIn: (/** @type {string} */ selector) => findMap(selector).map,
};
