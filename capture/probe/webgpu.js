// WebGPU. Its work goes into the same counts as WebGL's.
import { addSurface, counts, noteDraw, noteWork } from "./frames.js";
import { after, reportFault, scope, send, whenScopeIsComplete } from "./realm.js";
import { shaderSources } from "./shaders.js";
import { bytesOfView } from "./upload.js";
import { bytesOfExtent } from "./webgpu-texels.js";

/** @type {WeakMap<object, import("./frames.js").Surface>} by canvas context */
const gpuSurfaces = new WeakMap();
/** @type {Set<import("./frames.js").Surface | undefined>} those whose texture was taken since the last drawing */
const acquired = new Set();
/** @type {WeakSet<GPUDevice>} */
const watchedDevices = new WeakSet();
/** @typedef {{ drawCalls: number, vertices: number }} Draws */
/** @type {WeakMap<object, Draws>} what a bundle draws each time it is run, by its encoder and then by itself */
const bundledDraws = new WeakMap();
/** @type {WeakSet<GPUBuffer>} those that were last mapped for writing */
const writableBuffers = new WeakSet();
let encodedOutput = false;

/** @param {GPUDevice} device */
function watchDevice(device) {
  if (watchedDevices.has(device)) return;
  watchedDevices.add(device);
  device.addEventListener("uncapturederror", ({ error }) => reportFault("webgpu-error", error.message));
  device.lost.then(({ reason, message }) => reason !== "destroyed" && reportFault("device-lost", message));
}

/**
 * @param {string} className
 * @param {string} names
 * @param {(self: any, args: any[], result: any) => void} observer
 */
function afterGpu(className, names, observer) {
  after(scope[className]?.prototype, names.split(" "), (self, args, result) => {
    observer(self, args, result);
    noteWork();
  });
}

function onGpuOutput() {
  encodedOutput = true;
}

function onSubmit() {
  if (!encodedOutput) return;
  encodedOutput = false;
  for (const surface of acquired) noteDraw(surface);
  acquired.clear();
}

/**
 * @param {Draws} total
 * @param {Draws} more
 */
function addDraws(total, more) {
  total.drawCalls += more.drawCalls;
  total.vertices += more.vertices;
}

/**
 * An indirect draw's vertices are known only to the GPU, and count as none.
 * @param {string} className
 * @param {(encoder: object, draws: Draws) => void} observer
 */
function afterDraw(className, observer) {
  afterGpu(className, "draw drawIndexed", (encoder, [count, instances = 1]) =>
    observer(encoder, { drawCalls: 1, vertices: Math.trunc(count) * Math.trunc(instances) }),
  );
  afterGpu(className, "drawIndirect drawIndexedIndirect", (encoder) =>
    observer(encoder, { drawCalls: 1, vertices: 0 }),
  );
}

/** @param {object} owner */
function drawsOf(owner) {
  const draws = bundledDraws.get(owner) ?? { drawCalls: 0, vertices: 0 };
  bundledDraws.set(owner, draws);
  return draws;
}

/** @param {Draws} draws */
function onDraws(draws) {
  addDraws(counts, draws);
  if (draws.drawCalls) onGpuOutput();
}

function watchDraws() {
  afterDraw("GPURenderPassEncoder", (_pass, draws) => onDraws(draws));
  afterDraw("GPURenderBundleEncoder", (encoder, draws) => addDraws(drawsOf(encoder), draws));
  afterGpu("GPURenderBundleEncoder", "finish", (encoder, _args, bundle) => bundledDraws.set(bundle, drawsOf(encoder)));
  afterGpu("GPURenderPassEncoder", "executeBundles", (_pass, [bundles]) => {
    for (const bundle of bundles) onDraws(drawsOf(bundle));
  });
}

function watchTransfers() {
  afterGpu("GPUQueue", "writeBuffer", (_queue, [, , data, offset, size]) => {
    if (size !== 0) counts.uploadBytes += bytesOfView(data, offset, size);
  });
  afterGpu("GPUQueue", "writeTexture", (_queue, [{ texture }, , , extent]) => {
    counts.uploadBytes += bytesOfExtent(texture.format, extent);
  });
  afterGpu("GPUQueue", "copyExternalImageToTexture", (_queue, [, { texture }, extent]) => {
    counts.uploadBytes += bytesOfExtent(texture.format, extent);
  });
  afterGpu("GPUDevice", "createBuffer", (_device, [{ mappedAtCreation }], buffer) => {
    if (mappedAtCreation) writableBuffers.add(buffer);
  });
  afterGpu("GPUBuffer", "mapAsync", (buffer, [mode]) => {
    const reads = mode & 1; // GPUMapMode.READ
    counts.readbacks += reads;
    if (reads) writableBuffers.delete(buffer);
    else writableBuffers.add(buffer);
  });
  // The ranges of one mapping cannot overlap, so no byte counts twice.
  afterGpu("GPUBuffer", "getMappedRange", (buffer, _args, range) => {
    if (writableBuffers.has(buffer)) counts.uploadBytes += range.byteLength;
  });
}

function watchWebGpu() {
  after(scope.GPU?.prototype, ["requestAdapter"], () => send("asked", { webgpu: true }));
  afterGpu("GPUCanvasContext", "configure", (context, [{ device }]) => {
    watchDevice(device);
    gpuSurfaces.set(
      context,
      addSurface(context, "webgpu", () => device.queue.onSubmittedWorkDone()),
    );
  });
  afterGpu("GPUCanvasContext", "getCurrentTexture", (context) => acquired.add(gpuSurfaces.get(context)));
  watchDraws();
  watchTransfers();
  afterGpu("GPUComputePassEncoder", "dispatchWorkgroups dispatchWorkgroupsIndirect", onGpuOutput);
  afterGpu("GPUCommandEncoder", "copyTextureToTexture copyBufferToTexture", onGpuOutput);
  afterGpu("GPUQueue", "submit", onSubmit);
  afterGpu("GPUDevice", "createShaderModule", (device, [{ code }]) => {
    watchDevice(device);
    shaderSources.set(String(code), "wgsl");
  });
  afterGpu(
    "GPUDevice",
    "createRenderPipeline createRenderPipelineAsync createComputePipeline createComputePipelineAsync",
    () => counts.programLinks++,
  );
}

whenScopeIsComplete(watchWebGpu);
