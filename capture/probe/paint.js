// The document's own frames: waiting for the next one, and timing those in which no canvas is drawn.
import { closeEarlierFrame, counts, drawing, frameObservers, framesClosed, isDrawing, liveSurfaces } from "./frames.js";
import { apply, isTop, now, pace, requestFrame, scope, send, sleep, soon, timeOrigin, wrap } from "./realm.js";

/** A frame that is out of view gets no animation frames. */
const UNSEEN_PATIENCE_MS = 100;
/** How long a picture waits for the document's animations to end. */
const MOTION_PATIENCE_MS = 1500;
export const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
const NativeMutationObserver = /** @type {typeof MutationObserver} */ (scope.MutationObserver);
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
          if (callArgs[0] !== frameTime) {
            [frameTime, frameWasRequested] = [callArgs[0], false];
            closeEarlierFrame(timeOrigin + frameTime);
          }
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

/** @param {(target: Element) => boolean} matters */
function isInTransition(matters = () => true) {
  return document.getAnimations().some(({ playState, effect }) => {
    const { endTime, localTime } = effect?.getComputedTiming() ?? {};
    const endsSoon = playState === "running" && Number(endTime) - Number(localTime) < MOTION_PATIENCE_MS;
    return endsSoon && matters(/** @type {{target: Element} & AnimationEffect} */ (effect).target);
  });
}

/** Waits for popups and image tiles to end their fades, whether a style or a script drives them. */
export async function documentAtRest() {
  const start = now();
  let changed = true;
  const observer = new NativeMutationObserver(() => {
    changed = true;
  });
  observer.observe(document, EVERY_CHANGE);
  // A page that keeps drawing has no rest to wait for.
  const isScripted = () => frameWasRequested && changed && drawing.at < start;
  while ((isScripted() || isInTransition()) && now() < start + MOTION_PATIENCE_MS) {
    changed = false;
    await beforePaint().then(afterPaint);
  }
  observer.disconnect();
}

/**
 * Reports the frame that paints a change, and those of a transition that it starts.
 * @param {() => number} otherReports if this moves before the frame is painted, the frame is reported already
 * @param {(target: Element) => boolean} [matters]
 */
function reportNextPaint(otherReports, matters) {
  if (documentChanged) return;
  documentChanged = true;
  const [begun, before] = [now(), otherReports()];
  pace.frame(() =>
    soon(() => {
      documentChanged = false;
      if (otherReports() === before) send("frame", { begun, at: now(), document: true, counts });
      if (isInTransition(matters)) reportNextPaint(otherReports, matters);
    }),
  );
}

let painted = false;
/** @type {PerformanceObserver | undefined} */
let paintObserver;

/** @param {PerformanceEntry[]} entries */
function onPaints(entries) {
  for (const { name, startTime } of entries) {
    if (painted || name !== "first-contentful-paint") continue;
    painted = true;
    send("frame", { begun: timeOrigin + startTime, at: timeOrigin + startTime, document: true, counts });
  }
}

/** The browser tells of a paint once it is on the screen, which takes up to this many of its frames. */
const FRAMES_TO_THE_SCREEN = 3;

/**
 * In the exact pass: looks for the first contentful paint, after a frame.
 * @param {() => Promise<void>} browserFrame
 */
export async function observePaints(browserFrame) {
  for (let frames = 0; paintObserver && !painted && frames <= FRAMES_TO_THE_SCREEN; frames++) {
    if (frames) await browserFrame();
    onPaints(performance.getEntriesByType("paint"));
  }
}

/** Reports the first contentful paint, and after it each frame that follows a change of the document. */
export function watchDocumentFrames() {
  const onChange = () => painted && reportNextPaint(() => 0);
  paintObserver = new PerformanceObserver((list) => onPaints(list.getEntries()));
  if (!pace.isExact) paintObserver.observe({ type: "paint" });
  new NativeMutationObserver(onChange).observe(document, EVERY_CHANGE);
  document.addEventListener("load", onChange, true);
}

/**
 * A map may be only partly a canvas: its tiles can be images under it, and a pan can move it without drawing it again.
 * Once a canvas has been shown, these are frames too.
 */
export function watchFramesAroundCanvases() {
  /** @type {WeakMap<Node, string>} of the canvases and the elements around them */
  const transforms = new WeakMap();
  let shown = 0;
  // A frame in which a canvas is drawn is reported already.
  const onChange = () =>
    reportNextPaint(
      () => shown + drawing.count,
      (target) => transforms.has(target),
    );
  const observer = new NativeMutationObserver((records) => {
    for (const { target } of records) {
      const { transform } = /** @type {HTMLElement} */ (target).style;
      if (transform !== transforms.get(target) && !isDrawing()) onChange();
      transforms.set(target, transform);
    }
  });
  frameObservers.push((surfaces) => {
    shown++;
    for (const { element } of surfaces)
      for (
        let box = /** @type {HTMLElement | null | undefined} */ (element);
        box && !transforms.has(box);
        box = box.parentElement
      ) {
        transforms.set(box, box.style.transform);
        observer.observe(box, { attributeFilter: ["style"] });
      }
  });
  /** @param {Event} event */
  const onLoad = ({ target }) => {
    if (shown && target instanceof HTMLImageElement && sharesViewWithCanvas(target)) onChange();
  };
  document.addEventListener("load", onLoad, true);
}

/** @param {Element} image */
function sharesViewWithCanvas(image) {
  const { left, top, right, bottom } = image.getBoundingClientRect();
  return liveSurfaces().some(({ inView, element }) => {
    const box = inView && element?.getBoundingClientRect();
    if (!box) return false;
    const width = Math.min(right, box.right, innerWidth) - Math.max(left, box.left, 0);
    const height = Math.min(bottom, box.bottom, innerHeight) - Math.max(top, box.top, 0);
    return width > 1 && height > 1;
  });
}
