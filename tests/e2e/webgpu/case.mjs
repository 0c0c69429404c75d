// What WebGPU's calls add to the counts.
import assert from "node:assert/strict";
import { bytesOfExtent } from "../../../capture/probe/webgpu-texels.js";
import { pageWith } from "../../support/trial.mjs";

/** Runs each script as a scenario, and gives their metrics. */
async function metricsOf(t, scripts) {
  for (const [id, script] of Object.entries(scripts))
    t.write({ [`${id}.html`]: pageWith(`import { bundleOf, device, render, texture } from "./gpu.js"; ${script}`) });
  t.corpus(Object.keys(scripts).map((id) => ({ id, page: `${id}.html`, webgpu: true })));
  const { scenarios } = (await t.run(["run"])).passes().report;
  return Object.fromEntries(scenarios.map(({ id, samples }) => [id, samples[0].metrics]));
}

export default {
  async "a bundle counts as its draws, each time that it is run"(t) {
    const { bundles } = await metricsOf(t, {
      bundles: `const fifty = bundleOf((bundle) => { for (let i = 0; i < 50; i++) bundle.draw(3, 2) });
        bundleOf((unused) => unused.draw(3));
        render((pass) => { pass.draw(6); pass.executeBundles([fifty, fifty]); pass.executeBundles([]) })`,
    });
    assert.deepEqual([bundles.drawCalls, bundles.vertices], [101, 606]);
  },

  async "an upload counts the bytes that reach the GPU"(t) {
    const uploads = {
      region: [
        4 + 2 * 3 * 2 * 8,
        `const data = new Uint8Array(1 << 20);
        device.queue.writeTexture({ texture: texture("rgba8unorm") }, data, {}, [1]);
        device.queue.writeTexture({ texture: texture("rg32float") }, data, { bytesPerRow: 256, rowsPerImage: 8 },
          { width: 2, height: 3, depthOrArrayLayers: 2 })`,
      ],
      image: [
        10 * 20 * 4,
        `const source = await createImageBitmap(new ImageData(32, 32));
        device.queue.copyExternalImageToTexture({ source },
          { texture: texture("rgba8unorm", GPUTextureUsage.RENDER_ATTACHMENT) }, [10, 20])`,
      ],
      mapped: [
        1024 + 64,
        `const { MAP_READ, MAP_WRITE } = GPUBufferUsage;
        const read = device.createBuffer({ size: 1024, usage: MAP_READ, mappedAtCreation: true });
        read.getMappedRange(); read.unmap();
        await read.mapAsync(GPUMapMode.READ); read.getMappedRange();
        const staging = device.createBuffer({ size: 1024, usage: MAP_WRITE });
        await staging.mapAsync(GPUMapMode.WRITE); staging.getMappedRange(0, 64); staging.unmap()`,
      ],
      buffer: [
        8,
        `const buffer = device.createBuffer({ size: 64, usage: GPUBufferUsage.COPY_DST });
        for (const size of [0, 2]) device.queue.writeBuffer(buffer, 0, new Float32Array(16), 1, size)`,
      ],
    };
    const entries = Object.entries(uploads);
    const metrics = await metricsOf(
      t,
      Object.fromEntries(entries.map(([id, [, script]]) => [id, `${script}; render()`])),
    );
    for (const [id, [bytes]] of entries) assert.equal(metrics[id].uploadBytes, bytes, id);
  },

  "each kind of format has its size"() {
    const bytesOf120By120 = {
      r8unorm: 14_400,
      "bgra8unorm-srgb": 57_600,
      rgba16float: 115_200,
      rg11b10ufloat: 57_600,
      rgb10a2unorm: 57_600,
      depth16unorm: 28_800,
      stencil8: 14_400,
      "bc1-rgba-unorm": 7200,
      "bc7-rgba-unorm": 14_400,
      "etc2-rgb8a1unorm": 7200,
      "etc2-rgba8unorm": 14_400,
      "eac-rg11unorm": 14_400,
      "astc-12x10-unorm": 1920,
    };
    for (const [format, bytes] of Object.entries(bytesOf120By120))
      assert.equal(bytesOfExtent(format, [120, 120]), bytes, format);
  },
};
