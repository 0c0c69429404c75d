// The frozen pass: a seeded Math.random, and a clock that moves one frame each time the driver says so.
import { framesClosed } from "./frames.js";
import { apply, construct, inWindow, requestFrame, scope, sleep, wrap } from "./realm.js";

const FRAME_MS = 1000 / 60;
const EPOCH = Date.UTC(2025, 0, 1, 12);
/** A script that reads the clock this often within one frame is waiting for it to move. */
const READS_OF_A_BUSY_WAIT = 100_000;
/** Our ids lie above the browser's. */
let lastClockId = 1e9;
let elapsed = 0;
let reads = 0;
/** @type {Map<number, {due: number, run: () => void, period?: number}>} */
const steppedTimers = new Map();
/** @type {Map<number, (time: number) => void>} */
const steppedFrames = new Map();
/** @type {WeakMap<Animation, number>} */
const animationStarts = new WeakMap();

function readClock() {
  if (++reads > READS_OF_A_BUSY_WAIT) elapsed += 0.01;
  return elapsed;
}

/** @param {number} seed */
function seedRandom(seed) {
  let state = seed;
  // Mulberry32
  wrap(Math, ["random"], () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  });
}

/** @param {() => number} date */
function replaceDate(date) {
  wrap(Date, ["now"], date);
  scope.Date = new Proxy(Date, {
    construct: (native, args, target) => construct(native, args.length ? args : [date()], target),
  });
}

/** @param {number} moment */
export function fixDate(moment) {
  replaceDate(() => moment);
}

/** @param {number} seed */
export function freezeTime(seed) {
  seedRandom(seed);
  wrap(Performance.prototype, ["now"], readClock);
  replaceDate(() => EPOCH + Math.floor(readClock()));
  wrap(scope, ["requestAnimationFrame"], (_native, _self, [callback]) => {
    steppedFrames.set(++lastClockId, callback);
    return lastClockId;
  });
  wrap(scope, ["cancelAnimationFrame"], (_native, _self, [id]) => void steppedFrames.delete(id));
}

/** A timer without a delay only yields, and stays real. */
export function freezeTimers() {
  wrap(scope, ["setTimeout", "setInterval"], (native, self, args) => {
    const [callback, delay, ...rest] = args;
    const repeats = native.name === "setInterval";
    if (typeof callback !== "function" || !(repeats || delay > 0)) return apply(native, self, args);
    const period = repeats ? Number(delay) || 0 : undefined;
    steppedTimers.set(++lastClockId, { due: elapsed + (Number(delay) || 0), run: () => callback(...rest), period });
    return lastClockId;
  });
  wrap(scope, ["clearTimeout", "clearInterval"], (native, self, args) =>
    steppedTimers.delete(args[0]) ? undefined : apply(native, self, args),
  );
}

/** @param {() => void} callback */
async function runAsTask(callback) {
  try {
    callback();
  } catch (error) {
    scope.reportError(error);
  }
  await sleep(0);
}

function stepAnimations() {
  for (const animation of document.getAnimations()) {
    if (!animationStarts.has(animation) && animation.playState !== "running") continue;
    const time = elapsed - (animationStarts.get(animation) ?? elapsed);
    animationStarts.set(animation, elapsed - time);
    if (time >= Number(animation.effect?.getComputedTiming().endTime)) animation.finish();
    else Object.assign(animation, { currentTime: time }).pause();
  }
}

/** Moves the clock by one frame, and runs what became due. */
export async function advance() {
  // Observers of size and visibility report with real frames.
  if (inWindow) await Promise.race([new Promise((resolve) => requestFrame?.(() => resolve(0))), sleep(100)]);
  elapsed += FRAME_MS;
  reads = 0;
  for (const [id, timer] of [...steppedTimers].sort(([, a], [, b]) => a.due - b.due)) {
    if (timer.due > elapsed || !steppedTimers.has(id)) continue;
    if (timer.period === undefined) steppedTimers.delete(id);
    else timer.due += timer.period;
    await runAsTask(timer.run);
  }
  for (const [id, callback] of [...steppedFrames])
    if (steppedFrames.delete(id)) await runAsTask(() => callback(elapsed));
  if (inWindow) stepAnimations();
  await framesClosed();
}
