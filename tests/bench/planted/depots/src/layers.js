import { ColumnLayer, LineLayer, ScatterplotLayer } from "@deck.gl/layers";
import { declutter } from "declutter";

const depots = Array.from({ length: 2000 }, (_, index) => [(index % 8) - 3.5, (index % 5) - 2]);
export const shown = declutter(depots);

export function depotLayers() {
  return [
    new LineLayer({ id: "routes", data: shown, getSourcePosition: [0, 0], getTargetPosition: (depot) => depot }),
    new ScatterplotLayer({
      id: "depots",
      data: shown,
      getPosition: (depot) => depot,
      getFillColor: [0, 70, 160],
      radiusMinPixels: 6,
    }),
    new ColumnLayer({ id: "stock", data: shown, getPosition: (depot) => depot, radius: 1, diskResolution: 6 }),
  ];
}
