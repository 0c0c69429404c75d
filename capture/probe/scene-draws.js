// In the exact pass, on a WebGL page without a known map: the draws of the latest frame, with their uniforms.
import { drawsByLayer } from "./drawers.js";
import { digest, toFacts } from "./facts.js";
import { frameObservers } from "./frames.js";
import { after, scope } from "./realm.js";
import { framesOf, markCaller } from "./stacks.js";
import { ownMethodsOf } from "./webgl.js";

const MAX_DRAWS = 100;
const MAX_UNIFORM_NUMBERS = 64;
const CURRENT_PROGRAM = 0x8b8d;

/** @typedef {{uniforms: Record<string, unknown>, shaders: string}} Program */

/** @type {WeakMap<object, Program>} */
const programs = new WeakMap();
/** @type {WeakMap<object, {program: Program, name: string}>} */
const locations = new WeakMap();
/** @type {{call: string, vertices: number, canvas: WeakRef<any>, mark: Error, program?: Program}[]} */
let draws = [];
let isFrameOver = false;

/** @param {any} context @param {string} call @param {number} vertices */
export function noteSceneDraw(context, call, vertices) {
  if (isFrameOver) [draws, isFrameOver] = [[], false];
  const gl = draws.length < MAX_DRAWS && !drawsByLayer() && context.canvas && ownMethodsOf(context);
  if (!gl) return;
  const program = programs.get(gl.getParameter(CURRENT_PROGRAM));
  const copy = program && { ...program, uniforms: { ...program.uniforms } };
  draws.push({ call, vertices, canvas: new WeakRef(context.canvas), mark: markCaller(), program: copy });
}

/** @param {unknown} _context @param {any[]} args */
function onUniform(_context, [location, ...values]) {
  const known = locations.get(location);
  if (!known) return;
  const list = values.find((value) => typeof value === "object") ?? values;
  known.program.uniforms[known.name] = Array.prototype.slice.call(list, 0, MAX_UNIFORM_NUMBERS);
}

export function watchSceneDraws() {
  frameObservers.push(() => {
    isFrameOver = true;
  });
  for (const { prototype } of [scope.WebGLRenderingContext, scope.WebGL2RenderingContext]) {
    after(prototype, ["linkProgram"], (context, [program]) => {
      const gl = !drawsByLayer() && ownMethodsOf(context);
      if (gl)
        programs.set(program, {
          uniforms: {},
          shaders: digest(gl.getAttachedShaders(program)?.map(gl.getShaderSource)),
        });
    });
    after(prototype, ["getUniformLocation"], (_context, [object, name], location) => {
      const program = programs.get(object);
      if (location && program) locations.set(location, { program, name });
    });
    after(
      prototype,
      Object.keys(prototype).filter((name) => /^uniform(Matrix)?\d/.test(name)),
      onUniform,
    );
  }
}

/** @param {(element: Element) => object} boxOf */
export function describeDraws(boxOf) {
  return draws.flatMap(({ call, vertices, canvas, mark, program }) => {
    const element = canvas.deref();
    if (!element?.isConnected) return [];
    const uniforms = Object.entries(program?.uniforms ?? {}).map(([name, list]) => {
      const numbers = /** @type {number[]} */ (list).map((number) => Number(Number(number).toPrecision(6)));
      return [`uniform ${name}`, numbers.length === 1 ? numbers[0] : numbers];
    });
    const facts = toFacts({ vertices, shaders: program?.shaders, ...Object.fromEntries(uniforms) });
    return { kind: "draw", name: call, facts, boxes: [boxOf(element)], stack: framesOf(mark) };
  });
}
