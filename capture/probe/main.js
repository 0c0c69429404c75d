// Starts the probe, and lists what the driver can ask of it.
import { advance, freezeTime, freezeTimers } from "./clock.js";
import { element, holdsAlready, holdsLatched, locate, paintedWith, read, waitFor } from "./conditions.js";
import { watchEvents } from "./events.js";
import { collect, isolateCanvases, prepareScreenshot } from "./evidence.js";
import { framesClosed, refreshView, sendPlaceholders } from "./frames.js";
import { finishFrames, watchDocumentFrames, watchFrameRequests } from "./paint.js";
import { pendingWork, watchPending } from "./pending.js";
import { inWindow, isTop, now, scope, send, timeOrigin, whenScopeIsComplete } from "./realm.js";

/** @param {boolean} nextFrame whether to wait for a frame that the page has only asked for */
async function status(nextFrame) {
  await (nextFrame ? finishFrames() : framesClosed());
  refreshView();
  sendPlaceholders();
  return { ...pendingWork(), now: now() };
}

/** @param {{canvas: boolean, url: string, seed?: number}} settings a worker needs `url`: reading its `location` this early crashes it */
export function start(settings) {
  whenScopeIsComplete(watchPending);
  watchEvents();
  watchFrameRequests();
  if (settings.seed !== undefined) {
    freezeTime(settings.seed);
    whenScopeIsComplete(freezeTimers);
  }
  if (isTop && !settings.canvas) watchDocumentFrames();
  const api = {
    status,
    advance,
    holdsLatched,
    ping: now,
    collect,
    isolateCanvases,
    prepareScreenshot,
    element,
    holdsAlready,
    locate,
    paintedWith,
    read,
    waitFor,
  };
  Object.defineProperty(scope, Symbol.for("framegate"), { value: api });
  send("hello", {
    top: isTop,
    window: inWindow,
    timeOrigin,
    url: inWindow ? location.href : settings.url,
    isolated: scope.crossOriginIsolated,
  });
}
