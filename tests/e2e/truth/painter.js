// Draws one heavy frame at the load and one on a click, in the way that the query names. The true finish of each is
// learnt from a readback in a later task, so that the page itself never waits for its drawing in the task that draws.
import { frame, open, sleep } from "/draw.js";

const clock = () => performance.timeOrigin + performance.now();

function openGl(canvas, kind, extension) {
  const gl = open(canvas, { kind, work: 1500 });
  const extra = extension && gl.getExtension(extension);
  const calls = {
    undefined: () => gl.drawArrays(gl.TRIANGLES, 0, 3),
    ANGLE_instanced_arrays: () => extra.drawArraysInstancedANGLE(gl.TRIANGLES, 0, 3, 1),
    WEBGL_multi_draw: () => extra.multiDrawArraysWEBGL(gl.TRIANGLES, [0], 0, [3], 0, 1),
  };
  return {
    issue: calls[extension],
    finish: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
  };
}

function openFlat(canvas) {
  const context = canvas.getContext("2d");
  const issue = () => {
    context.filter = "blur(9px)";
    for (let i = 0; i < 150; i++) context.fillRect(i, i, 150, 100);
  };
  return { issue, finish: () => context.getImageData(0, 0, 1, 1) };
}

async function openGpu(canvas) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const [context, format] = [canvas.getContext("webgpu"), navigator.gpu.getPreferredCanvasFormat()];
  context.configure({ device, format });
  const module = device.createShaderModule({
    code: `@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(array(vec2f(-0.9, -0.9), vec2f(0.9, -0.9), vec2f(0, 0.9))[i], 0, 1); }
      @fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f { var sum = 0.0;
        for (var i = 0; i < 1500; i++) { sum += sin(at.x * f32(i) + sum); } return vec4f(1, sum * 1e-9, 0, 1); }`,
  });
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const issue = () => {
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipeline);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
  return { issue, finish: () => device.queue.onSubmittedWorkDone() };
}

/** Gives a function that draws a frame, and that tells `report` when it was issued and when it was finished. */
export async function painter(canvas, { kind = "webgl2", extension, from = "timer" }, report) {
  const { issue, finish } = await ({ "2d": openFlat, webgpu: openGpu }[kind] ?? openGl)(canvas, kind, extension);
  return async () => {
    await (from === "frame" ? frame() : sleep(5));
    issue();
    report({ issued: clock() });
    await sleep(0);
    await finish();
    report({ finished: clock() });
  };
}
