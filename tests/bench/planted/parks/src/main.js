import VectorLayer from "ol/layer/Vector.js";
import OlMap from "ol/Map.js";
import VectorSource from "ol/source/Vector.js";
import View from "ol/View.js";
import { lake, parks, totalArea } from "./parks.js";
import { statusText } from "./wording.js";

const layer = (name, features, colour, opacity) =>
  new VectorLayer({
    properties: { name },
    source: new VectorSource({ features }),
    style: { "fill-color": colour },
    opacity,
  });

new OlMap({
  target: "map",
  controls: [],
  layers: [layer("lakes", [lake], "#48c", 1), layer("parks", parks, "#283", 0.9)],
  view: new View({ center: [0, 0], resolution: 1 }),
});

const status = document.querySelector("#status");
status.textContent = statusText(parks.length, "parks");
document.querySelector("#legend").style.backgroundColor = "#283";

document.addEventListener("click", async () => {
  const start = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 20));
  performance.measure("debounce", { start });
  status.textContent = `Area ${Math.round(totalArea())}`;
});
