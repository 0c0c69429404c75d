// What the page is still waiting for besides requests: short timers, and work that the browser does for it.
import { drawing } from "./frames.js";
import { after, apply, inWindow, now, scope, wrap } from "./realm.js";

/** A timer of up to this long may be part of loading. */
const SHORT_TIMER_MS = 2500;
/** An interval of up to this long is given one tick to show whether it draws. */
const SHORT_INTERVAL_MS = 250;
/** When timers of one length have run this often with nothing drawn, they are a poll, which never ends. */
const IDLE_RUNS_OF_A_POLL = 2;

/** @type {Map<number, {delay: number, repeats: boolean}>} */
const timers = new Map();
/** @type {Map<number, {runs: number, drawings: number}>} by delay: the runs since the last drawing */
const idleRuns = new Map();
let runningJobs = 0;
let lastProgressAt = 0;
let progress = 0;

function noteProgress() {
  lastProgressAt = now();
  progress++;
}

/** @param {number} delay */
function runsSinceDrawing(delay) {
  const idle = idleRuns.get(delay);
  return idle?.drawings === drawing.count ? idle.runs : 0;
}

/** @param {{delay: number, repeats: boolean}} timer */
function isAwaited({ delay, repeats }) {
  if (delay > SHORT_TIMER_MS) return false;
  if (!repeats) return runsSinceDrawing(delay) < IDLE_RUNS_OF_A_POLL;
  return !runsSinceDrawing(delay) && (delay <= SHORT_INTERVAL_MS || idleRuns.has(delay));
}

/** @param {boolean} repeats */
function timerHook(repeats) {
  /** @type {import("./realm.js").Hook} */
  return (native, self, args) => {
    const [callback, delay] = args;
    if (typeof callback !== "function") return apply(native, self, args);
    const timer = { delay: typeof delay === "object" ? 0 : Math.max(0, Math.round(Number(delay)) || 0), repeats };
    args[0] = new Proxy(callback, {
      apply(target, receiver, callArgs) {
        if (!repeats) timers.delete(id);
        if (isAwaited(timer)) noteProgress();
        idleRuns.set(timer.delay, { runs: runsSinceDrawing(timer.delay) + 1, drawings: drawing.count });
        return apply(target, receiver, callArgs);
      },
    });
    const id = apply(native, self, args);
    timers.set(id, timer);
    return id;
  };
}

/** @type {import("./realm.js").Hook} */
function jobHook(native, self, args) {
  const promise = apply(native, self, args);
  runningJobs++;
  // The page gets the derived promise, so that a rejection which it does not handle stays unhandled.
  return promise.finally(() => {
    runningJobs--;
    noteProgress();
  });
}

function runningAnimation() {
  const running = inWindow ? document.getAnimations().filter(({ playState }) => playState === "running") : [];
  return running.some(({ effect }) => Number(effect?.getComputedTiming().endTime) <= SHORT_TIMER_MS);
}

export function pendingWork() {
  return {
    pending: runningJobs > 0 || [...timers.values()].some(isAwaited) || runningAnimation(),
    hasLongTimer: [...timers.values()].some(({ delay, repeats }) => !repeats && delay > SHORT_TIMER_MS),
    idleMs: now() - lastProgressAt,
    progress,
  };
}

export function watchPending() {
  wrap(scope, ["setTimeout"], timerHook(false));
  wrap(scope, ["setInterval"], timerHook(true));
  after(scope, ["clearTimeout", "clearInterval"], (_scope, [id]) => timers.delete(id));
  wrap(scope, ["createImageBitmap"], jobHook);
  wrap(scope.WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], jobHook);
  wrap(scope.HTMLImageElement?.prototype, ["decode"], jobHook);
  wrap(scope.GPUDevice?.prototype, ["createRenderPipelineAsync", "createComputePipelineAsync"], jobHook);
}
