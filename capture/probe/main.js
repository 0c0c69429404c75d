// Starts the probe, and lists what the driver can ask of it.
import "./canvas2d.js";
import "./webgpu.js";
import { element, holdsAlready, locate, paintedWith, read, waitFor } from "./conditions.js";
import { queryDeep } from "./dom.js";
import { awaitOptions, revealPlace, scrollElement, selectOptions } from "./elements.js";
import { watchEvents } from "./events.js";
import { collect, prepareScreenshot } from "./evidence.js";
import { replaceDate } from "./exact/clock.js";
import { startExactPass } from "./exact/turns.js";
import { denyWebGl, loseContexts, restoreContexts } from "./faults.js";
import { framesClosed, refreshView, sendPlaceholders, watchView } from "./frames.js";
import { isFrameShown, tellFrames, watchFraming } from "./framing.js";
import { liveGlObjects, watchGlObjects } from "./gl-objects.js";
import { isolateCanvas, listCanvases } from "./isolation.js";
import { claimTask, flushLongTasks, watchLongTasks } from "./long-tasks.js";
import * as mapSteps from "./map-steps.js";
import { mapScope, watchMaps } from "./maps.js";
import { finishFrames, watchDocumentFrames, watchFrameRequests, watchFramesAroundCanvases } from "./paint.js";
import { pendingWork, watchPending } from "./pending.js";
import { inWindow, isTop, now, reportFault, scope, send, timeOrigin, whenScopeIsComplete } from "./realm.js";
import { watchResponses } from "./responses.js";
import { describeScene, recallScene, watchDrawers } from "./scene.js";

/** @param {boolean} nextFrame whether to wait for a frame that the page has only asked for */
async function status(nextFrame) {
  await (nextFrame ? finishFrames() : framesClosed());
  refreshView();
  tellFrames();
  sendPlaceholders();
  return { ...pendingWork(), now: now() };
}

/** @param {() => void} script */
function runInitScript(script) {
  // The driver goes there between two loads.
  if (isTop && location.href === "about:blank") return;
  try {
    script();
  } catch (error) {
    reportFault("init-script-threw", String(error));
  }
}

/**
 * @param {object} settings
 * @param {string} settings.url a worker's own: reading its `location` this early crashes it
 * @param {boolean} settings.canvas
 * @param {boolean} [settings.webgl]
 * @param {boolean} [settings.leaks]
 * @param {{selector?: string}} [settings.maps] given if maps are to be found
 * @param {string} [settings.date] where Date stands
 * @param {Parameters<typeof startExactPass>[0]} [settings.exact] given for the exact pass
 */
export function start(settings) {
  // In a frame that is sandboxed against scripts, the browser would log each of our callbacks as the page's error.
  if (inWindow && matchMedia("(scripting: none)").matches) return;
  if (settings.webgl === false) denyWebGl();
  if (settings.leaks) watchGlObjects();
  const exactCalls = settings.exact && startExactPass(settings.exact);
  if (settings.maps && isTop) watchMaps(settings.maps.selector);
  if (settings.exact) watchDrawers();
  if (!settings.exact) watchFrameRequests();
  whenScopeIsComplete(watchPending);
  watchEvents();
  watchLongTasks();
  watchView();
  whenScopeIsComplete(watchResponses);
  if (inWindow) watchFraming(queryDeep);
  if (isTop) (settings.canvas ? watchFramesAroundCanvases : watchDocumentFrames)();
  const moment = Date.parse(settings.date ?? "");
  if (settings.date) replaceDate(() => moment);
  const api = {
    status,
    ...exactCalls,
    ping: now,
    collect,
    listCanvases,
    isolateCanvas,
    isShown: isFrameShown,
    prepareScreenshot,
    element,
    holdsAlready,
    locate,
    paintedWith,
    read,
    waitFor,
    describeScene,
    recallScene,
    revealPlace,
    scrollElement,
    awaitOptions,
    selectOptions,
    runInitScript,
    claimTask,
    flushLongTasks,
    mapScope,
    ...mapSteps,
    liveGlObjects,
    loseContexts,
    restoreContexts,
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
