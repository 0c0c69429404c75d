import { Deck } from "@deck.gl/core";
import { GeoJsonLayer, ScatterplotLayer } from "@deck.gl/layers";
import { blocks, CENTER, stops, tramways } from "./town.js";

const parks = blocks.features.filter(({ properties }) => properties.use === "park");

new Deck({
  parent: document.querySelector(".map"),
  initialViewState: { longitude: CENTER[0], latitude: CENTER[1], zoom: 13 },
  controller: true,
  layers: [
    new GeoJsonLayer({ id: "parks", data: parks, getFillColor: [169, 207, 155], stroked: false, pickable: true }),
    new GeoJsonLayer({ id: "tramways", data: tramways, getLineColor: [204, 51, 51], getLineWidth: 24, pickable: true }),
    new ScatterplotLayer({
      id: "stops",
      data: stops.features.map(({ properties, geometry }) => ({ ...properties, at: geometry.coordinates })),
      getPosition: ({ at }) => at,
      getFillColor: [34, 68, 102],
      radiusMinPixels: 7,
      pickable: true,
    }),
  ],
  onClick({ object }) {
    document.querySelector("output").textContent = (object?.properties ?? object)?.name ?? "";
  },
});
