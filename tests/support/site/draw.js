// What the tests' pages and workers draw with.
export const canvas = globalThis.document?.querySelector("canvas");
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** A context with a triangle ready to draw. Its shader loops `work` times for each pixel. */
export function open(target = canvas, { kind = "webgl2", work = 1, colour = "0.9, 0.4, 0.1" } = {}) {
  const gl = target.getContext(kind, { antialias: false });
  const program = gl.createProgram();
  const fragment = `precision highp float; uniform float shade; void main() { float sum = 0.0;
    for (int i = 0; i < ${work}; i++) sum += sin(gl_FragCoord.x * float(i) + sum);
    gl_FragColor = vec4(vec3(${colour}) * (1.0 - shade) + sum * 1e-9, 1.0); }`;
  for (const [type, source] of [
    [gl.VERTEX_SHADER, "attribute vec2 at; void main() { gl_Position = vec4(at, 0.0, 1.0); }"],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-0.9, -0.9, 0.9, -0.9, 0, 0.9]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return Object.assign(gl, { shade: gl.getUniformLocation(program, "shade") });
}

let usual;

/** Draws the triangle: darker for a greater `shade`, up to 1. */
export function draw(shade = 0, gl = undefined) {
  if (!gl) usual ??= open();
  const context = gl ?? usual;
  context.uniform1f(context.shade, shade);
  context.drawArrays(context.TRIANGLES, 0, 3);
  return context;
}

/** Starts a module worker from its source, which sees this module's exports. */
export function spawn(source) {
  const imports = `import { draw, open, sleep, frame, spawn } from "${import.meta.url}";\n`;
  return new Worker(URL.createObjectURL(new Blob([imports, source], { type: "text/javascript" })), { type: "module" });
}
