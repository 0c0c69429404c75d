// WebGL 1 and 2: counts every call, and knows which draws reach the canvas.
import { addSurface, counts, liveSurfaces, noteChange, noteDraw, noteWork, onContext } from "./frames.js";
import { apply, inWindow, scope, send, wrap } from "./realm.js";
import { shaderObservers } from "./shaders.js";
import { bytesOfCompressed, bytesOfTexture, bytesOfView } from "./upload.js";
import { vertexCounter } from "./vertices.js";

/**
 * @typedef {object} GlState
 * @property {import("./frames.js").Surface} surface
 * @property {any} gl the context's own methods, which are not counted
 * @property {boolean} version2
 * @property {boolean} toCanvas draws go to the default framebuffer
 * @property {Map<number, number>} packing the page's pixelStorei settings that would disturb the fence
 * @property {WebGLFramebuffer} [fenceTarget]
 * @property {boolean} [usesDraws] its draws give it more than pixels
 * @property {() => void} [onHiddenRead] set while draws to the canvas are left out
 */

/** @type {WeakMap<object, GlState>} by context, and by each of its extensions */
const glStates = new WeakMap();
/** @type {Map<object, Record<string, Function>>} by prototype */
const nativeMethods = new Map();

const DRAW = /^(multiD|d)raw(Arrays|Elements|RangeElements)/;
const FRAMEBUFFER = 0x8d40;
const READ_FRAMEBUFFER = 0x8ca8;
const FRAMEBUFFER_BINDING = 0x8ca6;
const READ_FRAMEBUFFER_BINDING = 0x8caa;
const RENDERBUFFER = 0x8d41;
const RENDERBUFFER_BINDING = 0x8ca7;
const PIXEL_PACK_BUFFER = 0x88eb;
const PIXEL_PACK_BUFFER_BINDING = 0x88ed;
const packSettings = [0x0d02, 0x0d03, 0x0d04]; // PACK_ROW_LENGTH, PACK_SKIP_ROWS, PACK_SKIP_PIXELS
const fencePixel = new Uint8Array(4);

/**
 * @param {any} gl
 * @param {number} target
 */
function createFenceTarget(gl, target) {
  const [framebuffer, renderbuffer] = [gl.createFramebuffer(), gl.createRenderbuffer()];
  const previous = gl.getParameter(RENDERBUFFER_BINDING);
  gl.bindRenderbuffer(RENDERBUFFER, renderbuffer);
  gl.renderbufferStorage(RENDERBUFFER, 0x8056 /* RGBA4 */, 1, 1);
  gl.bindRenderbuffer(RENDERBUFFER, previous);
  gl.bindFramebuffer(target, framebuffer);
  gl.framebufferRenderbuffer(target, 0x8ce0 /* COLOR_ATTACHMENT0 */, RENDERBUFFER, renderbuffer);
  return framebuffer;
}

/**
 * Reading a pixel returns only when all earlier commands have run. A sync object would do too, but WebGL 1 has none,
 * and it can be polled only between the page's tasks, which makes it late on a busy page. The pixel comes from a
 * framebuffer of our own, so that the canvas is not resolved a second time.
 * @param {GlState} state
 */
function finishGl(state) {
  const { gl, version2, packing } = state;
  if (gl.isContextLost() || state.onHiddenRead) return;
  const target = version2 ? READ_FRAMEBUFFER : FRAMEBUFFER;
  const framebuffer = gl.getParameter(version2 ? READ_FRAMEBUFFER_BINDING : FRAMEBUFFER_BINDING);
  const packBuffer = version2 && gl.getParameter(PIXEL_PACK_BUFFER_BINDING);
  state.fenceTarget ??= createFenceTarget(gl, target);
  gl.bindFramebuffer(target, state.fenceTarget);
  if (packBuffer) gl.bindBuffer(PIXEL_PACK_BUFFER, null);
  for (const name of packing.keys()) gl.pixelStorei(name, 0);
  gl.readPixels(0, 0, 1, 1, 0x1908 /* RGBA */, 0x1401 /* UNSIGNED_BYTE */, fencePixel);
  for (const [name, value] of packing) gl.pixelStorei(name, value);
  if (packBuffer) gl.bindBuffer(PIXEL_PACK_BUFFER, packBuffer);
  gl.bindFramebuffer(target, framebuffer);
}

