import { Map as MapLibreMap, setWorkerUrl } from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import { highlight } from "./highlight.js";
import { describeStop, nearestStop } from "./stops.js";
import { style } from "./style.js";
import { statusText } from "./wording.js";

setWorkerUrl(workerUrl);
const map = new MapLibreMap({ container: "map", style, center: [0, 0], zoom: 5, attributionControl: false });
const status = document.querySelector("#status");

const timetable = new Worker(new URL("./timetable.js", import.meta.url), { type: "module" });
timetable.onmessage = ({ data }) => {
  status.textContent = statusText(data, "departures");
};
map.on("load", () => timetable.postMessage(1500));

map.on("click", ({ lngLat }) => {
  status.textContent = describeStop(nearestStop(lngLat));
  highlight(map);
});
