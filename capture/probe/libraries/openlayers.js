// OpenLayers. Its functions for projections cannot be reached from a map, so the two usual ones are worked out here.
import { Unmatched } from "../dom.js";
import { summarize } from "../facts.js";
import { nameLayers, urlPattern } from "./geometry.js";

/** @typedef {import("./adapter.js").Pair} Pair */

const EARTH_RADIUS = 6378137;
const RADIANS = Math.PI / 180;

/**
 * In the coordinates that the map's methods take, which after `useGeographic` are not those of its view.
 * @param {any} map
 * @param {number[]} lngLat
 */
function toCoordinate(map, [lng, lat]) {
  const view = map.getView();
  const code = view.getProjection().getCode();
  if (/4326|CRS:?84/.test(code) || view.getCenter() !== view.getCenterInternal()) return [lng, lat];
  if (!/3857|900913|102100/.test(code)) throw new Unmatched(`the map's projection, ${code}, is not one that is known`);
  return [EARTH_RADIUS * lng * RADIANS, EARTH_RADIUS * Math.asinh(Math.tan(lat * RADIANS))];
}

/** @param {any} map @returns {Map<string, any>} */
function layersOf(map) {
  return nameLayers(
    map.getLayerGroup().getLayersArray(),
    (layer) => layer.get("id") ?? layer.get("name") ?? layer.get("title"),
    (layer) => (layer.getStyleFunction ? "vector" : layer.getPreload ? "tiles" : "image"),
  );
}

/** @param {any} map @param {any} feature @param {string} layer */
function toFeature(map, feature, layer) {
  const { [feature.getGeometryName?.()]: _, ...properties } = feature.getProperties();
  function outline() {
    const geometry = feature.getGeometry();
    const flat = geometry?.getFlatCoordinates?.() ?? geometry?.getExtent() ?? [];
    const stride = geometry?.getStride?.() ?? 2;
    return Array.from({ length: flat.length / stride }, (_, index) =>
      map.getPixelFromCoordinate([flat[index * stride], flat[index * stride + 1]]),
    );
  }
  return { layer, properties, id: feature.getId(), key: feature, outline };
}

const STYLE_PARTS = ["Fill", "Stroke", "Image", "Text"];
const STYLE_VALUES = ["Color", "Width", "LineDash", "Radius", "Src", "Scale", "Rotation", "Opacity", "Font", "ZIndex"];

/** Named much as in a flat style. @param {any} style @returns {[string, unknown][]} */
function styleFacts(style, prefix = "") {
  if (Array.isArray(style)) return style.flatMap((one, at) => styleFacts(one, at ? `${prefix}${at + 1}: ` : prefix));
  if (!style?.clone) return Object.entries(style ?? {}).map(([name, value]) => [prefix + name, value]);
  return [...STYLE_PARTS, ...STYLE_VALUES].flatMap((name) => {
    const [value, label] = [style[`get${name}`]?.(), prefix + name.toLowerCase()];
    return STYLE_PARTS.includes(name) && value?.clone ? styleFacts(value, `${label}-`) : [[label, value]];
  });
}

/** @param {any} map @param {string} name @param {any} layer @returns {import("./adapter.js").Description["layers"][0]} */
function describeLayer(map, name, layer) {
  const { visible: _, ...properties } = layer.getProperties();
  const source = layer.getSource();
  const features = source?.getFeatures?.();
  const [style, url] = [layer.getStyle?.(), source?.getUrls?.()?.[0] ?? source?.getUrl?.()];
  const rows = features?.map((/** @type {any} */ one) => [
    one.getProperties(),
    one.getGeometry()?.getFlatCoordinates?.(),
  ]);
  // A function's code differs with every build, so the style of the first feature stands for it.
  const shown =
    typeof style === "function" ? features?.[0] && style(features[0], map.getView().getResolution()) : style;
  const data = rows && summarize(rows, "feature");
  return {
    name,
    url: urlPattern(url),
    hidden: !map
      .getLayerGroup()
      .getLayerStatesArray()
      .find((/** @type {any} */ state) => state.layer === layer).visible,
    extent: features ? "features" : style ? undefined : "map",
    facts: { data, url, ...properties, ...Object.fromEntries(styleFacts(shown)) },
  };
}

/** @param {any} map */
function describe(map) {
  const view = map.getView();
  return {
    camera: { center: view.getCenter(), zoom: view.getZoom(), rotation: view.getRotation() },
    layers: [...layersOf(map)].map(([name, layer]) => describeLayer(map, name, layer)),
  };
}

/** @type {import("./adapter.js").Adapter} */
export const openLayers = {
  name: "OpenLayers",
  mark: "forEachFeatureAtPixel",
  assigns: "postRenderFunctions_",
  element: (map) => map.getTargetElement() && map.getViewport(),
  rank: () => 1,
  project: (map, lngLat) => map.getPixelFromCoordinate(toCoordinate(map, lngLat)),
  lacks: ["pitch"],
  move(map, { center, zoom, bearing, bounds }) {
    const view = map.getView();
    view.cancelAnimations();
    if (bearing !== undefined) view.setRotation(-bearing * RADIANS);
    if (bounds) view.fit([...toCoordinate(map, bounds), ...toCoordinate(map, bounds.slice(2))]);
    if (zoom !== undefined) view.setZoom(zoom);
    if (center) view.setCenter(toCoordinate(map, center));
  },
  layerNames: (map) => [...layersOf(map).keys()],
  features(map, name) {
    const layer = layersOf(map).get(name);
    const all = layer.getSource()?.getFeatures?.() ?? layer.getFeaturesInExtent?.(map.getView().calculateExtent());
    return (all ?? []).map((/** @type {any} */ feature) => toFeature(map, feature, name));
  },
  describe,
  hits(map, pixel) {
    const names = new Map([...layersOf(map)].map(([name, layer]) => [layer, name]));
    /** @type {import("./adapter.js").Feature[]} */
    const found = [];
    map.forEachFeatureAtPixel(pixel, (/** @type {any} */ feature, /** @type {any} */ layer) => {
      found.push(toFeature(map, feature, names.get(layer) ?? "an overlay"));
    });
    return found;
  },
};
