// A WebGPU device with a canvas and a pipeline that draws a triangle.
export const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const context = document.querySelector("canvas").getContext("webgpu");
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });
const module = device.createShaderModule({
  code: `@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(array(vec2f(-0.9, -0.9), vec2f(0.9, -0.9), vec2f(0, 0.9))[i % 3], 0, 1); }
    @fragment fn f() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }`,
});
const pipeline = device.createRenderPipeline({
  layout: "auto",
  vertex: { module },
  fragment: { module, targets: [{ format }] },
});

export function bundleOf(record) {
  const encoder = device.createRenderBundleEncoder({ colorFormats: [format] });
  encoder.setPipeline(pipeline);
  record(encoder);
  return encoder.finish();
}

export function render(record = (pass) => pass.draw(3)) {
  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
  pass.setPipeline(pipeline);
  record(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

export const texture = (format, usage = 0) =>
  device.createTexture({ size: [64, 64, 2], format, usage: GPUTextureUsage.COPY_DST | usage });
