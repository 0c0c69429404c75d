// Flicker: content that is there before a step and after it, and is missing from some frames in between. It is looked
// for in small copies of each canvas, taken frame by frame in the exact pass.
import { changeObservers, isVisible } from "../frames.js";
import { apply, scope } from "../realm.js";

const LONG_SIDE = 240;
/** Of a longer step, only the first frames and the last are kept. */
const MAX_FRAMES = 40;
/** Two pixels are alike if no channel differs by more than this. */
const ALIKE_LEVELS = 12;
/** With less of the picture alike before and after, the view has moved, and only a blank frame can be told. */
const STEADY_SHARE = 0.8;
const LEAST_VANISHED_SHARE = 0.002;
/** What has vanished takes at least this share of the edges there with it. A highlight or a tint does not. */
const LOST_EDGES_SHARE = 0.5;

const NativeCanvas = OffscreenCanvas;
const { getContext } = OffscreenCanvas.prototype;
const { drawImage, getImageData } = OffscreenCanvasRenderingContext2D.prototype;
const { queueMicrotask } = scope;

/** @typedef {import("../frames.js").Surface} Surface */
/** @type {WeakMap<Surface, ImageData>} */
const latest = new WeakMap();
/** @type {Map<Surface, ImageData[]>} what each canvas showed before the step, and in each frame of it */
const strips = new Map();
/** @type {Set<Surface>} */
const changed = new Set();
let isWatching = false;

/** A WebGL canvas can be read only in the task that drew on it. @param {Surface} surface */
function copy(surface) {
  changed.delete(surface);
  const canvas = /** @type {HTMLCanvasElement} */ (surface.element);
  const scale = Math.min(1, LONG_SIDE / Math.max(canvas.width, canvas.height));
  const [width, height] = [Math.ceil(canvas.width * scale), Math.ceil(canvas.height * scale)];
  try {
    /** @type {any} */
    const context = apply(getContext, new NativeCanvas(width, height), ["2d", { willReadFrequently: true }]);
    context.imageSmoothingQuality = "medium";
    apply(drawImage, context, [canvas, 0, 0, width, height]);
    latest.set(surface, apply(getImageData, context, [0, 0, width, height]));
    if (!strips.has(surface)) strips.set(surface, []);
  } catch {
    // It has no size, or holds an image of another origin.
  }
}

changeObservers.push((surface) => {
  if (!isWatching || !surface.element || !surface.context || changed.has(surface)) return;
  changed.add(surface);
  queueMicrotask(() => copy(surface));
});

/** After each frame. */
export function keepShownPictures() {
  for (const [surface, strip] of strips) {
    const picture = latest.get(surface);
    if (!picture || picture === strip.at(-1) || !isVisible(surface)) continue;
    strip[Math.min(strip.length, MAX_FRAMES)] = picture;
  }
}

/**
 * How far apart two pixels are, by their offsets.
 * @param {ImageData} a
 * @param {number} at
 * @param {ImageData} b
 */
function distance(a, at, b, other = at) {
  let most = 0;
  for (let channel = 0; channel < 4; channel++)
    most = Math.max(most, Math.abs(a.data[at + channel] - b.data[other + channel]));
  return most;
}

/** @param {ImageData} picture @param {number} at */
function edgeAt(picture, at) {
  const near = [at - 4, at + 4, at - 4 * picture.width, at + 4 * picture.width];
  return Math.max(
    0,
    ...near
      .filter((other) => other >= 0 && other < picture.data.length)
      .map((other) => distance(picture, at, picture, other)),
  );
}

/** @param {ImageData} picture */
function isFlat(picture) {
  for (let at = 4; at < picture.data.length; at += 4)
    if (distance(picture, at, picture, 0) > ALIKE_LEVELS) return false;
  return true;
}

/** @param {ImageData} before @param {ImageData} frame @param {ImageData} after */
function lacksContent(before, frame, after) {
  if (isFlat(frame)) return !isFlat(before) && !isFlat(after);
  if ([before, frame].some(({ width, height }) => width !== after.width || height !== after.height)) return false;
  let [steady, vanished, edgesThen, edgesNow] = [0, 0, 0, 0];
  for (let at = 0; at < after.data.length; at += 4) {
    if (distance(before, at, after) > ALIKE_LEVELS) continue;
    steady++;
    if (distance(frame, at, after) <= ALIKE_LEVELS) continue;
    vanished++;
    edgesThen += edgeAt(after, at);
    edgesNow += edgeAt(frame, at);
  }
  const pixels = after.width * after.height;
  return (
    steady >= pixels * STEADY_SHARE &&
    vanished >= pixels * LEAST_VANISHED_SHARE &&
    edgesNow <= edgesThen * (1 - LOST_EDGES_SHARE)
  );
}

/** @param {ImageData} picture */
function asPng(picture) {
  const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
  isWatching = false;
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
  return canvas.toDataURL().split(",")[1];
}

/**
 * Ends a step, and begins the next. Gives how many frames flickered, and of the first canvas that did, the picture
 * before, those frames and the picture after, in base64.
 * @param {boolean} judges the step that ends
 * @param {boolean} watches the next
 */
export function findFlicker(judges, watches) {
  keepShownPictures();
  /** @type {{frames: number, pictures: string[]}} */
  const found = { frames: 0, pictures: [] };
  for (const [surface, strip] of strips) {
    const [before, after] = [strip[0], strip[strip.length - 1]];
    const frames = judges ? strip.slice(1, -1).filter((frame) => lacksContent(before, frame, after)) : [];
    found.frames += frames.length;
    if (frames.length && !found.pictures.length) found.pictures = [before, ...frames.slice(0, 4), after].map(asPng);
    if (watches && after && surface.element?.isConnected) strips.set(surface, [after]);
    else strips.delete(surface);
  }
  isWatching = watches;
  return found;
}

/** @param {boolean} watches the load */
export function watchFlicker(watches) {
  isWatching = watches;
}
