// Frames and work counts. Drawing marks a surface; the next task waits for its pixels and reports the frame.
import { labelOf } from "./dom.js";
import { styledVisible, tellParent } from "./framing.js";
import { asOwnWait } from "./long-tasks.js";
import {
  after,
  afterNew,
  apply,
  inWindow,
  living,
  now,
  pace,
  reportFault,
  scope,
  send,
  soon,
  timeOrigin,
  wrapAccessor,
} from "./realm.js";

/**
 * A canvas that has a context, or that stands in for one in a worker.
 * @typedef {object} Surface
 * @property {number} id
 * @property {string} kind
 * @property {any} context
 * @property {HTMLCanvasElement | undefined} element
 * @property {boolean} remote its element is in another thread, so the driver works out whether it is visible
 * @property {() => Promise<unknown> | void} fence returns, or resolves, when its pixels are finished
 * @property {boolean} [inView] some of the element is in the viewport and not clipped
 * @property {boolean} [drawn]
 * @property {boolean} [lossIsMeant] a step has taken its context away
 * @property {boolean} [unseen] it holds a drawing that has not been visible yet
 * @property {number} [finishedAt] when that drawing was finished, if it was waited for
 * @property {number} [visibleSince]
 * @property {{width: number, height: number}} [transferredSize]
 */

export const counts = { drawCalls: 0, vertices: 0, glCalls: 0, uploadBytes: 0, programLinks: 0, readbacks: 0 };
/** When this frame or worker last drew where it could be seen, and how often it has. */
export const drawing = { at: 0, count: 0 };
/** @type {((shown: Surface[]) => void)[]} told of each frame that is reported */
export const frameObservers = [];
/** @type {((surface: Surface) => void)[]} told whenever a canvas is drawn on, cleared or resized */
export const changeObservers = [];

/** @type {Set<WeakRef<Surface>>} */
const surfaces = new Set();
/** @type {WeakMap<object, Surface>} by element */
const surfaceOfElement = new WeakMap();
/** @type {WeakMap<OffscreenCanvas, HTMLCanvasElement | null>} the element behind a canvas made here, if any */
const elementOfOffscreen = new WeakMap();
/** @type {Set<Surface>} */
const dirty = new Set();
/** @type {Set<Surface>} drawn and in view, but hidden by a style, of which no observer tells */
const veiled = new Set();

let nextSurfaceId = 1;
let uncountedDepth = 0;
let begunAt = 0;
let closeScheduled = false;
/** @type {Promise<unknown>} */
let closing = Promise.resolve();
/** @type {IntersectionObserver | undefined} */
let viewObserver;

/**
 * Runs a library's code for the probe's own ends, so that its calls are not the page's work.
 * @template T
 * @param {() => T} action
 */
export function uncounted(action) {
  const before = { ...counts };
  uncountedDepth++;
  try {
    return action();
  } finally {
    uncountedDepth--;
    Object.assign(counts, before);
  }
}

export function isCounting() {
  return !uncountedDepth;
}

/** Resolves when the frames already begun are finished and reported. */
export function framesClosed() {
  return closing;
}

/** Whether a canvas in view has been drawn on since the last frame was closed. */
export function isDrawing() {
  return [...dirty].some(({ inView }) => inView);
}

export function liveSurfaces() {
  return living(surfaces);
}

/** @param {Surface} surface */
export function isVisible({ inView, element }) {
  return !!inView && !!element && styledVisible(element);
}

/** @param {Surface} surface */
export function describeSurface(surface) {
  const { id, kind, remote, element, context, visibleSince, transferredSize } = surface;
  const { width, height } = element ?? context.canvas;
  return { id, kind, remote, label: element && labelOf(element), width, height, visibleSince, transferredSize };
}

/**
 * @param {Surface[]} shown
 * @param {number} begun
 * @param {number} at
 */
function sendFrame(shown, begun, at) {
  for (const surface of shown) surface.unseen = false;
  send("frame", { begun, at, canvases: shown.map(describeSurface), counts });
  for (const observer of frameObservers) observer(shown);
}

/** Tells the driver of the elements whose canvases went to workers. */
export function sendPlaceholders() {
  const placeholders = liveSurfaces().filter(({ transferredSize, context }) => transferredSize && !context);
  if (placeholders.length) send("placeholders", { canvases: placeholders.map(describeSurface) });
}

/**
 * Reports drawings that became visible after they were made.
 * @param {Surface[]} candidates
 * @param {number} at
 */
function reveal(candidates, at) {
  const shown = [];
  for (const surface of candidates) {
    if (!surface.inView || !surface.unseen) veiled.delete(surface);
    else if (!isVisible(surface)) watchVeiled(surface);
    else if (surface.finishedAt) shown.push(surface);
    else noteDraw(surface);
  }
  if (!shown.length) return;
  const finished = Math.max(at, ...shown.map((surface) => surface.finishedAt ?? 0));
  const placeholders = shown.filter((surface) => surface.transferredSize && !surface.context);
  for (const surface of placeholders) Object.assign(surface, { unseen: false, visibleSince: at });
  if (placeholders.length) sendPlaceholders();
  const drawn = shown.filter((surface) => surface.context);
  if (drawn.length) sendFrame(drawn, at, finished);
}

const VEILED_POLL_MS = 8;
let pollingVeiled = false;

/** @param {Surface} surface */
function watchVeiled(surface) {
  veiled.add(surface);
  if (pollingVeiled) return;
  pollingVeiled = true;
  pace.poll(VEILED_POLL_MS).then(() => {
    pollingVeiled = false;
    reveal([...veiled], now());
  });
}

