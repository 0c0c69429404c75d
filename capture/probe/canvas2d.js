// 2D and bitmap canvases.
import { addSurface, noteChange, noteDraw, onContext } from "./frames.js";
import { after, apply, scope } from "./realm.js";

/** @type {WeakMap<object, import("./frames.js").Surface>} */
const flatSurfaces = new WeakMap();
const ScratchCanvas = OffscreenCanvas;
const { getContext: getScratchContext } = OffscreenCanvas.prototype;
const { drawImage, getImageData } = OffscreenCanvasRenderingContext2D.prototype;
/** @type {unknown} */
let scratch;

/**
 * 2D commands are only recorded when they are issued. Copying a pixel elsewhere has them carried out, and unlike
 * reading the canvas itself does not change how the browser keeps it.
 * @param {CanvasImageSource} canvas
 */
function finishFlat(canvas) {
  scratch ??= apply(getScratchContext, new ScratchCanvas(1, 1), ["2d", { willReadFrequently: true }]);
  try {
    apply(drawImage, scratch, [canvas, 0, 0, 1, 1, 0, 0, 1, 1]);
    apply(getImageData, scratch, [0, 0, 1, 1]);
  } catch {
    // An empty canvas cannot be copied. One with cross-origin images is finished by the copy, but taints the scratch.
    scratch = undefined;
  }
}

onContext((context, kind) => {
  if (!["2d", "bitmaprenderer"].includes(kind) || flatSurfaces.has(context)) return;
  flatSurfaces.set(
    context,
    addSurface(context, kind, () => finishFlat(context.canvas)),
  );
});

for (const name of ["CanvasRenderingContext2D", "OffscreenCanvasRenderingContext2D", "ImageBitmapRenderingContext"])
  after(
    scope[name]?.prototype,
    "fill stroke fillRect strokeRect fillText strokeText drawImage putImageData transferFromImageBitmap".split(" "),
    (context) => noteDraw(flatSurfaces.get(context)),
  );

after(scope.CanvasRenderingContext2D?.prototype, ["clearRect", "reset"], (context) =>
  noteChange(flatSurfaces.get(context)),
);
