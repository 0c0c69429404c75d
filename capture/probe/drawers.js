// In the exact pass: who the WebGL work is done for. That is a map's layer, or on any other page the calling code.
import { apply, wrap } from "./realm.js";
import { framesOf, markCaller } from "./stacks.js";

export const SHARED_COUNTS = /** @type {const} */ (["drawCalls", "vertices", "uploadBytes", "programLinks"]);
/** After this many stacks they are taken half as often, and each stands for the calls before it too. */
const STACKS_AT_A_STRIDE = 500;
const MAX_DRAWERS = 300;

/** @typedef {{layer?: string, call?: string, stack?: string[], counts: Record<string, number>}} Drawer */

/** @type {Map<string, Drawer>} */
const drawers = new Map();
/** @type {WeakSet<object>} */
const wrapped = new WeakSet();
/** @type {Map<string, {stride: number, stacks: number, calls: number, drawer?: Drawer}>} by the name of a GL call */
const samplers = new Map();
/** @type {string | undefined} */
let layer;
let hasLayers = false;

/**
 * Has the work that these methods do counted for a layer.
 * @param {any} object whose class has the methods
 * @param {string[]} methods
 * @param {(self: any, args: any[]) => string | undefined} layerOf
 */
export function countForLayer(object, methods, layerOf) {
  let owner = object;
  while (owner && !Object.hasOwn(owner, methods[0])) owner = Object.getPrototypeOf(owner);
  if (!owner || wrapped.has(owner)) return;
  wrapped.add(owner);
  hasLayers = true;
  wrap(owner, methods, (native, self, args) => {
    const outer = layer;
    layer = layerOf(self, args) ?? outer;
    try {
      return apply(native, self, args);
    } finally {
      layer = outer;
    }
  });
}

/** Whether a map's library tells which layer is being drawn. */
export function drawsByLayer() {
  return hasLayers;
}

/** @param {string} key @param {Omit<Drawer, "counts">} identity */
function drawerOf(key, identity) {
  if (!drawers.has(key) && drawers.size < 10 * MAX_DRAWERS) drawers.set(key, { ...identity, counts: {} });
  return drawers.get(key);
}

/** @param {string} call */
function callerOf(call) {
  const sampler = samplers.get(call) ?? { stride: 1, stacks: 0, calls: 0 };
  samplers.set(call, sampler);
  if (sampler.calls++ % sampler.stride) return sampler.drawer;
  // An odd stride does not keep meeting the same one of two callers.
  if (++sampler.stacks % STACKS_AT_A_STRIDE === 0) sampler.stride = 2 * sampler.stride + 1;
  const stack = framesOf(markCaller());
  sampler.drawer = drawerOf(`${call} ${stack}`, { call, stack });
  return sampler.drawer;
}

/**
 * @param {string} call the name of a GL method
 * @param {number[]} work what it has added to each of the shared counts
 */
export function noteDrawer(call, work) {
  const drawer = layer !== undefined ? drawerOf(layer, { layer }) : hasLayers ? undefined : callerOf(call);
  for (const [index, name] of SHARED_COUNTS.entries())
    if (drawer && work[index]) drawer.counts[name] = (drawer.counts[name] ?? 0) + work[index];
}

/** Those with the largest share of any count. */
export function listDrawers() {
  const all = [...drawers.values()];
  const totals = SHARED_COUNTS.map((name) => all.reduce((sum, { counts }) => sum + (counts[name] ?? 0), 1));
  /** @param {Drawer} drawer */
  const share = ({ counts }) => Math.max(...SHARED_COUNTS.map((name, index) => (counts[name] ?? 0) / totals[index]));
  return all.sort((a, b) => share(b) - share(a)).slice(0, MAX_DRAWERS);
}
