// The GL objects that are alive, and their sizes. Followed only in a scenario that looks for leaks.
import { after, living, scope } from "./realm.js";

/** @type {Set<WeakRef<object>>} contexts, buffers and textures */
const glObjects = new Set();
/** @type {WeakMap<object, {kind: "contexts" | "buffers" | "textures", context: any, parts: Map<string, number>}>} */
const glObjectInfo = new WeakMap();
/** @type {WeakMap<object, Map<string, object | null>>} by context: what is bound to each target */
const bindings = new WeakMap();

const TEXTURE_CUBE_MAP = 0x8513;
/** Textures are counted as if they had this many bytes in each texel. */
const TEXEL_BYTES = 4;

/**
 * @param {object | null} object
 * @param {"contexts" | "buffers" | "textures"} kind
 * @param {any} context
 */
function track(object, kind, context) {
  if (!object || glObjectInfo.has(object)) return;
  glObjects.add(new WeakRef(object));
  glObjectInfo.set(object, { kind, context, parts: new Map() });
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

/** @param {any} prototype */
function followObjects(prototype) {
  after(prototype, ["createBuffer"], (context, _args, buffer) => track(buffer, "buffers", context));
  after(prototype, ["createTexture"], (context, _args, texture) => track(texture, "textures", context));
  after(prototype, ["deleteBuffer", "deleteTexture"], (_context, [object]) => glObjectInfo.delete(object));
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

export function watchGlObjects() {
  for (const name of ["WebGLRenderingContext", "WebGL2RenderingContext"]) followObjects(scope[name]?.prototype);
  for (const owner of [scope.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype])
    after(
      owner,
      ["getContext"],
      (_canvas, [kind], context) => String(kind).includes("webgl") && track(context, "contexts", context),
    );
}

/** A lost context has given everything back. */
export function liveGlObjects() {
  const held = { contexts: 0, buffers: 0, textures: 0, bytes: 0 };
  for (const object of living(glObjects)) {
    const info = glObjectInfo.get(object);
    if (!info || info.context.isContextLost()) continue;
    held[info.kind]++;
    for (const bytes of info.parts.values()) held.bytes += bytes;
  }
  return held;
}
