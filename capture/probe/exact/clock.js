// The page's time in the exact pass. It stands still until the driver moves it.
import { apply, construct, scope, wrap, wrapAccessor } from "../realm.js";

/** A script that reads the clock more often than this while it stands is waiting for it to move. */
const FREE_READS = 1000;
/** So each further reading moves it, by about as long as a reading takes. */
const MS_PER_READ = 0.0002;

/** `performance.now()` */
let elapsed = 0;
/** The driver's clock when `elapsed` was 0. @type {number | undefined} */
let origin;
let reads = 0;
/** Where `Date` stands when the driver's clock is 0. */
let epoch = 0;

/** The time in this frame or worker. Unlike the page's own readings, this never moves it. */
export function localTime() {
  return elapsed;
}

/** @param {number} local */
export function onDriversClock(local) {
  return (origin ?? 0) + local;
}

/**
 * The first call tells when this frame or worker began: the driver's clock has not moved since.
 * @param {number} time on the driver's clock
 */
export function moveClock(time) {
  origin ??= time - elapsed;
  if (time - origin <= elapsed) return;
  elapsed = time - origin;
  reads = 0;
}

/** @param {number} time on the driver's clock, at which the navigation to this document began */
export function beginAt(time) {
  epochUntilMoved = epoch + time - elapsed;
}

let epochUntilMoved = 0;

function dateOfOrigin() {
  return origin === undefined ? epochUntilMoved : epoch + origin;
}

function readClock() {
  if (++reads > FREE_READS) elapsed += MS_PER_READ;
  return elapsed;
}

/** Mulberry32. @param {number} seed */
function seedRandom(seed) {
  let state = seed;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  wrap(Math, ["random"], random);
}

/** @param {() => number} date */
export function replaceDate(date) {
  wrap(Date, ["now"], date);
  scope.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (native, args, target) => construct(native, args.length ? args : [date()], target),
    apply: (native) => String(new native(date())),
  });
  wrap(scope.Temporal?.Now, ["instant"], () => scope.Temporal.Instant.fromEpochMilliseconds(date()));
}

/**
 * The browser holds a cookie's expiry against the real date.
 * @param {number} lag how far the page's date is behind that
 */
function keepCookiesAlive(lag) {
  wrapAccessor(Document.prototype, "cookie", "set", (native, self, [cookie]) => {
    const shifted = String(cookie).replace(/(?<=;\s*expires=)[^;]+/i, (date) =>
      new Date(Date.parse(date) + lag).toUTCString(),
    );
    return apply(native, self, [shifted]);
  });
}

/**
 * @param {object} settings
 * @param {number} settings.seed
 * @param {number} settings.epoch
 * @param {number} settings.startMs where `performance.now()` begins
 * @param {number} settings.nowMs the driver's clock
 */
export function takeOverClock(settings) {
  [epoch, elapsed] = [settings.epoch, settings.startMs];
  beginAt(settings.nowMs);
  if (scope.Document) keepCookiesAlive(Date.now() - epoch);
  seedRandom(settings.seed);
  wrap(Performance.prototype, ["now"], readClock);
  wrapAccessor(Performance.prototype, "timeOrigin", "get", dateOfOrigin);
  replaceDate(() => Math.floor(dateOfOrigin() + readClock()));
  /** @type {WeakMap<Event, number>} */
  const stamps = new WeakMap();
  wrapAccessor(Event.prototype, "timeStamp", "get", (_native, event) => {
    if (!stamps.has(event)) stamps.set(event, elapsed);
    return stamps.get(event);
  });
}
