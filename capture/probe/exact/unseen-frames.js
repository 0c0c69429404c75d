// Frames that nobody sees need no pixels. While a map works its way to a new view in the exact pass, its draws to the
// canvas are counted and left out. It is then asked for one more frame, which is drawn.
import { findMap } from "../maps.js";
import { after, scope, send } from "../realm.js";
import { hideOutput } from "../webgl.js";

/** @type {{canvas: HTMLCanvasElement, repaint: () => void} | undefined} */
let hidden;
let isGuarded = false;

/** The page has used pixels that were left out, so the pass is void. */
function onRead() {
  send("needsEveryFrame", {});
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
  const { library, map } = findMap(selector);
  const canvas = library.repaints?.canvas(map);
  if (!canvas || !hideOutput(canvas, onRead)) return false;
  if (!isGuarded) guardReads();
  hidden = { canvas, repaint: () => library.repaints?.request(map) };
  return true;
}

export function showFrames() {
  if (!hidden) return;
  hideOutput(hidden.canvas, undefined);
  hidden.repaint();
  hidden = undefined;
}
