// The document's own frames: waiting for the next one, and timing them on pages that have no canvas.
import { framesClosed, liveSurfaces } from "./frames.js";
import { apply, isTop, now, requestFrame, scope, send, sleep, soon, timeOrigin, wrap } from "./realm.js";

/** A frame that is out of view gets no animation frames. */
const UNSEEN_PATIENCE_MS = 100;
const NativeResizeObserver = /** @type {typeof ResizeObserver} */ (scope.ResizeObserver);

let frameWasRequested = false;
let frameTime = 0;
let documentChanged = false;

/** Follows whether the page has asked for an animation frame, so that the driver waits for one only then. */
export function watchFrameRequests() {
  wrap(scope, ["requestAnimationFrame"], (native, self, args) => {
    const callback = args[0];
    if (typeof callback === "function")
      args[0] = new Proxy(callback, {
        apply(target, receiver, callArgs) {
          if (callArgs[0] !== frameTime) [frameTime, frameWasRequested] = [callArgs[0], false];
          return apply(target, receiver, callArgs);
        },
      });
    const id = apply(native, self, args);
    frameWasRequested = true;
    return id;
  });
}

/** Resolves inside the next frame, after all its animation callbacks and its layout, just before it is painted. */
export function beforePaint() {
  return new Promise((resolve) =>
    requestFrame?.(() => {
      const observer = new NativeResizeObserver(() => {
        observer.disconnect();
        resolve(undefined);
      });
      if (document.documentElement) observer.observe(document.documentElement);
      else resolve(undefined);
    }),
  );
}

/** From inside a frame: resolves to the time at which it was painted and its canvases were finished. */
export async function afterPaint() {
  await sleep(0);
  await framesClosed();
  return now();
}

/** Waits for the frames already begun, which include one that the page has asked for. */
export async function finishFrames() {
  const frame = () => new Promise((resolve) => requestFrame?.(() => resolve(undefined)));
  // A canvas that was drawn as it was added is seen, and a change of the document painted, only with the next frame.
  const isBegun =
    frameWasRequested ||
    documentChanged ||
    liveSurfaces().some(({ unseen, element }) => unseen && element?.isConnected);
  if (isBegun) await (isTop ? frame() : Promise.race([frame(), sleep(UNSEEN_PATIENCE_MS)]));
  await afterPaint();
}

/** Reports the first contentful paint, and after it each frame that follows a change of the document. */
export function watchDocumentFrames() {
  let painted = false;
  const onChange = () => {
    if (documentChanged || !painted) return;
    documentChanged = true;
    const begun = now();
    requestFrame?.(() =>
      soon(() => {
        documentChanged = false;
        send("frame", { begun, at: now(), document: true });
      }),
    );
  };
  new PerformanceObserver((list) => {
    for (const { startTime } of list.getEntriesByName("first-contentful-paint")) {
      painted = true;
      send("frame", { begun: timeOrigin + startTime, at: timeOrigin + startTime, document: true });
    }
  }).observe({ type: "paint" });
  new MutationObserver(onChange).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  document.addEventListener("load", onChange, true);
}
