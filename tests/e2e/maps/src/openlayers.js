import GeoJSON from "ol/format/GeoJSON.js";
import VectorLayer from "ol/layer/Vector.js";
import OpenLayersMap from "ol/Map.js";
import { fromLonLat } from "ol/proj.js";
import VectorSource from "ol/source/Vector.js";
import { Circle, Fill, Stroke, Style } from "ol/style.js";
import View from "ol/View.js";
import { blocks, CENTER, stops, tramways } from "./town.js";

const parks = { ...blocks, features: blocks.features.filter(({ properties }) => properties.use === "park") };
const format = new GeoJSON({ featureProjection: "EPSG:3857" });
const layer = (name, data, style) =>
  new VectorLayer({ name, source: new VectorSource({ features: format.readFeatures(data) }), style });

const map = new OpenLayersMap({
  target: document.querySelector(".map"),
  controls: [],
  layers: [
    layer("parks", parks, { "fill-color": "#a9cf9b" }),
    layer("tramways", tramways, new Style({ stroke: new Stroke({ color: "#c33", width: 4 }) })),
    layer("stops", stops, new Style({ image: new Circle({ radius: 7, fill: new Fill({ color: "#246" }) }) })),
  ],
  view: new View({ center: fromLonLat(CENTER), zoom: 14 }),
});
map.on("click", ({ pixel }) => {
  document.querySelector("output").textContent = map.getFeaturesAtPixel(pixel)[0]?.get("name") ?? "";
});