/** @param {IntersectionObserverEntry[]} entries */
function onViewChange(entries) {
  /** @type {Set<Surface>} */
  const changed = new Set();
  for (const { target, intersectionRect } of entries) {
    const surface = /** @type {Surface} */ (surfaceOfElement.get(target));
    // A canvas of a pixel or so is a feature test.
    surface.inView = intersectionRect.width > 1 && intersectionRect.height > 1;
    changed.add(surface);
  }
  reveal([...changed], timeOrigin + entries[entries.length - 1].time);
}

/** Applies the changes of view that the observer has not delivered yet. */
export function refreshView() {
  const entries = pace.isExact ? [] : viewObserver?.takeRecords();
  if (entries?.length) onViewChange(entries);
}

/** @param {Surface[]} fenced */
function finishFrame(fenced, begun = 0) {
  const at = now();
  refreshView();
  const shown = fenced.filter((surface) => surface.remote || isVisible(surface));
  for (const surface of fenced) Object.assign(surface, { finishedAt: at, unseen: !shown.includes(surface) });
  for (const surface of fenced) if (surface.unseen && surface.inView) watchVeiled(surface);
  if (shown.length) sendFrame(shown, begun, at);
  else send("counts", { counts });
}

function closeFrame() {
  closeScheduled = false;
  const begun = begunAt;
  for (const surface of dirty) Object.assign(surface, { drawn: true, unseen: !surface.remote, finishedAt: 0 });
  const fenced = [...dirty].filter(({ remote, element }) => remote || element?.isConnected);
  for (const surface of fenced) surface.unseen = false;
  dirty.clear();
  const waits = asOwnWait(() => fenced.map((surface) => surface.fence())).filter((wait) => wait);
  return waits.length ? Promise.allSettled(waits).then(() => finishFrame(fenced, begun)) : finishFrame(fenced, begun);
}

/**
 * Slow frames can follow each other with no task between them, so each new one closes the one before.
 * @param {number} startedAt of the new frame
 */
export function closeEarlierFrame(startedAt) {
  if (dirty.size && begunAt < startedAt) closing = Promise.all([closing, closeFrame()]).then(() => {});
}

/** Has the counts reported after the present task. */
export function noteWork() {
  if (closeScheduled) return;
  closeScheduled = true;
  const earlier = closing;
  closing = soon(closeFrame).then(() => earlier);
}

/** @param {Surface | undefined} surface */
export function noteChange(surface) {
  if (surface && pace.isExact) for (const observer of changeObservers) observer(surface);
}

/** Only the exact pass needs to know of these. */
export function watchCanvasSizes() {
  for (const name of ["width", "height"])
    wrapAccessor(HTMLCanvasElement.prototype, name, "set", (native, canvas, args) => {
      apply(native, canvas, args);
      noteChange(surfaceOfElement.get(canvas));
    });
}

/** @param {Surface | undefined} surface */
export function noteDraw(surface) {
  noteChange(surface);
  if (!surface || dirty.has(surface) || !(surface.element || surface.remote)) return;
  if (!dirty.size) begunAt = now();
  if (surface.remote || surface.inView) Object.assign(drawing, { at: begunAt, count: drawing.count + 1 });
  dirty.add(surface);
  noteWork();
}

/**
 * @param {HTMLCanvasElement | undefined} element
 * @returns {Surface}
 */
function surfaceFor(element) {
  const known = element && surfaceOfElement.get(element);
  if (known) return known;
  /** @type {Surface} */
  const surface = { id: nextSurfaceId++, kind: "offscreen", context: null, element, remote: false, fence() {} };
  surfaces.add(new WeakRef(surface));
  if (element) {
    surfaceOfElement.set(element, surface);
    viewObserver ??= new ViewObserver(onViewChange, { threshold: [0, 1e-4, 0.01, 1] });
    viewObserver.observe(element);
    tellParent("canvas");
  }
  return surface;
}

/**
 * @param {any} context
 * @param {string} kind
 * @param {Surface["fence"]} fence
 */
export function addSurface(context, kind, fence) {
  const { canvas } = context;
  const element = "isConnected" in canvas ? canvas : (elementOfOffscreen.get(canvas) ?? undefined);
  const remote = !element && !elementOfOffscreen.has(canvas);
  const surface = Object.assign(surfaceFor(element), { context, kind, fence, remote, unseen: false });
  canvas.addEventListener(kind.startsWith("webgl") ? "webglcontextlost" : "contextlost", () => {
    if (surface.lossIsMeant) return;
    // Libraries give up their context on purpose when they take a canvas away or finish a feature test.
    if (element ? element.isConnected && isVisible(surface) : remote && surface.drawn)
      reportFault("context-lost", kind, element ? labelOf(element) : "a worker's canvas");
  });
  return surface;
}

/** @param {(context: any, kind: string) => void} observer told of every context, each time that it is asked for */
export function onContext(observer) {
  for (const owner of [scope.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype])
    after(owner, ["getContext"], (_canvas, [kind], context) => context && observer(context, String(kind)));
}

/** @type {typeof IntersectionObserver} */
let ViewObserver;

/** Keeps the observer as it is before the page's first script, and after the exact pass has put its own in place. */
export function watchView() {
  ViewObserver = scope.IntersectionObserver;
}

afterNew("OffscreenCanvas", (canvas) => elementOfOffscreen.set(canvas, null));
if (inWindow)
  after(HTMLCanvasElement.prototype, ["transferControlToOffscreen"], (element, _args, canvas) => {
    elementOfOffscreen.set(canvas, element);
    Object.assign(surfaceFor(element), {
      unseen: true,
      finishedAt: 1,
      transferredSize: { width: canvas.width, height: canvas.height },
    });
  });