/** @typedef {(state: GlState, args: any[], result: any) => void} GlObserver */

/** @param {GlState} state */
function onRead({ onHiddenRead, gl, version2 }) {
  if (onHiddenRead && !gl.getParameter(version2 ? READ_FRAMEBUFFER_BINDING : FRAMEBUFFER_BINDING)) onHiddenRead();
}

/** @type {GlObserver} */
function onUseOfDraws(state) {
  state.usesDraws = true;
  state.onHiddenRead?.();
}

/** @type {GlObserver} */
function onOutput(state) {
  if (state.toCanvas) noteDraw(state.surface);
}

/**
 * @param {string} name of a method that draws
 * @returns {GlObserver}
 */
function drawObserver(name) {
  const verticesOf = vertexCounter(name);
  return (state, args, result) => {
    counts.drawCalls++;
    counts.vertices += verticesOf(args);
    onOutput(state, args, result);
  };
}

/**
 * @param {(args: any[]) => number} bytesOf
 * @returns {GlObserver}
 */
function upload(bytesOf) {
  return (_state, args) => {
    counts.uploadBytes += bytesOf(args);
  };
}

/** @type {Record<string, GlObserver>} */
const glObservers = {
  blitFramebuffer(state, args, result) {
    onRead(state);
    onOutput(state, args, result);
  },
  clear: (state) => state.toCanvas && noteChange(state.surface),
  bindFramebuffer(state, [target, framebuffer]) {
    if (target !== READ_FRAMEBUFFER) state.toCanvas = !framebuffer;
  },
  deleteFramebuffer(state) {
    state.toCanvas = !state.gl.getParameter(FRAMEBUFFER_BINDING);
  },
  pixelStorei(state, [name, value]) {
    if (state.version2 && packSettings.includes(name) && value >= 0) state.packing.set(name, value);
  },
  getExtension(state, _args, extension) {
    if (!extension) return;
    glStates.set(extension, state);
    wrapGl(Object.getPrototypeOf(extension));
  },
  bufferData: upload(([, data, , offset, length]) => bytesOfView(data, offset, length)),
  bufferSubData: upload(([, , data, offset, length]) => bytesOfView(data, offset, length)),
  texImage2D: upload((args) => bytesOfTexture(args, 3, 2)),
  texSubImage2D: upload((args) => bytesOfTexture(args, 4, 2)),
  texImage3D: upload((args) => bytesOfTexture(args, 3, 3)),
  texSubImage3D: upload((args) => bytesOfTexture(args, 5, 3)),
  readPixels(state) {
    counts.readbacks++;
    onRead(state);
  },
  beginTransformFeedback: onUseOfDraws,
  beginQuery: onUseOfDraws,
  copyTexImage2D: onRead,
  copyTexSubImage2D: onRead,
  getBufferSubData: () => counts.readbacks++,
  linkProgram: () => counts.programLinks++,
};

/**
 * @param {string} name
 * @returns {GlObserver | undefined}
 */
function observerOf(name) {
  if (DRAW.test(name)) return drawObserver(name);
  if (name.startsWith("compressedTex")) return upload(bytesOfCompressed);
  const [own, shader] = [glObservers[name], shaderObservers[name]];
  if (!shader) return own;
  return (state, args, result) => {
    own?.(state, args, result);
    shader(state.gl, args, result);
  };
}

/** @type {((self: any, name: string, count: () => void) => void) | undefined} */
let workWatcher;

/** @param {typeof workWatcher} watcher stands around the counting of each draw, upload and link */
export function watchGlWork(watcher) {
  workWatcher = watcher;
}

/** @type {import("./realm.js").Hook} */
function countCall(native, self, args) {
  counts.glCalls++;
  noteWork();
  return apply(native, self, args);
}

