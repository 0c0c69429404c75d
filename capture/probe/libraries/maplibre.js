// MapLibre GL JS and Mapbox GL JS.
import { verticesOf } from "./geometry.js";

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
  clicksReachAllLayers: true,
  repaints: { canvas: (map) => map.getCanvas(), request: (map) => map.triggerRepaint() },
};
