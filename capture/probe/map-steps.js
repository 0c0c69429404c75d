// Places and cameras in a map's own terms. Each answer has a `problem` if there is nothing to aim at.
import { labelOf, Unmatched } from "./dom.js";
import { uncounted } from "./frames.js";
import { findMap, stackOf } from "./maps.js";

/**
 * @typedef {import("./maps.js").FoundMap} FoundMap
 * @typedef {import("./libraries/adapter.js").Feature} Feature
 * @typedef {import("./libraries/adapter.js").Pair} Pair
 * @typedef {{layer?: string, where?: Record<string, unknown>}} Wanted
 */

const MAX_LISTED = 8;
const MAX_TRIED_FEATURES = 10;
const MAX_PROPOSALS = 3;
/** How many points are tried along each side of a feature's box, and along its outline. */
const GRID = 7;
const OUTLINE_POINTS = 24;
/** An icon or a label may stand this far from its point. */
const SYMBOL_REACH = 28;
const { stringify } = JSON;

/** @template T @param {() => T} action */
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return { problem: error instanceof Unmatched ? error.message : `the map's library throws ${error}` };
  }
}

/** @template T @param {() => T} action */
function answer(action) {
  return uncounted(() => attempt(action));
}

/** @param {string[]} words */
function list(words) {
  const distinct = [...new Set(words)];
  const more = distinct.length - MAX_LISTED;
  return distinct.slice(0, MAX_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** @param {FoundMap} found @param {Pair} pixel */
function inViewport({ element }, [x, y]) {
  const { left, top } = element.getBoundingClientRect();
  return { x: left + element.clientLeft + x, y: top + element.clientTop + y };
}

/** @param {FoundMap} found @param {Pair} pixel */
function isOnScreen(found, pixel) {
  const { x, y } = inViewport(found, pixel);
  const { clientWidth, clientHeight } = found.element;
  const isOnMap = pixel[0] >= 0 && pixel[1] >= 0 && pixel[0] < clientWidth && pixel[1] < clientHeight;
  return isOnMap && x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

/** The element that would take a click meant for the map. @param {FoundMap} found @param {Pair} pixel */
function coverAt(found, pixel) {
  const { x, y } = inViewport(found, pixel);
  const top = /** @type {Document} */ (found.element.getRootNode()).elementFromPoint(x, y);
  const isOfMap = stackOf(found).some(({ element }) => element.contains(top) || top?.contains(element));
  return isOfMap ? top?.closest('[class*="-popup"], [class*="-ctrl"], [class*="-control"]:not(:has(canvas))') : top;
}

/** @param {string | null} selector */
function mapInView(selector) {
  const found = findMap(selector);
  /** @type {any} */ (found.element).scrollIntoViewIfNeeded();
  return found;
}

/** @param {FoundMap} found @param {Pair} pixel */
function offScreen({ element }, pixel) {
  const size = `${element.clientWidth} by ${element.clientHeight}`;
  return `it is off screen, at [${pixel.map(Math.round).join(", ")}] on a map of ${size}`;
}

/** @param {string | null} selector @param {Pair} lngLat */
export function locateLngLat(selector, lngLat) {
  return answer(() => {
    const found = mapInView(selector);
    const pixel = found.library.project(found.map, lngLat);
    if (!isOnScreen(found, pixel)) throw new Unmatched(offScreen(found, pixel));
    const cover = coverAt(found, pixel);
    if (cover) throw new Unmatched(`it is covered by ${labelOf(cover)}`);
    return inViewport(found, pixel);
  });
}

/**
 * Pixels on screen that may be on a feature, those near its middle first.
 * @param {FoundMap} found
 * @param {Pair[]} outline
 */
function pixelsToTry(found, outline) {
  const reach = outline.length === 1 ? SYMBOL_REACH : 0;
  const [[left, right], [top, bottom]] = [found.element.clientWidth, found.element.clientHeight].map((size, axis) => [
    Math.max(-reach, outline.reduce((least, pixel) => Math.min(least, pixel[axis]), Infinity) - reach),
    Math.min(size + reach, outline.reduce((most, pixel) => Math.max(most, pixel[axis]), -Infinity) + reach),
  ]);
  if (!(left <= right && top <= bottom)) return [];
  /** @type {Pair[]} */
  const pixels = Array.from({ length: GRID * GRID }, (_, index) => [
    left + ((right - left) * ((index % GRID) + 0.5)) / GRID,
    top + ((bottom - top) * (Math.floor(index / GRID) + 0.5)) / GRID,
  ]);
  const distance = (/** @type {Pair} */ [x, y]) => Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2);
  /** @param {Pair[]} some */
  const nearestFirst = (some) => some.sort((a, b) => distance(a) - distance(b));
  // The point of each segment that is nearest to the middle, a little short of its ends.
  const alongOutline = outline.slice(1).map(([x, y], index) => {
    const [dx, dy] = [outline[index][0] - x, outline[index][1] - y];
    const share = (((left + right) / 2 - x) * dx + ((top + bottom) / 2 - y) * dy) / (dx * dx + dy * dy || 1);
    return [0, -0.1, 0.1].map((shift) => {
      const along = Math.min(0.95, Math.max(0.05, share + shift));
      return /** @type {Pair} */ ([x + dx * along, y + dy * along]);
    });
  });
  const [middle, ...grid] = nearestFirst(pixels);
  const isRing = outline.length > 2 && String(outline[0]) === String(outline.at(-1));
  const edge = nearestFirst(alongOutline.flat()).slice(0, OUTLINE_POINTS);
  const ordered = isRing || reach ? [middle, ...grid, ...edge] : [...edge, middle, ...grid];
  return ordered
    .map(([x, y]) => /** @type {Pair} */ ([Math.round(x), Math.round(y)]))
    .filter((pixel) => isOnScreen(found, pixel));
}

/** @param {Pick<Feature, "properties" | "id">} feature @param {string} key */
const propertyOf = ({ properties, id }, key) => properties?.[key] ?? (key === "id" ? id : undefined);

/** A key that tells a feature from others, as a person would choose it. @param {Pick<Feature, "properties" | "id">} feature */
function namingKey(feature) {
  const keys = ["name", "title", "id", ...Object.keys(feature.properties ?? {})];
  return keys.find(
    (key) => ["string", "number"].includes(typeof propertyOf(feature, key)) && propertyOf(feature, key) !== "",
  );
}

/** @param {Pick<Feature, "properties" | "id">} feature @param {string[]} keys */
function describe(feature, keys = []) {
  const known = keys.filter((key) => propertyOf(feature, key) !== undefined);
  const shown = known.length ? known : [namingKey(feature) ?? []].flat();
  return stringify(Object.fromEntries(shown.map((key) => [key, propertyOf(feature, key)])));
}

/**
 * A pixel at which a click reaches the feature, or why there is none.
 * @param {FoundMap} found
 * @param {Feature} feature
 * @returns {Pair | string}
 */
function aimAt(found, feature) {
  const { library, map } = found;
  const outline = feature.outline();
  const pixels = pixelsToTry(found, outline);
  if (!outline.length) return "it has no position";
  if (!pixels.length) return offScreen(found, outline[0]);
  /** @type {Pair | undefined} */
  let underOtherLayer;
  let problem = "";
  for (const pixel of pixels) {
    const hits = library.hits(map, pixel, feature.layer) ?? [feature];
    const depth = hits.findIndex(({ layer, key }) => layer === feature.layer && key === feature.key);
    if (depth < 0) continue;
    const [cover, above] = [coverAt(found, pixel), hits.slice(0, depth).filter(({ key }) => key !== feature.key)];
    if (!cover && !above.length) return pixel;
    if (!cover && library.clicksReachAllLayers && above.every(({ layer }) => layer !== feature.layer))
      underOtherLayer ??= pixel;
    problem ||= `it is covered by ${cover ? labelOf(cover) : `${describe(above[0])} of ${above[0].layer}`}`;
  }
  return (
    underOtherLayer ?? (problem || "it is not drawn: its layer may be hidden, filter it out, or end at another zoom")
  );
}

/** The layers of a map and of its overlays, from the top down. @param {FoundMap} main */
function layersAround(main) {
  return stackOf(main)
    .flatMap((found) => found.library.layerNames(found.map).map((name) => ({ found, name })))
    .reverse();
}

/** @param {FoundMap} found @param {Feature} feature */
const isInView = (found, feature) => pixelsToTry(found, feature.outline()).length > 0;

/** @param {string | null} selector @param {Wanted} wanted */
export function locateFeature(selector, { layer, where = {} }) {
  return answer(() => {
    const all = layersAround(mapInView(selector));
    const layers = all.filter(({ name }) => !layer || name === layer);
    if (!layers.length) {
      const isLike = (/** @type {string} */ name) => +(name.includes(layer ?? "") || !!layer?.includes(name));
      const names = all.map(({ name }) => name).sort((a, b) => isLike(b) - isLike(a));
      throw new Unmatched(`the map has no such layer; it has ${list(names) || "none"}`);
    }
    const keys = Object.keys(where);
    /** @param {"features" | "undrawnFeatures"} method */
    const gather = (method) =>
      layers.flatMap(({ found, name }) =>
        (found.library[method]?.(found.map, name) ?? []).map((feature) => ({ found, feature })),
      );
    /** @param {{feature: Feature}} entry */
    const matches = ({ feature }) => keys.every((key) => propertyOf(feature, key) === where[key]);
    const present = gather("features");
    const matching = present.some(matches) ? present.filter(matches) : gather("undrawnFeatures").filter(matches);
    const visible = matching
      .values()
      .filter(({ found, feature }) => isInView(found, feature))
      .take(MAX_TRIED_FEATURES)
      .toArray();
    let problem = "";
    for (const { found, feature } of visible.length ? visible : matching.slice(0, 1)) {
      const aim = aimAt(found, feature);
      if (typeof aim !== "string") return inViewport(found, aim);
      problem ||= aim;
    }
    const others = present.filter((entry) => !matches(entry) && isInView(entry.found, entry.feature));
    const inView = list(others.map(({ feature }) => describe(feature, keys)));
    throw new Unmatched(`${problem || "no feature matches"}; ${inView ? `in view: ${inView}` : "no other is in view"}`);
  });
}

/** @param {string | null} selector @param {import("./libraries/adapter.js").Camera} camera */
export function checkCamera(selector, camera) {
  return answer(() => {
    const { library } = mapInView(selector);
    const lacking = library.lacks.find((key) => camera[key]);
    return lacking ? { problem: `${library.name} has no ${lacking}` } : {};
  });
}

/** @param {string | null} selector @param {import("./libraries/adapter.js").Camera} camera */
export function moveCamera(selector, camera) {
  return attempt(() => {
    const { library, map } = findMap(selector);
    library.move(map, camera);
    return {};
  });
}

/** For `init`: a feature that can be clicked, from each of the top layers. Those that the page listens to come first. */
export function proposePicks() {
  /** @param {{found: FoundMap, name: string}} layer */
  const isHeard = ({ found, name }) => Number(!!found.library.listensTo?.(found.map, name));
  const picks = answer(() =>
    layersAround(findMap())
      .toSorted((a, b) => isHeard(b) - isHeard(a))
      .values()
      .flatMap(({ found, name }) => {
        const features = found.library.features(found.map, name);
        const tried = features.values().filter((feature) => namingKey(feature) && isInView(found, feature));
        const feature = tried.take(MAX_TRIED_FEATURES).find((one) => typeof aimAt(found, one) !== "string");
        return feature ? [{ layer: name, where: JSON.parse(describe(feature)) }] : [];
      })
      .take(MAX_PROPOSALS)
      .toArray(),
  );
  return Array.isArray(picks) ? picks : [];
}
