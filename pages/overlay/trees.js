// Synthetic trees, planted along both sides of the town's named streets.

import { seededRandom } from "../shared/random.js";

/** @typedef {{id: number, position: [number, number], species: number, crown: number, street: string}} Tree */

export const SPECIES = Object.entries({
  Lime: [122, 168, 84],
  Plane: [63, 125, 74],
  Maple: [204, 140, 58],
  Pine: [40, 98, 96],
}).map(([label, rgb]) => ({ label, rgb: new Uint8Array(rgb), color: `rgb(${rgb})` }));

const DEGREES_PER_METRE = 1 / 111_320;
const SPACING = 22 * DEGREES_PER_METRE;
const VERGE = 8 * DEGREES_PER_METRE;
const FIRST_ID = 50_001;

/** @param {import("geojson").FeatureCollection} town */
export function plantTrees(town) {
  const random = seededRandom(23);
  /** @type {Tree[]} */
  const trees = [];
  for (const { geometry, properties } of town.features) {
    if (geometry.type !== "LineString" || !properties?.name) continue;
    const usual = Math.floor(random() * SPECIES.length);
    for (const [index, [x1, y1]] of geometry.coordinates.slice(1).entries()) {
      const [x0, y0] = geometry.coordinates[index];
      const length = Math.hypot(x1 - x0, y1 - y0);
      const [east, north] = [(x1 - x0) / length, (y1 - y0) / length];
      for (let along = SPACING / 2; along < length; along += SPACING) {
        for (const side of [-VERGE, VERGE]) {
          if (random() < 0.2) continue;
          trees.push({
            id: FIRST_ID + trees.length,
            position: [x0 + along * east - side * north, y0 + along * north + side * east],
            species: random() < 0.8 ? usual : Math.floor(random() * SPECIES.length),
            crown: 6 + 6 * random(),
            street: properties.name,
          });
        }
      }
    }
  }
  return trees;
}
