// Frames that nobody sees need no pixels. While a map works its way to a new view in the exact pass, its draws to the
// canvas are counted and left out. It is then asked for one more frame, which is drawn. So it is with the long run
// of frames which shows that a page never rests: only its last ones are drawn.
import { changeObservers, liveSurfaces } from "../frames.js";
import { findMap, liveMaps } from "../maps.js";
import { after, pace, scope, send } from "../realm.js";
import { hideOutput } from "../webgl.js";

/** @type {{canvas: HTMLCanvasElement, repaint: () => void} | undefined} */
let hidden;
/** The canvases of an animation that is left out. @type {Set<HTMLCanvasElement>} */
const animating = new Set();
/** Those of them that have not been drawn on since. @type {Set<HTMLCanvasElement | undefined>} */
const stale = new Set();
let isGuarded = false;
let hasHiddenMap = false;
let drawsAll = false;

/** The map is still asked for its further frame, so that pictures and counts are the same either way. */
export function drawEveryFrame() {
  drawsAll = true;
}

/** @param {HTMLCanvasElement} canvas */
function leaveOut(canvas) {
  if (!isGuarded) guardReads();
  return hideOutput(canvas, drawsAll ? undefined : onRead);
}

/** The page has used pixels that were left out, so the pass is void. */
function onRead() {
  if (!drawsAll) send("needsEveryFrame", {});
}

function guardReads() {
  isGuarded = true;
  /** @param {any} self @param {any[]} args */
  const check = (self, args) =>
    [self, ...args].some((given) => (hidden && given === hidden.canvas) || animating.has(given)) && onRead();
  after(HTMLCanvasElement.prototype, ["toDataURL", "toBlob", "captureStream"], check);
  after(scope, ["createImageBitmap"], check);
  for (const name of ["CanvasRenderingContext2D", "OffscreenCanvasRenderingContext2D"])
    after(scope[name].prototype, ["drawImage", "createPattern"], check);
  for (const name of ["WebGLRenderingContext", "WebGL2RenderingContext"])
    after(scope[name]?.prototype, ["texImage2D", "texSubImage2D"], check);
}

/**
 * Gives whether the map's frames are left out from now on.
 * @param {string | null} selector
 */
export function hideFrames(selector) {
  return hide(findMap(selector));
}

/** For a load that only leads to a camera step. */
export function hideFirstMap() {
  const maps = hasHiddenMap ? [] : liveMaps();
  if (maps.length === 1) hide(maps[0]);
}

/** @param {import("../maps.js").FoundMap} found */
function hide({ library, map }) {
  const canvas = library.repaints?.canvas(map);
  if (hidden && hidden.canvas !== canvas) onRead();
  if (!canvas || !leaveOut(canvas)) return false;
  hasHiddenMap = true;
  hidden = { canvas, repaint: () => library.repaints?.request(map) };
  return true;
}

/** Asks for a frame, and draws only that one. The map may go on to place its labels again, as it does after any frame. */
export function showOneFrame() {
  if (!hidden) return;
  const { canvas, repaint } = hidden;
  hideOutput(canvas, undefined);
  repaint();
  pace.frame(() => leaveOut(canvas));
}

export function showFrames() {
  if (hidden) hideOutput(hidden.canvas, undefined);
  hidden = undefined;
}

changeObservers.push(({ element }) => (element && animating.has(element) ? stale.add(element) : stale.delete(element)));

export function hideAnimation() {
  for (const { element } of liveSurfaces())
    if (element && element !== hidden?.canvas && leaveOut(element)) animating.add(element);
}

/** @param {boolean} isOver whether what the canvases show now is to be seen */
export function showAnimation(isOver) {
  for (const canvas of animating) hideOutput(canvas, undefined);
  animating.clear();
  if (isOver && stale.size) onRead();
}
