import { circleMarker, map as createMap, geoJSON } from "leaflet/dist/leaflet-src.esm.js";
import "leaflet/dist/leaflet.css";
import { blocks, CENTER, stops, tramways } from "./town.js";

const map = createMap(document.querySelector(".map"), { preferCanvas: true, zoomControl: false });
map.setView(CENTER.toReversed(), 14);

for (const layer of [
  geoJSON(blocks, { name: "parks", filter: ({ properties }) => properties.use === "park", color: "#a9cf9b" }),
  geoJSON(tramways, { name: "tramways", color: "#c33" }),
  geoJSON(stops, { name: "stops", pointToLayer: (_, at) => circleMarker(at, { radius: 7, color: "#246" }) }),
])
  layer.addTo(map).on("click", ({ propagatedFrom }) => {
    document.querySelector("output").textContent = propagatedFrom.feature.properties.name;
  });
