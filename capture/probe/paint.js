// The document's own frames: waiting for the next one, and timing them on pages that have no canvas.
import { framesClosed, liveSurfaces } from "./frames.js";
import { isTop, now, requestFrame, scope, send, sleep, soon, timeOrigin } from "./realm.js";

/** A frame that is out of view gets no animation frames, and a nested worker has none. */
const UNSEEN_PATIENCE_MS = 100;
const NativeResizeObserver = /** @type {typeof ResizeObserver} */ (scope.ResizeObserver);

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
  if (isTop) await frame();
  else if (liveSurfaces().some(({ remote, inView }) => remote || inView))
    await Promise.race([frame().catch(() => {}), sleep(UNSEEN_PATIENCE_MS)]);
  await afterPaint();
}

/** Reports the first contentful paint, and after it each frame that follows a change of the document. */
export function watchDocumentFrames() {
  let painted = false;
  let waiting = false;
  const onChange = () => {
    if (waiting || !painted) return;
    waiting = true;
    const begun = now();
    requestFrame?.(() =>
      soon(() => {
        waiting = false;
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
