// Leaflet, where each marker and shape is a layer. Here a layer is one that is in no group, and they are its features.
import { digest, summarize } from "../facts.js";
import { nameLayers, urlPattern } from "./geometry.js";

/** @typedef {import("./adapter.js").Pair} Pair */

/** @param {any} map @param {any} latLng @returns {Pair} */
function toPixel(map, latLng) {
  const { x, y } = map.latLngToContainerPoint(latLng);
  return [x, y];
}

/** @param {any} layer @returns {any[]} */
const leavesOf = (layer) => layer.getLayers?.().flatMap(leavesOf) ?? [layer];
/** @param {any} layer */
const isFeature = (layer) => !!(layer.getLatLngs ?? (layer.bindPopup && layer.toGeoJSON && layer.getLatLng));

/** @param {any} map @returns {Map<string, any[]>} markers and shapes that are in no group count as one layer each */
function layersOf(map) {
  /** @type {any[]} */
  const all = Object.values(map._layers);
  const grouped = new Set(all.flatMap((layer) => layer.getLayers?.() ?? []));
  const own = all.filter((layer) => !grouped.has(layer));
  const named = nameLayers(
    own.filter((layer) => layer.getLayers || layer._url || layer.getTileSize),
    ({ options }) => options.name ?? options.id,
    (layer) => (layer.addData ? "geojson" : layer.getLayers ? "group" : layer.getTileSize ? "tiles" : "image"),
  );
  const loose = Map.groupBy(own.filter(isFeature), (layer) => (layer.getIcon ? "markers" : "shapes"));
  return new Map([
    ...[...named].map(([name, layer]) => /** @type {[string, any[]]} */ ([name, leavesOf(layer)])),
    ...loose,
  ]);
}

/** @param {any} map @param {any} leaf @param {string} layer */
function toFeature(map, leaf, layer) {
  const { title, alt, name, id } = leaf.options;
  const outline = () => [leaf.getLatLngs?.() ?? leaf.getLatLng()].flat(Infinity).map((at) => toPixel(map, at));
  const properties = leaf.feature?.properties ?? { name, title, alt };
  return { layer, properties, id: leaf.feature?.id ?? id, key: leaf, outline };
}

/** @param {any} map @param {any} leaf @param {Pair} pixel */
function isAt(map, leaf, pixel) {
  if (!leaf._map || leaf.options.interactive === false) return false;
  if (!leaf.getIcon) return leaf._containsPoint?.(map.containerPointToLayerPoint(pixel));
  const { left, top } = map.getContainer().getBoundingClientRect();
  return leaf.getElement()?.contains(
    leaf
      .getElement()
      .getRootNode()
      .elementFromPoint(left + pixel[0], top + pixel[1]),
  );
}

const STYLE_OPTIONS = "stroke color weight opacity dashArray fill fillColor fillOpacity radius zIndex".split(" ");

/** The value that all have, or else some of the values. @param {unknown[]} values */
function commonValue(values) {
  const distinct = [...new Set(values)];
  return distinct.length > 1 ? `${distinct.slice(0, 3).join(" / ")} ${digest(values)}` : distinct[0];
}

/** @param {[string, any[]]} entry @returns {import("./adapter.js").Description["layers"][0]} */
function describeLayer([name, leaves]) {
  const features = leaves.filter(isFeature);
  const rows = features.map((leaf) =>
    [leaf.getLatLngs?.() ?? leaf.getLatLng()].flat(Infinity).flatMap(({ lat, lng }) => [lng, lat]),
  );
  const styles = STYLE_OPTIONS.map((option) => [option, commonValue(leaves.map(({ options }) => options[option]))]);
  const icon = commonValue(leaves.map(({ options }) => options.icon?.options.iconUrl));
  const url = leaves[0]?._url;
  return {
    name,
    url: urlPattern(url),
    hidden: false,
    extent: features.length ? "features" : url ? "map" : undefined,
    facts: { data: url ? undefined : summarize(rows, "feature"), url, icon, ...Object.fromEntries(styles) },
  };
}

/** @type {import("./adapter.js").Adapter} */
export const leaflet = {
  name: "Leaflet",
  mark: "latLngToContainerPoint",
  assigns: "_zoomBoundLayers",
  element: (map) => (map._loaded && map._mapPane ? map.getContainer() : null),
  rank: () => 1,
  project: (map, [lng, lat]) => toPixel(map, [lat, lng]),
  lacks: ["bearing", "pitch"],
  move(map, { center, zoom, bounds }) {
    if (bounds) map.fitBounds([bounds.slice(0, 2).reverse(), bounds.slice(2).reverse()], { animate: false });
    else map.setView(center?.toReversed() ?? map.getCenter(), zoom ?? map.getZoom(), { animate: false });
  },
  layerNames: (map) => [...layersOf(map).keys()],
  features: (map, name) => (layersOf(map).get(name) ?? []).filter(isFeature).map((leaf) => toFeature(map, leaf, name)),
  describe: (map) => ({
    camera: { center: [map.getCenter().lng, map.getCenter().lat], zoom: map.getZoom() },
    layers: [...layersOf(map)].map(describeLayer),
  }),
  hits: (map, pixel) =>
    [...layersOf(map)]
      .flatMap(([name, leaves]) =>
        leaves.filter((leaf) => isAt(map, leaf, pixel)).map((leaf) => toFeature(map, leaf, name)),
      )
      .sort(({ key: a }, { key: b }) => +!!b.getIcon - +!!a.getIcon || b._leaflet_id - a._leaflet_id),
};
