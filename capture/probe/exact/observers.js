// Observers of size and visibility in the exact pass. The browser tells them with frames of its own choosing, so what
// it tells is held until the end of the next frame of ours.
import { after, construct, living, scope } from "../realm.js";

/**
 * @typedef {object} Holder
 * @property {Function} callback
 * @property {Map<Element, any>} entries the latest for each target
 * @property {WeakMap<Element, string>} told the state that the callback last heard of
 * @property {WeakMap<Element, number>} order in which the targets came
 */

/** @type {WeakMap<object, Holder>} */
const holders = new WeakMap();
/** @type {Set<WeakRef<any>>} in the order in which they were made */
const observers = new Set();
let lastTarget = 0;

/**
 * What the browser reports a change of. A change that was undone between two of our frames is none.
 * @param {any} observer
 * @param {any} entry
 */
function stateOf(observer, entry) {
  if (observer.thresholds)
    return `${entry.isIntersecting} ${observer.thresholds.findLastIndex((/** @type {number} */ at) => at <= entry.intersectionRatio)}`;
  const sizes = [...entry.contentBoxSize, ...entry.borderBoxSize, ...entry.devicePixelContentBoxSize];
  return sizes.map(({ inlineSize, blockSize }) => `${inlineSize} ${blockSize}`).join();
}

/** A task for each observer that has news. */
export function takeObservations() {
  return living(observers).flatMap((observer) => {
    const { callback, entries, told, order } = /** @type {Holder} */ (holders.get(observer));
    for (const entry of observer.takeRecords?.() ?? []) entries.set(entry.target, entry);
    const news = [...entries.values()].filter((entry) => told.get(entry.target) !== stateOf(observer, entry));
    entries.clear();
    for (const entry of news) told.set(entry.target, stateOf(observer, entry));
    news.sort((a, b) => (order.get(a.target) ?? 0) - (order.get(b.target) ?? 0));
    if (!news.length) return [];
    return () => {
      const wanted = news.filter((entry) => order.has(entry.target) && holders.get(observer)?.order === order);
      if (wanted.length) callback.call(observer, wanted, observer);
    };
  });
}

/**
 * @param {string} name
 * @param {() => void} onObserve
 */
function holdReports(name, onObserve) {
  const { prototype } = scope[name];
  /** @param {Function} callback @returns {Holder} */
  const emptyHolder = (callback) => ({ callback, entries: new Map(), told: new WeakMap(), order: new WeakMap() });
  scope[name] = prototype.constructor = new Proxy(scope[name], {
    construct(native, [callback, ...rest], target) {
      /** @param {{target: Element}[]} entries */
      const hold = (entries) => {
        for (const entry of entries) holders.get(observer)?.entries.set(entry.target, entry);
      };
      const observer = construct(native, [typeof callback === "function" ? hold : callback, ...rest], target);
      holders.set(observer, emptyHolder(callback));
      observers.add(new WeakRef(observer));
      return observer;
    },
  });
  after(prototype, ["observe"], (observer, [target]) => {
    const order = holders.get(observer)?.order;
    if (!order || order.has(target)) return;
    order.set(target, ++lastTarget);
    onObserve();
  });
  after(prototype, ["unobserve"], (observer, [target]) => {
    const holder = holders.get(observer);
    for (const map of [holder?.entries, holder?.told, holder?.order]) map?.delete(target);
  });
  after(prototype, ["disconnect"], (observer) => {
    const holder = holders.get(observer);
    if (holder) holders.set(observer, emptyHolder(holder.callback));
  });
}

/** @param {() => void} onObserve told when an observer gets a new target */
export function takeOverObservers(onObserve) {
  for (const name of ["ResizeObserver", "IntersectionObserver"]) holdReports(name, onObserve);
}
