// WebGPU. Its work goes into the same counts as WebGL's.
import { addSurface, counts, noteDraw, noteWork } from "./frames.js";
import { after, reportFault, scope, send, whenScopeIsComplete } from "./realm.js";
import { shaderSources } from "./shaders.js";
import { bytesOfView } from "./upload.js";

/** @type {WeakMap<object, import("./frames.js").Surface>} by canvas context */
const gpuSurfaces = new WeakMap();
/** @type {Set<import("./frames.js").Surface | undefined>} those whose texture was taken since the last drawing */
const acquired = new Set();
/** @type {WeakSet<GPUDevice>} */
const watchedDevices = new WeakSet();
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
 * @param {(self: any, args: any[]) => void} observer
 */
function afterGpu(className, names, observer) {
  after(scope[className]?.prototype, names.split(" "), (self, args) => {
    observer(self, args);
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
  afterGpu("GPURenderPassEncoder", "draw drawIndexed drawIndirect drawIndexedIndirect executeBundles", () => {
    counts.drawCalls++;
    onGpuOutput();
  });
  afterGpu("GPUComputePassEncoder", "dispatchWorkgroups dispatchWorkgroupsIndirect", onGpuOutput);
  afterGpu("GPUCommandEncoder", "copyTextureToTexture copyBufferToTexture", onGpuOutput);
  afterGpu("GPUQueue", "submit", onSubmit);
  afterGpu("GPUQueue", "writeBuffer", (_queue, [, , data, offset, size]) => {
    counts.uploadBytes += bytesOfView(data, offset, size);
  });
  afterGpu("GPUQueue", "writeTexture", (_queue, [, data]) => {
    counts.uploadBytes += bytesOfView(data);
  });
  afterGpu("GPUBuffer", "mapAsync", (_buffer, [mode]) => {
    counts.readbacks += mode & 1; // GPUMapMode.READ
  });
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
