// Timers, idle callbacks and animation frames in the exact pass: queues that run when the driver says so.
import { apply, scope, wrap } from "../realm.js";
import { localTime } from "./clock.js";
import { noteFrame, noteFrameRequest } from "./frame-requests.js";

/** As in a browser, timers that are nested deeper than this wait for at least 4 ms. */
const FREE_NESTING = 5;
const NESTED_DELAY_MS = 4;
const IDLE_PERIOD_MS = 50;

/** @type {Map<number, {due: number, nesting: number, run: () => void, period?: number}>} */
const timers = new Map();
/** @type {Map<number, (time: number) => void>} */
const frameCallbacks = new Map();
let lastId = 0;
let lastFrameId = 0;
let nesting = 0;
let clampsNesting = true;

/** @param {number} delay */
function dueAfter(delay) {
  return localTime() + (clampsNesting && nesting > FREE_NESTING ? Math.max(delay, NESTED_DELAY_MS) : delay);
}

/**
 * @param {() => void} run
 * @param {unknown} delay
 */
function addTimer(run, delay, repeats = false) {
  const ms = Math.max(0, Number(delay) | 0);
  timers.set(++lastId, { due: dueAfter(ms), nesting: nesting + 1, run, period: repeats ? ms : undefined });
  return lastId;
}

/** @param {(time: number) => void} callback */
export function addFrameCallback(callback) {
  frameCallbacks.set(++lastFrameId, callback);
  return lastFrameId;
}

export function nextTimerDue() {
  let next = Infinity;
  for (const { due } of timers.values()) next = Math.min(next, due);
  return next;
}

export function hasFrameCallbacks() {
  return frameCallbacks.size > 0;
}

/**
 * A task for each timer that is due by then, in their order.
 * @param {number} time
 */
export function dueTimers(time) {
  const due = [...timers].filter(([, timer]) => timer.due <= time).sort(([, a], [, b]) => a.due - b.due);
  return due.map(([id, timer]) => () => {
    if (!timers.has(id)) return;
    // An interval that is behind does not catch up.
    if (timer.period === undefined) timers.delete(id);
    else timer.due = Math.max(timer.due + timer.period, localTime() + 1);
    nesting = timer.nesting;
    timer.run();
  });
}

/** What runs next was not started by a timer. */
export function leaveTimers() {
  nesting = 0;
}

/** A task for each animation frame that has been asked for. @param {number} time */
export function dueFrameCallbacks(time) {
  noteFrame();
  return [...frameCallbacks].map(([id, callback]) => () => {
    if (frameCallbacks.delete(id)) callback(time);
  });
}

/** @param {boolean} repeats */
function timerHook(repeats) {
  /** @type {import("../realm.js").Hook} */
  return (_native, _self, [handler, delay, ...rest]) =>
    addTimer(() => (typeof handler === "function" ? apply(handler, scope, rest) : scope.eval(handler)), delay, repeats);
}

/** @param {(deadline: IdleDeadline) => void} callback */
function runWhenIdle(callback) {
  const end = localTime() + IDLE_PERIOD_MS;
  callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - performance.now()) });
}

export function takeOverFrames() {
  wrap(scope, ["requestAnimationFrame"], (native, self, args) => {
    if (typeof args[0] !== "function") return apply(native, self, args);
    noteFrameRequest();
    return addFrameCallback(args[0]);
  });
  wrap(scope, ["cancelAnimationFrame"], (_native, _self, [id]) => void frameCallbacks.delete(id));
}

/** @param {boolean} wholeFrames the clock moves a frame at a time, so a clamped timer would wait for the next */
export function takeOverTimers(wholeFrames) {
  clampsNesting = !wholeFrames;
  wrap(scope, ["setTimeout"], timerHook(false));
  wrap(scope, ["setInterval"], timerHook(true));
  wrap(scope, ["requestIdleCallback"], (_native, _self, [callback]) => addTimer(() => runWhenIdle(callback), 1));
  wrap(scope, ["clearTimeout", "clearInterval", "cancelIdleCallback"], (_native, _self, [id]) => {
    timers.delete(Number(id));
  });
  wrap(scope.Scheduler?.prototype, ["postTask"], (native, self, [task, options]) => {
    const post = () => apply(native, self, [task, { ...options, delay: 0 }]);
    return options?.delay > 0 ? new Promise((resolve) => addTimer(() => resolve(post()), options.delay)) : post();
  });
  wrap(scope.AbortSignal, ["timeout"], (_native, _self, [delay]) => {
    const controller = new AbortController();
    addTimer(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), delay);
    return controller.signal;
  });
}
