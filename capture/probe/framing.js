// Whether the frame that this document is in can be seen. Across origins only the parent can tell, so the two probes
// talk by messages, which the page never gets.
import { inWindow, isTop, pace } from "./realm.js";

const MARK = "framegate:framing";
const HIDDEN_POLL_MS = 8;

const isForeignFrame = inWindow && !isTop && !window.frameElement;
/** @type {any} */
const parentWindow = inWindow ? window.parent : undefined;
/** As the parent last told. Until then, a frame of another origin counts as hidden. */
let isShown = !isForeignFrame;
/** @type {Map<HTMLIFrameElement, {told?: boolean, hasCanvas: boolean}>} */
const children = new Map();
let isPolling = false;

/**
 * Whether neither the element nor a frame around it is hidden by display, visibility or opacity.
 * @param {Element} element
 * @returns {boolean}
 */
export function styledVisible(element) {
  const view = /** @type {any} */ (element.ownerDocument.defaultView);
  const frame = view?.frameElement;
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  return frame ? styledVisible(frame) : (view?.[Symbol.for("framegate")]?.isShown() ?? true);
}

export function isFrameShown() {
  return isShown;
}

/** Tells each frame of another origin what has changed, and keeps looking while one with a canvas is hidden. */
export function tellFrames() {
  for (const [frame, child] of children) {
    const shown = styledVisible(frame);
    if (!frame.isConnected) children.delete(frame);
    else if (shown !== child.told) frame.contentWindow?.postMessage({ [MARK]: shown ? "shown" : "hidden" }, "*");
    child.told = shown;
  }
  if (isPolling || ![...children.values()].some(({ told, hasCanvas }) => hasCanvas && !told)) return;
  isPolling = true;
  pace.poll(HIDDEN_POLL_MS).then(() => {
    isPolling = false;
    tellFrames();
  });
}

/** @param {"hello" | "canvas"} news */
export function tellParent(news) {
  if (isForeignFrame) parentWindow?.postMessage({ [MARK]: news }, "*");
}

/** @param {(selector: string) => Element[]} query */
export function watchFraming(query) {
  addEventListener(
    "message",
    (event) => {
      const news = event.data?.[MARK];
      if (!news) return;
      event.stopImmediatePropagation();
      const sender = /** @type {Window | null} */ (event.source);
      const frames = /** @type {HTMLIFrameElement[]} */ (query("iframe, frame, object"));
      const frame = frames.find(({ contentWindow }) => contentWindow === sender);
      if (sender === parentWindow) isShown = news === "shown";
      else if (frame) children.set(frame, { hasCanvas: news === "canvas" });
      // Otherwise the frame is in a closed shadow root, where nothing can be known of it.
      else sender?.postMessage({ [MARK]: "shown" }, "*");
      tellFrames();
    },
    true,
  );
  tellParent("hello");
}