/** @param {any} prototype of a context or an extension */
function wrapGl(prototype) {
  if (!prototype || nativeMethods.has(prototype)) return;
  /** @type {Record<string, Function>} */
  const natives = {};
  nativeMethods.set(prototype, natives);
  const plain = [];
  for (const name of Object.keys(prototype)) {
    // Constants are in capitals, and the few accessors throw when read from the prototype.
    if (name < "a" || !Object.getOwnPropertyDescriptor(prototype, name)?.writable) continue;
    natives[name] = prototype[name];
    // Idle animation loops ask this in every frame, so counting it would measure only how long the page was open.
    if (name === "isContextLost") continue;
    const observer = observerOf(name);
    const mayWork = /draw|buffer(Sub)?Data|tex(Sub)?Image|linkProgram/i.test(name);
    const isOutput = name === "clear" || DRAW.test(name);
    if (!observer) plain.push(name);
    else
      wrap(prototype, [name], (native, self, args) => {
        const state = glStates.get(self);
        const result = countCall(isOutput && state?.onHiddenRead && state.toCanvas ? () => {} : native, self, args);
        if (state && workWatcher && mayWork) workWatcher(self, name, () => observer(state, args, result));
        else if (state) observer(state, args, result);
        return result;
      });
  }
  wrap(prototype, plain, countCall);
}

/** @param {any} context */
function addGlState(context) {
  const version2 = "drawBuffers" in context;
  const prototype = version2 ? gl2Prototype : gl1Prototype;
  wrapGl(prototype);
  const natives = nativeMethods.get(prototype) ?? {};
  const gl = new Proxy(natives, { get: (_natives, name) => natives[String(name)].bind(context) });
  const surface = addSurface(context, version2 ? "webgl2" : "webgl", () => finishGl(state));
  /** @type {GlState} */
  const state = { surface, gl, version2, toCanvas: true, packing: new Map() };
  glStates.set(context, state);
  send("asked", { webgpu: false });
  context.canvas.addEventListener("webglcontextlost", () =>
    Object.assign(state, { toCanvas: true, packing: new Map(), fenceTarget: undefined }),
  );
}

/**
 * Leaves out a canvas's draws, or with undefined no longer. Gives whether that can be done: what a canvas keeps from
 * frame to frame is seen later.
 * @param {HTMLCanvasElement} canvas
 * @param {(() => void) | undefined} onRead told if the page reads the canvas meanwhile
 */
export function hideOutput(canvas, onRead) {
  const state = glStates.get(liveSurfaces().find(({ element }) => element === canvas)?.context);
  if (!state || state.gl.getContextAttributes()?.preserveDrawingBuffer) return false;
  state.onHiddenRead = state.usesDraws ? undefined : onRead;
  return true;
}

/** @param {any} context */
export function ownMethodsOf(context) {
  return glStates.get(context)?.gl;
}

/** @param {any} context */
export function describeGl(context) {
  const { gl, version2 } = glStates.get(context) ?? {};
  if (!gl || gl.isContextLost()) return undefined;
  const unmasked = gl.getExtension("WEBGL_debug_renderer_info");
  const limits = [
    ..."TEXTURE_SIZE RENDERBUFFER_SIZE VERTEX_ATTRIBS TEXTURE_IMAGE_UNITS VARYING_VECTORS".split(" "),
    ..."VERTEX_UNIFORM_VECTORS FRAGMENT_UNIFORM_VECTORS".split(" "),
    ...(version2 ? ["SAMPLES", "DRAW_BUFFERS", "3D_TEXTURE_SIZE"] : []),
  ].map((name) => [`MAX_${name}`, gl.getParameter(context[`MAX_${name}`])]);
  return {
    renderer: gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL),
    vendor: gl.getParameter(unmasked.UNMASKED_VENDOR_WEBGL),
    version: gl.getParameter(context.VERSION),
    shadingLanguageVersion: gl.getParameter(context.SHADING_LANGUAGE_VERSION),
    limits: Object.fromEntries(limits),
    extensions: gl.getSupportedExtensions(),
    contextAttributes: gl.getContextAttributes(),
  };
}

const gl1Prototype = scope.WebGLRenderingContext?.prototype;
const gl2Prototype = scope.WebGL2RenderingContext?.prototype;

export function wrapContextMethods() {
  for (const prototype of [gl1Prototype, gl2Prototype]) wrapGl(prototype);
}

// A page may keep a method before it makes a context. Most workers never make one, and are spared the time.
if (inWindow) wrapContextMethods();
onContext((context, kind) => kind.includes("webgl") && !glStates.has(context) && addGlState(context));
