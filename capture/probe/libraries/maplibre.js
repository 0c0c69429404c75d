// MapLibre GL JS and Mapbox GL JS.
import { whenAnyAssigns, whenAssigned } from "../assignments.js";
import { countForLayer } from "../drawers.js";
import { noteFrameRequest } from "../exact/frame-requests.js";
import { summarize } from "../facts.js";
import { after } from "../realm.js";
import { urlPattern, verticesOf } from "./geometry.js";

/** @typedef {import("./adapter.js").Pair} Pair */

/** @param {any} map @param {Pair} lngLat @returns {Pair} */
function project(map, lngLat) {
  const { x, y } = map.project(lngLat);
  return [x, y];
}

/** @param {any} map @param {any} feature @param {string} layer */
function toFeature(map, feature, layer = feature.layer.id) {
  const { id, properties } = feature;
  const outline = () => verticesOf(feature.geometry).map((lngLat) => project(map, lngLat));
  return { layer, id, properties, key: JSON.stringify([id, properties]), outline };
}

const FLAT_TYPES = ["fill", "line", "circle", "symbol"];
/** These change the style without an event that says so. */
const SILENT_SETTERS = ["Light", "Lights", "Sky", "Fog", "Projection", "Terrain", "GlobalStateProperty"].map(
  (name) => `set${name}`,
);

/** @param {any} layer as the style has it @returns {import("./adapter.js").Description["layers"][0]} */
function describeLayer({
  id,
  type,
  paint,
  layout: { visibility, ...layout } = /** @type {any} */ ({}),
  metadata: _,
  ...rest
}) {
  const extent = FLAT_TYPES.includes(type) ? "features" : ["background", "raster"].includes(type) ? "map" : undefined;
  const facts = { ...paint, ...layout, ...rest };
  return { name: id, type, parent: rest.source, hidden: visibility === "none", extent, facts };
}

/** @param {[string, any]} entry */
function describeSource([name, { data, attribution: _, ...rest }]) {
  const inline = typeof data === "object" && data && summarize(data.features ?? [data], "feature");
  return { name, url: urlPattern(rest.tiles?.[0] ?? rest.url ?? data), facts: { data: inline || data, ...rest } };
}

/** @param {any} map */
function cameraOf(map) {
  return { center: map.getCenter().toArray(), zoom: map.getZoom(), bearing: map.getBearing(), pitch: map.getPitch() };
}

/** @param {any} map @param {() => void} tell */
function watchStyle(map, tell) {
  // A listener would be work for the map.
  after(map, ["fire"], (_, [event]) => {
    if (event?.dataType === "style" || ["content", "metadata"].includes(event?.sourceDataType)) tell();
  });
  after(map, SILENT_SETTERS, tell);
}

/** @param {any} map */
function describe(map) {
  const { layers = [], sources = {}, ...style } = map.getStyle() ?? {};
  // These say how the style began, or nothing of how it looks.
  for (const key of ["center", "zoom", "bearing", "pitch", "name", "metadata", "created", "modified"])
    delete style[key];
  return {
    camera: cameraOf(map),
    style,
    sources: Object.entries(sources).map(describeSource),
    layers: layers.map(describeLayer),
  };
}

/** @type {import("./adapter.js").Adapter} */
export const maplibre = {
  name: "MapLibre or Mapbox GL",
  mark: "queryRenderedFeatures",
  assigns: "_canvasContainer",
  element: (map) => (map.getCanvas()?.isConnected ? map.getContainer() : null),
  rank: () => 1,
  project,
  lacks: [],
  move(map, { bounds, ...camera }) {
    if (bounds) map.fitBounds(bounds, { bearing: map.getBearing(), ...camera, animate: false });
    else map.jumpTo(camera);
  },
  layerNames: (map) => map.getLayersOrder?.() ?? map.getStyle()?.layers.map((/** @type {any} */ { id }) => id) ?? [],
  features: (map, layer) =>
    map.queryRenderedFeatures({ layers: [layer] }).map((/** @type {any} */ found) => toFeature(map, found)),
  undrawnFeatures(map, layer) {
    const { source, sourceLayer } = map.getLayer(layer);
    if (!source) return [];
    const all = map.getSource(source).serialize().data?.features ?? map.querySourceFeatures(source, { sourceLayer });
    return all.map((/** @type {any} */ found) => toFeature(map, found, layer));
  },
  hits: (map, pixel) => map.queryRenderedFeatures(pixel).map((/** @type {any} */ found) => toFeature(map, found)),
  describe,
  restyles: { watch: watchStyle, camera: cameraOf },
  // A bucket holds the vertices of one tile for the layers that are laid out alike.
  watchLibrary: () =>
    whenAnyAssigns("stateDependentLayerIds", (bucket) =>
      countForLayer(bucket, ["upload"], (self) => self.layerIds?.[0]),
    ),
  watchMap(map) {
    whenAssigned(map, "painter", (painter) => countForLayer(painter, ["renderLayer"], (_, args) => args[2]?.id));
    // The map asks the browser for a frame only for the first who wants one, which is often itself.
    after(map, ["triggerRepaint"], noteFrameRequest);
  },
  listensTo: (map, layer) =>
    !!map._delegatedListeners?.click?.some((/** @type {any} */ { layers }) => layers?.includes(layer)),
  clicksReachAllLayers: true,
  repaints: { canvas: (map) => map.getCanvas(), request: (map) => map.triggerRepaint() },
};
