// A synthetic earthquake sequence. Distances are in kilometres.

import { seededRandom } from "../shared/random.js";

/**
 * @typedef {import("./adapter.js").PointBatch & {magnitudes: Float32Array, depths: Float32Array}} Catalogue
 * @typedef {{x: number, y: number, depth: number, magnitude: number}} Tremor
 */

const BAND_KM = 5;
export const DEPTH_BANDS = [
  [255, 214, 130],
  [255, 157, 107],
  [232, 106, 146],
  [160, 114, 226],
  [86, 148, 240],
].map((rgb, band) => ({ rgb, color: `rgb(${rgb})`, label: `${band * BAND_KM}–${(band + 1) * BAND_KM} km` }));

/** Each fault is a bowed line that dips to one side. It takes the events whose draw falls below its `share`. */
const FAULTS = [
  { share: 0.56, from: [-52, -34], to: [50, 36], bow: 7, dip: 13 },
  { share: 0.72, from: [-14, -4], to: [-46, 30], bow: -5, dip: -7 },
  { share: 0.88, from: [8, 2], to: [38, -32], bow: 6, dip: -8 },
  { share: 0.95, from: [-14, 24], to: [16, 38], bow: 2, dip: 5 },
  { share: 1, from: [-14, -36], to: [10, -26], bow: -2, dip: 5 },
];

/** @type {Tremor} */
const MAIN_SHOCK = { x: 0, y: 5, depth: 8.4, magnitude: 6.1 };
const FIRST_ID = 7_204_113;

/** @param {number} depth */
export function depthBand(depth) {
  return Math.min(Math.floor(depth / BAND_KM), DEPTH_BANDS.length - 1);
}

/** @param {() => number} random @returns {Tremor} */
function aftershock(random) {
  const bell = () => random() + random() + random() - 1.5;
  const draw = random();
  const { from, to, bow, dip } = FAULTS[FAULTS.findIndex(({ share }) => draw < share)];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const even = 0.5 + 0.55 * (random() - 0.5) + 0.22 * bell();
  const along = even + 0.016 * Math.sin(even * 38);
  const down = random() * (0.35 + 0.65 * random() ** 0.4);
  const scatter = bell() * (random() < 0.08 ? 13 : 1.8);
  const across = (bow * Math.sin(along * Math.PI) - dip * down + scatter) / Math.hypot(dx, dy);
  return {
    x: from[0] + along * dx - across * dy,
    y: from[1] + along * dy + across * dx,
    depth: down * BAND_KM * DEPTH_BANDS.length,
    magnitude: Math.min(1 - Math.log10(1 - random()), 5),
  };
}

/**
 * The first `length` events, newest first. An event keeps its id, but not its row, whatever the length.
 * @param {number} length
 * @returns {Catalogue}
 */
export function generateCatalogue(length) {
  const random = seededRandom(11);
  const catalogue = {
    length,
    ids: new Uint32Array(length),
    positions: new Float32Array(2 * length),
    radii: new Float32Array(length),
    colors: new Uint8ClampedArray(4 * length),
    magnitudes: new Float32Array(length),
    depths: new Float32Array(length),
  };
  for (let event = 0; event < length; event++) {
    const { x, y, depth, magnitude } = event === 0 ? MAIN_SHOCK : aftershock(random);
    const row = length - 1 - event;
    catalogue.ids[row] = FIRST_ID + event;
    catalogue.positions.set([x, y], 2 * row);
    catalogue.radii[row] = 0.75 * 1.55 ** magnitude;
    catalogue.colors.set([...DEPTH_BANDS[depthBand(depth)].rgb, event === 0 ? 255 : 190], 4 * row);
    catalogue.magnitudes[row] = magnitude;
    catalogue.depths[row] = depth;
  }
  return catalogue;
}
