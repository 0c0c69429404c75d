// Rectangles on whole pixels, in colours whose channels are 0 or 1: every renderer gives them exactly.
export const canvas = document.querySelector("canvas");
const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
const program = gl.createProgram();
for (const [type, source] of [
  [gl.VERTEX_SHADER, "attribute vec2 at; void main() { gl_Position = vec4(at, 0.0, 1.0); }"],
  [gl.FRAGMENT_SHADER, "uniform highp vec3 colour; void main() { gl_FragColor = vec4(colour, 1.0); }"],
]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
gl.enable(gl.SCISSOR_TEST);
const uniform = gl.getUniformLocation(program, "colour");

export function fill(colour, x = 0, y = 0, width = canvas.width, height = canvas.height) {
  gl.scissor(x, y, width, height);
  gl.uniform3fv(uniform, colour);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
