// Reads the pixels of decoded images.
/** @import { Box } from "./report.js" */
import { el } from "./dom.js";

/**
 * Undefined for an image beside the report, which a page on disk may show but not read.
 * @param {HTMLImageElement} [image]
 */
export function rasterOf(image) {
  if (!image) return undefined;
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = el("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  context?.drawImage(image, 0, 0);
  try {
    return context?.getImageData(0, 0, width, height);
  } catch {
    return undefined;
  }
}

/** @param {ImageData | undefined} raster @param {number} x @param {number} y @returns {number[] | undefined} RGBA */
export function colourAt(raster, x, y) {
  if (!raster || x >= raster.width || y >= raster.height) return undefined;
  const start = (y * raster.width + x) * 4;
  return [...raster.data.subarray(start, start + 4)];
}

/** @param {HTMLImageElement} image @returns {number[] | undefined} the colour, if every pixel has it */
export function flatColourOf(image) {
  const raster = rasterOf(image);
  const pixels = new Uint32Array(raster?.data.buffer ?? new ArrayBuffer(0));
  return pixels.every((pixel) => pixel === pixels[0]) ? colourAt(raster, 0, 0) : undefined;
}

/** @param {number[]} colour */
export function hexColour(colour) {
  const channels = colour[3] === 255 ? colour.slice(0, 3) : colour;
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * Of the pixels of a region that changed most, the nearest to its middle.
 * @param {Box} region
 * @param {ImageData} [old]
 * @param {ImageData} [now]
 */
export function changedPixelIn({ x: left = 0, y: top = 0, width = 0, height = 0 }, old, now) {
  const middle = { x: left + (width >> 1), y: top + (height >> 1) };
  if (!old || !now) return middle;
  const right = Math.min(left + width, old.width, now.width);
  const bottom = Math.min(top + height, old.height, now.height);
  let best = { ...middle, delta: 0, distance: 0 };
  for (let y = Math.max(0, top); y < bottom; y++)
    for (let x = Math.max(0, left); x < right; x++) {
      const delta = deltaBetween(old.data, now.data, (y * old.width + x) * 4, (y * now.width + x) * 4);
      const distance = (x - middle.x) ** 2 + (y - middle.y) ** 2;
      if (delta > best.delta || (delta === best.delta && distance < best.distance)) best = { x, y, delta, distance };
    }
  return best;
}

/**
 * The most that a channel differs between two RGBA pixels.
 * @param {ArrayLike<number>} old
 * @param {ArrayLike<number>} now
 */
export function deltaBetween(old, now, oldStart = 0, newStart = 0) {
  let delta = 0;
  for (let channel = 0; channel < 4; channel++)
    delta = Math.max(delta, Math.abs(old[oldStart + channel] - now[newStart + channel]));
  return delta;
}
