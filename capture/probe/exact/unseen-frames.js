// Frames that nobody sees need no pixels. While a map works its way to a new view in the exact pass, its draws to the
// canvas are counted and left out. It is then asked for one more frame, which is drawn.
import { findMap, liveMaps } from "../maps.js";
import { after, pace, scope, send } from "../realm.js";
import { hideOutput } from "../webgl.js";

/** @type {{canvas: HTMLCanvasElement, repaint: () => void} | undefined} */
let hidden;
let isGuarded = false;
let drawsAll = false;

/** The map is still asked for its further frame, so that pictures and counts are the same either way. */
export function drawEveryFrame() {
  drawsAll = true;
}

/** @param {HTMLCanvasElement} canvas */
function leaveOut(canvas) {
  return hideOutput(canvas, drawsAll ? undefined : onRead);
}

/** The page has used pixels that were left out, so the pass is void. */
function onRead() {
  if (!drawsAll) send("needsEveryFrame", {});
}

function guardReads() {
  isGuarded = true;
  /** @param {any} self @param {any[]} args */
  const check = (self, args) => hidden && [self, ...args].includes(hidden.canvas) && onRead();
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
  const maps = hidden || isGuarded ? [] : liveMaps();
  if (maps.length === 1) hide(maps[0]);
}

/** @param {import("../maps.js").FoundMap} found */
function hide({ library, map }) {
  const canvas = library.repaints?.canvas(map);
  if (hidden && hidden.canvas !== canvas) onRead();
  if (!canvas || !leaveOut(canvas)) return false;
  if (!isGuarded) guardReads();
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
