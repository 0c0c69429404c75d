import { Map as MapLibreMap, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import { blocks, CENTER, stops, streets, tramways } from "./town.js";

setWorkerUrl(new URL("maplibre-gl-worker.mjs", location.href).href);

const label = { "text-field": ["get", "name"], "text-font": ["Inter"], "text-size": 12 };
const halo = { "text-halo-color": "#fff", "text-halo-width": 1 };
const layers = [
  { id: "ground", type: "background", paint: { "background-color": "#e8e4dc" } },
  { id: "homes", type: "fill", source: "blocks", filter: ["==", "use", "homes"], paint: { "fill-color": "#d9c7b8" } },
  { id: "parks", type: "fill", source: "blocks", filter: ["==", "use", "park"], paint: { "fill-color": "#a9cf9b" } },
  { id: "streets", type: "line", source: "streets", paint: { "line-color": "#fff", "line-width": 3 } },
  { id: "tramways", type: "line", source: "tramways", paint: { "line-color": "#c33", "line-width": 4 } },
  { id: "stops", type: "circle", source: "stops", paint: { "circle-color": "#246", "circle-radius": 7 } },
  { id: "street-names", type: "symbol", source: "streets", layout: { ...label, "symbol-placement": "line" } },
  { id: "stop-names", type: "symbol", source: "stops", layout: { ...label, "text-offset": [0, 1.5] }, paint: halo },
];

function open(container) {
  const sources = Object.entries({ blocks, streets, tramways, stops });
  const style = {
    version: 8,
    "font-faces": { Inter: new URL("inter.woff2", location.href).href },
    sources: Object.fromEntries(sources.map(([name, data]) => [name, { type: "geojson", data }])),
    layers,
  };
  const map = new MapLibreMap({ container, style, center: CENTER, zoom: 13, attributionControl: false });
  map.on("click", ["stops", "parks", "tramways"], ({ features }) => {
    document.querySelector("output").textContent = features[0].properties.name;
  });
}

for (const container of document.querySelectorAll(".map")) open(container);
