import { Deck } from "@deck.gl/core";
import { saveHistory } from "./history.js";
import { depotLayers, shown } from "./layers.js";
import { statusText } from "./wording.js";

const status = document.querySelector("#status");

new Deck({
  parent: document.querySelector("#map"),
  initialViewState: { longitude: 0, latitude: 0, zoom: 5 },
  layers: depotLayers(),
  onLoad: () => {
    status.textContent = statusText(shown.length, "depots");
  },
});

document.addEventListener("click", () => {
  status.textContent = `Saved ${saveHistory()}`;
});
