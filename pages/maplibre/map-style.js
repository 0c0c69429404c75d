/** @import { ExpressionSpecification, LayerSpecification, MapOptions, StyleSpecification } from "maplibre-gl" */

export const SOURCE = "town";
export const PARCEL_LAYER = "parcels";

/** @type {Record<string, {label: string, color: string}>} */
export const LAND_USES = {
  residential: { label: "Residential", color: "#eadfc8" },
  mixed: { label: "Mixed use", color: "#f2cda4" },
  commercial: { label: "Commercial", color: "#e9a999" },
  civic: { label: "Civic", color: "#b4c3e6" },
  industrial: { label: "Industrial", color: "#cdc4d8" },
};

const ACCENT = "#1f5fd1";
const FONT = "Inter Medium";

/** @type {ExpressionSpecification} */
const SELECTED = ["boolean", ["feature-state", "selected"], false];
/** @type {ExpressionSpecification} */
const PAVED = ["in", ["get", "class"], ["literal", ["main", "street"]]];

/** @param {string} key @param {string} value @returns {ExpressionSpecification} */
const has = (key, value) => ["==", ["get", key], value];

/**
 * @template {string | number} Value
 * @param {Value} main for main roads
 * @param {Value} street for all others
 * @returns {ExpressionSpecification}
 */
const byRoadClass = (main, street) => ["case", has("class", "main"), main, street];

/**
 * @param {string} id
 * @param {ExpressionSpecification} filter
 * @param {string} color
 * @param {import("maplibre-gl").SymbolLayerSpecification["layout"]} layout
 * @returns {LayerSpecification}
 */
function labels(id, filter, color, layout = {}) {
  return {
    id,
    type: "symbol",
    source: SOURCE,
    filter,
    layout: { "text-field": ["get", "name"], "text-font": [FONT], "text-size": 12, ...layout },
    paint: { "text-color": color, "text-halo-color": "rgba(255, 255, 255, 0.8)", "text-halo-width": 1.2 },
  };
}

/**
 * @param {string} id
 * @param {ExpressionSpecification} color
 * @param {ExpressionSpecification} width
 * @returns {LayerSpecification}
 */
function roads(id, color, width) {
  return {
    id,
    type: "line",
    source: SOURCE,
    filter: PAVED,
    layout: { "line-sort-key": byRoadClass(1, 0) },
    paint: { "line-color": color, "line-width": width },
  };
}

/**
 * The town is one tile of one source, over the page's own background. It therefore appears whole in a single
 * frame, where several tiles would be drawn a different number of times depending on their order of arrival.
 * @param {import("geojson").FeatureCollection} town
 * @returns {StyleSpecification}
 */
export function townStyle(town) {
  const colors = Object.fromEntries(Object.entries(LAND_USES).map(([use, { color }]) => [use, color]));
  const parcels = { source: SOURCE, filter: has("kind", "parcel") };
  return {
    version: 8,
    transition: { duration: 0, delay: 0 },
    "font-faces": { [FONT]: `${location.origin}/vendor/@fontsource/inter/files/inter-latin-500-normal.woff2` },
    sources: { [SOURCE]: { type: "geojson", data: town, maxzoom: 14, tolerance: 0 } },
    layers: [
      { id: "parks", type: "fill", source: SOURCE, filter: has("kind", "park"), paint: { "fill-color": "#cfe3bf" } },
      { id: "water", type: "fill", source: SOURCE, filter: has("kind", "water"), paint: { "fill-color": "#a9d0e6" } },
      {
        id: PARCEL_LAYER,
        type: "fill",
        ...parcels,
        paint: {
          "fill-color": ["case", SELECTED, "#7fa9f0", ["to-color", ["get", ["get", "use"], ["literal", colors]]]],
          "fill-antialias": false,
        },
      },
      { id: "parcel-edges", type: "line", ...parcels, paint: { "line-color": "#faf8f3", "line-width": 1 } },
      {
        id: "paths",
        type: "line",
        source: SOURCE,
        filter: has("class", "path"),
        paint: { "line-color": "#8fae7e", "line-width": 1 },
      },
      roads("road-edges", byRoadClass("#dcbf7e", "#d9d4c7"), byRoadClass(13, 9)),
      roads("roads", byRoadClass("#fdf0c8", "#ffffff"), byRoadClass(11, 7)),
      {
        id: "selection",
        type: "line",
        ...parcels,
        paint: { "line-color": ["case", SELECTED, ACCENT, "transparent"], "line-width": ["case", SELECTED, 2.5, 0] },
      },
      {
        id: "places",
        type: "circle",
        source: SOURCE,
        filter: has("kind", "place"),
        paint: {
          "circle-color": "#37475a",
          "circle-radius": 4,
          "circle-stroke-color": "#fff",
          "circle-stroke-width": 2,
        },
      },
      labels("road-names", PAVED, "#6b6657", { "symbol-placement": "line", "symbol-spacing": 480, "text-size": 10.5 }),
      labels("park-names", has("kind", "park-name"), "#47703a"),
      labels("water-names", has("kind", "water-name"), "#35708f", { "text-letter-spacing": 0.12 }),
      labels("place-names", has("kind", "place"), "#1d2733", { "text-anchor": "left", "text-offset": [0.8, 0] }),
    ],
  };
}

/**
 * A map of the town in #view, whose labels appear without fading.
 * @param {import("geojson").FeatureCollection} town
 * @returns {MapOptions}
 */
export function townMapOptions(town) {
  return {
    container: "view",
    style: townStyle(town),
    center: [0.011, 0.011],
    minZoom: 15,
    maxZoom: 18,
    fadeDuration: 0,
    attributionControl: false,
  };
}
