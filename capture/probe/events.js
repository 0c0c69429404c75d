// What happens in a page besides drawing: input, its own measures, and failures that the browser does not log.
import { labelOf } from "./dom.js";
import { afterNew, apply, inWindow, scope, send, timeOrigin } from "./realm.js";

/** @param {PerformanceEntry[]} entries */
function sendMeasures(entries) {
  if (entries.length) send("measures", { entries: entries.map(({ name, duration }) => ({ name, duration })) });
}

const measureObserver = new PerformanceObserver((list) => sendMeasures(list.getEntries()));

export function flushMeasures() {
  sendMeasures(measureObserver.takeRecords());
}

const realTimeStamp = /** @type {() => number} */ (Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp")?.get);

/** @param {Event} event */
function onInput(event) {
  const { isTrusted, type, target } = event;
  if (isTrusted)
    send("input", {
      kind: type,
      at: timeOrigin + apply(realTimeStamp, event, []),
      target: target instanceof Element ? labelOf(target) : "",
    });
}

/**
 * A module worker whose script cannot be loaded fails with a bare event, and with nothing in any log.
 * @param {EventTarget} worker
 * @param {any[]} args
 */
function watchWorker(worker, [url]) {
  const source = URL.parse(String(url), scope.document?.baseURI ?? location.href)?.href;
  worker.addEventListener("error", (event) => {
    if (!(event instanceof ErrorEvent)) send("workerFailed", { source });
  });
}

/**
 * The browser's flags keep WebRTC in, but no protocol event names its attempts.
 * @param {unknown} _connection
 * @param {any[]} args
 */
function watchPeerConnection(_connection, [configuration]) {
  for (const { urls } of configuration?.iceServers ?? [])
    for (const url of [urls].flat()) send("connection", { url: String(url).replace(":", "://") });
}

export function watchEvents() {
  measureObserver.observe({ type: "measure" });
  afterNew("Worker", watchWorker);
  afterNew("SharedWorker", watchWorker);
  if (!inWindow) return;
  afterNew("RTCPeerConnection", watchPeerConnection);
  for (const type of ["pointerdown", "pointermove", "wheel", "keydown"])
    addEventListener(type, onInput, { capture: true, passive: true });
}
