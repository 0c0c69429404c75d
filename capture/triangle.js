/**
 * Names the renderer and, if asked, draws a triangle and reads it back.
 * @param {boolean} draw
 */
export function start(draw) {
  const canvas = new OffscreenCanvas(64, 64);
  let problem = "no reason was given";
  canvas.addEventListener("webglcontextcreationerror", (event) => {
    problem = /** @type {WebGLContextEvent} */ (event).statusMessage;
  });
  const gl = canvas.getContext("webgl2", { antialias: false });
  if (!gl) return { problem };
  const renderer = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  const found = { renderer, version: gl.getParameter(gl.VERSION), greenPixels: 0 };
  if (!draw) return found;

  const program = gl.createProgram();
  /** @type {[number, string][]} */
  const sources = [
    [
      gl.VERTEX_SHADER,
      "void main() { gl_Position = vec4(gl_VertexID == 1 ? 1 : -1, gl_VertexID == 2 ? 1 : -1, 0, 1); }",
    ],
    [gl.FRAGMENT_SHADER, "out lowp vec4 colour; void main() { colour = vec4(0, 1, 0, 1); }"],
  ];
  for (const [type, source] of sources) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(64 * 64 * 4);
  gl.readPixels(0, 0, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return { ...found, greenPixels: pixels.filter((value, index) => index % 4 === 1 && value === 255).length };
}
