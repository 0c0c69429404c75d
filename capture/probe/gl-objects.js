// The GL and WebGPU objects that are alive, and their sizes. Followed only in a scenario that looks for leaks.
import { birthplaceOf, growingBirthplaces } from "./birthplaces.js";
import { after, apply, living, pace, scope, whenScopeIsComplete, wrap } from "./realm.js";
import { wrapContextMethods } from "./webgl.js";

/** By their keys in driver/measure/memory_usage.c: the calls that make each kind, and those that delete it. */
const GL_KINDS = {
  buffers: ["createBuffer", "deleteBuffer"],
  textures: ["createTexture", "deleteTexture"],
  programs: ["createProgram", "deleteProgram"],
  shaders: ["createShader", "deleteShader"],
  framebuffers: ["createFramebuffer", "deleteFramebuffer"],
  renderbuffers: ["createRenderbuffer", "deleteRenderbuffer"],
  vertexArrays: ["createVertexArray createVertexArrayOES", "deleteVertexArray deleteVertexArrayOES"],
  samplers: ["createSampler", "deleteSampler"],
  queries: ["createQuery createQueryEXT", "deleteQuery deleteQueryEXT"],
  syncs: ["fenceSync", "deleteSync"],
  transformFeedbacks: ["createTransformFeedback", "deleteTransformFeedback"],
};
/** Likewise the calls of a device. Most of the last kind cannot be destroyed, and live while the page holds them. */
const WEBGPU_KINDS = {
  webgpuBuffers: "createBuffer",
  webgpuTextures: "createTexture",
  webgpuObjects:
    "createRenderPipeline createComputePipeline createShaderModule createBindGroup createBindGroupLayout " +
    "createPipelineLayout createSampler createQuerySet",
};

/**
 * @typedef {object} GlObjectInfo
 * @property {string} kind
 * @property {any} context or the WebGPU device
 * @property {Map<string, number>} parts the bytes of each
 * @property {import("./birthplaces.js").Birthplace} [birthplace] in the exact pass
 */

/** @type {Set<WeakRef<object>>} */
const glObjects = new Set();
/** @type {WeakMap<object, GlObjectInfo>} until it is deleted */
const glObjectInfo = new WeakMap();
/** @type {WeakMap<object, object>} */
const contextOfExtension = new WeakMap();
/** @type {WeakSet<object>} the prototypes of extensions */
const followedExtensions = new WeakSet();
/** @type {WeakMap<object, Map<string, object | null>>} by context: what is bound to each target */
const bindings = new WeakMap();

const TEXTURE_CUBE_MAP = 0x8513;
/** Textures are counted as if they had this many bytes in each texel. */
const TEXEL_BYTES = 4;

/** @param {string} kind */
function placeOfCall(kind) {
  return pace.isExact ? birthplaceOf(kind) : undefined;
}

/**
 * @param {object | null} object
 * @param {string} kind
 * @param {any} context
 */
function track(object, kind, context, birthplace = placeOfCall(kind)) {
  if (!object || glObjectInfo.has(object)) return;
  glObjects.add(new WeakRef(object));
  glObjectInfo.set(object, { kind, context, parts: new Map(), birthplace });
}

/** @param {object} context */
function bindingsOf(context) {
  if (!bindings.has(context)) bindings.set(context, new Map());
  return /** @type {Map<string, any>} */ (bindings.get(context));
}

/**
 * @param {object} context
 * @param {number} target
 */
function textureSlot(context, target) {
  const isCubeFace = target > TEXTURE_CUBE_MAP && target < TEXTURE_CUBE_MAP + 8;
  return `${bindingsOf(context).get("unit") ?? 0x84c0}/${isCubeFace ? TEXTURE_CUBE_MAP : target}`;
}

/**
 * @param {object} context
 * @param {string} slot
 * @param {string} part
 * @param {number} bytes
 */
function resize(context, slot, part, bytes) {
  glObjectInfo.get(bindingsOf(context).get(slot))?.parts.set(part, bytes || 0);
}

