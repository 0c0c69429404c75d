// The shaders that the page compiles, and those that fail.
import { living, reportFault } from "./realm.js";

/** @type {Map<string, string>} stage by source */
export const shaderSources = new Map();
/** @type {Set<WeakRef<object>>} */
const built = new Set();
/** @type {WeakMap<object, {gl: any, stage?: string, source?: string, settled?: boolean}>} */
const buildInfo = new WeakMap();

const COMPILE_STATUS = 0x8b81;
const LINK_STATUS = 0x8b82;

/**
 * @param {any} gl the context's own methods, which are not counted
 * @param {object} object a shader or a program
 */
function reportFailure(gl, object) {
  const info = buildInfo.get(object);
  if (!info) return;
  info.settled = true;
  /** @param {string | null} log */
  const tidy = (log) => (log ?? "").replaceAll("\0", "").trim();
  if (info.stage) {
    reportFault("shader-failed", tidy(gl.getShaderInfoLog(object)), info.stage);
    return;
  }
  const broken = gl
    .getAttachedShaders(object)
    .filter((/** @type {object} */ shader) => !gl.getShaderParameter(shader, COMPILE_STATUS));
  for (const shader of broken) if (!buildInfo.get(shader)?.settled) reportFailure(gl, shader);
  if (!broken.length) reportFault("link-failed", tidy(gl.getProgramInfoLog(object)));
}

/**
 * @param {object | null} object
 * @param {object} fields
 */
function updateBuild(object, fields) {
  const info = object && buildInfo.get(object);
  if (info) Object.assign(info, fields);
  return info;
}

/**
 * @param {any} gl
 * @param {any[]} args
 * @param {unknown} status
 */
function onBuildStatus(gl, [object, name], status) {
  if ((name !== COMPILE_STATUS && name !== LINK_STATUS) || buildInfo.get(object)?.settled) return;
  if (status === false && !gl.isContextLost()) reportFailure(gl, object);
  updateBuild(object, { settled: true });
}

/**
 * @param {any} gl
 * @param {any[]} args
 * @param {object | null} object
 */
function onBuildObject(gl, [type], object) {
  if (!object) return;
  buildInfo.set(object, { gl, stage: type && (type === 0x8b31 ? "vertex" : "fragment"), settled: true });
  built.add(new WeakRef(object));
}

/** @type {Record<string, (gl: any, args: any[], result: any) => void>} */
export const shaderObservers = {
  createShader: onBuildObject,
  createProgram: onBuildObject,
  shaderSource: (_gl, [shader, source]) => updateBuild(shader, { source: String(source) }),
  compileShader(_gl, [shader]) {
    const info = updateBuild(shader, { settled: false });
    if (info?.source && info.stage) shaderSources.set(info.source, info.stage);
  },
  linkProgram: (_gl, [program]) => updateBuild(program, { settled: false }),
  deleteShader: (_gl, [shader]) => updateBuild(shader, { gl: null }),
  deleteProgram: (_gl, [program]) => updateBuild(program, { gl: null }),
  getShaderParameter: onBuildStatus,
  getProgramParameter: onBuildStatus,
};

/** Asks for the results that the page never asked for. Asking blocks, so this waits for the end of the journey. */
export function checkBuilds() {
  for (const object of living(built)) {
    const { gl, stage, settled } = buildInfo.get(object) ?? {};
    // What a lost context had built is unknown to the restored one.
    if (!gl || settled || !(stage ? gl.isShader(object) : gl.isProgram(object))) continue;
    const name = stage ? COMPILE_STATUS : LINK_STATUS;
    onBuildStatus(
      gl,
      [object, name],
      stage ? gl.getShaderParameter(object, name) : gl.getProgramParameter(object, name),
    );
  }
}
