// The tasks that block the page's main thread, and the waits within them that are the probe's doing.
import { inWindow, isTop, now, pace, send, timeOrigin } from "./realm.js";

/** A shorter wait is not worth a message. */
const NOTEWORTHY_WAIT_MS = 8;

/** @type {PerformanceObserver | undefined} */
let observer;

/** @param {PerformanceEntry[]} entries */
function sendTasks(entries) {
  for (const { startTime, duration } of entries) send("longTask", { at: timeOrigin + startTime, ms: duration });
}

/** The top document hears of the tasks of every frame that shares its thread. */
export function watchLongTasks() {
  if (!isTop || pace.isExact) return;
  observer = new PerformanceObserver((list) => sendTasks(list.getEntries()));
  observer.observe({ type: "longtask" });
}

/** Chromium reports a task only if it has called a script itself, which it has not in one that DevTools began. */
export function claimTask() {
  if (!observer) return;
  const target = new EventTarget();
  target.addEventListener("claim", () => {});
  target.dispatchEvent(new Event("claim"));
}

export function flushLongTasks() {
  sendTasks(observer?.takeRecords() ?? []);
}

/**
 * Runs something that blocks the thread on the probe's account.
 * @template T
 * @param {() => T} wait
 */
export function asOwnWait(wait) {
  const at = now();
  const result = wait();
  const ms = now() - at;
  if (inWindow && !pace.isExact && ms >= NOTEWORTHY_WAIT_MS) send("ownWait", { at, ms });
  return result;
}