/** @param {any} prototype of a context or an extension */
function followLifetimes(prototype) {
  for (const [kind, [makers, deleters]] of Object.entries(GL_KINDS)) {
    after(prototype, makers.split(" "), (self, _args, made) => track(made, kind, contextOfExtension.get(self) ?? self));
    after(prototype, deleters.split(" "), (_self, [object]) => glObjectInfo.delete(object));
  }
}

/** @param {any} prototype */
function followObjects(prototype) {
  followLifetimes(prototype);
  after(prototype, ["getExtension"], (context, _args, extension) => {
    if (!extension) return;
    contextOfExtension.set(extension, context);
    const methods = Object.getPrototypeOf(extension);
    if (!followedExtensions.has(methods)) followLifetimes(methods);
    followedExtensions.add(methods);
  });
  after(prototype, ["activeTexture"], (context, [unit]) => bindingsOf(context).set("unit", unit));
  after(prototype, ["bindBuffer"], (context, [target, buffer]) => bindingsOf(context).set(`${target}`, buffer));
  after(prototype, ["bindTexture"], (context, [target, texture]) =>
    bindingsOf(context).set(textureSlot(context, target), texture),
  );
  after(prototype, ["bufferData"], (context, [target, data]) =>
    resize(context, `${target}`, "", data?.byteLength ?? data),
  );
  after(prototype, ["texImage2D", "texStorage2D"], (context, args) => {
    const [width, height] = args.length === 6 ? [args[5]?.width, args[5]?.height] : args.slice(3, 5);
    resize(context, textureSlot(context, args[0]), `${args[0]}/${args[1]}`, width * height * TEXEL_BYTES);
  });
  after(prototype, ["texImage3D", "texStorage3D"], (context, [target, level, , width, height, depth]) =>
    resize(context, textureSlot(context, target), `${level}`, width * height * depth * TEXEL_BYTES),
  );
}

/**
 * @param {any} prototype
 * @param {string[]} names of methods that promise an object
 * @param {string} kind
 */
function trackPromised(prototype, names, kind) {
  wrap(prototype, names, (native, self, args) => {
    const birthplace = placeOfCall(kind);
    return apply(native, self, args).then((/** @type {any} */ made) => {
      track(made, kind, kind === "webgpuDevices" ? made : self, birthplace);
      return made;
    });
  });
}

function followWebGpu() {
  const device = scope.GPUDevice?.prototype;
  trackPromised(scope.GPUAdapter?.prototype, ["requestDevice"], "webgpuDevices");
  trackPromised(device, ["createRenderPipelineAsync", "createComputePipelineAsync"], "webgpuObjects");
  for (const [kind, makers] of Object.entries(WEBGPU_KINDS))
    after(device, makers.split(" "), (owner, _args, made) => track(made, kind, owner));
  for (const name of ["GPUDevice", "GPUBuffer", "GPUTexture", "GPUQuerySet"])
    after(scope[name]?.prototype, ["destroy"], (object) => glObjectInfo.delete(object));
}

export function watchGlObjects() {
  // The probe then makes its own objects with methods that have none of these hooks.
  wrapContextMethods();
  whenScopeIsComplete(followWebGpu);
  for (const name of ["WebGLRenderingContext", "WebGL2RenderingContext"]) followObjects(scope[name]?.prototype);
  for (const owner of [scope.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype])
    after(
      owner,
      ["getContext"],
      (_canvas, [kind], context) => String(kind).includes("webgl") && track(context, "contexts", context),
    );
}

/**
 * A lost context and a destroyed device have given everything back.
 * @param {any} owner
 */
function isGone(owner) {
  return owner.isContextLost ? owner.isContextLost() : !glObjectInfo.has(owner);
}

export function liveGlObjects() {
  /** @type {Record<string, number>} */
  const held = { bytes: 0 };
  const places = [];
  for (const object of living(glObjects)) {
    const info = glObjectInfo.get(object);
    if (!info || isGone(info.context)) continue;
    held[info.kind] = (held[info.kind] ?? 0) + 1;
    for (const bytes of info.parts.values()) held.bytes += bytes;
    places.push(info.birthplace);
  }
  return { ...held, birthplaces: growingBirthplaces(places) };
}
