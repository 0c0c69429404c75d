// What a picture was made of: each map's camera, layers and sources, the elements, and other canvases' draws.
// driver/model/scene.c has the format.
import { labelOf } from "./dom.js";
import { noteDrawer, SHARED_COUNTS } from "./drawers.js";
import { toFacts } from "./facts.js";
import { counts, isCounting, uncounted } from "./frames.js";
import { isShown, liveMaps } from "./maps.js";
import { isTop } from "./realm.js";
import { describeDraws, noteSceneDraw, watchSceneDraws } from "./scene-draws.js";
import { describeElements } from "./scene-elements.js";
import { watchGlWork } from "./webgl.js";

/** A layer's features are gathered into at most this many boxes along each side of its map. */
const BOXES_A_SIDE = 4;
/** How far from its geometry a feature may be painted: a label or an icon, and a stroke. */
const POINT_REACH = 64;
const OUTLINE_REACH = 16;
const MAX_PLACED_FEATURES = 5000;

/** @typedef {import("./libraries/adapter.js").Description} Description */

/** Of each map whose style is watched: its latest description, until that is out of date. @type {WeakMap<object, Description | undefined>} */
const descriptions = new WeakMap();

/** In the screenshot's pixels. @param {number[]} edges left, top, right and bottom, in CSS pixels */
function toBox(edges) {
  const limits = [innerWidth, innerHeight];
  const [x, y, right, bottom] = edges.map((edge, side) =>
    Math[side < 2 ? "floor" : "ceil"](Math.min(Math.max(edge, 0), limits[side % 2]) * devicePixelRatio),
  );
  return { x, y, width: right - x, height: bottom - y };
}

/** @param {Element} element */
function boxOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return toBox([left, top, right, bottom]);
}

/** @param {number[] | undefined} a @param {number[]} b */
const union = (a, b) => a?.map((edge, side) => Math[side < 2 ? "min" : "max"](edge, b[side])) ?? b;

/**
 * Boxes that cover all that a layer draws, or nothing if its features do not tell.
 * @param {import("./maps.js").FoundMap} found
 * @param {string} name
 */
function placeLayer({ library, map, element }, name) {
  const features = library.features(map, name);
  if (features.length > MAX_PLACED_FEATURES) return undefined;
  const { left, top, width, height } = element.getBoundingClientRect();
  /** @type {Map<string, number[]>} */
  const cells = new Map();
  for (const feature of features) {
    const outline = feature.outline();
    const extent = outline.reduce(
      (edges, [x, y]) => union(edges, [x, y, x, y]),
      [Infinity, Infinity, -Infinity, -Infinity],
    );
    if (!extent.every(Number.isFinite)) return undefined;
    const reach = outline.length === 1 ? POINT_REACH : OUTLINE_REACH;
    const edges = extent.map((edge, side) => edge + (side < 2 ? -reach : reach) + (side % 2 ? top : left));
    const box = toBox(edges);
    const cell = [width, height].map((size, axis) => {
      const share = (extent[axis] + extent[axis + 2]) / 2 / size;
      return Math.min(BOXES_A_SIDE - 1, Math.max(0, Math.floor(share * BOXES_A_SIDE)));
    });
    if (box.width && box.height) cells.set(String(cell), union(cells.get(String(cell)), edges));
  }
  return [...cells.values()].map(toBox);
}

/** @param {import("./maps.js").FoundMap} found */
function describeAnew({ library, map }) {
  const description = library.describe(map);
  if (!descriptions.has(map)) library.restyles?.watch(map, () => descriptions.set(map, undefined));
  if (library.restyles) descriptions.set(map, description);
  return description;
}

/** @param {import("./maps.js").FoundMap} found */
function recall({ library, map }) {
  return /** @type {Description} */ ({ ...descriptions.get(map), camera: library.restyles?.camera(map) });
}

/** @param {import("./maps.js").FoundMap} found @param {Description} description @param {boolean} withPlaces */
function partsOfMap(found, { camera, style = {}, layers, sources = [] }, withPlaces) {
  const { library, element } = found;
  const common = { map: `${labelOf(element.closest("[id]") ?? element)} (${library.name})` };
  const whole = [boxOf(element)];
  return [
    { ...common, kind: "camera", name: "camera", facts: toFacts(camera), boxes: whole },
    { ...common, kind: "style", name: "style", facts: toFacts(style), boxes: whole },
    ...sources.map(({ facts, ...source }) => ({ ...common, kind: "source", ...source, facts: toFacts(facts) })),
    ...layers.map(({ facts, extent, ...layer }) => {
      const isPlaced = withPlaces && extent === "features" && !layer.hidden;
      const boxes = extent === "map" ? whole : isPlaced ? placeLayer(found, layer.name) : undefined;
      return { ...common, kind: "layer", ...layer, facts: toFacts(facts), placed: !!boxes, boxes };
    }),
  ];
}

/** @param {typeof describeAnew} describe @param {boolean} withPlaces */
function sceneOf(describe, withPlaces) {
  const maps = liveMaps()
    .filter(isShown)
    .flatMap((found) => {
      try {
        return uncounted(() => partsOfMap(found, describe(found), withPlaces));
      } catch {
        return []; // An explanation is not worth failing a page for.
      }
    });
  return { parts: [...maps, ...describeDraws(boxOf), ...describeElements(boxOf)], hasMaps: maps.length > 0 };
}

/** @param {boolean} withPlaces whether to work out where each layer draws, which is costly */
export function describeScene(withPlaces) {
  return sceneOf(describeAnew, withPlaces);
}

/** The scene, if that takes next to nothing of a library's code; else null. */
export function recallScene() {
  return liveMaps().every((found) => descriptions.get(found.map) || !isShown(found)) ? sceneOf(recall, false) : null;
}

export function watchDrawers() {
  if (isTop) watchSceneDraws();
  watchGlWork((context, call, observe) => {
    const before = SHARED_COUNTS.map((name) => counts[name]);
    observe();
    const work = SHARED_COUNTS.map((name, index) => counts[name] - before[index]);
    if (!isCounting() || !work.some(Boolean)) return;
    noteDrawer(call, work);
    if (isTop && work[0]) noteSceneDraw(context, call, work[1]);
  });
}
